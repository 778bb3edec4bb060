"""Ending well when the terminal doesn't: signals, a window closed, and bugs beside the event loop."""

import asyncio
import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from journal_tui.ui.terminal.input_parser import PhraseParser, use_in_drivers

_LOOK_EVERY = 0.5
_LONGEST_DRAIN = 2.0
_CONSOLE_GRACE = 4.5
"""Seconds, of the five that Windows gives a program whose console is closing."""


class _Output:
    """Textual's writer thread dies on a closed terminal, and the app then blocks on its full queue."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file
        self.fileno = file.fileno

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()


class Lifeline:
    def __init__(self, driver: Any, leave: Callable[[], None], crash: Callable[[Exception], None]) -> None:
        """Takes Textual's driver before it starts."""
        self._driver, self._leave, self._report = driver, leave, crash
        self._loop = loop = asyncio.get_running_loop()
        self._ending: asyncio.Task[None] | None = None
        use_in_drivers()
        driver._file = _Output(driver._file)
        if hasattr(driver, "run_input_thread"):
            driver._run_input_thread = self._read_keys
        for name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"):
            with suppress(AttributeError):  # Windows lacks two of them
                signal.signal(getattr(signal, name), self._signalled)
        self._console_handler = on_console_closing(self._signalled)
        loop.set_exception_handler(lambda _loop, context: self._crash(context.get("exception")))
        threading.excepthook = lambda raised: self._crash(raised.exc_value)
        if os.isatty(0):
            self._look()

    def end(self) -> None:
        """Quits, after every key that has been typed."""
        self._ending = self._ending or self._loop.create_task(self._end())

    def _signalled(self, *_signal_and_frame: object) -> None:
        """The loop's own handlers share a pipe with the keys, and lose a signal while that is full."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self.end)

    async def _end(self) -> None:
        deadline = time.monotonic() + _LONGEST_DRAIN
        while _keys_unread() and time.monotonic() < deadline:
            await asyncio.sleep(0.01)
        self._driver.disable_input()
        await asyncio.sleep(0.01)  # the last keys read are on their way into the app's queue
        self._leave()

    def _look(self) -> None:
        """A closed terminal sends no SIGHUP to a process that was started with nohup or setsid."""
        if os.isatty(0):
            self._loop.call_later(_LOOK_EVERY, self._look)
        else:
            self.end()

    def _read_keys(self) -> None:
        while True:
            try:
                self._driver.run_input_thread()
                return
            except UnicodeDecodeError as garbled:  # one stray byte must not cost the keys around it
                for event in PhraseParser().feed(garbled.object.decode(errors="replace")):
                    self._driver.process_message(event)
            except OSError:
                self._loop.call_soon_threadsafe(self.end)
                return

    def _crash(self, bug: BaseException | None) -> None:
        if isinstance(bug, Exception) and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._report, bug)


def on_console_closing(call: Callable[[], None]) -> object:
    """Windows sends no signal, and ends us once this handler returns. Keep the result while it is wanted."""
    if sys.platform == "win32":
        import ctypes

        def closing(_event: int) -> bool:
            call()
            time.sleep(_CONSOLE_GRACE)  # in a thread of its own, while the app saves and leaves
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(closing)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        return handler
    return None


def _keys_unread() -> bool:
    return sys.platform != "win32" and os.isatty(0) and bool(select.select([0], [], [], 0)[0])
