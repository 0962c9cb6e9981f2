from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


class OpenApiFile(SpectacularAPIView):
    """Made once in each process, since that is slow and it is the same for everyone."""

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer = type(request.accepted_renderer)
        return HttpResponse(_rendered(renderer), content_type=renderer.media_type)


@cache
def _rendered(renderer: type[BaseRenderer]) -> Any:
    schema = SchemaGenerator().get_schema(public=True)
    return renderer().render(schema, renderer.media_type, {})
