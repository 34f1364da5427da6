"""One thing on a map, and the features that several maps share."""

from collections.abc import Iterator

from msgspec import Struct

from engine.model.state import Home, State
from engine.model.teams import Team
from geo.base.language import _
from geo.camp import Camp, Look
from geo.place import Located
from geo.shapes import Shape, Spot, circle, spot
from geo.working import explain


class MapFeature(Struct, frozen=True):
    kind: str
    """The layer that it is drawn in."""
    shape: Shape
    name: str = ""
    note: str = ""
    team: Team | None = None
    look: Look | None = None


def plan_features(camp: Camp) -> list[MapFeature]:
    return [MapFeature(f.kind, f.shape, f.name, look=f.look) for f in camp.features]


def working_features(found: Located) -> list[MapFeature]:
    return [MapFeature("construction", shape) for shape in explain(found).construction]


def place_features(found: Located) -> list[MapFeature]:
    return [*working_features(found), MapFeature("place", spot(found.place), _("The Place"))]


def reach_features(state: State, home: Home) -> Iterator[MapFeature]:
    """The circle that a point home protects."""
    if isinstance(home.shape, Spot) and (radius_m := state.settings.home_radius_m):
        yield MapFeature("home_reach", circle(home.point, radius_m))
