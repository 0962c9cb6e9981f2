from django.urls import path

from annotation.roads import api as views

api = [
    path("roads/", views.RoadList.as_view(), name="api-roads"),
    path("sections/", views.SectionList.as_view(), name="api-sections"),
    path("surveys/", views.SurveyList.as_view(), name="api-surveys"),
    path("frames/", views.FrameList.as_view(), name="api-frames"),
    path("frames/<int:pk>/", views.FrameDetail.as_view(), name="api-frame"),
    path("frames/<int:pk>/image/", views.FrameImage.as_view(), name="api-frame-image"),
]
