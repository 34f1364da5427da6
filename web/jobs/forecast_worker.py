"""The process that makes one forecast: a pickled scenario in, and lines of JSON out.

Each line is the share of the work done, and the last is the forecast.
"""

import pickle
import signal
import sys

import msgspec

from engine.advice.forecast import forecast


def _tell(news: object) -> None:
    """Raises once the server has gone, which ends the work."""
    sys.stdout.buffer.write(msgspec.json.encode(news) + b"\n")
    sys.stdout.buffer.flush()


def main() -> None:
    # Die without a traceback in the server's terminal.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    _tell(forecast(pickle.load(sys.stdin.buffer), _tell))


if __name__ == "__main__":
    main()
