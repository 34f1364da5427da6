"""The table of commands in docs/api.md. `python -m tests.support.reference` rewrites it."""

import re
from inspect import getdoc

from engine.actions.fields import fields_of
from engine.journal.registry import COMMANDS
from tests.support.paths import ROOT

PAGE = ROOT / "docs" / "api.md"


def _row(verb, action):
    marks = " ⏱" * action.may_be_late + " ✎" * action.correctable
    fields = (f"`{it.name}`" if it.required else f"[`{it.name}`]" for it in fields_of(action))
    does = getdoc(action).partition("\n")[0]
    return f"| `{verb}`{marks} | {action.sender.name} | {', '.join(fields)} | {does} |"


def up_to_date():
    rows = [_row(verb, action) for verb, action in sorted(COMMANDS.items())]
    table = "\n".join(["| `do` | By | Fields | Does |", "|---|---|---|---|", *rows])
    between = re.compile(r"(?<=<!-- commands -->\n).*(?=<!-- /commands -->)", re.S)
    return between.sub(lambda _old: f"{table}\n", PAGE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    PAGE.write_text(up_to_date(), encoding="utf-8")
