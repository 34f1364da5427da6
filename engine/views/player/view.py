"""What one player may know. No ids here: nothing that could be compared between players."""

from datetime import datetime

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.clauses import FOR_INITIATES, OPEN, Clause
from engine.model.evidence import charges_left
from engine.model.hosting import Restore, recent_restore
from engine.model.labels import site_label
from engine.model.letters import READ_MARKS, letters_to
from engine.model.marks import mark_of
from engine.model.pairs import (
    Claim,
    IngredientKind,
    Pair,
    Questions,
    Reveal,
    RitualQuestion,
    WhichNumber,
)
from engine.model.players import Letter, Role
from engine.model.settings import Aids
from engine.model.state import Phase, State
from engine.model.stranding import knows_formula
from engine.model.teams import Team
from engine.model.week import questions_left
from engine.viewers import Id, Viewer
from engine.views.allowed import allowed
from engine.views.player.facts import (
    DivinationView,
    FactView,
    News,
    divinations,
    facts_for,
    news_for,
)
from engine.views.player.notebook import NotebookBrief, notebook_brief
from engine.views.player.week import SignView, WeekView, sign_view, week_view
from engine.views.public import Deadlines, HomeView, deadlines, home_view
from engine.views.rite import RiteView, rite_view
from engine.views.staging import FinalMasterSecrets, staging
from engine.views.way import way_of
from geo.formulas import Formula
from geo.way import Way

RECENT = 20
"""How much of a list that grows is carried by every poll."""


class Partner(Struct, frozen=True):
    name: str
    role: Role


class LetterView(Struct, frozen=True):
    at: datetime
    kind: str
    text: str
    unread: bool


class IngredientView(Struct, frozen=True):
    name: str
    power: int | None
    """With the kind, withheld from a newcomer if the settings say so."""
    kind: IngredientKind | None
    burnt: bool


class ArtifactView(Struct, frozen=True):
    name: str
    effect: str
    answers: tuple[RitualQuestion, ...]
    charges: int
    """Those left."""


class CasterSecrets(Struct, frozen=True):
    artifacts: list[ArtifactView]
    ingredients: list[IngredientView]
    numbers: tuple[Reveal, ...]
    mark: tuple[int, int] | None
    """His team's, in True Numbers, from the freeze."""
    numbers_found: list[WhichNumber]
    """Those whose tags the pair has found."""
    divinations: list[DivinationView]
    ritual_waiting: bool
    withheld: bool


class CalculatorSecrets(Struct, frozen=True):
    formula: Formula
    aids: Aids


class ReportView(Struct, frozen=True):
    """A killing that he reported, as he put it."""

    at: datetime
    victim: str
    method: str
    where: str


class PlayerView(Struct, frozen=True, kw_only=True, tag_field="viewer", tag="player"):
    phase: Phase
    deadlines: Deadlines
    revealed: bool
    name: str
    role: Role
    team: Team
    partners: list[Partner]
    dead: bool
    left: bool
    called_master: bool
    team_out: bool
    initiated: bool
    clauses: tuple[Clause, ...]
    home: HomeView | None
    home_reported: bool
    """If not, `home` is his house on the camp's list."""
    waiting_home: HomeView | None
    home_radius_m: float
    weakness: str | None
    claim: Claim | None
    tolerance_m: float
    roll_call: bool
    wand_marks: bool
    way: Way | None
    """To the Place once he is admitted; until then, to his pair's claim, unless all gather."""
    accused: list[str]
    reported: list[ReportView]
    letters: list[LetterView]
    unread: int
    notebook: NotebookBrief
    sign: SignView | None
    questions: Questions
    """Those that are left, in the daily week."""
    week: WeekView | None
    facts: list[FactView]
    news: list[News]
    caster: CasterSecrets | None
    calculator: CalculatorSecrets | None
    final_master: FinalMasterSecrets | None
    restored: Restore | None
    """For a day after the game went back to a backup."""
    rite: RiteView
    allowed: list[str]

    @property
    def is_out(self) -> bool:
        """Whether his Game is over, for whatever reason."""
        return self.dead or self.left or self.team_out


