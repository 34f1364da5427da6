"""A notebook as a question for the odds, and the marks that clash with its facts."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from engine.model.labels import few_names
from engine.model.notebook import CHANCES
from engine.model.state import State
from engine.views.player.notebook import NotebookView, NotedFact, Suspect
from geo.base.language import _
from geo.camp import Camp
from geo.formulas import Formula
from geo.odds import Count, Hunch, Odds, chances_given, quick_is_final, weigh
from geo.odds.contradictions import reconcile, uncounted

_SOFTENED = {1.0: 0.95, 0.0: 0.05}
"""What a sure or ruled-out mark counts as, once a count has shown that one of them is wrong."""

_LEAST = 1e-4
"""Left to one whom the head count rules out, since a stranger may be off the list."""

_SAMPLE_BYTES = 2**24
"""It keeps a server small. Up to 128 people in doubt get the whole sample."""


class Question(Struct, frozen=True):
    """All that the odds follow from. Answering may take seconds, so the view leaves it to do."""

    hunches: tuple[Hunch, ...]
    formula: Formula
    camp: Camp
    tolerance_m: float
    counts: tuple[Count, ...] = ()

    @property
    def quick_is_final(self) -> bool:
        return quick_is_final(self.hunches, self.counts)

    def answer(
        self, progress: Callable[[float], None] = lambda share: None, *, quick: bool = False
    ) -> Odds:
        asked = self.hunches, self.formula, self.camp, self.tolerance_m
        return weigh(*asked, progress, self.counts, quick, _SAMPLE_BYTES)


class Weighing(Struct, frozen=True):
    people: list[Suspect]
    """Those with a home: the hunches, in order."""
    hunches: tuple[Hunch, ...]
    counts: tuple[Count, ...]
    clashes: list[str]
    disputed: frozenset[str]
    """The names of those whose marks clash with a fact."""
    unhoused: int
    """How many who may play are left out, for want of a home."""
    loosest: tuple[Hunch, ...]
    """The hunches as they would be if counts clashed with every mark."""

    @property
    def has_head_count(self) -> bool:
        return any(count.building is None for count in self.counts)

    def to_ask(self, odds: Odds) -> list[Suspect]:
        """The most telling first. Then those whom only a mark makes certain, as it may be wrong."""
        ranked = dict.fromkeys(it.hunch for it in odds.watch)
        marked = (at for at, it in enumerate(self.people) if at not in ranked and not it.late)
        order = *ranked, *sorted(marked, key=lambda at: -self.people[at].prior)
        return [it for at in order if not ((it := self.people[at]).is_settled or it.is_reader)]

    def to_count(self, odds: Odds) -> list[str]:
        """Buildings' ids, likewise."""
        ranked = [it.building for it in odds.questions if it.building]
        return list(dict.fromkeys(ranked + uncounted(self.hunches, self.loosest, self.counts)))

    def question(self, state: State) -> Question | None:
        if not any(hunch.chance for hunch in self.hunches):
            return None
        settings = state.settings
        return Question(
            self.hunches, settings.chosen_formula, state.camp, settings.tolerance_m, self.counts
        )


def weighing(notebook: NotebookView, camp: Camp) -> Weighing:
    """Facts outrank marks. A count that no change of marks could satisfy is left out."""
    building_for = cache(camp.building_for)
    people, hunches = [], []
    for person in notebook.everybody:
        if person.home:
            building = building_for(person.home.point)
            people.append(person)
            hunches.append(
                Hunch(person.home.point, person.prior, building.id if building else None)
            )
    counts = _counts(notebook.facts)
    unhoused = sum(1 for it in notebook.people if it.prior and not it.home)
    if notebook.at_home < 1:
        named = len(people) - len(notebook.strangers)
        hunches[:named] = _staying(hunches[:named], people[:named], counts, notebook.at_home)
    loosest = _loosest(hunches, people, unhoused)
    fitted = reconcile(hunches, loosest, counts, lambda key: camp.by_id[key].name)

    answered = {it.name: text for it in notebook.people if (text := _against_answer(it))}
    clashes, disputed = list(answered.values()), set(answered)
    for clash, count in fitted.dropped:
        where = camp.by_id[count.building].name if count.building else _("Whole camp")
        clashes.append(
            _(
                "{clash} Left out of the odds: {where}, {players}.",
                clash=clash,
                where=where,
                players=count.players,
            )
        )
    for clash, marked in fitted.loosened:
        names = few_names(people[at].short_name for at in marked)
        clashes.append(_("{clash} Check these marks and homes: {names}.", clash=clash, names=names))
        disputed |= {people[at].name for at in marked}
    return Weighing(
        people, fitted.hunches, fitted.counts, clashes, frozenset(disputed), unhoused, loosest
    )


def _staying(
    hunches: list[Hunch], people: list[Suspect], counts: list[Count], at_home: float
) -> list[Hunch]:
    """Each one's chance of playing and of living where he is believed to.

    The strangers are among these people, so the head count first says who plays at all. Otherwise
    a sure mark that may have moved would be traded for somebody whom the count had ruled out.
    """
    head = [it for it in counts if it.building is None][:1]
    fitted = reconcile(hunches, _loosest(hunches, people, unhoused=0), head)
    playing = chances_given(fitted.hunches, fitted.counts)
    return [
        it
        if person.is_settled or person.is_reader or not it.chance
        else replace(it, chance=max(chance, _LEAST) * at_home)
        for person, it, chance in zip(people, fitted.hunches, playing, strict=True)
    ]


def _loosest(hunches: list[Hunch], people: list[Suspect], unhoused: int) -> tuple[Hunch, ...]:
    return tuple(
        _softened(hunch) if _may_be_wrong(person, unhoused) else hunch
        for person, hunch in zip(people, hunches, strict=True)
    )


def _may_be_wrong(person: Suspect, unhoused: int) -> bool:
    """Somebody without a home may be the one whom a count lacks, so no ruling out is blamed."""
    return not person.is_settled and not person.is_reader and bool(person.prior or not unhoused)


def _softened(hunch: Hunch) -> Hunch:
    return replace(hunch, chance=_SOFTENED.get(hunch.chance, hunch.chance))


def _counts(facts: list[NotedFact]) -> list[Count]:
    """The most trusted first: fresh answers, then the pair's own counts, then doubtful answers."""
    used = (it for it in facts if it.used and it.question != "plays")
    ranked = sorted(used, key=lambda it: 1 if it.told is None else 2 * it.told.doubtful)
    return list(dict.fromkeys(Count(it.building, it.answer) for it in ranked))


def _against_answer(person: Suspect) -> str | None:
    if person.belief == "ruled_out" and person.known:
        return _("{name} is ruled out, but a ritual says: plays.", name=person.short_name)
    if person.belief and CHANCES[person.belief] > 0.5 and person.known is False:
        return _(
            "{name} is on your short list, but a ritual says: does not play.",
            name=person.short_name,
        )
    return None
