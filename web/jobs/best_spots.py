"""Works out each pair's best spot for the masters, a few pairs at a time."""

from collections.abc import Mapping
from threading import Lock

from engine.viewers import Id
from engine.views.master.standings import BestSpot, best_spot
from engine.views.player.odds import Question

PAIRS_A_REQUEST = 6


class BestSpots:
    """Keeps each pair's latest.

    Not shared with the players' odds: a fast reply would show a pair that a master had looked.
    """

    def __init__(self) -> None:
        self._known: dict[Id, tuple[Question, BestSpot]] = {}
        self._lock = Lock()

    def ask(self, questions: Mapping[Id, Question]) -> dict[Id, BestSpot]:
        """The answers that are ready. If some are lacking, ask again."""
        with self._lock:
            known = {pair: it for pair, it in self._known.items() if it[0] == questions.get(pair)}
            for pair in [pair for pair in questions if pair not in known][:PAIRS_A_REQUEST]:
                known[pair] = questions[pair], best_spot(questions[pair])
            self._known = known
        return {pair: spot for pair, (_question, spot) in known.items()}
