"""Certificates for HTTPS: the master's own, or ones that the server makes and keeps."""

import logging
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NoReturn

from engine.storage.disk import StoreError, explained, write_whole
from geo.base.errors import InputError
from geo.base.language import _
from web.server.acceptances import Acceptances

# cryptography is imported where it is used, so that a server with no HTTPS never loads it.
if TYPE_CHECKING:
    from cryptography import x509

_Ready = tuple[ssl.SSLContext, "x509.Certificate"]

LIFE = timedelta(days=800)
"""Apple's devices refuse more than 825 days."""
_SLACK = timedelta(days=20)
"""How wrong a phone's clock may be, and how long a camp may last."""
_LOOPBACK = "127.0.0.1"


class OwnCertificate:
    """One that the master brought, in PEM files."""

    is_self_made = False

    def __init__(self, certificate: Path, key: Path) -> None:
        from cryptography import x509

        def ask_password() -> NoReturn:
            raise InputError(_("{path} has a password. Give a key that has none.", path=key))

        try:
            found = x509.load_pem_x509_certificate(certificate.read_bytes())
        except ValueError:
            problem = _("{path} is not a certificate in PEM format.", path=certificate)
            raise InputError(problem) from None
        self._context = _new_context()
        try:
            self._context.load_cert_chain(certificate, key, ask_password)
        except ssl.SSLError:
            problem = _("{key} is not the PEM key of {path}.", key=key, path=certificate)
            raise InputError(problem) from None
        self.expires = found.not_valid_after_utc
        self.names = [
            name
            for extension in found.extensions
            if isinstance(extension.value, x509.SubjectAlternativeName)
            for name in extension.value.get_values_for_type(x509.DNSName)
            if "*" not in name
        ]
        """Those that phones must use, to be spared the warning."""

    def context_for(self, _address: str) -> ssl.SSLContext:
        return self._context


class SelfMadeCertificates:
    """One for each address that the machine is reached at, made when first needed.

    A browser warns anew of each new certificate. So an address keeps its own, whatever other
    networks come and go.
    """

    is_self_made = True

    def __init__(self, folder: Path) -> None:
        self.names: list[str] = []
        self._folder, self._lock = folder, Lock()
        self._ready = {_LOOPBACK: self._prepare(_LOOPBACK)}
        self.acceptances = Acceptances(folder / "accepted.json")

    def context_for(self, address: str) -> ssl.SSLContext:
        return self._for(address)[0]

    def fingerprint(self, address: str) -> str:
        """SHA-256, as browsers show it."""
        from cryptography.hazmat.primitives import hashes

        return self._for(address)[1].fingerprint(hashes.SHA256()).hex(" ").upper()

    def _for(self, address: str) -> _Ready:
        address = _LOOPBACK if ip_address(address).is_loopback else address
        with self._lock:
            if address not in self._ready:
                try:
                    self._ready[address] = self._prepare(address)
                except StoreError as error:
                    # One with the wrong address encrypts as well, after the same warning.
                    logging.getLogger(__name__).warning("%s", error)
                    self._ready[address] = self._ready[_LOOPBACK]
            return self._ready[address]

    def _prepare(self, address: str) -> _Ready:
        path, now = self._folder / f"{address}.pem", datetime.now(UTC)
        with explained(path):
            if kept := _load(path, now):
                return kept
            self._folder.mkdir(mode=0o700, exist_ok=True)
            write_whole(path, make_certificate(address, now))
            made = _load(path, now)
        assert made, "it was written just now"
        return made


Certificates = OwnCertificate | SelfMadeCertificates


def make_certificate(address: str, now: datetime) -> bytes:
    """A key and its certificate, as PEM. Anybody may ask to see it, so it names no game."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, address)])
    hosts: list[x509.GeneralName] = [x509.IPAddress(ip_address(address))]
    if address == _LOOPBACK:
        hosts.append(x509.DNSName("localhost"))
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _SLACK)
        .not_valid_after(now + LIFE)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def _load(path: Path, now: datetime) -> _Ready | None:
    """None if it is missing, damaged, or will not last the camp."""
    from cryptography import x509

    context = _new_context()
    try:
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        context.load_cert_chain(path)
    except (FileNotFoundError, ValueError, ssl.SSLError):
        return None
    lasts = certificate.not_valid_before_utc <= now <= certificate.not_valid_after_utc - _SLACK
    return (context, certificate) if lasts else None


def _new_context() -> ssl.SSLContext:
    return ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
