"""Every topic that has a version, by its name in `based_on`.

Those that actions declare are found without being listed. The rest, here, are named by pages and
programs. A player's topics hold only what he may know.
"""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from engine.actions.fields import fields_of
from engine.actions.topics import INGREDIENTS_CHANGED, SETTINGS_CHANGED, OwnTopic, Topic, TopicOf
from engine.journal.moment import Moment
from engine.journal.registry import COMMANDS
from engine.model.backdrop import BACKDROP, ONLY, PHOTO, TILES
from engine.viewers import Id
from geo.base.language import N_


class Versioned(NamedTuple):
    changed: str
    """What the sender is told."""
    value: Callable[[Moment, str], object]
    """Takes the player himself or, in a master's topic, what follows the colon."""


def _for_masters(topic: Topic | OwnTopic | TopicOf) -> tuple[str, Versioned]:
    def value(moment: Moment, name: str) -> object:
        state = moment.state
        if isinstance(topic, Topic):
            return topic.value(state)
        if isinstance(topic, TopicOf):
            return topic.value(state, name)
        player = state.players.get(state.named(name) or "")
        return player and (player.id, topic.value(state, player.id))

    colon = "" if isinstance(topic, Topic) else ":"
    return topic.name + colon, Versioned(topic.changed, value)


def _for_players(topic: OwnTopic) -> tuple[str, Versioned]:
    return topic.name, Versioned(topic.changed, lambda m, who: topic.value(m.state, who))


def _players(moment: Moment, _it: str) -> object:
    state = moment.state
    return [
        (state.names[it.id], it.pair, it.role, state.team_of(it.id), it.home, it.weakness, it.death)
        for it in state.players.values()
    ]


def _standing(moment: Moment, action: Id) -> object:
    """An action as last corrected, or None while it is voided."""
    named = moment.journal.by_id.get(action)
    return named and moment.journal.standing.get(named.meta.corrects or action)


def _pack_parts(moment: Moment) -> dict[str, object]:
    pack = moment.state.story_pack
    return msgspec.structs.asdict(pack) if pack else {}


_LINK_CHANGED = N_("A link has been reissued since you opened the page.")

_DECLARED: list[Topic | OwnTopic | TopicOf] = [
    *(topic for action in COMMANDS.values() for topic in action.grounds),
    *(field.topic for action in COMMANDS.values() for field in fields_of(action) if field.topic),
]

MASTERS_TOPICS = dict(map(_for_masters, _DECLARED)) | {
    "photo": Versioned(
        N_("The photo has been changed since you opened it. Reload the page."),
        lambda m, _it: (m.documents.get(PHOTO, ONLY), m.documents.get(BACKDROP, ONLY)),
    ),
    "tiles": Versioned(SETTINGS_CHANGED, lambda m, _it: m.documents.get(TILES, ONLY)),
    "list": Versioned(
        N_("The camp's list has been changed since you opened it."),
        lambda m, _it: [
            (m.state.names[who], it, m.state.profile(who)) for who, it in m.state.listed.items()
        ],
    ),
    "players": Versioned(N_("The players have been changed since you opened them."), _players),
    "ingredients": Versioned(INGREDIENTS_CHANGED, lambda m, _it: m.state.ingredients),
    "clock": Versioned(
        N_("The clock has been changed or confirmed since you opened the page."),
        lambda m, _it: (m.clock_jumped, m.state.phase),
    ),
    "links": Versioned(_LINK_CHANGED, lambda m, _it: m.links),
    "link:": Versioned(_LINK_CHANGED, lambda m, holder: m.links.get(holder)),
    "story_pack:": Versioned(
        N_("That part of the story has been changed since you opened it."),
        lambda m, part: [it for name, it in _pack_parts(m).items() if part in (name, "all")],
    ),
    "action:": Versioned(
        N_("That action has been corrected or voided since you opened it."), _standing
    ),
}
PLAYERS_TOPICS = dict(_for_players(it) for it in _DECLARED if isinstance(it, OwnTopic))
