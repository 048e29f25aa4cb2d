"""The base of every POST that changes something. It takes care of Idempotency-Key."""

from contextlib import suppress
from typing import Any, Generic, TypeVar

from rest_framework.request import Request
from rest_framework.response import Response

from games.base.refusals import Refusal
from tournaments.accounts import receipts
from tournaments.rest.endpoint import Endpoint
from tournaments.rest.fields import Shape

Body = dict[str, Any]
Subject = TypeVar("Subject")


class Operation(Endpoint, Generic[Subject]):
    """A request is found, performed and answered. A repeat with the same key skips `perform`.

    `takes` is the shape of the request. `gives` is that of the answer, or its OpenAPI schema.
    The docstring of `perform` describes the route in the OpenAPI document.
    """

    post_is_repeatable = True
    takes: type[Shape] | None = None
    gives: type[Shape] | dict[str, str] | None = None
    status = 200

    def find(self) -> Subject:
        """What the address names. Check the caller's rights here, so that a repeat is checked."""
        raise NotImplementedError

    def perform(self, subject: Subject, body: Body, /) -> Any:
        """Call the service. What this returns is stored, so it is ids or numbers, as JSON."""
        raise NotImplementedError

    def answer(self, subject: Subject, made: Any, /) -> object:
        """What `gives` shows, read afresh. `made` is what `perform` returned the first time."""
        return None

    def post(self, request: Request, **route: object) -> Response:
        subject = self.find()
        body = self.body(self.takes) if self.takes else self._no_body()
        made = receipts.once(self.attempt(), lambda: self.perform(subject, body))
        shown = self.answer(subject, made) if self.gives else None
        data = self.gives(shown).data if isinstance(self.gives, type) else shown
        return Response(data, self.status)

    def _no_body(self) -> Body:
        """Whatever is sent is ignored, even if it is not JSON."""
        with suppress(Refusal):
            self.body(Shape)
        return {}
