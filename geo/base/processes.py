"""Runs one of our own modules in a subprocess."""

import os
import subprocess
import sys
from contextlib import suppress

_NICENESS = 10


def start_module(
    name: str, *arguments: str, quiet: bool = False, low_priority: bool = False
) -> subprocess.Popen[bytes]:
    """`python -m name`, with pipes for its input and output. `quiet` discards its stderr."""
    # It imports from where this process does, whatever the working folder holds.
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", name, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if quiet else None,
        env=os.environ | settings,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if low_priority else 0,
    )
    if low_priority and sys.platform != "win32":
        with suppress(OSError):  # This process's own priority may be lower still.
            os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
    return process
