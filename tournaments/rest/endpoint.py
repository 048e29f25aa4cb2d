"""The base of every API view."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.authentication import CSRFCheck
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from games.base.phrases import say
from tournaments.accounts.callers import Caller, Forbidden, require_known
from tournaments.accounts.receipts import Attempt
from tournaments.clubs.identity import bearer_token, identify
from tournaments.rest import ignored
from tournaments.rest.fields import LARGEST, Shape
from tournaments.rest.lists import require_short_lists

PAGE_SIZE = 1000


class PageQuery(Shape):
    offset = serializers.IntegerField(min_value=0, max_value=LARGEST, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=PAGE_SIZE, default=PAGE_SIZE)


class Endpoint(APIView):
    """Knows its caller. What that caller may do is for the services and selectors to say."""

    caller: Caller
    unknown_fields: Sequence[str] = ()
    strangers_may_write = False
    # Set by the few whose POST stores nothing, or keeps its own receipt.
    post_is_repeatable = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "post" in vars(cls) and not vars(cls).get("post_is_repeatable"):
            raise TypeError(f"{cls.__name__} would ignore Idempotency-Key. Make it an Operation.")

    def perform_authentication(self, request: Request) -> None:
        self.caller = identify(request._request)
        if request.method in SAFE_METHODS or not hasattr(self, str(request.method).lower()):
            return
        if not self.strangers_may_write:
            require_known(self.caller)
        if self.caller.is_known and bearer_token(request._request) is None:
            _check_csrf(request)

    def body(self, shape: type[Shape]) -> dict[str, Any]:
        form = shape(data=self.request.data)
        require_short_lists(form, self.request.data)
        self.unknown_fields = list(ignored.unknown_fields(form, self.request.data))
        return _validated(form)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        if self.unknown_fields:
            response[ignored.HEADER] = ignored.header_value(self.unknown_fields)
        return super().finalize_response(request, response, *args, **kwargs)

    def query(self, shape: type[Shape]) -> dict[str, Any]:
        return _validated(shape(data=self.request.query_params.dict()))

    def attempt(self) -> Attempt | None:
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return None
        return Attempt.of(self.caller, key, [self.request.path, self.request.data])

    def listing(self, rows: QuerySet[Any] | Sequence[Any], shape: type[Shape]) -> Response:
        """The page of `rows` that the query string asks for."""
        return self.window(lambda wanted: list(rows[wanted]), shape)

    def window(self, read: Callable[[slice], Sequence[Any]], shape: type[Shape]) -> Response:
        """Like `listing`, for rows that are built only for the page that is asked for."""
        page = self.query(PageQuery)
        end = page["offset"] + page["limit"]
        found = read(slice(page["offset"], end + 1))
        results = shape(found[: page["limit"]], many=True).data
        return self.page(results, ("offset", end) if len(found) > page["limit"] else None)

    def page(self, results: object, goes_on_at: tuple[str, int] | None) -> Response:
        here = self.request.build_absolute_uri()
        following = replace_query_param(here, *goes_on_at) if goes_on_at else None
        return Response({"results": results, "next": following})


def _validated(form: Shape) -> dict[str, Any]:
    form.is_valid(raise_exception=True)
    return dict(form.validated_data)


def _check_csrf(request: Request) -> None:
    check = CSRFCheck(lambda _: Response())
    check.process_request(request._request)
    if reason := check.process_view(request._request, lambda _: Response(), (), {}):
        raise Forbidden("csrf_failed", say("The CSRF check failed: %(why)s", why=reason))
