"""`import greatgame`: every promised name, typed, and none loaded before it is used."""

import ast
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

import greatgame
from tests.support.paths import ROOT


def test_a_type_checker_sees_the_names_that_a_program_gets():
    tree = ast.parse(Path(greatgame.__file__).read_text(encoding="utf-8"))
    [checking] = (node for node in tree.body if isinstance(node, ast.If))
    typed = {
        name.asname: getattr(import_module(line.module), name.name)
        for line in checking.body
        for name in line.names
    }
    assert typed == {name: getattr(greatgame, name) for name in greatgame.__all__}
    assert set(typed) < set(dir(greatgame))


def test_another_name_is_missing_in_the_usual_way():
    with pytest.raises(AttributeError, match="'greatgame' has no attribute 'Store'"):
        greatgame.Store  # noqa: B018


def test_it_has_the_projects_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert greatgame.__version__ == project["version"]


@pytest.mark.slow
def test_a_name_loads_only_what_it_needs():
    loaded = "print(*sorted({'geo', 'engine', 'web', 'flask'} & set(sys.modules)))"
    program = f"import sys, greatgame; {loaded}; greatgame.Point; {loaded}"
    said = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert said.splitlines() == ["", "geo"]
