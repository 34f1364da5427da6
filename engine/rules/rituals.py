"""Artifacts and rituals (clause 2.1): a caster asks, and the game answers."""

from datetime import datetime
from itertools import chain
from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import AN_ASKER, Action, ActionMeta
from engine.actions.conditions import ANY_TIME, FROZEN, IN_PLAY, NOT_QUIET
from engine.actions.field_types import APair, GivenName, Name, Text, read_name
from engine.actions.fields import FieldType, Outcome, ReadContext, Titles, fields_of, label, limited
from engine.actions.gate import refusal_for
from engine.actions.people_fields import is_said_to_be_new, name_among, read_unmarked
from engine.actions.people_fields import question as name_question
from engine.model.evidence import (
    COUNTS,
    QUESTION_TITLES,
    answer_label,
    artifact_named,
    charges_left,
    is_same_question,
    question_label,
    told_at_once,
    true_answer,
)
from engine.model.hunt import draw_clue
from engine.model.labels import SentenceParts
from engine.model.matching import person_meant, public_roll
from engine.model.name_keys import name_key
from engine.model.pairs import (
    Artifact,
    Asked,
    Fact,
    Finding,
    Pair,
    Reveal,
    RitualQuestion,
)
from engine.model.place import place, plane
from engine.model.players import Notice
from engine.model.state import PendingItem, State
from engine.refusals import Refusal
from engine.rules.notebook import notebook_roll, pairs_spelling
from engine.rules.questions import paid_by, with_cost
from geo.base.language import N_, _, ngettext
from geo.base.names import normalise
from geo.plane import Point

Charges = Annotated[int, limited(int, ge=0, le=99), label("Charges")]
Answerable = Annotated[
    tuple[RitualQuestion, ...],
    limited(tuple[RitualQuestion, ...], max_length=20),
    Titles(QUESTION_TITLES),
    label("What it can answer"),
]


def _read_about(given: str, context: ReadContext) -> str:
    """A person is looked for among names that the pair knows, so asking tells nothing by itself."""
    name, state = read_name(given, context), context.state
    if context.given.get("question") not in ("plays", "weakness"):
        return name
    if not state.settings.is_daily:
        return pairs_spelling(name_among(name, public_roll(state), context), context)
    if is_said_to_be_new(name, context):
        return pairs_spelling(read_unmarked(name, context), context)
    match = notebook_roll(context).match(name)
    if match.found is None:
        raise name_question(name, match, state, may_be_new=True)
    return match.found


About = Annotated[str, FieldType("about", GivenName, _read_about), label("About")]


class GrantArtifact(Action, frozen=True, tag="grant_artifact"):
    """Give a pair's caster a personal artifact. Each question that it answers takes a charge."""

    title = N_("Give an artifact")
    sentence = N_("Pair {pair} gets an artifact: {artifact}.")
    allowed_when = ANY_TIME
    correctable = True

    pair: Annotated[APair, topics.ARTIFACTS]
    artifact: Annotated[Name, label("Artifact")]
    effect: Annotated[Text, label("What it does")] = ""
    answers: Answerable = ()
    charges: Charges = 1

    def apply(self, state: State, meta: ActionMeta) -> State:
        answers = tuple(dict.fromkeys(self.answers))
        given = Artifact(self.artifact, self.effect, answers, self.charges if answers else 0)
        artifacts = list(state.pairs[self.pair].artifacts)
        same = [at for at, it in enumerate(artifacts) if name_key(it.name) == name_key(given.name)]
        if same and answers:
            # The same one again is recharged, since a ritual could not tell two of a name apart.
            old = artifacts[same[0]]
            answers = tuple(dict.fromkeys(old.answers + answers))
            artifacts[same[0]] = old.but(
                effect=given.effect or old.effect,
                answers=answers,
                charges=max(old.charges, old.spent) + given.charges,
            )
        else:
            artifacts.append(given)
        state = state.with_notice(
            state.casters(self.pair), Notice(meta.time, "artifact", given.name)
        )
        return state.with_pair(self.pair, artifacts=tuple(artifacts))

    def describe(self, parts: SentenceParts) -> str:
        charged = ngettext("It has {n} charge.", "It has {n} charges.", self.charges)
        return " ".join([super().describe(parts), *[charged] * bool(self.answers)])


