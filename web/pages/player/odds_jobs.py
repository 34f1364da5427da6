"""Where calculators' odds are worked out, so that a heavy notebook holds up no request."""

from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from threading import Lock

from engine.viewers import Id
from engine.views.player.odds import Question
from geo.odds import Odds

_QUICK = 2**12 * 100
"""Lists times people that are worked out inside the request."""


@dataclass
class Job:
    question: Question
    done: float = 0
    """The share of its lists worked so far."""
    stale: bool = False
    outcome: Future[Odds] = field(default_factory=Future)

    @property
    def is_quick(self) -> bool:
        return self.question.quick_is_final

    @property
    def odds(self) -> Odds | None:
        return self.outcome.result() if self.outcome.done() else None

    def run(self) -> None:
        try:
            self._report(0)
            self.outcome.set_result(self.question.answer(self._report))
        except CancelledError:
            return
        except Exception as error:  # Raised again for whoever asks for the odds.
            self.outcome.set_exception(error)

    def _report(self, done: float) -> None:
        if self.stale and not self.is_quick:
            raise CancelledError
        self.done = done


class OddsJobs:
    """Keeps each reader's latest job.

    Not cached across pairs: a fast reply would show that another pair has the same notebook.
    """

    def __init__(self) -> None:
        self._jobs: dict[Id, Job] = {}
        self._lock = Lock()
        # One at a time, which bounds the memory and leaves the other cores to the requests.
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")

    def ask(self, reader: Id, question: Question) -> Job:
        """The job for this question. A heavy one goes on in the background: ask again later."""
        with self._lock:
            job = last = self._jobs.get(reader)
            if job is None or job.question != question:
                job = self._jobs[reader] = Job(question)
        if job is not last:
            self._start(job, instead_of=last)
        if job.is_quick:
            wait([job.outcome])  # Another of his requests may be working on it.
        return job

    def _start(self, job: Job, instead_of: Job | None) -> None:
        if instead_of:
            instead_of.stale = True
        if job.is_quick:
            job.run()
        else:
            self._worker.submit(job.run)
