"""Questions in the daily week: what pays for one, and the counts that masters release."""

from datetime import datetime
from typing import Annotated

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import DAILY, IN_FINAL_GAME
from engine.actions.fields import label, limited
from engine.model.evidence import KIND_OF, artifact_named, charges_left
from engine.model.pairs import Asked, Pair, RitualQuestion
from engine.model.players import Notice
from engine.model.state import State
from engine.model.week import day_of, has_asked_weakness, questions_left
from engine.refusals import Refusal
from geo.base.language import N_, _

_NONE_LEFT = {
    "people": N_("No question about people is left. Each day's sign earns more."),
    "cache": N_("No clue is left. Each day's sign earns one."),
    "building_count": N_("No count is left. The masters release them after the freeze."),
}


def paid_by(question: RitualQuestion, pair: Pair, state: State, at: datetime) -> str:
    """Empty if the pair has earned the question. Else an artifact that masters have charged."""
    cause = _why_unearned(question, pair, state, at)
    if cause is None:
        return ""
    for artifact in pair.artifacts:
        if question in artifact.answers and charges_left(state, pair, artifact):
            return artifact.name
    raise Refusal("no_charge", cause)


def with_cost(state: State, pair: Pair, asked: Asked, cost: int) -> State:
    """The state with a question paid for or, at a `cost` of -1, given back."""
    if not asked.artifact:
        return state.with_pair(pair.id, spent=pair.spent.plus(KIND_OF[asked.question], cost))
    used = artifact_named(pair, asked.artifact)
    artifacts = tuple(it.but(spent=it.spent + cost) if it is used else it for it in pair.artifacts)
    return state.with_pair(pair.id, artifacts=artifacts)


def _why_unearned(question: RitualQuestion, pair: Pair, state: State, at: datetime) -> str | None:
    kind = KIND_OF.get(question)
    if kind is None:
        return _("That cannot be asked for in this game.")
    if not getattr(questions_left(state, pair), kind):
        return _(_NONE_LEFT[kind])
    if question == "weakness" and has_asked_weakness(state, pair, day_of(state, at)):
        return _("One question a day may ask for a weakness. Ask again tomorrow.")
    return None


class ReleaseCounts(Action, frozen=True, tag="release_counts"):
    """Let every pair ask for so many more buildings' counts."""

    title = N_("Release the counts")
    sentence = N_("Every pair may ask for more buildings' counts: {counts}.")
    allowed_when = (*IN_FINAL_GAME, DAILY)
    grounds = (topics.COUNTS,)
    grave = True

    counts: Annotated[int, limited(int, ge=1, le=99), label("Counts for each pair")]

    def apply(self, state: State, meta: ActionMeta) -> State:
        notice = Notice(meta.time, "counts", str(self.counts))
        return _release(state, "building_count", self.counts, notice)


class ReleaseQuestions(Action, frozen=True, tag="release_questions"):
    """Give every pair so many more questions about people, as when no count would be enough."""

    title = N_("Release more questions")
    sentence = N_("Every pair gets more questions about people: {questions}.")
    allowed_when = (*IN_FINAL_GAME, DAILY)
    grounds = (topics.QUESTIONS,)
    grave = True

    questions: Annotated[int, limited(int, ge=1, le=99), label("Questions for each pair")]

    def apply(self, state: State, meta: ActionMeta) -> State:
        notice = Notice(meta.time, "questions", str(self.questions))
        return _release(state, "people", self.questions, notice)


def _release(state: State, kind: str, count: int, notice: Notice) -> State:
    state = state.with_notice(state.players, notice)
    return state.but(questions_released=state.questions_released.plus(kind, count))
