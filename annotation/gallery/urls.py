from django.urls import path

from annotation.gallery import pages as views
from annotation.gallery.api import Gallery

pages = [
    path("frames/", views.gallery, name="gallery"),
    path("frames/<int:pk>/", views.frame_page, name="frame"),
]
api = [path("gallery/", Gallery.as_view(), name="api-gallery")]
