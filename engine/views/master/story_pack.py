"""The story pack, and how much of it has been dealt. For masters."""

from msgspec import Struct
from msgspec.structs import replace

from engine.journal.moment import Moment
from engine.model import dealing
from engine.model.name_keys import name_key
from engine.model.story_pack import StoryPack, built_in_pack, signs_in
from engine.rules.dealing import DealStory
from engine.viewers import Id


class Tally(Struct, frozen=True):
    done: int
    of: int


class DealProgress(Struct, frozen=True):
    has_pack: bool
    weaknesses: Tally
    """Of the living."""
    artifacts: Tally
    ingredients: Tally
    """Of pairs, as are the artifacts."""
    charges: int | None
    """What the next deal gives. None if it will ask the forecast."""
    is_short: bool
    """The pack has too few weaknesses for all."""
    lacks_week: bool
    """The daily week's formula, signs or caches are still to be dealt."""

    @property
    def is_lacking(self) -> bool:
        tallies = self.weaknesses, self.artifacts, self.ingredients
        return self.lacks_week or any(it.done < it.of for it in tallies)

    @property
    def is_done(self) -> bool:
        return bool(self.weaknesses.of) and not self.is_lacking


def pack_of(moment: Moment) -> StoryPack:
    """The game's pack or, with none yet, the one that a deal would take."""
    state = moment.state
    pack = state.story_pack or built_in_pack(
        daily=bool(state.made_with and state.settings.is_daily)
    )
    return replace(pack, signs=signs_in(pack))


def deal_progress(moment: Moment) -> DealProgress:
    state = moment.state
    is_daily = bool(state.made_with and state.settings.is_daily)
    living, pairs = len(state.living), len(state.pairs)
    lacking = len(dealing.without_weakness(state))
    taken = {name_key(it.weakness) for it in state.players.values() if it.weakness}
    of_week = (
        dealing.lacks_formula,
        dealing.lacks_signs,
        dealing.lacks_caches,
        dealing.lacks_numbers,
    )
    return DealProgress(
        has_pack=state.story_pack is not None,
        weaknesses=Tally(living - lacking, living),
        artifacts=Tally(pairs - len(dealing.without_artifact(state)), pairs),
        ingredients=Tally(pairs - len(dealing.without_ingredients(state)), pairs),
        charges=0 if is_daily else state.usual_charges,
        is_short=lacking > len(set(map(name_key, pack_of(moment).weaknesses)) - taken),
        lacks_week=bool(state.made_with) and any(lacks(state) for lacks in of_week),
    )


def last_deal(moment: Moment) -> Id | None:
    deals = (meta.id for meta, it in reversed(moment.journal.timeline) if isinstance(it, DealStory))
    return next(deals, None)
