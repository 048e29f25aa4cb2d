"""The API speaks JSON and nothing else, whatever the headers say."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from games.base.phrases import say
from games.base.refusals import Malformed, TooLarge

MAX_BODY_BYTES = 1024 * 1024
MAX_DEPTH = 16


class Parser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(MAX_BODY_BYTES + 1)
        if len(body) > MAX_BODY_BYTES:
            raise TooLarge("too_large", say("A request's body is at most 1 MiB."))
        try:
            data = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Malformed("malformed", say("The body is not JSON: %(why)s.", why=error)) from None
        except RecursionError:
            raise _too_deep() from None
        if not isinstance(data, dict):
            raise Malformed("malformed", say("The body must be a JSON object."))
        _check(data, MAX_DEPTH)
        return data


def _check(value: object, depth: int) -> None:
    if isinstance(value, str) and "\0" in value:  # PostgreSQL cannot store it
        raise Malformed("malformed", say("Text cannot hold the NUL character."))
    if isinstance(value, dict | list):
        if depth == 0:
            raise _too_deep()
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(inner, depth - 1)


def _too_deep() -> Malformed:
    return Malformed("malformed", say("JSON is nested at most %(most)s deep.", most=MAX_DEPTH))


class Renderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else msgspec.json.encode(data, enc_hook=str)


class AlwaysJson(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
