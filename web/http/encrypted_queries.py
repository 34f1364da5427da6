"""Encrypts query strings, so that no name or code stays in a browser's history.

A page's script asks for the encrypted form of an address before it goes there. Only the holder of
the link can open that. A plain address works as well.
"""

import hmac
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import parse_qsl, urlencode

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from engine.storage.links import Link

ENCRYPTED = "s"
_SECRET_ARGUMENTS = {"code", "into", "name", "q", "who"}
_READ_FIRST = "as"
"""A random id, which says whose page it is before anything is decrypted."""

Arguments = list[tuple[str, str]]


def encrypted(address: str, link: Link) -> str:
    """The address of a page, with its query encrypted if that holds a secret."""
    path, _mark, query = address.partition("?")
    given = parse_qsl(query, keep_blank_values=True)
    if not any(name in _SECRET_ARGUMENTS and value for name, value in given):
        return address
    hidden = urlencode([it for it in given if it[0] != _READ_FIRST]).encode()
    ciphertext = urlsafe_b64encode(_cipher(link).encrypt(hidden, None)).decode().rstrip("=")
    plain = [it for it in given if it[0] == _READ_FIRST]
    return f"{path}?{urlencode([(ENCRYPTED, ciphertext), *plain])}"


def decrypted(ciphertext: str, link: Link) -> Arguments | None:
    """None if it was not encrypted for this link."""
    try:
        query = _cipher(link).decrypt(urlsafe_b64decode(f"{ciphertext}=="), None)
    except (InvalidTag, ValueError):
        return None
    return parse_qsl(query.decode(), keep_blank_values=True)


def _cipher(link: Link) -> AESSIV:
    # SIV needs no nonce, so a page has one address however often it is opened.
    return AESSIV(hmac.digest(link.key.encode(), b"address", "sha256"))
