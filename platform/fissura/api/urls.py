from csp.decorators import csp_update
from django.urls import path
from drf_spectacular.views import SpectacularSwaggerSplitView

from fissura.api.describing import OpenApiFile

# Swagger UI styles its elements inline. Scripts stay as strictly confined as everywhere.
_swagger = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(
    SpectacularSwaggerSplitView.as_view(url_name="api-schema")
)

site = [
    path("api/schema/", OpenApiFile.as_view(), name="api-schema"),
    path("api/docs/", _swagger, name="api-docs"),
]
