"""The docs' tables of commands and formulas. `python -m tests.support.reference` rewrites them."""

import re
from dataclasses import fields
from inspect import getdoc, getmodule

from engine.actions.fields import fields_of, shape_of
from engine.journal.registry import COMMANDS
from engine.rules.setup import CreateGame
from geo.formulas import METHODS, Formula
from tests.support.paths import ROOT


def _first_line(thing):
    return getdoc(thing).partition("\n")[0]


def _commands():
    yield from ("| `do` | By | Fields | Does |", "|---|---|---|---|")
    for verb, action in sorted(COMMANDS.items()):
        marks = " ⏱" * action.may_be_late + " ✎" * action.correctable
        names = (f"`{it.name}`" if it.required else f"[`{it.name}`]" for it in fields_of(action))
        does = _first_line(action)
        yield f"| `{verb}`{marks} | {action.sender.name} | {', '.join(names)} | {does} |"


def _formulas():
    yield from ("| Name | The Place | Parameters, with defaults and ranges |", "|---|---|---|")
    for name, method in METHODS.items():
        own = {it.name for it in fields(method)}
        parameters = ", ".join(
            f"`{it.name}` {it.default} ({shape_of(it.given).ge} to {shape_of(it.given).le})"
            for it in fields_of(CreateGame)
            if it.name in own
        )
        default = " (default)" * (name == Formula().name)
        place = _first_line(getmodule(method)) + " It needs a boundary." * method.needs_boundary
        yield f"| `{name}`{default} | {place} | {parameters} |"


def up_to_date():
    """Each page's right text, by its path."""
    tables = (("api.md", "commands", _commands()), ("reference/set-up.md", "formulas", _formulas()))
    return {
        ROOT / "docs" / page: _with_table(ROOT / "docs" / page, mark, "\n".join(rows))
        for page, mark, rows in tables
    }


def _with_table(page, mark, table):
    between = re.compile(rf"(?<=<!-- {mark} -->\n).*(?=<!-- /{mark} -->)", re.S)
    text, found = between.subn(lambda _old: f"{table}\n", page.read_text(encoding="utf-8"))
    assert found, f"{page} has no <!-- {mark} -->"
    return text


if __name__ == "__main__":
    for path, text in up_to_date().items():
        path.write_text(text, encoding="utf-8")
