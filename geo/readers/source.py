"""A file's bytes, and the limits on them. Nothing past this module opens a path it was given."""

import io
import struct
import unicodedata
import zipfile
import zlib
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import Self

from msgspec import Struct

from geo.base.errors import InputError
from geo.base.language import _

MB = 1024 * 1024
MAX_FILE_BYTES = 10 * MB
MAX_UNPACKED_BYTES = 40 * MB
MAX_MEMBERS = 500
MAX_DEPTH = 64
"""Of XML elements or JSON collections inside each other."""
MAX_RECORDS = 5_000
"""Rows or shapes in one file."""
MAX_FILE_VERTICES = 100_000
MAX_COLUMNS = 200
"""Any further ones are not read."""

SHAPEFILE_START = b"\x00\x00\x27\x0a"

_BROKEN_ZIP = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


class Source(Struct, frozen=True):
    """A file that somebody gave. Its name is only a hint: the contents decide how it is read."""

    name: str
    data: bytes
    encoding: str | None = None
    """Of its text, if somebody named it. Otherwise it is detected."""

    @classmethod
    def of(cls, given: "Source | str | PathLike[str]", encoding: str | None = None) -> "Source":
        if isinstance(given, Source):
            return given
        path = Path(given)
        if path.is_dir():
            raise InputError(_("“{path}” is a folder, not a file.", path=path))
        try:
            with path.open("rb") as file:
                return cls(path.name, file.read(MAX_FILE_BYTES + 1), encoding)
        except FileNotFoundError:
            raise InputError(_("There is no file “{path}”.", path=path)) from None
        except OSError as error:
            raise InputError(
                _("“{path}” cannot be opened: {cause}.", path=path, cause=error.strerror)
            ) from None

    @classmethod
    def pasted(cls, text: str) -> Self:
        return cls("", text.encode(errors="replace"), "utf-8")

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def is_archive(self) -> bool:
        return self.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))

    def damaged(self) -> InputError:
        return InputError(_("“{name}” is damaged, or is not a map.", name=self.name))

    def check_size(self) -> None:
        if len(self.data) > MAX_FILE_BYTES:
            raise InputError(_("A file may be at most {limit} MB.", limit=MAX_FILE_BYTES // MB))


def unpack(archive: Source) -> dict[str, Source]:
    """An archive's files in memory, by `member_key`, without the litter that macOS adds."""
    try:
        with zipfile.ZipFile(io.BytesIO(archive.data)) as packed:
            _check_members(packed.infolist())
            members = [
                Source(_name(info), _inflate(packed, info), archive.encoding)
                for info in packed.infolist()
            ]
    except InputError:
        raise
    except _BROKEN_ZIP:
        raise InputError(_("The archive is damaged or incomplete.")) from None
    return {member_key(m.name): m for m in members if not _is_litter(m.name)}


def member_key(name: str) -> str:
    """Archives made on Windows and macOS link to their files in any letter case."""
    return unicodedata.normalize("NFC", name).replace("\\", "/").lower()


def check_count(records: int) -> None:
    if records > MAX_RECORDS:
        raise InputError(_("A file may have at most {limit} rows or shapes.", limit=MAX_RECORDS))


def check_vertices(vertices: int) -> None:
    if vertices > MAX_FILE_VERTICES:
        raise InputError(_("A file may have at most {limit} corners.", limit=MAX_FILE_VERTICES))


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise too_deep()


def too_deep() -> InputError:
    return InputError(_("The file is nested more than {limit} levels deep.", limit=MAX_DEPTH))


def not_followed(link: str) -> str:
    return _(
        "The link to “{link}” was not followed. Export the map with its data in the file.",
        link=link[:80],
    )


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_MEMBERS:
        raise InputError(_("An archive may hold at most {limit} files.", limit=MAX_MEMBERS))
    if sum(info.file_size for info in members) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MB
        raise InputError(_("An archive may unpack to at most {limit} MB.", limit=limit))
    if any(info.flag_bits & 0x1 for info in members):
        raise InputError(_("The archive is locked with a password."))
    # zipfile cannot bound what the other methods inflate to, whatever size is declared.
    if any(
        info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for info in members
    ):
        raise InputError(_("The archive is packed in an unusual way. Make an ordinary ZIP."))


def _inflate(packed: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with packed.open(info) as member:
        return member.read(info.file_size)


def _name(info: zipfile.ZipInfo) -> str:
    """Archivers often omit the UTF-8 flag, and Russian Windows writes names in code page 866."""
    if info.flag_bits & 0x800:
        return info.filename
    raw = info.filename.encode("cp437", errors="replace")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp866")


def _is_litter(name: str) -> bool:
    return name.endswith("/") or "__MACOSX" in name or PurePosixPath(name).name.startswith(".")
