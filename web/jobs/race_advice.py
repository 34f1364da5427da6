"""Keeps the race's advice up to date in the background, for as long as a master looks at it."""

import logging
from collections.abc import Callable
from threading import Lock, Thread
from typing import NamedTuple

from engine.advice.race import Advice, Race, advise
from engine.journal.moment import Moment
from engine.views.master.race import race_of, what_it_rests_on
from web.jobs.worker import work_apart


def advise_apart(race: Race) -> Advice:
    return work_apart(advise, race, lambda share: None)


class _Worked(NamedTuple):
    firm: object
    loose: object
    race: Race | None
    advice: Advice | None


class Latest(NamedTuple):
    advice: Advice | None
    is_due: bool
    """A newer one is being worked out. With neither, the work failed."""


class RaceAdvice:
    """Shares nothing with the players' odds, whose speed would show that a master had looked."""

    def __init__(self, adviser: Callable[[Race], Advice] = advise_apart) -> None:
        self._adviser = adviser
        self._lock = Lock()
        self._worked = _Worked(None, None, None, None)
        self.thread: Thread | None = None

    def ask(self, moment: Moment) -> Latest:
        """Answers at once. While only marks and facts have changed, the last advice serves."""
        firm, loose = what_it_rests_on(moment)
        with self._lock:
            worked = self._worked
            is_due = (worked.firm, worked.loose) != (firm, loose)
            if is_due and not (self.thread and self.thread.is_alive()):
                self.thread = Thread(target=self._work, args=[moment], name="race", daemon=True)
                self.thread.start()
        return Latest(worked.advice if worked.firm == firm else None, is_due)

    def _work(self, moment: Moment) -> None:
        race, advice, last = None, None, self._worked
        try:
            race = race_of(moment)
            advice = last.advice if last.advice and race == last.race else self._adviser(race)
        except Exception:  # Whatever went wrong, the page must stop waiting.
            logging.getLogger(__name__).exception("The race's advice failed.")
        self._worked = _Worked(*what_it_rests_on(moment), race, advice)
