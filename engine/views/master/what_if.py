"""What would happen to the Place if somebody moved, joined or died. It changes nothing."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from engine.journal.entry import Command
from engine.journal.moment import Moment
from engine.model.place import census, has_found, located
from engine.model.state import State
from engine.views.map_feature import MapFeature
from geo.base.language import _
from geo.base.names import natural_order
from geo.plane import Point, distance_m
from geo.shapes import circle, line, spot


class WhatIf(Struct, frozen=True):
    before: Point | None
    after: Point | None
    old_home: Point | None
    new_home: Point | None
    tolerance_m: float
    spoilt: list[str]
    """The pairs whose claims are within tolerance now, and would not be."""
    mended: list[str]

    @property
    def shift_m(self) -> float | None:
        return distance_m(self.before, self.after) if self.before and self.after else None


def what_if(today: Moment, preview: Moment, name: str) -> WhatIf:
    """The game beside a preview of it, in which this player has moved, joined or died."""
    now, then = today.state, preview.state
    found = (located(census(state), state.camp) for state in (now, then))
    before, after = (it.place if it else None for it in found)
    were, would_be = _close_claims(now, before), _close_claims(now, after)
    return WhatIf(
        before=before,
        after=after,
        old_home=_living_at(now, name),
        new_home=_living_at(then, name),
        tolerance_m=now.settings.tolerance_m,
        spoilt=sorted(were - would_be),
        mended=sorted(would_be - were),
    )


def what_if_features(change: WhatIf) -> Iterator[MapFeature]:
    if change.old_home and change.new_home:
        yield MapFeature("construction", line(change.old_home, change.new_home))
    if change.new_home:
        yield MapFeature("supposed_home", spot(change.new_home))
    if change.before and change.after and change.before != change.after:
        yield MapFeature("trail", line(change.before, change.after))
    if change.after:
        yield MapFeature("tolerance", circle(change.after, change.tolerance_m))
        yield MapFeature("guess", spot(change.after), _("Would be here"))


def _living_at(state: State, name: str) -> Point | None:
    homes = (state.home_of(it.id) for it in state.living if it.id == state.named(name))
    return next((home.point for home in homes if home), None)


def _close_claims(state: State, place: Point | None) -> set[str]:
    return {pair.name for pair in state.pairs.values() if has_found(state, pair, place)}


def living_names(moment: Moment) -> list[str]:
    return sorted((moment.state.names[it.id] for it in moment.state.living), key=natural_order)


def supposed(moment: Moment, event: str, who: str, home: object) -> tuple[str, list[Command]]:
    """Whom it befalls, and the commands that would make it so: none until enough has been said."""
    state = moment.state
    if event == "joins":
        who = next(name for name in map(str, count()) if not state.named(name))
    if not (who and state.pairs and (home or event == "dies")):
        return who, []
    if event == "dies":
        return who, [{"do": "sentence", "name": who, "reason": "?"}]
    pair = next(iter(state.pairs.values())).name
    joining = {"do": "add_double", "pair": pair, "name": who, "role": "caster"}
    move = {"do": "report_home", "as": who, "home": home}
    return who, [joining, move] if event == "joins" else [move]
