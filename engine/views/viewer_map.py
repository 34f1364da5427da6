"""Each viewer's map."""

from engine.journal.moment import Moment
from engine.viewers import Viewer
from engine.views.map_feature import MapFeature, plan_features
from engine.views.master.map import master_map
from engine.views.player.map import player_map
from engine.views.rite import rite_features


def viewer_map(moment: Moment, viewer: Viewer) -> list[MapFeature]:
    if viewer.kind == "master":
        return master_map(moment)
    if viewer.kind == "player":
        return player_map(moment, viewer.id)
    return plan_features(moment.state.camp) + rite_features(moment, viewer)
