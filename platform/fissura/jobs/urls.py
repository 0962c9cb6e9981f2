from django.urls import URLPattern, path

from fissura.jobs.api import JobCancel, JobDetail, JobList

pages: list[URLPattern] = []
api = [
    path("jobs/", JobList.as_view(), name="api-jobs"),
    path("jobs/<int:pk>/", JobDetail.as_view(), name="api-job"),
    path("jobs/<int:pk>/cancel/", JobCancel.as_view(), name="api-job-cancel"),
]
