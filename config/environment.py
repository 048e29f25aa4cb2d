"""Reads the environment strictly: a value that makes no sense stops the start, with its name."""

import os
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def url(name: str, *schemes: str) -> str | None:
    value = _read(name)
    if not value:
        return None
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} has a host or port that cannot be read.") from error
    if parts.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}.")
    return value


def public_url() -> str | None:
    value = url("BONEYARD_URL", "https", "http")
    if value is None:
        return None
    parts = urlsplit(value)
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise ImproperlyConfigured(
            "BONEYARD_URL must be a bare address, such as https://dominoes.example.org."
        )
    return f"{parts.scheme}://{parts.netloc}"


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


def database(home: Path) -> dict[str, Any]:
    # Every process has a small, fixed set of threads, so each keeps its own connection.
    kept_open = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    address = url("DATABASE_URL", "postgres", "postgresql")
    return (_postgresql(address) if address else _sqlite(home)) | kept_open


def _postgresql(address: str) -> dict[str, Any]:
    config: dict[str, Any] = environ.Env.db_url_config(address)
    config["OPTIONS"] = {"connect_timeout": 2} | config.get("OPTIONS", {})
    return config


def _sqlite(home: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": home / "boneyard.sqlite3",
        "OPTIONS": {
            # Writers queue at BEGIN. Otherwise the second to write fails at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # Without recursive_triggers, INSERT OR REPLACE slips past the append-only triggers.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA recursive_triggers=ON"
            ),
        },
    }


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()
