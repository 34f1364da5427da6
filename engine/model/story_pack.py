"""A story pack: the texts of a game, and the things that `deal_story` gives out."""

import tomllib
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

from engine.model.data_folder import DATA
from engine.model.rite.state import Effect, EndingKey
from geo.base.language import N_, spoken

PackLanguage = Literal["en", "ru"]
BriefingReader = Literal["openers", "closers", "caster", "calculator"]

PACK_LANGUAGE_TITLES: dict[PackLanguage, str] = {"en": N_("English"), "ru": N_("Russian")}
BRIEFING_TITLES: dict[BriefingReader, str] = {
    "openers": N_("Briefing for Openers"),
    "closers": N_("Briefing for Closers"),
    "caster": N_("Briefing for casters"),
    "calculator": N_("Briefing for calculators"),
}
ENDING_TITLES: dict[EndingKey, str] = {
    "openers": N_("The Openers' ending"),
    "openers_partial": N_("The Openers' ending for a partial spell"),
    "openers_astray": N_("The Openers' ending for a spell gone astray"),
    "closers": N_("The Closers' ending"),
    "closers_partial": N_("The Closers' ending for a partial spell"),
    "closers_astray": N_("The Closers' ending for a spell gone astray"),
}


class PackArtifact(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    ritual: str


class PackIncident(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    effect: Effect | None = None
    cards: int = 1


class StoryPack(Struct, frozen=True, forbid_unknown_fields=True):
    """A game stores the whole of its pack, so that a change to `data/` changes no game."""

    title: str
    premise: str
    briefings: dict[BriefingReader, str]
    endings: dict[EndingKey, str]
    weaknesses: tuple[str, ...]
    artifacts: tuple[PackArtifact, ...]
    ingredients: tuple[str, ...]
    incidents: tuple[PackIncident, ...]
    signs: tuple[str, ...] = ()
    """None in a pack that was stored before there were signs: see `signs_in`."""


def signs_in(pack: StoryPack) -> tuple[str, ...]:
    return pack.signs or built_in_pack().signs


def built_in_pack(language: PackLanguage | None = None, *, daily: bool = True) -> StoryPack:
    """The pack that comes with the program. With no language, in the one that is being spoken."""
    return _read_built_in(language or spoken(), daily)


@cache
def _read_built_in(language: str, daily: bool) -> StoryPack:
    parts = tomllib.loads((DATA / "stories" / f"{language}.toml").read_text(encoding="utf-8"))
    without_signs = parts.pop("briefings_without_signs")
    parts["briefings"] |= {} if daily else without_signs
    return msgspec.convert(parts, StoryPack)
