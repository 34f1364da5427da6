"""Our ES modules as one classic script, since a page on `file://` may not import anything."""

import re
from pathlib import Path

_MODULES = Path(__file__).parent.parent / "static" / "modules"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w.-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def linked(name: str) -> str:
    """A module and all that it imports. Only named imports and exported declarations are known."""
    parts: dict[str, str] = {}

    def add(name: str) -> None:
        source = (_MODULES / name).read_text(encoding="utf-8")
        for _names, needed in _IMPORT.findall(source):
            if needed not in parts:
                add(needed)
        exported = ", ".join(found for _declaration, found in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        parts[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'

    add(name)
    return f'"use strict";\n{{\nconst modules = {{}};\n{"".join(parts.values())}}}'
