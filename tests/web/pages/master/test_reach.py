"""Every command is within a master's reach, by links alone."""

import inspect
import re

import pytest

from engine.actions.base import A_MASTER
from engine.journal.registry import COMMANDS
from tests.support.forms import Page
from tests.support.site import Site
from tests.support.table import FINAL, Table

HAS_NO_FORM = {
    "set_camp",  # Loading a plan's file sends it.
    "record_lot",  # Entering the sheet of a Rite on paper sends it.
    "seat_bot",  # The demo sends it, as the visitor changes seats.
    "wait",  # It only lets a script's time pass.
}
ON_A_PLAYER = {
    *("set_weakness", "write_to_player", "report_home", "rename", "sentence", "mark_left"),
    *("grant_ingredient", "grant_artifact", "hand_over", "reveal_numbers", "divine"),
    *("add_double", "add_people", "remove_person"),
}


def sources_in_reach(app):
    """The views and templates that links and includes lead to from a master's tabs.

    It reads their text, since a walk would need a game in every state that offers a command.
    """
    tabs = [tab.endpoint for it in app.blueprints.values() for tab in getattr(it, "tabs", ())]
    queue, found = [*tabs, "front.home"], {}
    templates = set(app.jinja_env.list_templates())
    while queue:
        if (name := queue.pop()) in found:
            continue
        if name in templates:
            found[name] = app.jinja_env.loader.get_source(app.jinja_env, name)[0]
        elif (view := app.view_functions.get(name)) and ".player." not in view.__module__:
            found[name] = inspect.getsource(inspect.getmodule(view))
        else:
            continue
        queue += re.findall(r"""["']([\w/]+\.\w+)["']""", found[name])
        for folder in re.findall(r'f"(\w+/)\{\w+\}\.html"', found[name]):
            queue += [it for it in templates if it.startswith(folder)]
    return found


def test_every_command_of_a_masters_has_a_form_that_links_lead_to():
    text = "".join(sources_in_reach(Site(Table()).app).values())
    offered = set(re.findall(r'(?:\b(?:form|entry|several)\(|"do": |verb=)["\'](\w+)', text))
    his = {verb for verb, action in COMMANDS.items() if action.sender is A_MASTER}
    assert sorted(his - offered) == sorted(HAS_NO_FORM)


@pytest.mark.slow
def test_today_has_what_concerns_all_and_a_persons_page_what_concerns_him():
    def verbs(page):
        return {it.url.removeprefix("/do/") for it in page.forms.values() if it.url}

    table = Table().at(FINAL)
    table.do("master", "grant_ingredient", pair="A", ingredient="Pearl", power=1, kind="opening")
    today = Page.at(Site(table).client("master"), "/")
    assert {"announce", "send_omen", "equip_casters"} <= verbs(today)
    owl = today.follow("People").follow("Owl")
    assert verbs(owl) >= ON_A_PLAYER
    assert owl.form("hand_over").send(pair="B", ingredient=table.last)["ok"]
    # A player's own commands are on his own pages.
    assert (
        "/do/accuse"
        in owl.follow("See and act as this player").follow("Me").follow("Name an opponent").html
    )
