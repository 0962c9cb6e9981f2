from django.urls import path

from fissura.jobs.api import JobCancel, JobDetail, JobList
from fissura.jobs.pages import cancel_job, jobs

pages = [
    path("jobs/", jobs, name="jobs"),
    path("jobs/<int:pk>/cancel/", cancel_job, name="cancel-job"),
]
api = [
    path("jobs/", JobList.as_view(), name="api-jobs"),
    path("jobs/<int:pk>/", JobDetail.as_view(), name="api-job"),
    path("jobs/<int:pk>/cancel/", JobCancel.as_view(), name="api-job-cancel"),
]
