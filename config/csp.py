"""The content security policy: pages use this site's own files, and nothing inline."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.response import Response

HEADER = "Content-Security-Policy"
POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)


class PolicyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response.headers.setdefault(HEADER, POLICY)
        return response


class ApiDocs(SpectacularSwaggerSplitView):
    """Swagger UI, whose style sheet carries its icons as `data:` addresses."""

    url_name = "schema"
    template_name = "api-docs.html"

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        response[HEADER] = f"{POLICY}; img-src 'self' data:"
        return super().finalize_response(request, response, *args, **kwargs)
