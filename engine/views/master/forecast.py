"""What masters' pages need to run a forecast, and to tell whether it still holds."""

from statistics import median_low

from msgspec.structs import replace

from engine.advice.forecast import Outlook, Scenario
from engine.advice.scenario import charges_given, player_numbers, scenario_of
from engine.advice.week_forecast import USUAL_QUESTIONS
from engine.journal.moment import Moment
from engine.model.dealing import lacks_formula
from geo.base.errors import InputError
from geo.base.language import _


def scenario(moment: Moment, players: int | None = None) -> Scenario:
    return scenario_of(moment.state, players)


def week_scenario(moment: Moment) -> Scenario:
    """Raises `InputError` unless there is a formula to choose."""
    if moment.state.frozen:
        raise InputError(_("The Place is frozen: the formula cannot change."))
    if not moment.state.camp.has_boundary:
        raise InputError(_("The remainder formula needs a camp plan with a boundary."))
    return scenario_of(moment.state)


def may_resize_unasked(moment: Moment) -> bool:
    """Whether the questions and the formula are still as the page that made the game left them."""
    state = moment.state
    is_usual = state.settings.daily_questions == USUAL_QUESTIONS
    return is_usual and state.phase == "before" and lacks_formula(state)


def sizes(made_for: Scenario) -> range:
    """The numbers of players that may be expected."""
    return player_numbers(len(made_for.playing), len(made_for.people))


def is_same_camp(then: Scenario, today: Scenario) -> bool:
    """Whether the ground, the homes and the tolerance are as they were. The setting may differ."""
    if then.players not in sizes(today) or then.formula.outdoors != today.formula.outdoors:
        return False
    return then == replace(today, players=then.players, formula=then.formula, charges=then.charges)


def is_in_force(outlook: Outlook, today: Scenario) -> bool:
    return (outlook.formula, outlook.charges) == (today.formula, today.charges)


def usual_charges(moment: Moment) -> int:
    """What the middling pair was given to ask for counts with."""
    return median_low(charges_given(moment.state))


def are_charges_uneven(moment: Moment) -> bool:
    return len(set(charges_given(moment.state))) > 1
