"""The formulas that give the Place. A new one is a `Method` in its own file, named here."""

from dataclasses import fields
from pkgutil import resolve_name
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import asdict

from geo.base.errors import InputError
from geo.base.language import _, figure
from geo.camp import CLEAR_OF_WALLS_M, NO_CAMP, Camp
from geo.formulas.method import Box, Method
from geo.safe_ground import MAX_MARGIN_M

__all__ = ["TITLES", "Formula", "FormulaName"]

FormulaName = Literal["spiral", "remainder", "mean", "median", "circle", "hull"]
"""Each is a module here, whose class has the same name with a capital.

The first line of the module is its row in the docs.
"""

METHODS: dict[FormulaName, type[Method]] = {
    name: resolve_name(f"{__name__}.{name}:{name.capitalize()}") for name in get_args(FormulaName)
}
TITLES = {name: method.title for name, method in METHODS.items()}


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
        return METHODS[self.name].needs_boundary

    @property
    def needs_only_sums(self) -> bool:
        return METHODS[self.name].needs_only_sums

    def pencil_decimals(self, tolerance_m: float) -> int:
        """How finely a worksheet gives the homes, so that rounding uses little of the tolerance."""
        error_m = self.method().gain / 2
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
        method, given = METHODS[self.name], asdict(self) | {"box": box}
        return method(**{field.name: given[field.name] for field in fields(method)})


def margin_in_words(margin_m: float) -> str:
    return _(
        "Ground within {metres} m of the boundary or of forbidden ground is not allowed either.",
        metres=figure(margin_m),
    )
