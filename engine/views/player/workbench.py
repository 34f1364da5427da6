"""What the formula makes of a notebook. For calculators only, and as far as masters allow."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.journal.moment import Moment
from engine.model.place import lacks_boundary
from engine.model.state import State
from engine.model.stranding import knows_formula
from engine.viewers import Id
from engine.views.map_feature import MapFeature
from engine.views.player.notebook import NotebookView, Suspect, notebook_view
from engine.views.player.odds import Question, Weighing, weighing
from geo.base.language import _
from geo.formulas import Formula
from geo.odds import Odds, Watch, percent
from geo.place import Located, locate
from geo.plane import Point, distance_m
from geo.shapes import circle, spot
from geo.working import Working, explain


class Comparison(Struct, frozen=True):
    """A hypothesis's short list beside the notebook's."""

    name: str
    players: int
    extra: list[str]
    lacking: list[str]
    moved: list[str]
    place: Point | None
    apart_m: float | None


class Workbench(Struct, frozen=True, kw_only=True):
    notebook: NotebookView
    counted: list[Suspect]
    """Those who are marked as possible players, and have a home."""
    homeless: list[Suspect]
    comparisons: list[Comparison]
    formula_in_words: str | None
    lacks_boundary: bool
    place: Point | None
    """What the short list gives."""
    working: Working | None
    weighing: Weighing
    alone: bool
    """Nobody but the pair is weighed, and no head count says that this is all."""
    question: Question | None

    @property
    def short_list(self) -> list[Suspect]:
        return _short_list(self.counted)

    def leads(self, odds: Odds) -> Iterator[tuple[Suspect, Watch]]:
        """Everybody in doubt, the most telling first."""
        return ((self.weighing.people[it.hunch], it) for it in odds.watch)

    def next_to_ask(self, odds: Odds) -> Suspect | None:
        """The most telling person whom the pair has not yet chosen to ask about."""
        return next((it for it in self.weighing.to_ask(odds) if not it.wanted), None)

    def percent(self, chance: float, odds: Odds) -> str:
        """A claim's chance. No sample shows certainty, nor does a notebook that lacks people."""
        unhoused = self.weighing.unhoused and not self.weighing.has_head_count
        if chance > 0.99 and (self.homeless or self.alone or unhoused):
            return "?"
        return percent(chance if odds.exact else min(chance, 0.999))


def workbench(moment: Moment, player: Id) -> Workbench:
    """A caster gets the notebook, and None for all that the formula has touched."""
    state, settings = moment.state, moment.state.settings
    notebook = notebook_view(moment, player)
    formula = settings.chosen_formula if knows_formula(state, player) else None
    unworkable = formula is not None and lacks_boundary(formula, state.camp)
    aided = None if unworkable or settings.calculator_aids == "none" else formula
    fully = aided if settings.calculator_aids == "everything" else None

    weighed = weighing(notebook, state.camp)
    ours = {state.names[who] for who in state.pair_of(player).members}
    others = any(it.prior and it.name not in ours for it in weighed.people)
    found = _located(notebook.everybody, aided, state)
    return Workbench(
        notebook=notebook,
        counted=[it for it in notebook.everybody if it.chance and it.home],
        homeless=[it for it in notebook.people if it.chance and not it.home],
        comparisons=[
            _compare(name, people, _located(people, aided, state), notebook.people, found)
            for name, people in notebook.hypotheses.items()
        ],
        formula_in_words=formula.in_words(state.camp) if formula else None,
        lacks_boundary=unworkable,
        place=found.place if found else None,
        working=explain(found) if found and fully else None,
        weighing=weighed,
        alone=not others and not weighed.has_head_count,
        question=weighed.question(state) if fully else None,
    )


def _kind(chance: float) -> str:
    return "suspect" if chance == 1 else "likely" if chance > 0.5 else "doubtful"


def hunch_feature(name: str, home: Point, chance: float, note: str) -> MapFeature:
    return MapFeature(_kind(chance), spot(home), name, note)


def suspect_features(people: Iterable[Suspect]) -> list[MapFeature]:
    return [replace(it.feature, kind=_kind(it.chance)) for it in people if it.feature]


def guess_features(bench: Workbench) -> Iterator[MapFeature]:
    if bench.place:
        yield MapFeature("guess", spot(bench.place), _("Your list"))


def workbench_features(bench: Workbench) -> list[MapFeature]:
    return [*suspect_features(bench.counted), *guess_features(bench)]


def hypothesis_features(bench: Workbench) -> list[MapFeature]:
    return [
        MapFeature("hypothesis", spot(it.place), it.name) for it in bench.comparisons if it.place
    ]


def odds_features(odds: Odds, tolerance_m: float, label: str = "") -> Iterator[MapFeature]:
    yield from (MapFeature("heat", band.shape) for band in odds.heat)
    yield MapFeature("tolerance", circle(odds.best, tolerance_m))
    yield MapFeature(
        "best", spot(odds.best), label or percent(odds.chance), _("Best spot to claim")
    )


def _short_list(people: list[Suspect]) -> list[Suspect]:
    return [suspect for suspect in people if suspect.on_short_list]


def _homes(people: list[Suspect]) -> dict[str, Point]:
    return {it.name: it.home.point for it in _short_list(people) if it.home}


def _located(people: list[Suspect], formula: Formula | None, state: State) -> Located | None:
    # Not through the cache that holds the true Place, whose speed would confirm a right list.
    homes = [it.home.point for it in _short_list(people) if it.home]
    return locate(homes, formula, state.camp) if homes and formula else None


def _compare(
    name: str, saved: list[Suspect], its: Located | None, today: list[Suspect], ours: Located | None
) -> Comparison:
    then, now = _homes(saved), _homes(today)
    return Comparison(
        name=name,
        players=len(then),
        extra=[person for person in then if person not in now],
        lacking=[person for person in now if person not in then],
        moved=[person for person, home in then.items() if now.get(person, home) != home],
        place=its.place if its else None,
        apart_m=distance_m(its.place, ours.place) if its and ours else None,
    )
