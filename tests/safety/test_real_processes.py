"""The real app in a real pty, ended in every way."""

import os
import random
import signal
import sys
import time
from pathlib import Path

import pytest

pytest.importorskip("termios", reason="Windows has no termios, and its Python no pty")

import termios

from benchmarks import durability
from benchmarks.terminal import Terminal
from journal_tui.journal.safety import rescuing
from tests.support.failures import locked

PATIENCE = 90
WORDS = " ".join(f"key{number}" for number in range(150))

_BUGS = {
    "a key": "on_bang(lambda: 1 / 0)",
    "a thread": "on_bang(lambda: threading.Thread(target=lambda: 1 / 0).start())",
    "a callback": "on_bang(lambda: asyncio.get_running_loop().call_soon(lambda: 1 / 0))",
    "a message": "on_bang(lambda: desk.shell.app.call_later(lambda: 1 / 0))",
    "drawing": "on_bang(lambda: setattr(desk.editor, 'render_line', lambda y: 1 / 0))",
    "saving": "on_bang(lambda: setattr(desk.draft, 'save', lambda *_: 1 / 0))",
}
_PATCHED = """
import asyncio, resource, threading
from journal_tui.cli import main
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import KeyPressed
start = Desk.start
def patched(desk):
    on_bang = lambda call: desk.events.on(KeyPressed, lambda event: event.character == '!' and call())
    {}
    start(desk)
Desk.start = patched
main()
"""


@pytest.fixture
def path(cli):
    durability.prepare(cli.path)
    return cli.path


def app(path, patch="pass"):
    terminal = Terminal(
        [sys.executable, "-c", _PATCHED.format(patch), *durability.command(path)[3:]], 160, 30
    )
    terminal.wait_for("Cunning", PATIENCE)
    return terminal


def ended(terminal):
    deadline = time.monotonic() + PATIENCE
    while terminal.process.poll() is None and time.monotonic() < deadline:
        terminal.idle(0.05)
    terminal.idle(0.05)
    return terminal.process.poll()


def story(cli):
    return cli("export", durability.CAMPAIGN).out


def test_kills_at_random_moments(path):
    dice = random.Random(3)
    for _ in range(3):  # how much time a busy machine loses is for the long run to judge
        assert durability.trial(path, dice, allowed=PATIENCE).faults == []


def test_nonstop_typing_is_saved_as_it_goes(path, cli):
    with app(path) as terminal:
        deadline = time.monotonic() + PATIENCE
        while "again" not in story(cli):
            assert time.monotonic() < deadline
            terminal.send("again ")
            terminal.idle(0.02)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, "\x11"])
def test_keys_still_waiting_are_kept(path, cli, ending):
    with app(path) as terminal:
        terminal.send(WORDS)
        terminal.send(ending) if isinstance(ending, str) else terminal.process.send_signal(ending)
        assert ended(terminal) == 0
    assert WORDS in story(cli)


@pytest.mark.parametrize("patch", ["pass", "asyncio.get_running_loop().add_signal_handler(1, int)"])
def test_a_closed_terminal_ends_the_app_with_or_without_a_signal(path, cli, patch):
    with app(path, patch) as terminal:
        os.write(terminal.fd, b"stray \xff byte, " + WORDS.encode())
        terminal.wait_for("key0", PATIENCE)
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), terminal.fd)
        terminal.process.wait(PATIENCE)
    assert f"byte, {WORDS}" in story(cli)


@pytest.mark.parametrize("where", _BUGS)
def test_a_bug_saves_the_text_restores_the_terminal_and_names_a_log(path, cli, private_home, where):
    with app(path, _BUGS[where]) as terminal:
        terminal.send("Last words!")
        assert ended(terminal) == 1
        assert termios.tcgetattr(terminal.fd)[3] & termios.ECHO
        assert "errors.log" in terminal.text and "Traceback" not in terminal.text
    assert "ZeroDivisionError" in (private_home / "log" / "errors.log").read_text()
    assert "Last words" in (rescuing.waiting(path)[0].read_text() if where == "saving" else story(cli))


def test_on_a_full_disk_a_kill_leaves_the_rescue_copy(path, cli):
    with app(path, "resource.setrlimit(resource.RLIMIT_FSIZE, (3000, -1))") as terminal:
        terminal.send("No room for these.")
        terminal.wait_for("these.", PATIENCE)
        deadline = time.monotonic() + PATIENCE
        while not any("No room for these." in copy.read_text() for copy in rescuing.waiting(path)):
            assert time.monotonic() < deadline
            terminal.idle(0.1)
        terminal.process.kill()
    cli("check")


def test_a_signal_while_locked_out_names_the_rescue_copy(path):
    with app(path) as terminal, locked(path):
        terminal.send("Locked out.")
        terminal.process.terminate()
        assert ended(terminal) == 1
        assert "A copy of “Chapter 1” is in" in terminal.text
    assert "Locked out." in rescuing.waiting(path)[0].read_text()
