from django.urls import path

from annotation.exports.api import ExportDetail, ExportDownload, ExportList
from annotation.exports.pages import exports, remove_export

pages = [
    path("exports/", exports, name="exports"),
    path("exports/<int:pk>/remove/", remove_export, name="remove-export"),
]
api = [
    path("exports/", ExportList.as_view(), name="api-exports"),
    path("exports/<int:pk>/", ExportDetail.as_view(), name="api-export"),
    path("exports/<int:pk>/download/", ExportDownload.as_view(), name="api-export-download"),
]
