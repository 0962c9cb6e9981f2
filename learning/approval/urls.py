from django.urls import path

from learning.approval import api as endpoints
from learning.approval import pages as views

pages = [
    path("models/decisions/", views.decisions, name="decisions"),
    path("models/<int:number>/", views.model, name="model"),
    path("models/<int:number>/approve/", views.approve, name="approve-model"),
    path("models/<int:number>/reject/", views.reject, name="reject-model"),
    path("models/<int:number>/roll-back/", views.roll_back, name="roll-back-model"),
    path("models/<int:number>/compare/", views.compare, name="compare-model"),
]
api = [
    path("models/decisions/", endpoints.DecisionList.as_view(), name="api-decisions"),
    path("models/<int:number>/report/", endpoints.VersionReport.as_view(), name="api-report"),
    path("models/<int:number>/approve/", endpoints.Approve.as_view(), name="api-approve"),
    path("models/<int:number>/reject/", endpoints.Reject.as_view(), name="api-reject"),
    path("models/<int:number>/roll-back/", endpoints.RollBack.as_view(), name="api-roll-back"),
]
