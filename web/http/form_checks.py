"""Checks that a page's command gets and a program's does not: a stale form, and "are you sure?"."""

from flask import request

from engine.journal.grounds import check_grounds
from engine.journal.moment import Proposal
from engine.journal.versions import stale
from engine.viewers import Viewer
from engine.views.master.differences import as_previewed
from engine.views.questions import questions
from geo.base.language import _
from web.http.basis import Basis, key_of

SURE = "sure"
"""The form's field that answers a question with its `key`."""


class Unconfirmed(Exception):
    """Nothing was done. The same form, with `key` in `sure`, goes through."""

    def __init__(self, sentences: list[str]) -> None:
        self.message, self.key = " ".join(sentences), key_of(sentences)
        super().__init__(self.message)


def vet_form(viewer: Viewer, basis: Basis, proposal: Proposal) -> None:
    """For `Game.submit`."""
    check_basis(viewer, basis, proposal)
    confirm(questions(proposal))


def check_basis(viewer: Viewer, basis: Basis, proposal: Proposal) -> None:
    """Its `versions` are left to the gate: they go in the command, as a program's do."""
    # From anybody else these two would be a way to test guesses about the game.
    if viewer.kind != "master":
        return
    if ids := basis.last_row.split():
        check_grounds(proposal, viewer, last_seen=ids[0], sent_since=ids[1:])
    if basis.preview:
        check_preview(basis.preview, proposal)


def check_preview(key: str, proposal: Proposal) -> None:
    if key != key_of(changes := as_previewed(proposal)):
        raise stale(
            _("This is not what the preview showed any more. As things stand:"),
            *changes or [_("The Place, the decks and the players stay as they are.")],
        )


def confirm(asked: list[str]) -> None:
    """Raise `Unconfirmed`, unless the form has said yes to these very questions."""
    if asked and key_of(asked) not in request.form.getlist(SURE):
        raise Unconfirmed(asked)
