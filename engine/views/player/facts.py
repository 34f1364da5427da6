"""What rituals have told a pair, and a player's news."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from engine.model.evidence import FOR_THE_NOTEBOOK, answer_label, question_label, subject_name
from engine.model.labels import home_label
from engine.model.pairs import CacheCircle, Fact, Pair, RitualQuestion
from engine.model.players import NoticeKind
from engine.model.state import State
from engine.model.teams import Team
from engine.model.week import does_casters_work
from engine.viewers import Id
from geo.base.language import N_, _

_NOTICES: dict[NoticeKind, str] = {
    "artifact": N_("The masters have given you an artifact, or charged it: {subject}."),
    "ingredient": N_("You have a new ingredient: {subject}."),
    "handed_over": N_("You have handed an ingredient over: {subject}."),
    "cache": N_("Your pair has found a cache: {subject}."),
    "number_found": N_(
        "Your pair has found a True Number: leave its tag. It is told from the freeze on."
    ),
    "mark": N_("Your team has a mark for the Wand. Its True Numbers are under “Hunt”."),
    "gathering": N_("The Rite is called, and everybody gathers here: {subject}."),
    "closed": N_("Claims, accusations and killings are closed. Come to the gathering."),
    "numbers": N_("True Numbers have been revealed to you."),
    "divination": N_("Your divining has been answered."),
    "ritual_refused": N_("Your ritual gave no answer, and cost no charge."),
    "move_approved": N_("The masters have approved your move."),
    "move_refused": N_("The masters have not approved your move."),
    "weakness": N_("Your weakness has been set."),
    "initiated": N_("You are initiated: there are more rules to read."),
    "final_master": N_("You have a post in the Final Game."),
    "sign_unseen": N_("The masters did not see your sign of {subject}. Your next earns nothing."),
    "sign_changed": N_("The sign of {subject} has been changed."),
    "clue_returned": N_("A tag was not where your clue led. You have that clue back."),
    "frozen": N_("The Place is frozen, and your answers are up to date. Claim the Place again."),
    "questions": N_("The masters have given every pair more questions about people: {subject}."),
    "counts": N_("You may ask how many players live in a building. New questions: {subject}."),
    "partner_left": N_("{subject} is not in play any more. Your own Game goes on."),
    "merged": N_("One person was listed twice: {subject}. The right record's mark is kept."),
    "answered_again": N_("The masters have mended a record, and an answer has changed: {subject}."),
    "counted_again": N_("The masters have mended a record, and the head count has changed."),
}


class FactView(Struct, frozen=True, omit_defaults=True):
    question: RitualQuestion
    about: str | None
    answer: int | bool | str | CacheCircle | None
    at: datetime
    doubtful: bool = False
    """An omen has come since."""
    home: str | None = None
    """In the daily week, of one who plays."""


class DivinationView(Struct, frozen=True):
    at: datetime
    name: str
    team: Team | None


class News(Struct, frozen=True):
    at: datetime
    text: str


def fact_view(fact: Fact, state: State) -> FactView:
    about = subject_name(fact.asked, state) or None
    home = home_label(state.camp, fact.finding.home) if fact.finding.home else None
    return FactView(fact.asked.question, about, fact.finding.answer, fact.at, fact.doubtful, home)


def facts_for(state: State, who: Id) -> list[FactView]:
    """A calculator gets the counts and who plays, and never the artifact that told them."""
    is_caster = does_casters_work(state, who)
    facts = state.pair_of(who).facts
    return [
        fact_view(it, state) for it in facts if is_caster or it.asked.question in FOR_THE_NOTEBOOK
    ]


def divinations(pair: Pair, state: State) -> list[DivinationView]:
    return [DivinationView(it.at, state.names[it.person], it.team) for it in pair.divinations]


def fact_label(fact: FactView) -> str:
    told = f"{question_label(fact.question, fact.about or '')} — {answer_label(fact.answer)}"
    return f"{told} ({fact.home})" if fact.home else told


def news_for(state: State, who: Id, facts: list[FactView], most: int) -> list[News]:
    """The newest first."""
    return sorted(_news(state, who, facts, most), key=lambda it: it.at)[: -most - 1 : -1]


def _news(state: State, who: Id, facts: list[FactView], most: int) -> Iterator[News]:
    player = state.players[who]
    for notice in player.notices[-most:]:
        yield News(notice.at, _(_NOTICES[notice.kind], subject=notice.subject))
    # The daily week answers at once, so there an answer is no news.
    for fact in () if state.settings.is_daily else facts[-most:]:
        yield News(fact.at, _("A ritual is answered: {answer}", answer=fact_label(fact)))
    for at in state.omens[-most:]:
        if at >= player.joined:
            yield News(at, _("An omen: something has shifted. Older answers may no longer hold."))
