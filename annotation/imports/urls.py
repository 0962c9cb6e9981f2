from django.urls import path

from annotation.imports import api as endpoints
from annotation.imports import pages as views

pages = [
    path("imports/", views.imports, name="imports"),
    path("imports/folder/", views.import_folder, name="import-folder"),
    path("imports/<int:pk>/", views.import_, name="import"),
    path("imports/<int:pk>/undo/", views.undo_import, name="undo-import"),
    path("imports/<int:pk>/discard/", views.discard_import, name="discard-import"),
    path("imports/surveys/<int:pk>/", views.survey, name="survey"),
]
api = [
    path("imports/", endpoints.ImportList.as_view(), name="api-imports"),
    path("imports/<int:pk>/", endpoints.ImportDetail.as_view(), name="api-import"),
    path("imports/<int:pk>/files/", endpoints.ImportFiles.as_view(), name="api-import-files"),
    path("imports/<int:pk>/start/", endpoints.ImportStart.as_view(), name="api-import-start"),
    path("imports/<int:pk>/undo/", endpoints.ImportUndo.as_view(), name="api-import-undo"),
    path("surveys/<int:pk>/", endpoints.SurveyDetail.as_view(), name="api-survey"),
]
