"""The homes' mean."""

import numpy as np
import shapely

from geo.base.language import N_, _, figure
from geo.formulas.method import Method
from geo.formulas.pencil import PencilStep, mean_steps
from geo.formulas.sheet import Sheet, pairs
from geo.plane import Floats


class Mean(Method):
    title = N_("Mean")
    needs_only_sums = True

    def in_words(self) -> str:
        return _("The Place is the mean of the players' homes.")

    def place(self, homes: Floats) -> Floats:
        return np.asarray(homes.mean(axis=0))

    def places(self, spots: Floats, counts: Floats) -> Floats:
        return np.asarray(counts @ spots / counts.sum(axis=1, keepdims=True))

    def work(self, sheet: Sheet) -> None:
        sheet.draw_spokes(work_mean(sheet))

    def by_pencil(self, decimals: int) -> list[PencilStep]:
        return mean_steps("X", "Y")


def work_sums(sheet: Sheet) -> Floats:
    sums: Floats = sheet.homes.sum(axis=0)
    sheet.say(
        _(
            "Add up all the distances east: {east}. Add up all the distances north: {north}.",
            east=figure(sums[0]),
            north=figure(sums[1]),
        )
    )
    return sums


def work_mean(sheet: Sheet) -> Floats:
    n = len(sheet.homes)
    mean = (work_sums(sheet) / n).round(1)
    sheet.say(
        _(
            "Divide both sums by the number of players, {n}. The mean is at {mean}.",
            n=n,
            mean=pairs(mean),
        )
    )
    sheet.draw(shapely.Point(mean))
    return mean
