"""On Windows, a console that closes gives the app time to save."""

import subprocess
import sys

from tests.support.systems import on_windows

PROGRAM = """
import ctypes, threading, time
from journal_tui.ui.terminal.lifeline import on_console_closing

told = threading.Event()
handler = on_console_closing(told.set)
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # a new group starts deaf to Ctrl+C
ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)  # Ctrl+C: no program can send the closing itself
told.wait(10)
time.sleep(0.5)
print("saved", told.is_set())
"""


@on_windows
def test_the_app_is_told_and_is_not_ended_at_once():
    own_console = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, creationflags=own_console)
    assert (done.returncode, done.stdout.split()) == (0, [b"saved", b"True"])
