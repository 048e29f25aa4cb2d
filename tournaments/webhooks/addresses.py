"""Which addresses a webhook may reach. Any organiser can add one, so never the server's own."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

PUBLIC_IPV6 = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")  # some versions of Python call most of it global


def is_allowed(address: str, networks: Iterable[str] = ()) -> bool:
    """Whether it is public, or in one of the `networks` that the host has opened."""
    reached = _carried(ip_address(address))
    return _is_public(reached) or any(reached in ip_network(each) for each in networks)


def _carried(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one stands for, if it does."""
    if isinstance(address, IPv4Address):
        return address
    if address in NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        return address.is_global and address in PUBLIC_IPV6
    return address.is_global and not (address.is_multicast or address in PROTOCOL_ASSIGNMENTS)
