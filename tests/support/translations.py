"""Compares the strings in the source with a language's catalogues.

    python -m tests.support.translations [PATH ...]

prints the entries that those files or folders still lack, ready to paste into a `.po` file.
"""

import ast
import re
import sys
from collections import defaultdict
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from string import Formatter

from babel.messages import pofile
from babel.messages.plurals import get_plural
from jinja2 import Environment, nodes
from jinja2.ext import extract_from_ast

from tests.support.paths import ROOT
from web.ui.languages import TRANSLATIONS

SOURCES = [ROOT / package for package in ("geo", "engine", "web")]
KEYWORDS = {"_": 1, "N_": 1, "label": 1, "ngettext": 2}
"""How many of a call's first arguments are its message."""

_JINJA = Environment()
_parsed = cache(_JINJA.parse)


def files(paths, suffix):
    found = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    return sorted(file for file in found if file.suffix == suffix)


def _read(path):
    return path.read_text(encoding="utf-8")


# What the source says


@cache
def _python_calls(source):
    return list(_calls_in(source))


def _calls_in(source):
    # Babel's own extractor reads tokens, and so misses a call inside an f-string.
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in KEYWORDS:
            texts = [arg.value if isinstance(arg, ast.Constant) else None for arg in node.args]
            yield node.lineno, node.func.id, texts


def _template_calls(source):
    for line, keyword, texts in extract_from_ast(_parsed(source), KEYWORDS):
        yield line, keyword, texts if isinstance(texts, tuple) else [texts]


def messages(paths):
    """Each message, as `(text,)` or `(singular, plural)`, with where it is first used."""
    found = {}
    for suffix, calls in ((".py", _python_calls), (".html", _template_calls)):
        for path in files(paths, suffix):
            for line, keyword, texts in sorted(calls(_read(path)), key=lambda call: call[0]):
                message = tuple(texts[: KEYWORDS[keyword]])
                if message and all(message):
                    found.setdefault(message, f"{path}:{line}")
    return found


# What the catalogues say


def _forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def entries(folder):
    """Each entry of each catalogue, as (file name, message, translated forms)."""
    for path in files([folder], ".po"):
        # One at a time, as Babel silently merges a message that a file holds twice.
        for block in re.split(r"^(?=msgid )", _read(path), flags=re.MULTILINE)[1:]:
            for entry in pofile.read_po(block.splitlines(), folder.name, abort_invalid=True):
                if entry.id:
                    yield path.name, _forms(entry.id), _forms(entry.string)


def missing(paths, folder):
    translated = {message for _name, message, forms in entries(folder) if any(forms)}
    return {it: where for it, where in messages(paths).items() if it not in translated}


def unused(paths, folder):
    used = messages(paths)
    return [f"{name}: {it[0]}" for name, it, _forms in entries(folder) if it not in used]


def conflicting(folder):
    """Catalogues are merged on load, so one of two translations would silently be lost."""
    ways = defaultdict(dict)
    for name, message, forms in entries(folder):
        ways[message[0]].setdefault(forms, name)
    return [f"{text}: {found}" for text, found in ways.items() if len(found) > 1]


def _placeholders(text):
    try:
        return {name for _text, name, _spec, _how in Formatter().parse(text) if name is not None}
    except ValueError:
        return {"a stray brace"}


def wrong_placeholders(folder):
    # Russian's first form serves 21 too, so every form needs all that the English plural has.
    return [
        f"{name}: {form}"
        for name, message, forms in entries(folder)
        for form in forms
        if form and _placeholders(form) != _placeholders(message[-1])
    ]


def lacking_plurals(folder):
    wanted = get_plural(folder.name).num_plurals
    return [
        f"{name}: {message[0]}"
        for name, message, forms in entries(folder)
        if len(message) > 1 and sum(map(bool, forms)) != wanted
    ]


# Words that bypass gettext

_WORD = re.compile(r"(?<!\w)[^\W\d_]{2,}(?!\w)")
_PROSE = re.compile(r"[А-яЁё]{2}|^[A-Z][a-z]+(,? [a-z]+|[.!?…:]$)")
_SPOKEN_ATTRIBUTES = {"alt", "aria-label", "data-confirm", "data-done", "placeholder", "title"}
_SCRIPT_TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/"""
    r"""|(?P<shown>(?:textContent|innerText|title|ariaLabel)\s*[=:]\s*|(?:alert|confirm)\()?"""
    r"""(?P<quote>["'`])(?P<text>(?:\\.|(?!(?P=quote)).)*)(?P=quote)"""
)


class _Markup(HTMLParser):
    """Collects what a page would show or speak."""

    def __init__(self, html):
        super().__init__()
        self.texts = []
        self._literal = False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self._literal = tag in ("code", "script", "style") or ("translate", "no") in attrs
        spoken = (value for name, value in attrs if value and name in _SPOKEN_ATTRIBUTES)
        self.texts += [text for text in spoken if not text.startswith("https://")]

    def handle_endtag(self, tag):
        self._literal = False

    def handle_data(self, data):
        if not self._literal:
            self.texts.append(data)


def _template_words(source):
    html = "".join(text if kind == "data" else " " for _line, kind, text in _JINJA.lex(source))
    yield from (" ".join(text.split()) for text in _Markup(html).texts if _WORD.search(text))
    marked = {text for _line, _keyword, texts in _template_calls(source) for text in texts}
    for constant in _parsed(source).find_all(nodes.Const):
        text = constant.value
        if isinstance(text, str) and text not in marked and _PROSE.search(text):
            yield text


def _script_words(source):
    for token in _SCRIPT_TOKEN.finditer(source):
        text = re.sub(r"\$\{.*?\}", "", token["text"] or "")
        if _PROSE.search(text) or (token["shown"] and _WORD.search(text)):
            yield text


def bypassing(paths):
    """Words in templates and scripts. `<code>` and `translate="no"` hold what has no Russian."""
    return [
        f"{path.name}: {text}"
        for suffix, words in ((".html", _template_words), (".js", _script_words))
        for path in files(paths, suffix)
        for text in words(_read(path))
    ]


def blank_entry(message, language):
    ids = zip(("msgid", "msgid_plural"), message, strict=False)
    lines = [f"{keyword} {pofile.escape(text)}" for keyword, text in ids]
    if len(message) == 1:
        return "\n".join([*lines, 'msgstr ""\n'])
    forms = range(get_plural(language).num_plurals)
    return "\n".join([*lines, *(f'msgstr[{n}] ""' for n in forms), ""])


if __name__ == "__main__":
    asked = [Path(path).resolve(strict=True) for path in sys.argv[1:]]
    for lacking in missing(asked or SOURCES, TRANSLATIONS / "ru"):
        print(blank_entry(lacking, "ru"))
