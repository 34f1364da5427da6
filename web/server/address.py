"""Where phones find this server. It is read from the machine's interfaces: nobody is asked."""

import re
from io import StringIO
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import click
import ifaddr
import segno

from geo.base.language import _
from web.server.tls import Certificates

# Containers, virtual machines and tunnels have addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec|awdl|llw)"
    r"|virtual|vmware|wi-fi direct|wireguard|tunnel|vpn|tailscale|zerotier|hamachi|bluetooth",
    re.IGNORECASE,
)
# Linux's and macOS's names for real adapters, and words from Windows's descriptions of them.
_REAL = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|wlan|802\.11|ethernet|gbe", re.IGNORECASE)
_ORIGIN = re.compile(
    r"(?P<scheme>https?://)?(?P<host>[\w.-]{1,100}|\[[\da-f:]{2,39}\])(?P<port>:\d{1,5})?/?"
)


def lan_origins(port: int, scheme: str = "http") -> list[str]:
    """The machine's addresses, the likeliest to be the camp's network first."""
    found = {
        IPv4Address(ip.ip): _unlikeliness(adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    # A link-local address is what an interface gives itself when it has found no network.
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)]
    usable.sort(key=lambda ip: (found[ip], not ip.is_private, ip.packed[:2] != bytes([192, 168])))
    return [f"{scheme}://{ip}:{port}" for ip in usable]


def phones_origins(port: int, tls: Certificates | None) -> list[str]:
    """Where phones can reach a server with `--lan`. A name that it is certified for comes first."""
    if tls is None:
        return lan_origins(port)
    named = [f"https://{name}:{port}".removesuffix(":443") for name in tls.names]
    return [it for it in named if not is_loopback(it)] + lan_origins(port, "https")


def _unlikeliness(adapter: str) -> int:
    """No list of virtual adapters is complete, so an unknown one also comes after a real one."""
    return 2 if _VIRTUAL.search(adapter) else 0 if _REAL.search(adapter) else 1


def read_origin(text: str, scheme: str = "http") -> str | None:
    """A typed address as `scheme://host[:port]`, or None if it is not one."""
    parts = _ORIGIN.fullmatch(text.strip().lower())
    if parts is None:
        return None
    origin = f"{parts['scheme'] or scheme + '://'}{parts['host']}{parts['port'] or ''}"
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


def banner(port: int, tls: Certificates | None = None) -> str:
    """What `--lan` prints. Anybody may see the screen, so the QR code holds no link's token."""
    origins = phones_origins(port, tls)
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
