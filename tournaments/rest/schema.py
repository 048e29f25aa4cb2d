"""The parts of the OpenAPI document that all endpoints share."""

import inspect
from functools import cache
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, inline_serializer
from rest_framework import serializers

from tournaments.accounts.receipts import MAX_KEY_LENGTH
from tournaments.rest.fields import Shape
from tournaments.rest.operation import Operation

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
    OpenApiParameter.HEADER,
    description="A repeat with the same key gets the first status and creates nothing.",
)
PROBLEM = {
    "type": "object",
    "description": "An RFC 9457 problem document. `code` is stable; `detail` is for people.",
    "required": ["type", "title", "status", "code", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string"},
        "detail": {"type": "string"},
    },
}
REFUSALS = {
    "400": "Malformed",
    "401": "No token, or one that does not work",
    "403": "Not allowed for this caller",
    "404": "No such thing, or none that the caller may read",
    "429": "Too many requests",
    "503": "The database is unavailable",
}
WRITE_REFUSALS = {"409": "Conflict", "413": "Too large", "422": "Against the rules"}


@cache
def page_of(shape: type[Shape]) -> serializers.Serializer[Any]:
    """The answer of `Endpoint.listing`, for `extend_schema`."""
    name = shape.__name__.removesuffix("Serializer")
    fields: dict[str, Any] = {
        "results": shape(many=True),
        "next": serializers.URLField(allow_null=True),
    }
    return inline_serializer(f"{name}Page", fields)


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        return [IDEMPOTENCY_KEY] if self.method == "POST" else []

    def get_request_serializer(self) -> Any:
        return self._operation.takes if self._operation else super().get_request_serializer()

    def get_response_serializers(self) -> Any:
        if self._operation:
            return {self._operation.status: self._operation.gives}
        return super().get_response_serializers()

    def get_description(self) -> str:  # type: ignore[override]
        if self._operation:
            return inspect.getdoc(self._operation.perform) or ""
        return super().get_description()

    @property
    def _operation(self) -> Operation[Any] | None:
        return self.view if self.method == "POST" and isinstance(self.view, Operation) else None

    def get_operation_id(self) -> str:
        words = [word.strip("{}").replace("-", "_") for word in self.path.split("/")[3:] if word]
        return "_".join([self.method.lower(), *words])

    def get_auth(self) -> list[Any]:
        anyone = self.method == "GET" or getattr(self.view, "strangers_may_write", False)
        return [{"token": []}, {}] if anyone else [{"token": []}]


def add_shared_parts(result: dict[str, Any], **_: object) -> dict[str, Any]:
    components = result.setdefault("components", {})
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    components.setdefault("schemas", {})["Problem"] = PROBLEM
    content = {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            responses = operation["responses"]
            for status, meaning in (REFUSALS | WRITE_REFUSALS).items():
                if method != "get" or status in REFUSALS or status in responses:
                    responses[status] = {"description": meaning, "content": content}
    return result
