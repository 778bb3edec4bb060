"""What becomes of a bug: its traceback goes to a log file, and the writer gets one sentence."""

import os
import time
import traceback

from journal_tui.paths import log_folder


def report(bug: BaseException) -> str:
    """Logs the bug, and returns the sentence."""
    path = log_folder() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with open(path, "a", encoding="utf-8", errors="replace", opener=_private) as log:
            log.write(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')}\n{''.join(traceback.format_exception(bug))}")
    except OSError:
        return f"journal-tui ran into a bug ({type(bug).__name__}: {bug}), and could not write its log."
    return f"journal-tui ran into a bug; the details are in {path}."


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
