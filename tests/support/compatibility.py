"""What later versions must keep: stored games, and the public interface.

`python -m tests.support.compatibility` adds whatever is new to both. It takes nothing away.
"""

import gc
import inspect
import json
import re
from contextlib import suppress
from pkgutil import resolve_name
from typing import get_args

import click
import msgspec

import greatgame
from engine.actions.base import ActionMeta, DocumentAction
from engine.game import Game
from engine.journal.registry import ACTIONS
from engine.model.documents import DocumentCollection
from engine.refusals import Code
from engine.storage.links import Link
from engine.storage.migrations import FORMAT
from engine.storage.store import Store
from tests.support.every_verb import play_every_verb
from tests.support.paths import ROOT
from tests.support.table import Table
from web.api.openapi import document
from web.app import create_app
from web.cli import main

KEPT = ROOT / "tests" / "kept"
INTERFACE = KEPT / "interface.txt"
SCHEMA = KEPT / f"format-{FORMAT}.schema.txt"

_PUBLIC_ROUTES = re.compile(r"/|/k(/.*)?|/api/.*|/master/(backup|export/.*)")
_CALL = re.compile(r"(\w+)\(")
_DOCUMENTED_IMPORT = re.compile(r"^(?:>>> )?from greatgame import ([\w, ]+)$", re.M)


def collections():
    """By name. Making the application has imported them all."""
    create_app(Game.open())
    gc.unfreeze()  # Frozen objects are not listed.
    found = {each.name: each for each in gc.get_objects() if type(each) is DocumentCollection}
    gc.freeze()
    return found


def stored_games():
    return sorted(KEPT.glob("*.game"))


def not_yet_stored():
    """The format, verbs and collections that no stored game has."""
    lacking = {f"format-{FORMAT}", *collections()}
    lacking |= {verb for verb, action in ACTIONS.items() if not issubclass(action, DocumentAction)}
    for path in stored_games():
        store, held = Store.read(path)
        store.close()
        lacking -= {path.name.split(".")[0], *(collection for collection, _key in held.documents)}
        lacking -= {row.action.verb() for row in held.rows}
    return lacking


def stored_types():
    """Every type in a game's file, by where it stands."""
    roots = {"meta": ActionMeta, "link": Link, **ACTIONS}
    roots |= {name: collection.type for name, collection in collections().items()}
    for name, root in roots.items():
        if not (inspect.isclass(root) and issubclass(root, DocumentAction)):
            yield from _parts(name, msgspec.inspect.type_info(root))


def _parts(where, info):
    yield where, info
    for field in getattr(info, "fields", ()):
        yield from _parts(f"{where}.{field.encode_name}", field.type)
    inner = [getattr(info, name, None) for name in ("type", "item_type", "value_type")]
    for part in filter(
        None, [*inner, *getattr(info, "types", ()), *getattr(info, "item_types", ())]
    ):
        yield from _parts(where, part)


def schema():
    """The stored fields and their values. A format never gains or loses one."""
    found = {}
    for where, info in stored_types():
        found.setdefault(where, set()).update(map(str, getattr(info, "values", ())))
    return "".join(f"{' '.join([where, *sorted(found[where])])}\n" for where in sorted(found))


def promises():
    """The public interface, a line for each thing that a program may rely on."""
    codes = (f"refusal {code}" for code in get_args(Code))
    return {*codes, *_routes(), *_api(), *_command_line(), *_python()}


def _routes():
    for rule in create_app(Game.open()).url_map.iter_rules():
        if _PUBLIC_ROUTES.fullmatch(rule.rule):
            path = re.sub("<.*?>", "*", rule.rule)
            yield from (f"route {method} {path}" for method in rule.methods - {"HEAD", "OPTIONS"})


def _api():
    paths = document()["paths"]
    body = paths["/api/v1/commands"]["post"]["requestBody"]["content"]["application/json"]
    for command in map(_resolved, body["schema"]["oneOf"]):
        [verb] = command["properties"]["do"]["enum"]
        # One line for them all, so that requiring one more breaks it.
        yield f"command {verb} requires {' '.join(sorted(command['required']))}"
        for name, field in command["properties"].items():
            if name not in ("do", "id", "as"):
                yield from _shapes(f"command {verb} {name}", field)
    views = paths["/api/v1/view"]["get"]["responses"]["200"]["content"]["application/json"]
    for viewer, view in zip(("master", "player", "guest"), views["schema"]["anyOf"], strict=True):
        yield from _shapes(f"view {viewer}", view, depth=2)


def _resolved(schema):
    name = schema.get("$ref", "").rpartition("/")[2]
    return document()["components"]["schemas"][name] if name else schema


