"""What a form rested on when it was drawn, as its hidden `based_on.…` inputs.

`Basis` writes them and reads them back, and `form_checks.py` holds the command to them.
"""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Self

from flask import request
from msgspec import Struct

PREFIX = "based_on."
JOURNAL = "journal"
PREVIEW = "preview"
FIELD = "field:"


class Basis(Struct, frozen=True):
    versions: dict[str, str] = {}
    """By topic, as in a program's `based_on`."""
    last_row: str = ""
    """The last row that a master saw, then the ids of the commands that he has sent since."""
    preview: str = ""
    """The `key_of` the preview that a master was shown."""
    fields: dict[str, str] = {}
    """What fields were drawn with, for a form that saves only what was edited."""

    @classmethod
    def of(cls, form: Mapping[str, str]) -> Self:
        named = _under(PREFIX, form)
        last_row, preview = named.pop(JOURNAL, ""), named.pop(PREVIEW, "")
        versions = {name: seen for name, seen in named.items() if not name.startswith(FIELD)}
        return cls(versions, last_row, preview, _under(FIELD, named))

    def inputs(self) -> dict[str, str]:
        named = self.versions | {FIELD + name: text for name, text in self.fields.items()}
        named |= {k: v for k, v in ((JOURNAL, self.last_row), (PREVIEW, self.preview)) if v}
        return {PREFIX + name: seen for name, seen in named.items()}


def sent_basis() -> Basis:
    return Basis.of(request.form)


def key_of(sentences: Sequence[str]) -> str:
    """A digest of these very words."""
    return blake2b("\n".join(sentences).encode(), digest_size=8).hexdigest()


def _under(prefix: str, named: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix(prefix): it for name, it in named.items() if name.startswith(prefix)}
