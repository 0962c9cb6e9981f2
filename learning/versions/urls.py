from django.urls import path

from learning.versions import api as endpoints
from learning.versions import pages as views

pages = [
    path("models/", views.models, name="models"),
    path("models/settings/", views.training_settings, name="training-settings"),
    path("models/train/", views.train, name="train"),
    path("models/score/", views.score, name="score"),
    path("models/import/", views.import_model, name="import-model"),
]
api = [
    path("learning/status/", endpoints.LearningStatus.as_view(), name="api-learning-status"),
    path("learning/settings/", endpoints.TrainingSettings.as_view(), name="api-training-settings"),
    path("learning/train/", endpoints.StartTraining.as_view(), name="api-train"),
    path("learning/score/", endpoints.StartScoring.as_view(), name="api-score"),
    path("models/", endpoints.VersionList.as_view(), name="api-models"),
    path("models/<int:number>/", endpoints.VersionDetail.as_view(), name="api-model"),
    path("models/<int:number>/file/", endpoints.VersionFile.as_view(), name="api-model-file"),
]
