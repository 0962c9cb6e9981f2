from django.urls import path

from annotation.classes import pages as views
from annotation.classes.api import ClassDetail, ClassList, ExamplePicture

pages = [
    path("classes/", views.classes, name="classes"),
    path("classes/new/", views.edit_class, name="new-class"),
    path("classes/<int:pk>/", views.edit_class, name="class"),
    path("classes/<int:pk>/examples/", views.add_example, name="add-example"),
    path("classes/examples/<int:pk>/remove/", views.remove_example, name="remove-example"),
]
api = [
    path("classes/", ClassList.as_view(), name="api-classes"),
    path("classes/<int:pk>/", ClassDetail.as_view(), name="api-class"),
    path("classes/examples/<int:pk>/", ExamplePicture.as_view(), name="api-class-example"),
]
