"""Counts that cannot all hold, and the hunches that they clash with."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct

from geo.base.errors import InputError
from geo.base.language import N_, _
from geo.odds.hunches import Count, Hunch

_TOO_LOW = N_("{count} is {players}, but those who are sure make {limit}.")
_TOO_LOW_FOR_PARTS = N_(
    "{count} is {players}, but the other counts and those who are sure make {limit}."
)
_TOO_HIGH = N_("{count} is {players}, but those who may play make only {limit}.")
_TOO_HIGH_FOR_PARTS = N_(
    "{count} is {players}, but the other counts and those who may play make only {limit}."
)


class Contradiction(InputError):
    """No list of players fits these `counts` together with these `hunches`."""

    def __init__(
        self, message: str, counts: Sequence[Count] = (), hunches: Sequence[int] = ()
    ) -> None:
        super().__init__(message)
        self.counts = tuple(counts)
        self.hunches = tuple(hunches)
        """Indices of people who are all sure, or all ruled out. Empty if the counts clash alone."""


def find_contradiction(
    hunches: Sequence[Hunch], counts: Sequence[Count], name_of: Callable[[str], str] = str
) -> Contradiction | None:
    """The first clash, if there is one. `name_of` turns a building's key into its name."""
    known: dict[str | None, Count] = {}
    for count in counts:
        if (earlier := known.setdefault(count.building, count)) != count:
            message = _(
                "{count} cannot be both {one} and {other}.",
                count=_title(count, name_of),
                one=earlier.players,
                other=count.players,
            )
            return Contradiction(message, [earlier, count])
    head = known.pop(None, None)
    buildings = list(known.values())
    for count in buildings:
        if clash := _out_of_range(hunches, count, [], name_of):
            return clash
    return _out_of_range(hunches, head, buildings, name_of) if head else None


class Reconciled(Struct, frozen=True):
    """Hunches and counts that some list fits, and what had to give way."""

    hunches: tuple[Hunch, ...]
    counts: tuple[Count, ...]
    dropped: list[tuple[Contradiction, Count]]
    loosened: list[tuple[Contradiction, list[int]]]


def reconcile(
    hunches: Sequence[Hunch],
    loosest: Sequence[Hunch],
    counts: Sequence[Count],
    name_of: Callable[[str], str] = str,
) -> Reconciled:
    """A hunch that clashes with a count takes its `loosest` form.

    Where even that would not do, the last of the clashing counts is dropped.
    """
    hunches, counts, dropped, loosened = list(hunches), list(counts), [], []
    while clash := find_contradiction(loosest, counts, name_of):
        dropped.append((clash, counts.pop(max(map(counts.index, clash.counts)))))
    while clash := find_contradiction(hunches, counts, name_of):
        blamed = [at for at in clash.hunches if hunches[at] != loosest[at]]
        assert blamed, "the counts fit the loosest hunches"
        loosened.append((clash, blamed))
        for at in blamed:
            hunches[at] = loosest[at]
    return Reconciled(tuple(hunches), tuple(counts), dropped, loosened)


def uncounted(
    hunches: Sequence[Hunch], loosest: Sequence[Hunch], counts: Sequence[Count]
) -> list[str]:
    """The buildings whose counts could overrule a hunch, those with the most such hunches first."""
    known = {None, *(count.building for count in counts)}
    firm = (it for it, loose in zip(hunches, loosest, strict=True) if it != loose)
    tally = Counter(it.building for it in firm if it.building not in known)
    return [building for building, _hunches in tally.most_common() if building]


def _out_of_range(
    hunches: Sequence[Hunch], count: Count, parts: list[Count], name_of: Callable[[str], str]
) -> Contradiction | None:
    """Whether a count is too low or too high for its people, and for the counts of its `parts`."""
    people = {index: hunch for index, hunch in enumerate(hunches) if count.covers(hunch)}
    limit, binding, rest = _bound(people, parts, lambda hunch: hunch.chance == 1)
    if count.players < limit:
        marked = [index for index in rest if people[index].chance == 1]
        message = _TOO_LOW_FOR_PARTS if binding else _TOO_LOW
    else:
        limit, binding, rest = _bound(people, parts, lambda hunch: hunch.chance > 0)
        if count.players <= limit:
            return None
        marked = [index for index in rest if people[index].chance == 0]
        message = _TOO_HIGH_FOR_PARTS if binding else _TOO_HIGH
    cause = _(message, count=_title(count, name_of), players=count.players, limit=limit)
    return Contradiction(cause, [count, *binding], marked)


def _bound(
    people: dict[int, Hunch], parts: list[Count], plays: Callable[[Hunch], bool]
) -> tuple[int, list[Count], list[int]]:
    """The players there would be, the parts that overrule `plays`, and the people outside those."""
    playing = Counter(hunch.building for hunch in people.values() if plays(hunch))
    binding = [part for part in parts if part.players != playing[part.building]]
    total = playing.total() + sum(part.players - playing[part.building] for part in binding)
    overruled = {part.building for part in binding}
    return total, binding, [i for i, hunch in people.items() if hunch.building not in overruled]


def _title(count: Count, name_of: Callable[[str], str]) -> str:
    if count.building is None:
        return _("The head count")
    return _("The count for “{building}”", building=name_of(count.building))