def _shapes(where, schema, depth=3):
    schema = _resolved(schema)
    for choice in schema.get("anyOf", ()):
        yield from _shapes(where, choice, depth)
    yield from (f"{where} = {value}" for value in schema.get("enum", ()))
    if schema.get("type") not in (None, "null"):
        yield f"{where}: {schema['type']}"
    if depth:
        for name, part in schema.get("properties", {}).items():
            yield from _shapes(f"{where}.{name}", part, depth - 1)
        if schema.get("items"):
            yield from _shapes(f"{where}[]", schema["items"], depth - 1)


def _command_line():
    context = click.Context(main)
    for name in main.list_commands(context):
        parameters = main.get_command(context, name).params
        arguments = [each for each in parameters if isinstance(each, click.Argument)]
        yield f"greatgame {name} requires {sum(each.required for each in parameters)}"
        yield from (
            f"greatgame {name} argument {n}: {it.name}" for n, it in enumerate(arguments, 1)
        )
        for option in (each for each in parameters if each not in arguments):
            yield from (f"greatgame {name} {flag}" for flag in option.opts)


def _python():
    """What is left of the paths once promised, with `greatgame`'s names and documented calls."""
    lines = [line.split() for line in promised() if line.startswith("python ")]
    names = {words[1] for words in lines} | {f"greatgame.{name}" for name in greatgame.__all__}
    called = {words[1] for words in lines if "parameter" in words} | set(_documented_calls())
    for path in names | called:
        with suppress(ImportError, AttributeError):
            thing = resolve_name(path)
            yield f"python {path}"
            if path in called:
                yield from _parameters(path, thing)


def _documented_calls():
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        text = page.read_text(encoding="utf-8")
        called = set(_CALL.findall(text))
        for name in re.findall(r"\w+", " ".join(_DOCUMENTED_IMPORT.findall(text))):
            thing = getattr(greatgame, name)
            if name in called:
                yield f"greatgame.{name}"
            for method in called & set(vars(thing) if inspect.isclass(thing) else ()):
                yield f"greatgame.{name}.{method}"


def _parameters(name, function):
    for number, parameter in enumerate(inspect.signature(function).parameters, 1):
        yield f"python {name} parameter {number}: {parameter}"


def _lines(pattern):
    texts = (path.read_text(encoding="utf-8") for path in KEPT.glob(pattern))
    return {line for text in texts for line in text.splitlines()}


def released():
    """What releases promised, as their own code listed it. Nothing writes to these files."""
    return _lines("format-*.interface.txt")


def promised():
    return released() | _lines(INTERFACE.name)


def broken():
    """What was promised and is gone. A command may come to require fewer fields, but no more."""
    now = promises()
    required = dict(line.split(" requires ") for line in now if " requires " in line)

    def is_eased(line):
        what, _requires, fields = line.partition(" requires ")
        return (
            bool(fields) and what in required and set(required[what].split()) < set(fields.split())
        )

    return sorted(line for line in promised() - now if not is_eased(line))


def _raise_format():
    path = ROOT / "engine" / "storage" / "migrations.py"
    source = path.read_text(encoding="utf-8")
    path.write_text(source.replace(f"FORMAT = {FORMAT}", f"FORMAT = {FORMAT + 1}"), "utf-8")


def _add():
    KEPT.mkdir(exist_ok=True)
    before, now = promised(), promises()
    unreleased = sorted((before | now) - released())
    INTERFACE.write_text("".join(f"{line}\n" for line in unreleased), encoding="utf-8")
    print(f"{len(now - before)} lines added to {INTERFACE}")
    is_released = (KEPT / f"format-{FORMAT}.interface.txt").exists()
    if is_released and schema() != SCHEMA.read_text(encoding="utf-8"):
        _raise_format()
        raise SystemExit(f"Format {FORMAT} is released, so it is now {FORMAT + 1}. Run this again.")
    SCHEMA.write_text(schema(), encoding="utf-8")
    if not_yet_stored():
        table = play_every_verb(Table(lines=[]))
        path = KEPT / f"format-{FORMAT}.every_verb.game"
        path.write_bytes(table.game.store.copy())
        tokens = {name: table.token(name) for name in ("master", "Owl", "Fox", "Raven")}
        expected = {"summary": msgspec.to_builtins(table.summary), "tokens": tokens}
        path.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n")
        print(f"Stored {path}")
    if lacking := not_yet_stored():
        path.unlink()
        path.with_suffix(".json").unlink()
        raise SystemExit(f"First add to tests/support/every_verb.py: {', '.join(sorted(lacking))}")


if __name__ == "__main__":
    _add()
