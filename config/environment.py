"""Reads the environment strictly: a value that makes no sense stops the start, with its name."""

import os
import re
import sys
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
import idna
from django.core.exceptions import ImproperlyConfigured

USUAL_PORTS = {"http": 80, "https": 443}
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
# Celery reads these itself, and would put them before any setting.
CELERY_VARIABLES = ("CELERY_BROKER_URL", "CELERY_BROKER_READ_URL", "CELERY_BROKER_WRITE_URL")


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
    port = "" if parts.port in (None, USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{_as_browsers_send(parts.hostname)}{port}"


def _as_browsers_send(host: str) -> str:
    if host.isascii():
        return f"[{host}]" if ":" in host else host
    try:
        return idna.encode(host, uts46=True).decode()
    except idna.IDNAError as error:
        raise ImproperlyConfigured(f"BONEYARD_URL has no valid domain: {error}.") from None


def broker_url(redis_url: str | None) -> str:
    """REDIS_URL as Celery needs it, which unlike redis-py trusts any certificate unless told."""
    if overriding := [name for name in CELERY_VARIABLES if os.environ.pop(name, None)]:
        print(f"{overriding[0]} is ignored. The broker is REDIS_URL.", file=sys.stderr)
    if redis_url is None:
        return "memory://localhost/"
    parts = urlsplit(redis_url)
    if parts.scheme != "rediss":
        return redis_url
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(parts.query))
    return parts._replace(query=urlencode(options)).geturl()


def mail_server() -> dict[str, Any]:
    """Django's settings for EMAIL_URL, or nothing."""
    address = url("EMAIL_URL", *MAIL_PORTS)
    if address is None:
        return {}
    server: dict[str, Any] = environ.Env.email_url_config(address)
    if not server["EMAIL_HOST"]:
        raise ImproperlyConfigured("EMAIL_URL must name a host, as in smtp+tls://mail.example.org.")
    return server | {"EMAIL_PORT": server["EMAIL_PORT"] or MAIL_PORTS[urlsplit(address).scheme]}


def mail_sender(site_url: str) -> str:
    given = _read("BONEYARD_MAIL_FROM")
    if given and not re.fullmatch(r"[\w.+-]+@[\w.-]+", given, re.ASCII):
        raise ImproperlyConfigured(
            "BONEYARD_MAIL_FROM must be an address, such as club@example.org."
        )
    host = urlsplit(site_url).hostname or ""
    return given or f"boneyard@{'localhost' if ':' in host else host}"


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
            # Without fullfsync, macOS leaves a commit in the drive's cache.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                "PRAGMA recursive_triggers=ON"
            ),
        },
    }


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()
