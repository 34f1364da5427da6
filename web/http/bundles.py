"""Joins scripts, and stylesheets, into the few files that a page asks for.

Under a self-made certificate Chrome caches nothing, so every new tab pays for each of them. And a
page on `file://` may not import anything.
"""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from xstatic.pkg import leaflet

STATIC = Path(__file__).parent.parent / "static"

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"\./([\w.-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
"""One that has its lines to itself."""

_DAYLIGHT = {"day": "all", "night": "print", "system": "print, (prefers-color-scheme: light)"}
"""By theme, when the colours of the day are used."""


@cache
def source(name: str) -> str:
    """One of our own scripts or stylesheets, or Leaflet's."""
    folder = Path(leaflet.BASE_DIR) if name.startswith("leaflet") else STATIC
    return (folder / name).read_text(encoding="utf-8")


def bundles() -> dict[str, str]:
    """By their names under `/static/`. Each takes the place of a file that has its name."""
    everywhere = _with_imports("page.js")
    # Only the start page runs without `page.js`.
    found = {
        f"modules/{it.name}": linked(it.name, () if it.stem in ("page", "start") else everywhere)
        for it in sorted(STATIC.glob("modules/*.js"))
    }
    found["leaflet.js"] = source("leaflet.js")
    on_a_map = [*everywhere, *_with_imports("map.js")]
    found["maps.js"] = (
        f"{source('leaflet.js')}\n{linked('map.js', everywhere)}"
        # The camp's own script comes next, and makes the map.
        f'document.addEventListener("map:ready", () => {{\n{linked("pick.js", on_a_map)}}});\n'
    )
    found["maps.css"] = source("leaflet.css") + _bare("map.css")
    for theme, media in _DAYLIGHT.items():
        day = f"@media {media} {{\n{_bare('day.css')}}}\n"
        rest = _bare("site.css") + _bare("phone.css")
        found[page_styles(theme)] = _bare("night.css") + day + rest
    return found


def page_styles(theme: str | None) -> str:
    """The name of the stylesheet that every page has."""
    return f"page-{theme if theme in _DAYLIGHT else 'system'}.css"


def linked(name: str, loaded: Collection[str] = ()) -> str:
    """A module and all that it imports, less those that the page has `loaded`, as a classic script.

    Each runs once in a page, however many scripts carry it. Only imports by name or for effect are
    known, and exported declarations.
    """
    parts = [_as_entry(it) for it in _with_imports(name) if it not in loaded]
    return f"globalThis.linkedModules ??= {{}};\n{''.join(parts)}"


def _with_imports(name: str) -> list[str]:
    """In the order that they run."""
    imported = [needed for _names, needed in _IMPORT.findall(_bare(f"modules/{name}"))]
    return list(dict.fromkeys([*(it for each in imported for it in _with_imports(each)), name]))


def _as_entry(name: str) -> str:
    text = _bare(f"modules/{name}")
    exported = ", ".join(found for _declaration, found in _EXPORT.findall(text))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(_as_lookup, text))
    run = f'(() => {{\n"use strict";\n{body}return {{ {exported} }};\n}})()'
    return f'linkedModules["{name}"] ??= {run};\n'


def _as_lookup(an_import: re.Match[str]) -> str:
    names, module = an_import.groups()
    return f'const {names} = linkedModules["{module}"];' if names else ""


@cache
def _bare(name: str) -> str:
    """Without its comments, which are a third of its weight."""
    return _COMMENT.sub("", source(name))
