"""The formulas that give the Place. A new one is a `Method` in its own file, listed here."""

from typing import Literal

from msgspec import Struct

from geo.base.errors import InputError
from geo.base.language import N_, _, figure
from geo.camp import CLEAR_OF_WALLS_M, NO_CAMP, Camp
from geo.formulas.circle import Circle
from geo.formulas.hull import Hull
from geo.formulas.mean import Mean
from geo.formulas.median import Median
from geo.formulas.method import Box, Method
from geo.formulas.pencil import MOST_PLAYERS
from geo.formulas.remainder import Remainder
from geo.formulas.spiral import Spiral
from geo.safe_ground import MAX_MARGIN_M

__all__ = ["TITLES", "Formula", "FormulaName"]

FormulaName = Literal["spiral", "remainder", "mean", "median", "circle", "hull"]

TITLES: dict[FormulaName, str] = {
    "spiral": N_("Spiral"),
    "remainder": N_("Remainder"),
    "mean": N_("Mean"),
    "median": N_("Median"),
    "circle": N_("Smallest circle"),
    "hull": N_("Convex hull"),
}


class Formula(Struct, frozen=True, forbid_unknown_fields=True):
    """The masters' choice. `reach` and `turn_deg` tune the spiral, `divisor` the remainder.

    With `outdoors`, buildings count as forbidden ground. The Place keeps `margin_m` from the
    boundary and from forbidden ground.
    """

    name: FormulaName = "spiral"
    reach: float = 1.0
    turn_deg: float = 137.5
    divisor: float = 4.0
    outdoors: bool = False
    margin_m: float = 0.0

    def __post_init__(self) -> None:
        if not 0 <= self.reach <= 100:
            raise InputError(_("The spiral's reach must be from 0 to 100."))
        if not -360 <= self.turn_deg <= 360:
            raise InputError(_("The spiral's turn must be from -360 to 360 degrees."))
        if not 0.01 <= self.divisor <= 10_000:
            raise InputError(_("The divisor must be from 0.01 to 10000."))
        if not 0 <= self.margin_m <= MAX_MARGIN_M:
            raise InputError(_("The margin must be from 0 to {most} m.", most=MAX_MARGIN_M))

    @property
    def needs_boundary(self) -> bool:
        return self.name == "remainder"

    @property
    def needs_only_sums(self) -> bool:
        """Whether many lists take one matrix product. The other formulas cost far more a list."""
        return self.name in ("spiral", "remainder", "mean")

    def pencil_decimals(self, tolerance_m: float) -> int:
        """How finely a worksheet gives the homes, so that rounding uses little of the tolerance."""
        # A remainder that is a little out may wrap round to the far side of the camp.
        gains = {"remainder": 10 * MOST_PLAYERS / self.divisor, "spiral": 1 + self.reach}
        error_m = gains.get(self.name, 2) / 2
        return next((it for it in range(4) if error_m / 10**it <= tolerance_m / 2.5), 4)

    def in_words(self, camp: Camp = NO_CAMP) -> str:
        """Given the camp, it has every figure that is needed to work by hand."""
        words = (self.method(camp.ground.box) if camp.ground else self.method()).in_words()
        if self.margin_m:
            words = f"{words} {margin_in_words(self.margin_m)}"
        if not self.outdoors:
            return words
        outdoors = _(
            "A result in a building, or within {metres} m of one, goes to the nearest allowed "
            "ground that is so far from every building.",
            metres=CLEAR_OF_WALLS_M,
        )
        return f"{words} {outdoors}"

    def method(self, box: Box = (0, 0, 0, 0)) -> Method:
        """The arithmetic, for a camp with this bounding box."""
        methods: dict[FormulaName, Method] = {
            "spiral": Spiral(self.reach, self.turn_deg),
            "remainder": Remainder(self.divisor, box),
            "mean": Mean(),
            "median": Median(),
            "circle": Circle(),
            "hull": Hull(),
        }
        return methods[self.name]


def margin_in_words(margin_m: float) -> str:
    return _(
        "Ground within {metres} m of the boundary or of forbidden ground is not allowed either.",
        metres=figure(margin_m),
    )
