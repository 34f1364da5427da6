"""How hard a puzzle a formula makes, on one camp's own homes."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from geo.base.errors import InputError
from geo.base.language import _
from geo.camp import Camp
from geo.formulas import Formula
from geo.place import Site
from geo.plane import Floats, Point

GAMES = 2000
HOMES_OFF_M = 5

_GAMES_WITH_HOMES_OFF = 200  # Fewer, because no two of these share their homes and can be batched.
_SEED = 2003


class Trial(Struct, frozen=True):
    """Shares of games, from 0 to 1, in which a calculator with one fault would be admitted."""

    one_missed: float
    one_mistaken: float
    count_only: float
    homes_off: float
    pushed: float
    """The share of lists whose result has to be moved to allowed ground."""

    @property
    def is_trivial(self) -> bool:
        """Whether the Place can be found without the full list, or even the count."""
        return self.count_only >= 0.5 or (self.forgives_names and self.one_missed >= 0.75)

    @property
    def forgives_names(self) -> bool:
        return self.one_mistaken >= 0.75

    @property
    def is_hopeless(self) -> bool:
        """Whether even the right list often fails."""
        return self.homes_off < 0.6

    @property
    def hugs_the_fence(self) -> bool:
        return self.pushed >= 0.25


def try_formula(
    formula: Formula,
    camp: Camp,
    tolerance_m: float,
    playing: Sequence[Point],
    others: Sequence[Point],
    players: int,
) -> Trial:
    """Play seeded games with this many `players`: all those `playing`, and `others` by lot."""
    homes = [*playing, *others]
    if not max(2, len(playing)) <= players < len(homes):
        raise InputError(
            _("A trial needs at least two players with homes, and somebody who does not play.")
        )
    site, lots = Site.of(homes, formula, camp), np.random.default_rng(_SEED)
    known = np.arange(len(homes))[:, None] < len(playing)

    def draw(among: NDArray[np.bool_], n: int) -> NDArray[np.bool_]:
        """For each game, `n` people, with those `among` taken first."""
        order = lots.random((len(homes), GAMES)) - among
        return order <= np.sort(order, axis=0)[n - 1 : n]

    truth = draw(known, players)
    missed = truth & ~draw(truth, 1)
    mistaken = missed | draw(~truth, 1)
    guessed = draw(np.zeros_like(known), players)
    raw = site.results(homes, np.hstack([truth, missed, mistaken, guessed]))
    moved = site.onto_allowed(raw)
    true, *claims = moved.reshape(4, GAMES, 2)

    xy = site.plane.xys(homes)
    askew = [site.method.place(_jolted(xy[game], lots)) for game in truth.T[:_GAMES_WITH_HOMES_OFF]]
    claims.append(site.onto_allowed(np.array(askew)))
    admitted = (np.linalg.norm(c - true[: len(c)], axis=1) <= tolerance_m for c in claims)
    return Trial(*(float(hits.mean()) for hits in [*admitted, (moved != raw).any(axis=1)]))


def _jolted(homes: Floats, lots: np.random.Generator) -> Floats:
    bearings = lots.uniform(0, 2 * np.pi, len(homes))
    slips: Floats = HOMES_OFF_M * np.column_stack([np.sin(bearings), np.cos(bearings)])
    return homes + slips
