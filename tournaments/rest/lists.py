"""Measures a request's lists before their items are read, since each item costs far more."""

from collections.abc import Mapping

from rest_framework.serializers import ListField, ListSerializer, Serializer

from games.base.phrases import say
from games.base.refusals import Malformed

MAX_ITEMS = 100  # unless the field has a `max_length` of its own


def require_short_lists(shape: object, data: object, path: str = "") -> None:
    if isinstance(shape, ListField | ListSerializer) and isinstance(data, list):
        most = getattr(shape, "max_length", None) or MAX_ITEMS
        if len(data) > most:
            phrase = say("%(field)s has at most %(most)s items.", field=path, most=most)
            raise Malformed("malformed", phrase)
        for item in data:
            require_short_lists(shape.child, item, path)
    elif isinstance(shape, Serializer) and isinstance(data, Mapping):
        for name, field in shape.fields.items():
            require_short_lists(field, data.get(name), f"{path}.{name}".lstrip("."))
