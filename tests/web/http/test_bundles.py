"""Scripts and stylesheets, joined into few files."""

import re

import pytest

from web.http import bundles


def entries(script):
    return re.findall(r'^linkedModules\["(.*)"\] \?\?=', script, re.MULTILINE)


def test_every_module_is_linked_whole_and_finds_what_it_imports():
    found = bundles.bundles()
    for name in ("maps.js", *(it for it in found if it.startswith("modules/"))):
        assert not re.search(r"^(import|export)\b", found[name], re.MULTILINE), name
        is_alone = name in ("modules/page.js", "modules/start.js")
        known = [] if is_alone else entries(found["modules/page.js"])
        for module, is_made in re.findall(r'linkedModules\["(.*?)"\]( \?\?=)?', found[name]):
            assert (module in known) != bool(is_made), (name, module)
            known += [module] * bool(is_made)


def test_only_comments_with_lines_of_their_own_are_left_out():
    script = bundles.linked("links.js")
    assert "Leaves a page only" not in script
    assert "@param" not in script
    assert "export" not in script
    assert "/** @type {CampMap} */ (campMap)" in bundles.linked("pick.js")


@pytest.mark.parametrize(
    ("theme", "media"),
    [("day", "all"), ("night", "print"), ("nonsense", "print, (prefers-color-scheme: light)")],
)
def test_a_theme_decides_when_the_colours_of_the_day_are_used(theme, media):
    styles = bundles.bundles()[bundles.page_styles(theme)]
    assert f"@media {media} {{\n:root {{\n  color-scheme: light;" in styles
