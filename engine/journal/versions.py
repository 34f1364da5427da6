"""Versions of the things that two people can change at once, for a command's `based_on`.

A version is a digest of the thing itself, and a player has versions only of what he may know.
"""

from collections.abc import Mapping
from hashlib import blake2b

import msgspec

from engine.journal.moment import Moment
from engine.journal.notebook_topics import NOTEBOOK_TOPICS
from engine.journal.topics import MASTERS_TOPICS, PLAYERS_TOPICS, Versioned
from engine.refusals import Refusal
from engine.viewers import Id, Viewer
from geo.base.language import _
from geo.base.names import tidy


def version(moment: Moment, viewer: Viewer, topic: str, player: Id = "") -> str:
    """`player` is the one that a master acts for."""
    found, argument = _topic(viewer, topic, player)
    return blake2b(msgspec.json.encode(found.value(moment, argument)), digest_size=8).hexdigest()


def check_unchanged(
    based_on: Mapping[str, str], moment: Moment, sender: Viewer, player: Id = ""
) -> None:
    for topic, seen in based_on.items():
        if version(moment, sender, topic, player) != seen:
            raise stale(_(_topic(sender, topic, player)[0].changed))


def stale(*causes: str) -> Refusal:
    return Refusal("stale", " ".join([*causes, _("Nothing was saved: look at it again first.")]))


def what_changed(master: Viewer, topic: str) -> str:
    return _(_topic(master, topic, "")[0].changed)


def _topic(viewer: Viewer, topic: str, player: Id) -> tuple[Versioned, str]:
    player = viewer.id if viewer.kind == "player" else player
    name, colon, argument = topic.partition(":")
    if player and topic in PLAYERS_TOPICS:
        return PLAYERS_TOPICS[topic], player
    if player and (part := NOTEBOOK_TOPICS.get(name + colon)):
        return Versioned(part.changed, lambda moment, it: part.value(moment, player, it)), argument
    if viewer.kind == "master" and name + colon in MASTERS_TOPICS:
        return MASTERS_TOPICS[name + colon], argument
    raise Refusal("malformed", _("You have no version of “{topic}”.", topic=tidy(topic)[:80]))
