"""Bytes to text. General charset detectors guess badly on a list of twenty names."""

import codecs
import re
from contextlib import suppress

from geo.base.errors import InputError
from geo.base.language import _

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,80}?encoding=["']([\w-]{1,20})""")

# What Excel saves CSV in on Russian and Western Windows, DOS and macOS.
_LEGACY = ("cp1251", "cp1252", "cp866", "koi8-r", "mac-cyrillic", "mac-roman")
_SAMPLE = 20_000
_LIKELY = re.compile(r"[оеаинтсрвлкмОЕАИНТСРВЛКМ°]")
_ACCENT_IN_WORD = re.compile(r"(?<=[A-Za-z])[À-ÖØ-öø-ÿŠšŽž]|[À-ÖØ-öø-ÿŠšŽž](?=[A-Za-z])")
_UNLIKELY = re.compile(
    r"[A-Za-z][Ѐ-џ]|[Ѐ-џ][A-Za-z]"  # two alphabets in one word
    r"|[a-zа-яёіß-ÿ][А-ЯЁÀ-ÞŠŽ]"  # a capital inside a word
    r"|[À-ÿ]{3}|\b[ьъыЬЪЫ]"
    r"|[^\x00-\x7fа-яёіїєўА-ЯЁІЇЄЎÀ-ÖØ-öø-ÿŠšŽž°№«»“”‘’–—…\xa0]"
)


def decode(data: bytes, warnings: list[str]) -> str:
    """The text of a file, with a warning if its encoding had to be guessed."""
    encoding = guess_encoding(data, warnings)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError(_("The text is damaged: it is not valid {name}.", name=encoding)) from None
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    if "\x00" in text:
        raise InputError(_("This is not a table or a map in any format that can be read."))
    return text


def guess_encoding(data: bytes, warnings: list[str]) -> str:
    """It warns of any doubtful guess."""
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return marked
    if wide := _unmarked_utf16(data[:400]):
        return wide
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    if declared := _DECLARED.match(data):
        with suppress(LookupError, UnicodeError):
            data.decode(declared[1].decode())
            return declared[1].decode()
    sample = b" ".join(word for word in data.split() if not word.isascii())[:_SAMPLE]
    if _is_mostly_utf8(sample):
        return "utf-8"
    likeness = {name: _likeness(sample.decode(name, errors="replace")) for name in _LEGACY}
    if fits_russian := not _UNLIKELY.search(sample.decode("cp1251", errors="replace")):
        likeness["cp1251"] += 3  # by far the commonest, and a short name is weak evidence
    best = max(likeness, key=likeness.__getitem__)
    if not (fits_russian and best == "cp1251"):
        warnings.append(_("The text was read as {name}. Check the names.", name=best))
    return best


def _unmarked_utf16(start: bytes) -> str | None:
    """Latin and Cyrillic letters have 0 or 4 for their high byte."""
    for name, high in ("utf-16-le", start[1::2]), ("utf-16-be", start[::2]):
        if high.count(0) + high.count(4) > 0.8 * len(high) and start.count(0) < 0.6 * len(start):
            return name
    return None


def _is_mostly_utf8(sample: bytes) -> bool:
    """One bad byte must not turn every other name into nonsense."""
    text = sample.decode(errors="replace")
    damaged = text.count("\ufffd")
    return sum(not letter.isascii() for letter in text) - damaged > 2 * damaged


def _likeness(text: str) -> int:
    likely = len(_LIKELY.findall(text)) + len(_ACCENT_IN_WORD.findall(text))
    return likely - 3 * len(_UNLIKELY.findall(text))
