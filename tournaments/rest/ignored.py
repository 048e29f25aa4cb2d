"""Names the fields of a request that its route does not know.

They are accepted, since released programs may send them. The header shows up a misspelt one.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any
from urllib.parse import quote

from rest_framework.serializers import Field, ListSerializer, Serializer

HEADER = "Boneyard-Ignored"
MOST_NAMED = 20
LONGEST_NAME = 64


def unknown_fields(shape: "Field[Any, Any, Any, Any]", data: object) -> Iterator[str]:
    """Each by its path, such as `entries.rank`."""
    if isinstance(shape, ListSerializer) and isinstance(data, list) and shape.child:
        for item in data:
            yield from unknown_fields(shape.child, item)
    elif isinstance(shape, Serializer) and isinstance(data, Mapping):
        for name, value in data.items():
            field = shape.fields.get(name)
            if field is None or field.read_only:
                yield name
            else:
                yield from (f"{name}.{inner}" for inner in unknown_fields(field, value))


def header_value(names: Iterable[str]) -> str:
    """Short and plain ASCII, whatever was sent."""
    distinct = islice(dict.fromkeys(names), MOST_NAMED)
    return ", ".join(quote(name[:LONGEST_NAME], safe="", errors="replace") for name in distinct)
