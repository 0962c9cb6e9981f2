from django.urls import include, path

from annotation import urls as annotation
from fissura.accounts import urls as accounts
from fissura.api import urls as api
from fissura.health import urls as health
from fissura.jobs import urls as jobs
from learning import urls as learning

urlpatterns = [
    *accounts.site,
    *api.site,
    *health.site,
    path(
        "p/<slug:project>/",
        include([*accounts.pages, *jobs.pages, *annotation.pages, *learning.pages]),
    ),
    path(
        "api/projects/<slug:project>/",
        include([*accounts.api, *jobs.api, *annotation.api, *learning.api]),
    ),
]

handler400 = "fissura.web.errors.bad_request"
handler403 = "fissura.web.errors.forbidden"
handler404 = "fissura.web.errors.not_found"
handler500 = "fissura.serving.failures.unavailable_or_error"
