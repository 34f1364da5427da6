"""Static files, served under a content hash so that a browser may cache them for good."""

import gzip
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import PurePath
from typing import Any

from flask import Flask, Response, abort, request

from web.http.bundles import STATIC, bundles
from web.http.compression import takes_gzip
from web.http.replies import digest_of

_FOR_GOOD = "private, max-age=31536000, immutable"
# Not `mimetypes`: it reads Windows's registry, where a script is often text/plain.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


@dataclass(frozen=True)
class Asset:
    content: bytes
    ending: str

    @cached_property
    def digest(self) -> str:
        return digest_of(self.content)[:12]

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, 6, mtime=0)

    def reply(self, *, for_good: bool | None = None) -> Response:
        """It is for good if the address names this very content: by default, as `?v=DIGEST`."""
        if for_good is None:
            for_good = request.args.get("v") == self.digest
        response = Response(self.content, mimetype=_TYPES[self.ending])
        if takes_gzip(request) and self.ending not in (".png", ".webp"):
            response.data, response.content_encoding = self.gzipped, "gzip"
        response.vary.add("Accept-Encoding")
        response.headers["Cache-Control"] = _FOR_GOOD if for_good else "private, no-cache"
        response.set_etag(self.digest + (response.content_encoding or ""))
        response.make_conditional(request)
        return response


def serve_static_files(app: Flask) -> None:
    """`url_for("static", …)` gives `/static/HASH/…`, where one hash covers all the files."""
    app.add_url_rule("/static/<path:filename>", "static", _static_file)
    app.url_defaults(_add_hash)


@cache
def _static_files() -> dict[str, Asset]:
    found = {it.name: it.read_bytes() for it in sorted(STATIC.iterdir()) if it.suffix in _TYPES}
    found |= {name: text.encode() for name, text in bundles().items()}
    return {name: Asset(content, PurePath(name).suffix) for name, content in found.items()}


@cache
def _static_hash() -> str:
    return digest_of(repr([(name, it.digest) for name, it in _static_files().items()]).encode())[:8]


def _add_hash(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["filename"] = f"{_static_hash()}/{values['filename']}"


def _static_file(filename: str) -> Response:
    # A page that was open during an upgrade still asks under the old hash.
    version, _slash, name = filename.partition("/")
    asset = _static_files().get(filename) or _static_files().get(name) or abort(404)
    return asset.reply(for_good=version == _static_hash())
