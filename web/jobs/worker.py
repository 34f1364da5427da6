"""Runs one slow calculation in a subprocess of low priority, so that no request waits for it.

A function and its argument go in as a pickle. Pickles come back: each share of the work that is
done, and then the answer.
"""

import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from geo.base.processes import start_module

_Asked = TypeVar("_Asked")
_Answer = TypeVar("_Answer")
Progress = Callable[[float], None]


def work_apart(
    function: Callable[[_Asked, Progress], _Answer], asked: _Asked, progress: Progress
) -> _Answer:
    """Raises `OSError` if the process gives no answer."""
    with start_module(__name__, low_priority=True) as worker, suppress(EOFError):
        assert worker.stdin
        assert worker.stdout
        with worker.stdin:
            pickle.dump((function, asked), worker.stdin)
        while isinstance(news := pickle.load(worker.stdout), int | float):
            progress(news)
        return cast(_Answer, news)
    raise ChildProcessError(f"The worker's process ended with code {worker.returncode}.")


def _tell(news: object) -> None:
    """Raises once the server has gone, which ends the work."""
    pickle.dump(news, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> None:
    # Die without a traceback in the server's terminal.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    function, asked = pickle.load(sys.stdin.buffer)
    _tell(function(asked, _tell))


if __name__ == "__main__":
    main()
