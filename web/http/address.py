"""Where phones find this server. It is read from the machine's interfaces: nobody is asked."""

import re
from io import StringIO
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import click
import ifaddr
import segno

from geo.base.language import _

# Containers, virtual machines and tunnels have addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    r"^(br-|docker|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|tailscale)|virtual(box| ethernet)|vmware",
    re.IGNORECASE,
)
_ORIGIN = re.compile(
    r"(?P<scheme>https?://)?(?P<host>[\w.-]{1,100}|\[[\da-f:]{2,39}\])(?P<port>:\d{1,5})?/?"
)


def lan_origins(port: int) -> list[str]:
    """The machine's addresses, the likeliest to be the camp's network first."""
    found = {
        IPv4Address(ip.ip): bool(_VIRTUAL.search(adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    # A link-local address is what an interface gives itself when it has found no network.
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)]
    usable.sort(key=lambda ip: (found[ip], not ip.is_private, ip.packed[:2] != bytes([192, 168])))
    return [f"http://{ip}:{port}" for ip in usable]


def read_origin(text: str) -> str | None:
    """A typed address as `scheme://host[:port]`, or None if it is not one."""
    parts = _ORIGIN.fullmatch(text.strip().lower())
    if parts is None:
        return None
    origin = f"{parts['scheme'] or 'http://'}{parts['host']}{parts['port'] or ''}"
    try:
        return origin if urlsplit(origin).port != 0 else None
    except ValueError:
        return None


def is_loopback(origin: str) -> bool:
    """Whether the address means “this very device”, and so leads a phone to itself."""
    host = (urlsplit(origin).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def banner(port: int) -> str:
    """What `--lan` prints. Anybody may see the screen, so the QR code holds no link's token."""
    origins = lan_origins(port)
    if not origins:
        return _("This machine is on no network, so phones cannot reach it. Join the camp's Wi-Fi.")
    code = StringIO()
    segno.make_qr(origins[0]).terminal(code, border=2, compact=True)
    lines = [
        # The blocks are the light squares, whatever the terminal's own colours.
        *(click.style(row, fg="bright_white", bg="black") for row in code.getvalue().splitlines()),
        _("Phones: {address}", address=origins[0]),
        *(_("Or, on another network: {address}", address=other) for other in origins[1:]),
        _("The QR code holds only the address, and signs nobody in."),
        _("If the cards show another address, print them again. Their codes still work."),
    ]
    return "\n".join(lines)