class EquipCasters(Action, frozen=True, tag="equip_casters"):
    """Let every pair, now and later, ask for counts with so many charges in all."""

    title = N_("Give every pair these charges")
    sentence = N_("Every pair can ask for counts. Charges: {charges}.")
    allowed_when = IN_PLAY
    grounds = (topics.CHARGES,)

    charges: Charges
    artifact: Annotated[Name, label("Artifact, for a pair with none")] = ""

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(artifact=self.artifact or _("Divining rod"))

    def apply(self, state: State, meta: ActionMeta) -> State:
        standard = Artifact(self.artifact, "", COUNTS, self.charges)
        for pair in state.pairs.values():
            artifacts = list(pair.artifacts)
            if (at := _for_counts(pair, standard.name)) is not None:
                old = artifacts[at]
                answers = tuple(dict.fromkeys(old.answers + COUNTS * bool(self.charges)))
                changed = artifacts[at] = old.but(answers=answers, charges=self.charges)
            elif self.charges:
                artifacts.append(changed := standard)
            if tuple(artifacts) != pair.artifacts:
                notice = Notice(meta.time, "artifact", changed.name)
                state = state.with_notice(state.casters(pair.id), notice)
                state = state.with_pair(pair.id, artifacts=tuple(artifacts))
        return state.but(
            standard_artifact=standard if self.charges else None, usual_charges=self.charges
        )


class PerformRitual(Action, frozen=True, tag="perform_ritual"):
    """Ask a ritual's question. The daily week answers at once; otherwise a master approves."""

    title = N_("Tell the masters of a ritual")
    sentence = N_("{player} performs a ritual ({artifact}): {account}")
    sender = AN_ASKER
    allowed_when = (*IN_PLAY, NOT_QUIET)
    may_be_late = True

    artifact: Annotated[Name, label("Artifact")] = ""
    account: Annotated[Text, label("What you did")] = ""
    question: Annotated[RitualQuestion, Titles(QUESTION_TITLES), label("Question")] | None = None
    about: About | None = None
    asked: Outcome[Asked | None] = None
    finding: Outcome[Finding | None] = None
    """If it was answered at once."""

    def check(self, state: State, meta: ActionMeta) -> None:
        pair = state.pair_of(meta.player)
        at_once = self.finding or (self.asked is None and self.question and state.settings.is_daily)
        for field in fields_of(type(self))[:2]:
            if not at_once and not getattr(self, field.name):
                raise Refusal("malformed", f"{_(field.label)}: {_('It is missing.')}", field.name)
        artifact = artifact_named(pair, self.artifact)
        if self.artifact and artifact is None:
            raise Refusal("malformed", _("You have no artifact “{name}”.", name=self.artifact))
        if self.question is None:
            return
        if artifact and not at_once:
            _check_can_answer(artifact, self.question, state, meta)
        asked = self.asked or self._asked(self.question, pair, state)
        if self.question == "weakness" and not FROZEN.holds(state, meta):
            raise refusal_for(FROZEN, state)
        if at_once:
            paid_by(self.question, pair, state, meta.time)
            if self.finding is None:
                check_answerable(asked, state)
        elif not (artifact and charges_left(state, pair, artifact)):
            raise Refusal("no_charge", _("That artifact has no charge left."))

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        if not (self.finding and self.asked) or self.asked.question == "cache":
            return None
        for fact in reversed(state.pair_of(meta.player).facts):
            if is_same_question(fact.asked, self.asked, state):
                return _(
                    "Your pair has asked that already. The answer was: {answer}. Ask again?",
                    answer=answer_label(fact.finding.answer),
                )
        return None

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        if self.question is None:
            return self
        pair = state.pair_of(meta.player)
        asked = self._asked(self.question, pair, state)
        if not state.settings.is_daily:
            return self.but(asked=asked)
        asked = asked.but(artifact=paid_by(self.question, pair, state, meta.time))
        return self.but(asked=asked, finding=finding_for(asked, pair, state, meta.time, lots))

    def apply(self, state: State, meta: ActionMeta) -> State:
        if self.asked and self.finding:
            return answered(state, state.pair_of(meta.player), self.asked, self.finding, meta)
        text = f"{self.artifact}: {self.account}"
        return state.with_pending(
            PendingItem(meta.id, meta.time, meta.player, "ritual", text, asked=self.asked)
        )

    def describe(self, parts: SentenceParts) -> str:
        if self.asked is None:
            return super().describe(parts)
        question = question_label(self.asked.question, self.asked.about)
        if self.finding is None:
            return f"{super().describe(parts)} — {question}"
        answer = answer_label(self.finding.answer)
        return parts.say(
            N_("{player} asks: {question} — {answer}"), question=question, answer=answer
        )

    def _asked(self, question: RitualQuestion, pair: Pair, state: State) -> Asked:
        about = self.about or ""
        if question == "building_count":
            if building := state.camp.building(about):
                return Asked(self.artifact, question, building.name, building.id)
            raise Refusal(
                "malformed", _("Say which building of the camp plan you ask about."), "about"
            )
        if question in ("plays", "weakness"):
            if not about:
                raise Refusal("malformed", _("Say whom you ask about."), "about")
            if (person := state.named(about)) in state.listed:
                return Asked(self.artifact, question, about, person)
            return Asked(self.artifact, question, about, unlisted=person_meant(state, about))
        axis = _axis(about, pair, state) if question == "numbers" else ""
        return Asked(self.artifact, question, axis)


