"""With `?embed`, a page of tables may stand in another site's frame. No other page can."""

from collections.abc import Callable

from django.http import HttpResponse

from config.http.csp import HEADER, NO_FRAMES, POLICY
from tournaments.accounts.callers import Caller
from tournaments.clubs.identity import CallerRequest

PAGES = {
    *("tournament", "tournament_standings", "tournament_bracket"),
    *("league_grid", "league_averages", "team", "season", "ratings"),
}


class EmbeddingMiddleware:
    """An embedded page is the one that a stranger gets, so it shows nothing that is private."""

    def __init__(self, get_response: Callable[[CallerRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: CallerRequest) -> HttpResponse:
        response = self.get_response(request)
        is_embedded = getattr(request, "is_embedded", False)
        if is_embedded and response.status_code == 200 and b"<form" not in response.content:
            response.headers[HEADER] = POLICY.replace(NO_FRAMES, "frame-ancestors *")
            response.xframe_options_exempt = True
        return response

    def process_view(self, request: CallerRequest, *_: object) -> None:
        route = request.resolver_match
        if "embed" in request.GET and route and route.view_name in PAGES:
            request.caller, request.is_embedded = Caller(), True  # type: ignore[attr-defined]
