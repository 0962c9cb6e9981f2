from django.urls import URLPattern, path

from annotation.gallery import pages as views

pages = [
    path("frames/", views.gallery, name="gallery"),
    path("frames/<int:pk>/", views.frame_page, name="frame"),
]
api: list[URLPattern] = []
