"""Reads the variables that tune a server. One that makes no sense stops the start, by name."""

import os
from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured


def count(name: str, default: int) -> int:
    value = _read(name) or str(default)
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number, 1 or more.")
    return int(value)


def choice(name: str, *choices: str) -> str | None:
    value = _read(name).upper()
    if value and value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}.")
    return value or None


def networks(name: str, default: str) -> list[str]:
    values = (_read(name) or default).replace(",", " ").split()
    try:
        return [str(ip_network(value, strict=False)) for value in values]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must list addresses or networks, such as 10.0.0.5, 172.16.0.0/12."
        ) from None


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()
