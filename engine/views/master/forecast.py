"""What masters' pages need to run a forecast, and to tell whether it still holds."""

from statistics import median_low

from msgspec.structs import replace

from engine.advice.forecast import Outlook, Scenario
from engine.advice.scenario import charges_given, player_numbers, scenario_of
from engine.journal.moment import Moment


def scenario(moment: Moment, players: int | None = None) -> Scenario:
    return scenario_of(moment.state, players)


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
