"""Lets a script on any site read the API as a stranger.

A browser shows an answer for every origin only if no cookie went with the request, and it sends
no token, since no preflight allows that header.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

READS = ("GET", "HEAD")
ASKED_METHOD = "Access-Control-Request-Method"
ALLOW_ORIGIN = ("Access-Control-Allow-Origin", "*")
PREFLIGHT = {
    "Access-Control-Allow-Methods": ", ".join(READS),
    "Access-Control-Allow-Headers": "Content-Type, Last-Event-ID",
    "Access-Control-Max-Age": "86400",
}


class PublicReadsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            return self.get_response(request)
        if request.method == "OPTIONS" and request.headers.get(ASKED_METHOD) in READS:
            return HttpResponse(status=204, headers=dict([ALLOW_ORIGIN]) | PREFLIGHT)
        response = self.get_response(request)
        if request.method in READS:
            response.headers.setdefault(*ALLOW_ORIGIN)
        return response
