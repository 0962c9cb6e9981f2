from django.urls import path

from learning.inspection import api as endpoints
from learning.inspection import pages as views

pages = [
    path("inspection/", views.surveys, name="inspection"),
    path("inspection/<int:pk>/", views.survey, name="survey-inspection"),
    path("inspection/<int:pk>/audits/", views.start_audit, name="start-audit"),
    path("inspection/<int:pk>/reopen/", views.reopen, name="reopen-survey"),
    path("inspection/audits/<int:pk>/", views.record, name="inspection-record"),
    path("inspection/audits/<int:pk>/finish/", views.finish_audit, name="finish-audit"),
]
api = [
    path("surveys/<int:pk>/inspection/", endpoints.Inspection.as_view(), name="api-inspection"),
    path("surveys/<int:pk>/audits/", endpoints.StartAudit.as_view(), name="api-start-audit"),
    path("surveys/<int:pk>/reopen/", endpoints.Reopen.as_view(), name="api-reopen-survey"),
    path("audits/", endpoints.AuditList.as_view(), name="api-audits"),
    path("audits/<int:pk>/", endpoints.AuditDetail.as_view(), name="api-audit"),
    path("audits/<int:pk>/finish/", endpoints.FinishAudit.as_view(), name="api-finish-audit"),
    path("audits/<int:pk>/frames/", endpoints.FrameList.as_view(), name="api-audit-frames"),
]
