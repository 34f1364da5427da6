"""Calculators' odds: a quick answer inside the request, and the full one in the background."""

import logging
import pickle
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event, Lock
from time import monotonic

from engine.viewers import Id
from engine.views.player.odds import Question
from geo.odds import Odds

SETTLE_S = 0.7
"""How long a notebook must stay as it is before its odds are refined."""


class Job:
    """One reader's question, and the best answer to it so far."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self._pickled: bytes | None = None
        """The odds. As objects they take four times the memory, and every reader's are kept."""
        self.settled = Event()
        """Set once `odds` will get no better: it is final, or a newer question has come."""
        self._lock = Lock()

    @property
    def odds(self) -> Odds | None:
        """None only until `OddsJobs.ask` returns."""
        return pickle.loads(self._pickled) if self._pickled else None

    @property
    def refining(self) -> bool:
        return not self.settled.is_set()

    def answer_quickly(self) -> bool:
        """Whether this call did the work. Another request of the same reader waits for it."""
        with self._lock:
            if self._pickled:
                return False
            self._pickled = pickle.dumps(self.question.answer(quick=True))
            if self.question.quick_is_final:
                self.settled.set()
            return True

    def refine(self, not_before: float) -> None:
        try:
            if not self.settled.wait(max(not_before - monotonic(), 0)):
                self._pickled = pickle.dumps(self.question.answer(self._stop_if_settled))
        except CancelledError:
            pass
        except Exception:
            logging.getLogger(__name__).exception("The quick odds could not be refined.")
        finally:
            self.settled.set()

    def _stop_if_settled(self, _share: float) -> None:
        if self.settled.is_set():
            raise CancelledError


class OddsJobs:
    """Keeps each reader's latest job.

    Not cached across pairs: a fast reply would show that another pair has the same notebook.
    """

    def __init__(self, settle_s: float = SETTLE_S) -> None:
        self._settle_s = settle_s
        self._jobs: dict[Id, Job] = {}
        self._lock = Lock()
        # One at a time, which bounds the memory and leaves the other cores to the requests.
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")

    def ask(self, reader: Id, question: Question) -> Job:
        """The job for this question, with odds. While it is `refining`, better ones will come."""
        with self._lock:
            job = self._jobs.get(reader)
            if job is None or job.question != question:
                if job:
                    job.settled.set()
                job = self._jobs[reader] = Job(question)
        if job.answer_quickly() and job.refining:
            self._worker.submit(job.refine, monotonic() + self._settle_s)
        return job

    def is_refining(self, reader: Id) -> bool:
        job = self._jobs.get(reader)
        return job is not None and job.refining
