"""How a Place was worked out, in steps that can be repeated on paper."""

import numpy as np
from msgspec import Struct
from shapely.affinity import translate

from geo.base.language import N_, _, figure
from geo.camp import CLEAR_OF_WALLS_M
from geo.formulas import margin_in_words
from geo.formulas.sheet import Sheet, pairs
from geo.place import Located, Site
from geo.shapes import Shape, off_plane

_KEPT_IN_CAMP = N_(
    "The Place cannot be at {result}, which is outside the camp or on forbidden "
    "ground. Move {metres} m to the nearest allowed ground."
)
_KEPT_OUTDOORS = N_(
    "The Place cannot be at {result}, which is outside the camp, on forbidden ground, or within "
    "{clear} m of a building. Move {metres} m to the nearest allowed ground."
)


class Working(Struct, frozen=True):
    steps: tuple[str, ...]
    construction: tuple[Shape, ...]
    """Lines and points to draw on the map."""
    homes: tuple[str, ...]
    """Each home as the steps write it, in the order given."""


def explain(located: Located) -> Working:
    """The working, on the printed grid if the camp has a plan."""
    site, ground = Site.of(located.homes, located.formula, located.camp), located.camp.ground
    homes = site.plane.xys(located.homes)
    corner = np.array(ground.box[:2]) if ground else homes.min(axis=0)
    raw, place = site.plane.xys([located.raw, located.place]) - corner
    sheet = Sheet(homes - corner, raw)
    if ground:
        sheet.say(_("Work on the camp's grid, in metres: (east; north) of its south-west corner."))
    else:
        sheet.say(
            _(
                "Work in metres: (east; north), counting east from the westernmost home and "
                "north from the southernmost."
            )
        )
    sheet.say(
        _(
            "Write down one home for each player, {n} in all: {homes}.",
            n=len(homes),
            homes=pairs(sheet.homes),
        )
    )
    site.method.work(sheet)
    if located.pushed:
        if located.formula.margin_m:
            sheet.say(margin_in_words(located.formula.margin_m))
        why = _KEPT_OUTDOORS if located.formula.outdoors else _KEPT_IN_CAMP
        metres = figure(float(np.linalg.norm(place - raw)))
        sheet.say(_(why, result=pairs(raw), metres=metres, clear=CLEAR_OF_WALLS_M))
        sheet.draw_line(raw, place)
    sheet.say(_("The Place is at {place}.", place=pairs(place)))
    construction = (off_plane(translate(drawn, *corner), site.plane) for drawn in sheet.drawing)
    return Working(tuple(sheet.steps), tuple(construction), tuple(map(pairs, sheet.homes)))
