"""Each form of the notebook, sent as it was drawn after the partner has changed something."""

import html
import re

import pytest

from tests.support.site import Site
from tests.support.table import MIDWEEK
from tests.support.week import daily

BEE, ERASE = "/person?name=Bee", {"erase": "true"}


def wrote(name="Bee", **fields):
    return lambda table: table.do("Owl", "note_person", name=name, **fields)


def recounted(table):
    table.do("Owl", "note_count", players=13)


def saved_anew(table):
    table.do("Owl", "drop_hypothesis", name="First").do("Owl", "save_hypothesis", name="First")


FORMS = {
    # The page, the end of its form's address, what is filled in, and a change that it would undo.
    "a mark": (BEE, "person", {"belief": "likely"}, wrote(belief="sure")),
    "a home": (BEE, "person", {"home": "House 1"}, wrote(home="House 2")),
    "erasing a mark": (BEE, "person", ERASE, wrote(belief="sure")),
    "erasing a note": (BEE, "person", ERASE, wrote(note="A hat")),
    "erasing a home": (BEE, "person", ERASE, wrote(home="House 2")),
    "erasing a wish": (BEE, "person", ERASE, wrote(wanted=True)),
    "going back": ("/working", "restore_hypothesis", {}, wrote("Hare", home="House 2")),
    "dropping": ("/working", "drop_hypothesis", {}, saved_anew),
    "a count": ("/counts", "note_count", {"players": "11"}, recounted),
    "rubbing a count out": ("/counts", "note_count", {}, recounted),
    "a switch": ("/counts", "switch_fact", {}, lambda table: table.do("master", "send_omen")),
}


@pytest.mark.parametrize("name", FORMS)
def test_it_is_refused_only_if_it_would_replace_what_it_did_not_show(name):
    path, address, filled, change = FORMS[name]

    def sent_after(meanwhile):
        table = daily(calculator_aids="none").at(MIDWEEK).do("Fox", "save_hypothesis", name="First")
        table.do("Fox", "note_person", name="Bee", belief="doubtful", note="A bell\nA cane")
        table.do("Fox", "note_count", players=12)
        table.do("master", "grant_artifact", pair="A", artifact="Rod", answers=["head_count"])
        site = Site(table.do("Owl", "perform_ritual", artifact="Rod", question="head_count"))
        page = site.page("Fox", f"/notebook{path}")
        action, form = re.search(
            f'action="([^"]*/{address})"(.*?)</form>', page, re.DOTALL
        ).groups()
        hidden = re.findall('type="hidden" name="(.*?)" value="(.*?)"', form, re.DOTALL)
        meanwhile(table)
        revision = table.view("Fox").notebook.revision
        data = {field: html.unescape(value) for field, value in hidden} | filled
        reply = site.client("Fox").post(action, data=data, headers={"Accept": "application/json"})
        return reply.json.get("code"), table.view("Fox").notebook.revision - revision

    assert sent_after(change) == ("stale", 0)
    assert sent_after(wrote("Hare", note="Nothing to do with it")) == (None, 1)
