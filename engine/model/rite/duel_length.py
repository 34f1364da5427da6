"""How long a Rite is likely to take. The figures are those of the duel benchmark's players."""

SECONDS_A_TURN = 13
_GUESSING_TURNS = 7
"""Of the side that guesses the rule first. Half of its cards are accepted meanwhile."""
_SURE = 0.92
"""The chance that a card is right once the rule is guessed."""


def likely_turns(cards: int, longest_run: int) -> float:
    """Of both sides in one round, where the lighter deck has so many cards."""
    guessing = min(_GUESSING_TURNS, 2 * cards)
    shed_a_turn = max(run * _SURE**run for run in range(1, longest_run + 1))
    # The last turn seldom has a whole run to lay.
    return 2 * (guessing + (cards - guessing / 2) / shed_a_turn) + 1


def likely_minutes(cards: int, longest_run: int, rounds: int) -> int:
    """To the nearest five."""
    minutes = rounds * likely_turns(cards, longest_run) * SECONDS_A_TURN / 60
    return max(1, round(minutes / 5)) * 5
