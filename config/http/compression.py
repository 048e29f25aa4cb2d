"""Compresses pages and lists, unless their size could give a secret away."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

# What holds hidden tiles or a link's secret. Whatever makes a secret answers a POST.
SECRET_PATHS = ("/api/v1/matches/", "/matches/", "/join/", "/invitation/", "/sign-up/")


class CompressionMiddleware(GZipMiddleware):
    """Django pads what it compresses, against BREACH. These rules are a second guard."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # The attack needs another site to make the browser ask, with its cookies, many times over.
        is_prompted = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        is_secret = request.path.startswith(SECRET_PATHS) or (is_prompted and request.COOKIES)
        if request.method != "GET" or is_secret or not _is_text(response):
            return response
        return super().process_response(request, response)


def _is_text(response: HttpResponseBase) -> bool:
    kind = response.get("Content-Type", "")
    return not response.streaming and kind.startswith(("text/html", "application/json"))
