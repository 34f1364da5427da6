"""A notebook as a question for the odds, and the marks that clash with its facts."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from engine.model.labels import few_names
from engine.model.notebook import CHANCES, UNMARKED
from engine.model.state import State
from engine.views.player.notebook import NotebookView, Suspect
from geo.base.language import _
from geo.camp import Camp
from geo.formulas import Formula
from geo.odds import Count, Hunch, Odds, find_contradiction, quick_is_final, weigh

_SOFTENED = {1.0: 0.95, 0.0: 0.05}
"""What a sure or ruled-out mark counts as, once a count has shown that one of them is wrong."""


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
        return weigh(
            self.hunches, self.formula, self.camp, self.tolerance_m, progress, self.counts, quick
        )


class Weighing(Struct, frozen=True):
    people: list[Suspect]
    """Those with a home: the hunches, in order."""
    hunches: tuple[Hunch, ...]
    counts: tuple[Count, ...]
    clashes: list[str]

    def question(self, state: State) -> Question | None:
        if not any(hunch.chance for hunch in self.hunches):
            return None
        settings = state.settings
        return Question(
            self.hunches, settings.chosen_formula, state.camp, settings.tolerance_m, self.counts
        )


def weighing(notebook: NotebookView, camp: Camp) -> Weighing:
    """Facts outrank marks. Counts that clash with other facts are left out."""
    building_for = cache(camp.building_for)
    people, hunches = [], []
    for person in notebook.people:
        if person.home:
            building = building_for(person.home.point)
            chance = person.chance if person.is_marked else UNMARKED
            people.append(person)
            hunches.append(Hunch(person.home.point, chance, building.id if building else None))
    used = (it for it in notebook.facts if it.used and it.question != "plays")
    counts = list(dict.fromkeys(Count(it.building, it.answer) for it in used))
    clashes = _marks_against_answers(notebook.people)
    while clash := find_contradiction(hunches, counts, lambda key: camp.by_id[key].name):
        if marked := [at for at in clash.hunches if people[at].known is None]:
            names = few_names(people[at].short_name for at in marked)
            clashes.append(
                _("{clash} One of these marks is wrong: {names}.", clash=clash, names=names)
            )
            for at in marked:
                hunches[at] = replace(hunches[at], chance=_SOFTENED[hunches[at].chance])
        else:
            clashes.append(_("{clash} The odds leave that count out.", clash=clash))
            counts.remove(clash.counts[0])
    return Weighing(people, tuple(hunches), tuple(counts), clashes)


def _marks_against_answers(people: list[Suspect]) -> list[str]:
    clashes = []
    for person in people:
        if person.belief and person.known is not None:
            if CHANCES[person.belief] == 0 and person.known:
                clashes.append(
                    _("{name} is ruled out, but a ritual says: plays.", name=person.short_name)
                )
            elif CHANCES[person.belief] > 0.5 and not person.known:
                clashes.append(
                    _(
                        "{name} is on your short list, but a ritual says: does not play.",
                        name=person.short_name,
                    )
                )
    return clashes
