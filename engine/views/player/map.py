"""A player's own map."""

from collections.abc import Iterator

from engine.journal.moment import Moment
from engine.model.hunt import clues_of, is_open
from engine.model.pairs import CacheCircle
from engine.model.state import State
from engine.model.week import does_casters_work
from engine.viewers import Id, Viewer
from engine.views.map_feature import MapFeature, housed, plan_features, reach_features
from engine.views.rite import rite_features
from geo.base.language import _
from geo.plane import Point
from geo.shapes import circle, spot


def player_map(moment: Moment, who: Id) -> list[MapFeature]:
    state = moment.state
    return [
        *plan_features(state.camp),
        *_own(state, who),
        *rite_features(moment, Viewer("player", who)),
    ]


def _own(state: State, who: Id) -> Iterator[MapFeature]:
    if home := state.home_of(who):
        yield from reach_features(state, home)
        yield housed(MapFeature("home", home.shape, _("Your home")), home, state.camp)
    pair = state.pair_of(who)
    for clue in clues_of(pair) if does_casters_work(state, who) else ():
        if isinstance(area := clue.finding.answer, CacheCircle) and is_open(clue, pair, state):
            yield MapFeature("cache_circle", circle(Point(area.lat, area.lon), area.radius_m))
    if claim := pair.claim:
        yield MapFeature("claim", spot(claim.where), _("Your claim"))
