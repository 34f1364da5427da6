"""Decoding a file's bytes to text."""

import chardet

from geo.base.errors import InputError
from geo.base.language import _
from geo.readers.source import MAX_UNPACKED_BYTES

# With the Mac pages among them, short lists in cp1251 are detected less often.
_DETECTED = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
_DETECTED += ["ascii", "cp1251", "cp1252", "cp866", "koi8-r"]


def detect_encoding(data: bytes, warnings: list[str]) -> str:
    encoding = chardet.detect(
        data, include_encodings=_DETECTED, max_bytes=MAX_UNPACKED_BYTES, compat_names=False
    )["encoding"]
    if encoding is None:
        raise InputError(_("This is not a table or a map in any format that can be read."))
    if not encoding.startswith(("utf", "ascii")):
        note = _(
            "The text was read as {name}. If names look wrong, name its encoding.", name=encoding
        )
        warnings.append(note)
    return encoding


def decode(data: bytes, encoding: str, errors: str = "strict") -> str:
    try:
        text = data.decode(encoding, errors)
    except UnicodeError:
        raise InputError(_("The text is not valid {name}.", name=encoding)) from None
    except (LookupError, ValueError):
        raise InputError(_("The encoding “{name}” is not known.", name=encoding[:40])) from None
    return text.replace("\ufeff", "").rstrip("\x1a\x00")
