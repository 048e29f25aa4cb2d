"""Turns whatever went wrong into an RFC 9457 problem document, or into an error page."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from http import HTTPStatus
from itertools import islice
from typing import Any

import msgspec
from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, ValidationError

from config.operations.logs import first_line
from games.base.refusals import AgainstRules, Conflict, Malformed, NotFound, Refusal, TooLarge
from games.wording import words
from tournaments.accounts.callers import Forbidden, NotSignedIn

log = logging.getLogger(__name__)

MOST_FAULTS = 20
MAX_DETAIL = 2000
STATUSES: dict[type[Refusal], int] = {
    Malformed: 400,
    NotSignedIn: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    AgainstRules: 422,
}


@dataclass
class Problem:
    status: int
    code: str
    detail: str
    facts: dict[str, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.detail) > MAX_DETAIL:  # it may quote what was sent
            self.detail = self.detail[: MAX_DETAIL - 1] + "…"

    def document(self) -> HttpResponse:
        body = self.facts | {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
        }
        response = HttpResponse(
            msgspec.json.encode(body), status=self.status, content_type="application/problem+json"
        )
        if self.status == 401:
            response["WWW-Authenticate"] = "Bearer"
        if self.status in (429, 503):
            response["Retry-After"] = "1"
        return response

    def answer(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith(("/api/", "/healthz")):
            return self.document()
        # When the server is at fault, the page must not need the database to say so.
        page = render_to_string(
            "problem.html", {"problem": self}, request if self.status < 500 else None
        )
        return HttpResponse(page, status=403 if self.status == 401 else self.status)


def problem_of(error: Exception) -> Problem | None:
    """The problem that an exception stands for, or None if it is a fault of ours."""
    match error:
        case Refusal():
            status = next(code for kind, code in STATUSES.items() if isinstance(error, kind))
            return Problem(status, error.code, words(error.phrase), error.facts)
        case ValidationError():
            return Problem(
                400, "malformed", " ".join(islice(_sentences(error.detail), MOST_FAULTS))
            )
        case APIException():
            return Problem(error.status_code, error.default_code, str(error.detail))
        case RequestDataTooBig():
            return Problem(413, "too_large", _("The request is too large."))
        case SuspiciousOperation():
            return Problem(400, "malformed", _("The request cannot be understood."))
        case PermissionDenied():
            return Problem(403, "forbidden", _("You may not do that."))
        case Http404():
            return Problem(404, "not_found", _("There is nothing at this address."))
        case OperationalError() | InterfaceError():
            log.warning("The database is unavailable: %s", first_line(error))
            return Problem(503, "unavailable", _("The database is unavailable. Try again shortly."))
    return None


def _sentences(errors: object, path: str = "") -> Iterator[str]:
    """A serializer's nested errors, each led by its field: "stages.0.format: ..."."""
    if isinstance(errors, str):
        yield f"{path}: {errors}" if path else errors
    elif isinstance(errors, dict):
        for name, inner in errors.items():
            step = "" if name == "non_field_errors" else name
            yield from _sentences(inner, f"{path}.{step}".strip("."))
    elif isinstance(errors, list):
        for index, inner in enumerate(errors):
            yield from _sentences(inner if isinstance(inner, str) else {index: inner}, path)


def api_problem(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    problem = problem_of(error)
    return problem.document() if problem else None


class ProblemMiddleware:
    """Answers a refusal that a page lets through, and an address that no page could look up."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            # PostgreSQL cannot even compare such text.
            return Problem(400, "malformed", _("Text cannot hold the NUL character.")).answer(
                request
            )
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        problem = problem_of(error)
        return problem.answer(request) if problem else None


def client_error(request: HttpRequest, exception: Exception) -> HttpResponse:
    problem = problem_of(exception) or Problem(
        400, "malformed", _("The request cannot be understood.")
    )
    return problem.answer(request)


def locked_out(request: HttpRequest, *_ignored: object) -> HttpResponse:
    wait = int(settings.AXES_COOLOFF_TIME.total_seconds())
    detail = _("Too many wrong passwords for this user. Try again in %(minutes)s minutes.")
    response = Problem(429, "locked_out", detail % {"minutes": wait // 60}).answer(request)
    response["Retry-After"] = str(wait)
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("Something went wrong on the server. Its log has the details.")
    return Problem(500, "server_error", detail).answer(request)
