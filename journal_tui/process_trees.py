"""Ending a program together with all that it has started, such as git's ssh or https helper.

`ending_its_tree` takes a process just started `AWAY_FROM_THE_TERMINAL`, and on leaving ends it if it runs.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
    _MAY_JOIN_A_JOB = 0x0101  # PROCESS_SET_QUOTA and PROCESS_TERMINATE

    @contextmanager
    def ending_its_tree(process: "subprocess.Popen[bytes]") -> Iterator[None]:
        """What a process starts belongs to its job, even after those in between have ended."""
        job = HANDLE(_kernel.CreateJobObjectW(None, None))
        member = HANDLE(_kernel.OpenProcess(_MAY_JOIN_A_JOB, False, process.pid))
        _kernel.AssignProcessToJobObject(job, member)
        _kernel.CloseHandle(member)
        try:
            yield
        finally:
            if process.poll() is None:
                _kernel.TerminateJobObject(job, 1)
                process.kill()  # in case it could not join
                process.wait()
            _kernel.CloseHandle(job)

else:

    @contextmanager
    def ending_its_tree(process: "subprocess.Popen[bytes]") -> Iterator[None]:
        try:
            yield
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)  # so that each clears its locks
                if not has_ended(process):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()


def has_ended(process: "subprocess.Popen[bytes]") -> bool:
    """Waits a moment for that. `wait` would sleep ever longer, and so add half to each short run of git."""
    deadline = time.monotonic() + 0.1
    while process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.001)
    return process.returncode is not None
