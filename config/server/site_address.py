"""The address that links and cards carry, when BONEYARD_URL does not give one."""

import logging
from contextlib import suppress

from django.conf import settings

from config import home
from config.server.addresses import own_addresses, own_names
from config.server.background import Repeater
from tournaments.clubs.models import Credential

log = logging.getLogger(__name__)

EVERYWHERE = ("0.0.0.0", "::")


def adopt(host: str, port: int) -> None:
    hosts = _hosts(host)
    before, settings.SITE_URL = home.last_address(settings.BONEYARD_HOME), _url(hosts[0], port)
    _allow(hosts)
    if before not in (None, *(_url(each, port) for each in hosts)) and _has_cards():
        log.warning(
            "Players' cards and links lead to %s, and this server is now at %s. Print new cards.",
            before,
            settings.SITE_URL,
        )
    with suppress(OSError):  # a server on PostgreSQL may have no home to write to
        home.remember_address(settings.BONEYARD_HOME, settings.SITE_URL)


def other_urls(host: str, port: int) -> list[str]:
    """Where else the server can be reached from another machine."""
    urls = [_url(each, port) for each in own_addresses() if not each.startswith("127.")]
    return [url for url in urls if url != settings.SITE_URL] if host in EVERYWHERE else []


class AddressWatch(Repeater):
    """Follows a laptop that joins the hall's network after the server has started."""

    seconds = 3

    def __init__(self, port: int) -> None:
        super().__init__()
        self.port, self.best = port, own_addresses()[0]

    def step(self) -> None:
        addresses = own_addresses()
        _allow(addresses)
        if addresses[0] != self.best and not addresses[0].startswith("127."):
            self.best = addresses[0]
            adopt(EVERYWHERE[0], self.port)
            log.warning("Boneyard is now at %s/", settings.SITE_URL)


def _hosts(host: str) -> list[str]:
    if host in EVERYWHERE:
        return [*own_addresses(), *own_names()]
    return [f"[{host}]" if ":" in host else host]


def _url(host: str, port: int) -> str:
    return f"http://{host}:{port}"


def _allow(hosts: list[str]) -> None:
    settings.ALLOWED_HOSTS = list(dict.fromkeys([*settings.ALLOWED_HOSTS, *hosts]))


def _has_cards() -> bool:
    return Credential.objects.ways_in().exists()
