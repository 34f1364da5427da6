"""`reach` × the standard distance from the mean, at a bearing of `turn_deg` for each player."""

import math
from dataclasses import dataclass

import numpy as np

from geo.base.language import N_, _, figure
from geo.formulas.mean import work_mean
from geo.formulas.method import Method
from geo.formulas.pencil import MOST_PLAYERS, Blank, PencilStep, mean_steps
from geo.formulas.sheet import Sheet, pairs
from geo.plane import Floats


@dataclass(frozen=True)
class Spiral(Method):
    title = N_("Spiral")
    is_puzzle = needs_only_sums = True

    reach: float
    turn_deg: float

    @property
    def gain(self) -> float:
        return 1 + self.reach

    def in_words(self) -> str:
        return _(
            "Start at the mean of the players' homes. Face north, and turn {turn}° clockwise for "
            "every player. Walk {reach} × the standard distance, which is the root mean square "
            "distance of the homes from their mean. There is the Place.",
            turn=figure(self.turn_deg, 6),
            reach=figure(self.reach, 6),
        )

    def place(self, homes: Floats) -> Floats:
        mean: Floats = homes.mean(axis=0)
        standard = math.sqrt(((homes - mean) ** 2).sum() / len(homes))
        return mean + self.reach * standard * self._heading(len(homes))

    def places(self, spots: Floats, counts: Floats) -> Floats:
        origin = spots.mean(axis=0)
        x, y = (spots - origin).T
        n, *sums = np.array([np.ones_like(x), x, y, x * x + y * y]) @ counts.T
        east, north, square = np.divide(sums, n)
        walk = self.reach * np.sqrt(np.maximum(square - east**2 - north**2, 0))
        # There are few different counts, and a sine costs more than a look-up.
        headings = self._heading(np.arange(n.max() + 1)).take(n.astype(np.intp), axis=1)
        results: Floats = (walk * headings + [east, north]).T + origin
        return results

    def work(self, sheet: Sheet) -> None:
        n, mean = len(sheet.homes), work_mean(sheet)
        squares = ((sheet.homes - mean) ** 2).sum()
        standard = round(math.sqrt(squares / n), 1)
        walk = round(self.reach * standard, 1)
        step = (walk * self._heading(n)).round(1)
        sheet.say(
            _(
                "For each home, take how far east and how far north of the mean it is, and "
                "square both numbers. All these squares add up to {squares}.",
                squares=figure(squares),
            )
        )
        sheet.say(
            _(
                "Divide by {n} and take the square root: the standard distance is {standard} m. "
                "The walk is {reach} × {standard} = {walk} m.",
                n=n,
                standard=figure(standard),
                reach=figure(self.reach, 6),
                walk=figure(walk),
            )
        )
        sheet.say(
            _(
                "The bearing is {n} × {turn}° = {total}°. Without whole turns of 360°, that is "
                "{bearing}° clockwise from north.",
                n=n,
                turn=figure(self.turn_deg, 6),
                total=figure(n * self.turn_deg, 6),
                bearing=figure(n * self.turn_deg % 360, 6),
            )
        )
        sheet.say(
            _(
                "Lay off the walk from the mean with a ruler and a protractor, or multiply it by "
                "the bearing's sine and cosine: {mean} + {step} = {result}.",
                mean=pairs(mean),
                step=pairs(step),
                result=pairs(mean + step),
            )
        )
        sheet.draw_circle(mean, walk)
        sheet.draw_line(np.add(mean, (0, walk)), mean, sheet.result)

    def by_pencil(self, decimals: int) -> list[PencilStep]:
        headings = {
            n: tuple(figure(part, decimals + 3) for part in self._heading(n))
            for n in range(1, MOST_PLAYERS + 1)
        }
        return [
            *mean_steps("C", "D"),
            PencilStep(
                _("Fill in the other columns. A minus times a minus is a plus."),
                columns=(Blank("u", "x − C"), Blank("v", "y − D"), Blank("q", "u × u + v × v")),
            ),
            PencilStep(
                _("Add up the column q, and divide."), (Blank("E", "Σq"), Blank("F", "E ÷ N"))
            ),
            PencilStep(
                _("Find the number that, times itself, comes nearest to F. Then multiply."),
                (Blank("G", "√F"), Blank("H", f"{figure(self.reach, 6)} × G")),
            ),
            PencilStep(
                _(
                    "Find your N below, and copy the two numbers beside it. They are the sine and "
                    "the cosine of N × {turn}°.",
                    turn=figure(self.turn_deg, 6),
                ),
                (Blank("S"), Blank("T")),
                by_count=headings,
            ),
            PencilStep(
                _("Multiply first, and then add. Mind the minus signs."),
                (Blank("X", "C + H × S"), Blank("Y", "D + H × T")),
            ),
        ]

    def _heading(self, n: int | Floats) -> Floats:
        bearing = np.radians(n * self.turn_deg)
        return np.array([np.sin(bearing), np.cos(bearing)])
