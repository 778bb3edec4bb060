"""Two real apps in ptys, syncing through a real place while they and their children are killed."""

import os
import random
import re
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, suppress

import pytest

pytest.importorskip("termios", reason="Windows has no termios, and its Python no pty")

from benchmarks.terminal import Terminal
from tests.support.commands import CommandLine
from tests.support.places import bare_repository

PATIENCE = 90
KILLS = 14 if os.environ.get("JOURNAL_TUI_LONG") else 2

_HASTY = """
from journal_tui.cli import main
from journal_tui.ui.features.syncing import syncer
syncer.PAUSE, syncer.GLANCE_EVERY, syncer.TICK, syncer.ASK_EVERY = 0, 0.2, 0.1, 3
main()
"""


def app(stack, cli):
    command = [sys.executable, "-c", _HASTY, "--db", str(cli.path), "open", "Bell"]
    terminal = stack.enter_context(Terminal(command, 80, 20 + 5 * KILLS))  # tall enough for every word
    terminal.wait_for("saved", PATIENCE)
    return terminal


def until(condition, *terminals):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "\n".join(each.text for each in terminals)
        for each in terminals:
            each.idle(0.005)
    return found


def descendants(pid):
    listing = subprocess.run(
        ["ps", "-A", "-ww", "-o", "pid=,ppid=,args="], capture_output=True, text=True
    ).stdout
    rows, found = [line.split(None, 2) for line in listing.splitlines()], {pid: ""}
    for _ in range(4):
        found |= {int(child): command for child, parent, command in rows if int(parent) in found}
    return found


def is_syncing(terminal):
    return any(" sync " in command for command in descendants(terminal.process.pid).values())


@pytest.mark.parametrize("kind", ["folder", "git"])
def test_no_word_is_lost_or_doubled(tmp_path, kind):
    place = tmp_path / "place" if kind == "folder" else bare_repository(tmp_path / "place.git")
    clis, chance = [CommandLine(tmp_path / f"{name}.db") for name in "ab"], random.Random(1)
    clis[0]("new", "Bell", "--rules", "freeform")
    clis[0]("write", "Bell", stdin="Rain fell.")
    clis[0]("sync", "Bell", "--with", place, "--name", "Ann")
    clis[1]("join", place, "--name", "Ben")

    def words(cli):
        return Counter(re.findall(r"\bw\d+x\b", cli("export", "Bell").out))

    with ExitStack() as stack:
        apps = [app(stack, cli) for cli in clis]
        for kill in range(KILLS):
            side, typed = kill % 2, [f"w{2 * kill + each}x" for each in (0, 1)]
            for terminal, word in zip(apps, typed, strict=True):
                terminal.send(f"\x1b[1;5F\r\r{word}")
            until(lambda: all(word in words(cli) for word, cli in zip(typed, clis, strict=True)), *apps)  # noqa: B023
            until(lambda: is_syncing(apps[side]), *apps)  # noqa: B023
            time.sleep(chance.uniform(0.1, 0.5))
            for pid, command in descendants(apps[side].process.pid).items():
                if "receive-pack" not in command:  # the remote's own half, which is no part of this computer
                    with suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)
            apps[side] = app(stack, clis[side])
        everything = {f"w{number}x": 1 for number in range(2 * KILLS)}
        until(lambda: all(words(cli) == everything for cli in clis), *apps)
        until(
            lambda: all(" synced" in each.text and all(word in each.text for word in typed) for each in apps),
            *apps,
        )
    assert clis[0]("export", "Bell").out == clis[1]("export", "Bell").out
    for cli in clis:
        cli("check")
