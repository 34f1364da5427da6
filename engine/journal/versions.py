"""Versions of the things that two people can change at once, for a command's `based_on`.

A version is a digest of the thing itself, and a player has versions only of what he may know.
"""

from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from engine.actions.base import Action
from engine.journal.moment import Moment
from engine.model.backdrop import ONLY, PHOTO
from engine.model.notebook import NOTEBOOKS
from engine.model.state import Player
from engine.refusals import Refusal
from engine.rules.setup import ChangeSettings, Reschedule, SetFormula
from engine.viewers import Id, Viewer
from geo.base.language import N_, _
from geo.base.names import tidy


class Topic(NamedTuple):
    changed: str
    """What the sender is told."""
    value: Callable[[Moment, str], object]
    """Takes the player himself or, in a master's topic, what follows the colon."""


def _settings(action: type[Action]) -> Callable[[Moment, str], object]:
    """Those that this action changes."""
    names = action.__struct_fields__
    return lambda moment, _it: [getattr(moment.state.made_with, name, None) for name in names]


def _of_player(value: Callable[[Player], object]) -> Callable[[Moment, str], object]:
    def of(moment: Moment, name: str) -> object:
        player = moment.state.players.get(moment.state.named(name) or "")
        return player and (player.id, value(player))

    return of


def _players(moment: Moment, _it: str) -> object:
    state = moment.state
    return [
        (state.names[it.id], it.pair, it.role, state.team_of(it.id), it.home, it.weakness, it.death)
        for it in state.players.values()
    ]


def _standing(moment: Moment, action: Id) -> object:
    """An action as last corrected, or None while it is voided."""
    named = moment.journal.by_id.get(action)
    first = named and (named.meta.corrects or action)
    return next((row for row in moment.journal.timeline if row.meta.id == first), None)


_SETTINGS_CHANGED = N_("The settings have been changed since you opened them.")
_HOME_CHANGED = N_("The home has been changed since you opened it.")

MASTERS_TOPICS = {
    "plan": Topic(
        N_("The plan has been changed since you opened it."), lambda m, _it: m.state.camp
    ),
    "photo": Topic(
        N_("The photo has been changed since you opened it. Reload the page."),
        lambda m, _it: m.documents.get(PHOTO, ONLY),
    ),
    "list": Topic(
        N_("The camp's list has been changed since you opened it."),
        lambda m, _it: [
            (m.state.names[who], it, m.state.profile(who)) for who, it in m.state.listed.items()
        ],
    ),
    "players": Topic(N_("The players have been changed since you opened them."), _players),
    "ingredients": Topic(
        N_("The ingredients have been changed since you opened them."),
        lambda m, _it: m.state.ingredients,
    ),
    "dates": Topic(_SETTINGS_CHANGED, _settings(Reschedule)),
    "formula": Topic(_SETTINGS_CHANGED, _settings(SetFormula)),
    "settings": Topic(_SETTINGS_CHANGED, _settings(ChangeSettings)),
    "clauses": Topic(_SETTINGS_CHANGED, lambda m, _it: m.state.released),
    "home:": Topic(_HOME_CHANGED, _of_player(lambda player: player.home)),
    "weakness:": Topic(
        N_("The weakness has been changed since you opened it."),
        _of_player(lambda player: player.weakness),
    ),
    "ending:": Topic(
        N_("The ending has been changed since you opened it."),
        lambda m, team: [text for side, text in m.state.rite.endings.items() if side == team],
    ),
    "action:": Topic(
        N_("That action has been corrected or voided since you opened it."), _standing
    ),
}
PLAYERS_TOPICS = {
    "home": Topic(_HOME_CHANGED, lambda m, who: m.state.home_of(who)),
    "claim": Topic(
        N_("Your pair's claim has been changed since you opened it."),
        lambda m, who: m.state.pair_of(who).claim,
    ),
    "notebook": Topic(
        N_("The notebook has been changed since you opened it."),
        lambda m, who: m.documents.get(NOTEBOOKS, m.state.pair_of(who).id).revision,
    ),
}


def version(moment: Moment, viewer: Viewer, topic: str, player: Id = "") -> str:
    """`player` is the one that a master acts for."""
    found, argument = _topic(viewer, topic, player)
    return blake2b(msgspec.json.encode(found.value(moment, argument)), digest_size=8).hexdigest()


def check_unchanged(
    based_on: Mapping[str, str], moment: Moment, sender: Viewer, player: Id = ""
) -> None:
    for topic, seen in based_on.items():
        if version(moment, sender, topic, player) != seen:
            changed = _(_topic(sender, topic, player)[0].changed)
            raise Refusal("stale", f"{changed} {_('Nothing was saved: look at it again first.')}")


def _topic(viewer: Viewer, topic: str, player: Id) -> tuple[Topic, str]:
    player = viewer.id if viewer.kind == "player" else player
    name, colon, argument = topic.partition(":")
    if player and topic in PLAYERS_TOPICS:
        return PLAYERS_TOPICS[topic], player
    if viewer.kind == "master" and name + colon in MASTERS_TOPICS:
        return MASTERS_TOPICS[name + colon], argument
    raise Refusal("malformed", _("You have no version of “{topic}”.", topic=tidy(topic)[:80]))