class SendOmen(Action, frozen=True, tag="send_omen"):
    """Tell all players that what rituals have said may no longer hold, and return spent charges."""

    title = N_("Send an omen")
    sentence = N_("An omen: older answers are in doubt. Charges returned to each pair: {charges}.")
    allowed_when = IN_PLAY
    grounds = (topics.OMENS,)
    grave = True

    charges: Annotated[Charges, label("Spent charges to return to each pair")] = 0
    place: Outcome[Point | None] = None
    """Where the Place was then. Masters are warned afresh of what spoils a claim afterwards."""

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(place=place(state))

    def apply(self, state: State, meta: ActionMeta) -> State:
        for pair in state.pairs.values():
            artifacts, due = [], self.charges
            for artifact in pair.artifacts:
                spent = min(artifact.spent, artifact.charges)
                back = min(due, spent)
                artifacts.append(artifact.but(spent=spent - back))
                due -= back
            # A cache stays where it is, and a weakness what it is, whoever moves.
            facts = (
                it.but(doubtful=it.asked.question not in ("cache", "weakness")) for it in pair.facts
            )
            state = state.with_pair(
                pair.id, artifacts=tuple(artifacts), facts=tuple(facts), place_at_claim=self.place
            )
        return state.but(omens=(*state.omens, meta.time))


def check_answerable(asked: Asked, state: State) -> None:
    if asked.question == "numbers" and true_answer(asked, state) is None:
        raise Refusal("no_place", _("There is no Place yet, so it has no numbers."))
    if asked.question == "building_count" and true_answer(asked, state) is None:
        raise Refusal(
            "unknown_name", _("The camp plan has no building “{name}”.", name=asked.about)
        )


def finding_for(asked: Asked, pair: Pair, state: State, at: datetime, lots: Random) -> Finding:
    if asked.question == "cache":
        return draw_clue(state, pair, at, lots)
    if state.settings.is_daily and asked.question != "numbers":
        return told_at_once(asked, state)
    measured_on = plane(state) if asked.question == "numbers" else None
    return Finding(
        true_answer(asked, state), place(state), measured_on.centre if measured_on else None
    )


def answered(state: State, pair: Pair, asked: Asked, finding: Finding, meta: ActionMeta) -> State:
    """The state with the fact told, and paid for."""
    facts = pair.facts
    if asked.question == "cache" and finding.answer is None and not asked.artifact:
        # The clue is kept, so it may be tried any number of times.
        facts = tuple(it for it in facts if (it.asked, it.finding) != (asked, finding))
    else:
        state = with_cost(state, pair, asked, 1)
    state = state.with_pair(pair.id, facts=(*facts, Fact(meta.id, meta.time, asked, finding)))
    if asked.question != "numbers" or not isinstance(number := finding.answer, int):
        return state
    reveal = (
        Reveal(meta.time, None, number)
        if asked.about == "north"
        else Reveal(meta.time, number, None)
    )
    return state.with_pair(pair.id, reveals=(*pair.reveals, reveal)).but(
        plane=state.plane or finding.plane
    )


def _check_can_answer(
    artifact: Artifact, question: RitualQuestion, state: State, meta: ActionMeta
) -> None:
    if not state.knows_craft(meta.player):
        raise Refusal("not_allowed", _("You will learn what it can answer once you are initiated."))
    if question not in artifact.answers:
        raise Refusal("malformed", _("That artifact cannot answer this question."))


def _for_counts(pair: Pair, name: str) -> int | None:
    """Which artifact is to answer counts. One that has other questions keeps its own charges."""
    usable = {at: it for at, it in enumerate(pair.artifacts) if it is artifact_named(pair, it.name)}
    counting = (at for at, it in usable.items() if set(it.answers) & set(COUNTS))
    namesakes = (at for at, it in usable.items() if name_key(it.name) == name_key(name))
    mute = (at for at, it in usable.items() if not it.answers)
    return next(chain(counting, mute, namesakes), None)


def _axis(about: str, pair: Pair, state: State) -> str:
    """With none named, the number that the pair was not told last, and is not waiting for."""
    if not about:
        waiting = (state.pending[it].asked for it in state.waiting("ritual", *pair.members))
        if axes := [it.about for it in waiting if it and it.question == "numbers"]:
            return "north" if axes[-1] == "east" else "east"
        return "north" if pair.reveals and pair.reveals[-1].north is None else "east"
    if normalise(about) not in ("east", "north"):
        raise Refusal("malformed", _("Give one of: {values}.", values="east, north"), "about")
    return normalise(about)
