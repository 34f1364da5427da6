"""What is printed for a player with no phone: the key to his slips, and their answers."""

from datetime import date, timedelta

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.evidence import KIND_OF, QUESTION_TITLES, answer_label, question_label
from engine.model.labels import home_label, point_label
from engine.model.pairs import CacheCircle, Questions
from engine.model.slips import QUESTION_DIGITS, slip_number
from engine.model.state import State
from engine.model.tidings import unlisted_homes
from engine.model.week import day_of, does_casters_work, game_days, questions_left, sign_of
from engine.viewers import Id
from engine.views.player.facts import FactView, fact_label, facts_for
from engine.views.player.view import PlayerView
from geo.base.language import _, figure
from geo.plane import Point


class SlipKey(Struct, frozen=True):
    number: str
    is_caster: bool
    questions: dict[str, str]
    """Those that he knows his artifacts to answer, by digit."""
    is_daily: bool
    sign: str
    """The next one to give. Those after it come on strips."""


class Strip(Struct, frozen=True):
    """A pair's answers of one day, with the next day's sign."""

    number: str
    answers: list[str]
    unlisted_homes: list[str]
    left: Questions
    sign: str | None


def slip_key(moment: Moment, who: Id, own: PlayerView) -> SlipKey:
    state, caster = moment.state, own.caster
    held = caster.artifacts if caster else []
    known = {it for artifact in held if artifact.charges or not own.week for it in artifact.answers}
    if caster and own.week:
        known |= KIND_OF.keys()
    questions = {
        digit: _(QUESTION_TITLES[it]) for it, digit in QUESTION_DIGITS.items() if it in known
    }
    sign = sign_of(state, max(day_of(state, moment.now), game_days(state)[0])) if own.week else None
    return SlipKey(slip_number(who), caster is not None, questions, bool(own.week), sign or "")


def strips(moment: Moment, day: date) -> list[Strip]:
    """For whoever asks for each pair, in an order that tells nothing of the teams."""
    state = moment.state
    askers = (it for it in state.players if does_casters_work(state, it) and state.is_standing(it))
    return sorted((_strip(state, who, day) for who in askers), key=lambda it: it.number)


def written(answer: object, state: State) -> str:
    """An answer in a form that needs no map on a screen."""
    if not isinstance(answer, CacheCircle):
        return answer_label(answer)
    middle = point_label(state.camp, Point(answer.lat, answer.lon))
    told = _("within {metres} m of: {point}", metres=figure(answer.radius_m), point=middle)
    return f"{answer.near}; {told}" if answer.near else told


def _strip(state: State, who: Id, day: date) -> Strip:
    facts = (it for it in facts_for(state, who) if day_of(state, it.at) == day)
    is_freezing = any(day_of(state, it.at) == day for it in state.frozen)
    homes = unlisted_homes(state.counted) if is_freezing else []
    return Strip(
        number=slip_number(who),
        answers=[_line(it, state) for it in facts],
        unlisted_homes=[home_label(state.camp, it) for it in homes],
        left=questions_left(state, state.pair_of(who)),
        sign=sign_of(state, day + timedelta(days=1)),
    )


def _line(fact: FactView, state: State) -> str:
    if not isinstance(fact.answer, CacheCircle):
        return fact_label(fact)
    return f"{question_label(fact.question, '')} — {written(fact.answer, state)}"
