"""What import-linter cannot see: attributes that pages reach for, and names with two meanings."""

import ast
from collections import defaultdict

import pytest

from tests.support.paths import ROOT

BEHIND_THE_VIEWS = {"state", "journal", "documents", "store", "_lock", "_journal", "_documents"}


def sources(*folders):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    return {path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8")) for path in paths}


@pytest.mark.parametrize("folder", ["api", "http", "jobs", "maps", "pages", "server", "ui"])
def test_pages_never_reach_past_the_views(folder):
    trees = sources(f"web/{folder}")
    reached = [
        f"{path}:{node.lineno} .{node.attr}"
        for path, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute)
        and node.attr in BEHIND_THE_VIEWS
        and ast.unparse(node.value) != "self"
    ]
    assert trees
    assert reached == []


@pytest.mark.slow
def test_a_type_name_has_one_meaning():
    places = defaultdict(list)
    for path, tree in sources("geo", "engine", "web").items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                places[node.name].append(path)
            elif isinstance(node, ast.Assign) and not ast.unparse(node.targets[0]).isupper():
                places[ast.unparse(node.targets[0])].append(path)
    types = {name: paths for name, paths in places.items() if name[0].isupper()}
    assert len(types) > 200
    assert {name: paths for name, paths in types.items() if len(paths) > 1} == {}
