"""gettext for every layer. The edge (a request, a command) chooses the language for a while."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

_ENGLISH = NullTranslations()
_catalogue = ContextVar("catalogue", default=_ENGLISH)


@contextmanager
def speaking(catalogue: NullTranslations) -> Iterator[None]:
    """Translate with this catalogue inside the block."""
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def spoken() -> str:
    """The code of the language in use, such as `ru`."""
    return _catalogue.get().info().get("language", "en")


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill its `{names}`. Values are never read as templates."""
    return _catalogue.get().gettext(message).format_map(values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a message that depends on a count, which it may show as `{n}`."""
    return _catalogue.get().ngettext(one, many, n).format_map({"n": n, **values})


def N_(message: str) -> str:
    """Mark a constant for translation. Pass it to `_` when it is shown."""
    return message


def figure(value: float, decimals: int = 1) -> str:
    """A number as the reader's language writes it, without idle zeros."""
    whole, _point, part = f"{round(value, decimals) + 0.0:.{decimals}f}".partition(".")
    whole, part = whole.replace("-", "−"), part.rstrip("0")
    return _("{whole}.{fraction}", whole=whole, fraction=part) if part else whole
