"""This machine's own addresses, and which of them the hall's phones are likeliest to reach."""

import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import ifaddr


def own_addresses() -> list[str]:
    """The IPv4 addresses, the default route's first and the loopback last."""
    adapters = {
        str(ip.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    }
    return in_order(adapters, _default_route())


def own_names() -> list[str]:
    name = socket.gethostname()
    return [name, f"{name}.local"]


def in_order(adapters: dict[str, str], default: str | None) -> list[str]:
    """`adapters` names the adapter of each address. `default` is an adapter or an address."""

    def unlikeliness(text: str) -> tuple[bool, ...]:
        address = ip_address(text)
        return (
            address.is_loopback,
            default not in (text, adapters.get(text, "")),
            address.is_link_local,
            text.startswith(("172.", "192.168.56.")),  # where Docker and VirtualBox usually are
            not text.startswith("192.168."),
        )

    return sorted({*adapters, "127.0.0.1"}, key=lambda text: (unlikeliness(text), text))


def _default_route() -> str | None:
    """A hall's router with no internet may give none."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return linux_route(Path("/proc/net/route").read_text())
        if sys.platform == "win32":
            return windows_route(_output("route", "print", "-4", "0.0.0.0"))
        return bsd_route(_output("netstat", "-rn", "-f", "inet"))
    return None


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, timeout=5).stdout.decode("latin-1")


def linux_route(table: str) -> str | None:
    """The adapter. A VPN that takes all traffic does so without a gateway, or in two halves."""
    rows = [row for row in map(str.split, table.splitlines()[1:]) if len(row) > 7]
    routes = [row for row in rows if row[1] == row[7] == "00000000" != row[2]]
    return min(routes, key=lambda row: int(row[6]))[0] if routes else None


def windows_route(table: str) -> str | None:
    """The address. The headings are in the user's language, so only the rows are read."""
    rows = [row for row in map(str.split, table.splitlines()) if len(row) == 5]
    routes = [row for row in rows if row[:2] == ["0.0.0.0"] * 2 and row[2][0].isdigit()]
    return min(routes, key=lambda row: int(row[4]))[3] if routes else None


def bsd_route(table: str) -> str | None:
    """The adapter, of the first default route that has a gateway's address."""
    rows = [row for row in map(str.split, table.splitlines()) if len(row) > 3]
    return next((row[3] for row in rows if row[0] == "default" and row[1][0].isdigit()), None)
