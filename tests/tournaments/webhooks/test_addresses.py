"""The guard, as a function of addresses. Nothing here opens a connection."""

import pytest

from tournaments.webhooks.addresses import is_allowed
from tournaments.webhooks.posting import literal_addresses

NOT_PUBLIC = """
    127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.100
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1
    ff0e::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1::
    2001::1 2001:db8::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_what_is_not_public_is_refused(address):
    assert not is_allowed(address)


@pytest.mark.parametrize("address", ["11.0.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::b00:1"])
def test_what_is_public_is_allowed(address):
    assert is_allowed(address)


def test_a_listed_network_opens_just_that():
    networks = ["10.0.0.0/24", "::1/128"]
    tried = ["10.0.0.9", "::ffff:10.0.0.9", "::1", "10.0.1.9", "127.0.0.1"]
    assert [is_allowed(each, networks) for each in tried] == [True, True, True, False, False]


@pytest.mark.parametrize("host", ["127.1", "2130706433", "0x7f.0.0.1", "localhost", "a.localhost."])
def test_loopback_is_known_in_any_spelling(host):
    assert "127.0.0.1" in literal_addresses(host)
