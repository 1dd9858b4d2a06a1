"""Starting a process that gives way to the server."""

import os
import subprocess
import sys

NICENESS = 10


def at_low_priority(module: str) -> subprocess.Popen[bytes]:
    """Run it with pipes to its input and output. Its own children take the same priority."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    if hasattr(os, "setpriority"):
        ours = os.getpriority(os.PRIO_PROCESS, 0)
        os.setpriority(os.PRIO_PROCESS, process.pid, ours + NICENESS)
    return process
