"""The documentation's examples run, its links lead somewhere, and it leaves nothing out."""

import doctest
import json
import re
import shlex
import shutil
from typing import get_args

import click
import pytest

from engine.refusals import Code
from geo.readers import read_camp
from tests.support import reference
from tests.support.paths import ROOT
from tests.support.site import Site
from tests.support.table import EVE, SET_UP, Table
from tests.support.terminal import greatgame
from web.api.openapi import document
from web.cli import main
from web.ui.languages import catalogue

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", text(page), re.M | re.S)
    assert found
    return found


def in_bold(page):
    return re.findall(r"\*\*(.+?)\*\*", text(page), re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_links_to_the_index_and_that_to_every_page():
    assert "(docs/README.md)" in text("README.md")
    names = (page.relative_to(DOCS).as_posix() for page in PAGES[1:])
    assert [name for name in names if f"({name})" not in text("docs/README.md")] == ["README.md"]


@pytest.mark.slow
def test_every_page_that_the_source_names_exists():
    files = (
        file for top in ("geo", "engine", "web", "tests") for file in (ROOT / top).rglob("*.py")
    )
    named = {name for file in files for name in re.findall(r"\bdocs/[\w/-]+\.md", text(file))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A folder to run examples in, with the files that they name."""
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.slow
@pytest.mark.usefixtures("checkout")
def test_the_terminal_examples_print_what_is_shown():
    for example in blocks("docs/command-line.md", "console"):
        line, _newline, shown = example.partition("\n")
        assert greatgame(*shlex.split(line.removeprefix("$ greatgame "))).stdout == shown


@pytest.mark.slow
def test_the_examples_of_files_do_their_work(checkout):
    Table(checkout / "week.game", lines=SET_UP[:1]).game.close()
    (example,) = blocks("docs/command-line.md", "sh")
    for _program, *arguments in map(shlex.split, example.splitlines()):
        result = greatgame(*arguments, *["--now", EVE] * (arguments[0] == "load"))
        assert result.exit_code == 0, result.stderr
    assert "Still Lake" in (checkout / "place.html").read_text(encoding="utf-8")
    assert read_camp(checkout / "week.gpkg")[0].has_boundary


def test_the_script_that_is_shown_is_the_one_that_is_run():
    assert blocks("docs/command-line.md", "json") == [text("data/examples/script.jsonl")]


def test_the_http_examples_are_answered_as_shown():
    master = Site(Table()).client("master")
    for example in blocks("docs/api.md", "http"):
        request, body, _blank, answer = example.splitlines()
        method, path = request.split()
        status, _space, shown = answer.partition(" ")
        reply = master.open(path, method=method, data=body)
        assert (reply.status_code, reply.json) == (int(status), json.loads(shown))


@pytest.mark.parametrize(
    "page", ["docs/api.md", "docs/programming/odds.md", "docs/programming/python.md"]
)
def test_the_python_examples_give_what_is_shown(page, checkout):
    Table(checkout / "week.game").game.close()
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_tables_of_commands_and_formulas_are_up_to_date():
    for path, right in reference.up_to_date().items():
        assert path.read_text(encoding="utf-8") == right, "run python -m tests.support.reference"


def test_every_route_and_refusal_is_documented():
    page = text("docs/api.md")
    assert [path for path in document()["paths"] if f"{path}`" not in page] == []
    assert [code for code in get_args(Code) if f"`{code}`" not in page] == []


def test_every_subcommand_is_documented_with_its_flags():
    context = click.Context(main)
    usages = dict(
        re.findall(r"^\| `greatgame (\w[\w-]*)(.*?)`", text("docs/command-line.md"), re.M)
    )
    assert sorted(usages) == main.list_commands(context)
    for name, usage in usages.items():
        options = (p for p in main.get_command(context, name).params if isinstance(p, click.Option))
        assert set(re.findall(r"--[\w-]+", usage)) == {option.opts[0] for option in options}


@pytest.mark.parametrize("guide", ["masters.md", "players.md"])
def test_the_guides_name_only_buttons_that_exist(guide):
    russian = catalogue("ru")._catalog
    for folder, words in (
        ("data/guides/en", set(russian)),
        ("data/guides/ru", set(russian.values())),
    ):
        named = in_bold(f"{folder}/{guide}")
        assert named
        assert [name for name in named if name not in words] == []


def test_the_reference_names_only_buttons_that_exist():
    # A page may leave out the count or the name that follows a label.
    labels = {
        re.sub(r": \{\w+\}$", "", it) for it in catalogue("ru")._catalog if isinstance(it, str)
    }
    named = {name for page in (DOCS / "reference").glob("*.md") for name in in_bold(page)}
    assert named
    assert named - labels == set()
