"""The OpenAPI document, and the page that shows it."""

from functools import cache
from threading import Lock
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.response import Response

from config.http import csp

_generating = Lock()  # drf-spectacular keeps its work in progress in shared state


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    with _generating:
        document = _document()
    return HttpResponse(document, content_type=OpenApiJsonRenderer.media_type)


@cache  # anyone may ask, and it is slow to make
def _document() -> bytes:
    with translation.override("en"):
        document = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
        return bytes(OpenApiJsonRenderer().render(document, renderer_context={}))


class DocsPage(SpectacularSwaggerSplitView):
    """Swagger UI, whose style sheet carries its icons as `data:` addresses."""

    url_name = "schema"
    template_name = "api-docs.html"

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        response[csp.HEADER] = f"{csp.POLICY}; img-src 'self' data:"
        return super().finalize_response(request, response, *args, **kwargs)
