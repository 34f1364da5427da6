"""Disks that go wrong, and a way to see that nothing on one has changed."""

import sys
from contextlib import contextmanager
from unittest.mock import patch

import pytest


@contextmanager
def full_disk(room=100):
    """The system refuses to let this process write past a file's first `room` bytes."""
    resource = pytest.importorskip("resource", reason="only POSIX can limit a file's size")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        # A module first imported meanwhile would leave a cut-off .pyc for every later run.
        with patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def files_in(folder):
    """Each file's mode, size and time of change, by name."""
    found = {path.name: path.stat() for path in folder.iterdir()}
    return {name: (it.st_mode, it.st_size, it.st_mtime_ns) for name, it in found.items()}
