import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment, home
from config.management.commands.serve import _qr_code
from config.server import addresses, site_address

LINUX = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
tun0 00000000 00000000 0001 0 0 50 00000000 0 0 0
eth0 00000000 0101A8C0 0003 0 0 700 00000000 0 0 0
wlan0 00000000 0100000A 0003 0 0 600 00000000 0 0 0
vboxnet0 0038A8C0 00000000 0001 0 0 0 00FFFFFF 0 0 0
"""
WINDOWS = """Aktive ruter:
Nettverksmål Nettverksmaske Gateway Grensesnitt Metrikk
 0.0.0.0 0.0.0.0 On-link 100.64.0.2 1
 0.0.0.0 0.0.0.0 192.168.1.1 192.168.1.9 55
 0.0.0.0 0.0.0.0 10.0.0.1 10.0.0.23 35
"""
MACOS = """Destination Gateway Flags Netif Expire
default link#17 UCSg utun3
default 10.0.0.1 UGScIg en0
"""


def test_the_default_route_is_read_on_each_system_and_is_no_vpns():
    assert addresses.linux_route(LINUX) == "wlan0"
    assert addresses.windows_route(WINDOWS) == "10.0.0.23"
    assert addresses.bsd_route(MACOS) == "en0"


@pytest.mark.parametrize("default", ["wlan0", "10.0.0.23"])
def test_the_default_routes_address_comes_first(default):
    adapters = {"127.0.0.1": "lo", "192.168.56.1": "vboxnet0", "192.168.9.2": "tun0"}
    found = addresses.in_order(adapters | {"10.0.0.23": "wlan0"}, default)
    assert found == ["10.0.0.23", "192.168.9.2", "192.168.56.1", "127.0.0.1"]


def test_an_address_gained_later_is_served_and_old_cards_are_warned_of(
    cast, settings, tmp_path, monkeypatch, caplog
):
    """The addresses are only ever text here: nothing is bound to them or sent to them."""
    own = ["127.0.0.1"]
    monkeypatch.setattr(site_address, "own_addresses", lambda: own)
    settings.BONEYARD_HOME, settings.SITE_URL, settings.ALLOWED_HOSTS = tmp_path, "", []
    own.insert(0, "192.0.2.7")
    site_address.adopt("0.0.0.0", 8000)
    watch = site_address.AddressWatch(8000)
    assert cast.ada.token
    own[0] = "192.0.2.8"
    watch.step()
    assert "192.0.2.8" in settings.ALLOWED_HOSTS
    assert settings.SITE_URL == home.last_address(tmp_path) == "http://192.0.2.8:8000"
    assert "cards and links lead to http://192.0.2.7:8000" in caplog.text


def test_the_terminals_qr_code_brings_its_own_colours():
    lines = _qr_code("http://127.0.0.1:8000", coloured=True).splitlines()
    assert all(line.startswith("\x1b[97;40m") for line in lines)
    assert lines[0].strip("\x1b[97;40m").strip("█") == ""


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("https://Dominó.example.org/", "https://xn--domin-4ta.example.org"),
        ("https://dominoes.example.org:443", "https://dominoes.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_as_browsers_send_it(monkeypatch, given, meant):
    monkeypatch.setenv("BONEYARD_URL", given)
    assert environment.public_url() == meant


def test_a_domain_that_cannot_be_one_is_named(monkeypatch):
    monkeypatch.setenv("BONEYARD_URL", "https://ó..org")
    with pytest.raises(ImproperlyConfigured, match="BONEYARD_URL has no valid domain"):
        environment.public_url()
