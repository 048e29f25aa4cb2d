"""The content security policy: pages use this site's own files, and nothing inline."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

HEADER = "Content-Security-Policy"
NO_FRAMES = "frame-ancestors 'none'"
POLICY = f"default-src 'self'; base-uri 'none'; form-action 'self'; {NO_FRAMES}; object-src 'none'"


class PolicyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response.headers.setdefault(HEADER, POLICY)
        return response
