"""Garbage collector settings for a long-running server."""

import gc


def tune_gc() -> None:
    """Call it when a game is loaded. It changes the whole process."""
    # The journal stays for good. Searching it for garbage would pause every phone at once.
    gc.freeze()
    # The default searches the young objects several times for each page.
    gc.set_threshold(20_000)