def player_view(moment: Moment, who: Id) -> PlayerView:
    state, settings = moment.state, moment.state.settings
    player, pair = state.players[who], state.pair_of(who)
    letters, facts = letters_to(state, who), facts_for(state, who)
    read = moment.documents.get(READ_MARKS, who)
    waiting = next((state.pending[move].home for move in state.waiting("move", who)), None)
    return PlayerView(
        phase=state.phase,
        deadlines=deadlines(state),
        revealed=state.revealed,
        name=state.names[who],
        role=player.role,
        team=pair.team,
        partners=[Partner(state.names[p], state.players[p].role) for p in pair.members if p != who],
        dead=player.is_dead,
        left=player.has_left,
        called_master=bool(state.waiting("help", who)),
        team_out=state.decks[pair.team].out,
        initiated=player.initiated,
        clauses=OPEN + FOR_INITIATES + state.released if player.initiated else OPEN,
        home=home_view(state, state.home_of(who)),
        home_reported=player.home is not None,
        waiting_home=home_view(state, waiting),
        home_radius_m=settings.home_radius_m,
        weakness=player.weakness,
        claim=pair.claim,
        tolerance_m=settings.tolerance_m,
        roll_call=settings.roll_call,
        wand_marks=settings.wand_marks,
        way=way_of(moment, Viewer("player", who)),
        accused=list(player.accused[-RECENT:]),
        reported=[
            ReportView(it.at, it.victim, it.method, site_label(state.camp, it.where))
            for it in player.reported[-RECENT:]
        ],
        letters=[_letter_view(it, read) for it in letters[-RECENT:]],
        unread=len(_incoming(letters) - read),
        notebook=notebook_brief(moment, who),
        sign=sign_view(moment, who),
        questions=questions_left(state, pair),
        week=week_view(moment, who),
        facts=facts,
        news=news_for(state, who, facts, RECENT),
        caster=_caster_secrets(state, pair, knows=state.knows_craft(who))
        if player.role == "caster"
        else None,
        calculator=(
            CalculatorSecrets(settings.chosen_formula, settings.calculator_aids)
            if knows_formula(state, who)
            else None
        ),
        final_master=staging(moment, who, RECENT) if player.final_master else None,
        restored=_restored(moment),
        rite=rite_view(moment, Viewer("player", who)),
        allowed=allowed(moment, Viewer("player", who)),
    )


def inbox(moment: Moment, who: Id) -> list[LetterView]:
    read = moment.documents.get(READ_MARKS, who)
    return [_letter_view(it, read) for it in letters_to(moment.state, who)]


def received(moment: Moment, who: Id) -> frozenset[Id]:
    """The letters that showing his inbox marks as read."""
    return _incoming(letters_to(moment.state, who))


def all_accused(moment: Moment, who: Id) -> list[str]:
    return list(moment.state.players[who].accused)


def _restored(moment: Moment) -> Restore | None:
    """Only the hour, since the exact time is that of somebody's action."""
    restore = recent_restore(moment.documents, moment.now)
    return restore and Restore(restore.at, restore.to.replace(minute=0, second=0, microsecond=0))


def _incoming(letters: list[Letter]) -> frozenset[Id]:
    return frozenset([it.id for it in letters if it.kind != "to_masters"])


def _letter_view(letter: Letter, read: frozenset[Id]) -> LetterView:
    unread = letter.kind != "to_masters" and letter.id not in read
    return LetterView(letter.at, letter.kind, letter.text, unread)


def _caster_secrets(state: State, pair: Pair, *, knows: bool) -> CasterSecrets:
    return CasterSecrets(
        artifacts=[
            ArtifactView(it.name, it.effect, it.answers, charges_left(state, pair, it))
            if knows
            else ArtifactView(it.name, "", (), 0)
            for it in pair.artifacts
        ],
        ingredients=[
            IngredientView(held.name, held.power, held.kind, held.burnt)
            if knows
            else IngredientView(held.name, None, None, held.burnt)
            for held in state.ingredients.values()
            if held.pair == pair.id
        ],
        numbers=pair.reveals,
        mark=mark.numbers if (mark := mark_of(state, pair.team)) else None,
        numbers_found=[it.which for it in pair.numbers_found],
        divinations=divinations(pair, state),
        ritual_waiting=bool(state.waiting("ritual", *pair.members)),
        withheld=not knows,
    )
