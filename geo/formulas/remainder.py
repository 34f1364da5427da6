"""The sums of the homes' grid coordinates, over `divisor`, modulo the camp's width and height."""

from dataclasses import dataclass

import numpy as np
import shapely

from geo.base.language import N_, _, figure
from geo.formulas.mean import work_sums
from geo.formulas.method import Box, Method
from geo.formulas.pencil import MOST_PLAYERS, Blank, PencilStep, sums_step
from geo.formulas.sheet import Sheet, pairs
from geo.plane import Floats


@dataclass(frozen=True)
class Remainder(Method):
    title = N_("Remainder")
    is_puzzle = needs_boundary = needs_only_sums = True

    divisor: float
    box: Box

    @property
    def gain(self) -> float:
        # A remainder that is a little out may wrap round to the far side of the camp.
        return 10 * MOST_PLAYERS / self.divisor

    def in_words(self) -> str:
        rule = _(
            "Add up how far east of the grid's south-west corner the players' homes are, divide "
            "by {divisor}, and take away the camp's width as many times as it fits. Do the same "
            "northwards, with the camp's height. The two remainders are the Place on the grid.",
            divisor=figure(self.divisor, 6),
        )
        if not self._size.all():
            return rule
        width, height = (figure(side, 2) for side in self._size)
        size = _("The width is {width} m, and the height {height} m.", width=width, height=height)
        return f"{rule} {size}"

    def place(self, homes: Floats) -> Floats:
        return self._wrapped((homes - self.box[:2]).sum(axis=0))

    def places(self, spots: Floats, counts: Floats) -> Floats:
        return self._wrapped(counts @ (spots - self.box[:2]))

    def work(self, sheet: Sheet) -> None:
        shares = (work_sums(sheet) / self.divisor).round(1)
        size = self._size.round(2)
        # Counted back from the result, so that rounding cannot tip it over the far edge.
        times = ((shares - sheet.result) / self._size).round()
        left = shares - times * size
        east, north = (
            f"{figure(shares[i])} − {figure(times[i])} × {figure(size[i], 2)} = {figure(left[i])}"
            for i in range(2)
        )
        sheet.say(
            _(
                "Divide both sums by {divisor}: {shares}.",
                divisor=figure(self.divisor, 6),
                shares=pairs(shares),
            )
        )
        sheet.say(_("East: take away the camp's width as many times as it fits. {sum}.", sum=east))
        sheet.say(
            _("North: take away the camp's height as many times as it fits. {sum}.", sum=north)
        )
        sheet.draw_line(*shapely.get_coordinates(shapely.box(0, 0, size[0], size[1])))
        sheet.draw_line(sheet.result * (1, 0), sheet.result, sheet.result * (0, 1))

    def by_pencil(self, decimals: int) -> list[PencilStep]:
        divisor = figure(self.divisor, 6)
        width, height = (figure(side, decimals + 1) for side in self._size)
        return [
            sums_step(),
            PencilStep(
                _("Divide, keeping one figure after the point."),
                (Blank("C", f"A ÷ {divisor}"), Blank("D", f"B ÷ {divisor}")),
            ),
            PencilStep(
                _(
                    "Take away the camp's width from C, and its height from D, as many times as "
                    "they fit, which may be none. Write what is left."
                ),
                (
                    Blank("X", f"C − {width} − {width} − …"),
                    Blank("Y", f"D − {height} − {height} − …"),
                ),
            ),
        ]

    @property
    def _size(self) -> Floats:
        west, south, east, north = self.box
        return np.array([east - west, north - south])

    def _wrapped(self, sums: Floats) -> Floats:
        return np.asarray(sums / self.divisor % self._size + self.box[:2])
