"""A program running in a real pty, with an emulated screen. POSIX only.

A clock stops when the bytes that complete the awaited text are read from the pty, so neither pyte's
parsing nor a real terminal's drawing is counted. Each timed key is a letter that isn't on screen yet,
so wrapping and scrolling can't fake a match.
"""

import contextlib
import fcntl
import itertools
import os
import pty
import random
import re
import select
import signal
import statistics
import struct
import subprocess
import termios
import time

import pyte

LETTERS = [chr(code) for code in (*range(0x100, 0x180), *range(0x410, 0x450))]
KITTY_KEYBOARD = re.compile(rb"\x1b\[[<>=][0-9;]*u")  # pyte would print part of it
QUIET_S = 0.003  # a pause this long ends a burst of output
BURST_S = 0.25  # parse at least this often, even if output never pauses


class NotShown(Exception):
    """The program ended, or time ran out, before the text appeared."""


class Terminal:
    """A command running in a pty, with an emulated screen. Use as a context manager."""

    def __init__(self, command: list[str], columns: int = 120, rows: int = 40) -> None:
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self._ended = False
        self.fd, child_fd = pty.openpty()
        fcntl.ioctl(child_fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        env = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
        env.update(TERM="xterm-256color", COLORTERM="truecolor")
        self.started = time.perf_counter()
        try:
            self.process = subprocess.Popen(
                command,
                stdin=child_fd,
                stdout=child_fd,
                stderr=child_fd,
                env=env,
                start_new_session=True,
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )
        finally:
            os.close(child_fd)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        """End the process group that we started: SIGTERM, then SIGKILL."""
        for signum in (signal.SIGTERM, signal.SIGKILL):
            if self.process.poll() is None:
                os.killpg(self.process.pid, signum)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self.process.wait(2)
        os.close(self.fd)

    @property
    def text(self) -> str:
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        rows = range(self.screen.lines)
        return "\n".join("".join(buffer[y][x].data for x in columns).rstrip() for y in rows)

    def send(self, keys: str) -> float:
        """Type `keys`; return the time just before they were written."""
        sent = time.perf_counter()
        os.write(self.fd, keys.encode())
        return sent

    def wait_for(self, text: str, timeout: float = 30) -> float:
        """Return the time at which the output that put `text` on screen arrived."""
        deadline = time.perf_counter() + timeout
        while not self._ended and (left := deadline - time.perf_counter()) > 0:
            shown = None
            for arrived, data in self._read_burst(left):
                self._feed(data)
                if shown is None and text in self.text:
                    shown = arrived
            if shown is not None:
                return shown
        why = "the program ended" if self._ended else f"{timeout:g} s passed"
        raise NotShown(f"{why} before {text!r} was shown. Screen:\n{self.text.rstrip()}")

    def idle(self, seconds: float) -> None:
        """Let time pass while keeping the screen up to date."""
        deadline = time.perf_counter() + seconds
        while not self._ended and (left := deadline - time.perf_counter()) > 0:
            for _, data in self._read_burst(left):
                self._feed(data)

    def _feed(self, data: bytes) -> None:
        self._stream.feed(KITTY_KEYBOARD.sub(b"", data))

    def _read_burst(self, timeout: float) -> list[tuple[float, bytes]]:
        """Read and timestamp a whole burst first, so that parsing delays no timestamp."""
        chunks: list[tuple[float, bytes]] = []
        while select.select([self.fd], [], [], QUIET_S if chunks else timeout)[0]:
            try:
                data = os.read(self.fd, 65536)
            except OSError:  # Linux reports a closed pty as EIO
                data = b""
            if not data:
                self._ended = True
                break
            chunks.append((time.perf_counter(), data))
            if chunks[-1][0] - chunks[0][0] > BURST_S:
                break
        return chunks


def time_keys(terminal: Terminal, count: int, gap: float = 0.08, timeout: float = 30) -> list[float]:
    """Type `count` letters as five-letter words; return each one's latency in seconds."""
    jitter = random.Random(0)  # keeps the keys out of step with the program's frame timer
    letters = itertools.cycle(LETTERS)
    latencies = []
    for index in range(count):
        on_screen = terminal.text
        letter = next((c for c in itertools.islice(letters, len(LETTERS)) if c not in on_screen), None)
        if letter is None:
            raise NotShown("every test letter is on screen already")
        sent = terminal.send(letter)
        latencies.append(terminal.wait_for(letter, timeout) - sent)
        terminal.idle(gap * jitter.uniform(0.75, 1.25))
        if index % 5 == 4:  # an untimed space, given time to finish
            terminal.send(" ")
            terminal.idle(gap + 2 * statistics.median(latencies))
    return latencies
