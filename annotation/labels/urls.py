from django.urls import path

from annotation.labels import api as views

api = [
    path("revisions/", views.RevisionList.as_view(), name="api-revisions"),
    path("revisions/<int:pk>/", views.RevisionDetail.as_view(), name="api-revision"),
    path("frames/<int:pk>/labels/", views.FrameLabels.as_view(), name="api-frame-labels"),
]
