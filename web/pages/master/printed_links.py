"""Where the links on cards and envelopes lead, and how a phone can tell that it is the game."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import current_app, request
from markupsafe import Markup

from web.server.address import is_loopback, lan_origins, phones_origins, read_origin
from web.server.tls import SelfMadeCertificates


class Address(NamedTuple):
    """Where printed QR codes lead."""

    known: list[str]
    typed: str
    origin: str | None
    is_loopback: bool


def fingerprints() -> dict[str, str]:
    """Of the certificate at each address that phones use, if the server made its own."""
    tls = current_app.config.get("TLS")
    if not isinstance(tls, SelfMadeCertificates):
        return {}
    hosts = [urlsplit(origin).hostname or "" for origin in lan_origins(0)]
    shown = hosts if current_app.config.get("LAN") else ["127.0.0.1"]
    return {host: tls.fingerprint(host) for host in shown}


def printed_address() -> Address:
    known = _origins()
    typed = request.args.get("address") or known[0]
    origin = read_origin(typed, request.scheme)
    return Address(known, typed, origin, bool(origin and is_loopback(origin)))


def _origins() -> list[str]:
    """The addresses that this server answers at, the best for a phone first."""
    port = int(request.environ["SERVER_PORT"])
    tls = current_app.config.get("TLS")
    served = phones_origins(port, tls) if current_app.config.get("LAN") else []
    asked = read_origin(request.host_url) or f"{request.scheme}://127.0.0.1:{port}"
    known = [*served, asked] if tls and tls.names else [asked, *served]
    return sorted(dict.fromkeys(known), key=is_loopback)


def printed_qr(link: str) -> Markup:
    # Paper gets creased in a pocket, hence the strong error correction.
    code = segno.make_qr(link, error="Q")
    return Markup(code.svg_inline(omitsize=True, svgclass="qr", lineclass=None))
