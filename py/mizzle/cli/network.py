"""Ports, addresses, and which Host headers to answer."""

import errno
import ipaddress
import socket
from urllib.parse import urlsplit

import ifaddr

from mizzle.cli.errors import Refusal

USUAL_PORTS = range(8000, 8050)
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")


def listen(port: int | None, lan: bool) -> socket.socket:
    """A socket on the port that was asked for, or else on the first usual one that is free."""
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", candidate))
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise Refusal(f"Cannot listen on port {candidate}: {error.strerror}") from error
    raise Refusal(
        f"Port {candidate} is already in use, perhaps by another `mizzle serve`. "
        "Stop that program, or choose another port with --port."
    )


def lan_addresses() -> list[str]:
    """This machine's addresses, with the likeliest for a phone on the same Wi-Fi first."""
    found = [
        (adapter.name.startswith(VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]


def is_our_host(header: str, lan: bool) -> bool:
    """Any website can point a name of its own at this machine, so unknown names are refused."""
    names = {"localhost"}
    if lan:
        machine = socket.gethostname().lower()
        names |= {machine, machine.partition(".")[0] + ".local"}
    try:
        host = urlsplit(f"//{header}").hostname or ""
        return host in names or ipaddress.ip_address(host).is_loopback or lan
    except ValueError:
        return False
