"""Tab, in each real shell: whatever a name holds, the command is given that name and nothing is run."""

import os
import select
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from journal_tui.journal.journal import Journal

pty = pytest.importorskip("pty", reason="Windows has no termios, and its Python no pty")

ROOT = Path(__file__).parents[2]
LONG = os.environ.get("JOURNAL_TUI_LONG") == "1"
SHELLS = {
    "bash": (["--norc", "-i"], 'eval "$(journal-tui completion bash)"'),
    "zsh": (["-f", "-i"], 'autoload -Uz compinit; compinit -uD; eval "$(journal-tui completion zsh)"'),
    "fish": (["--no-config", "-i"], "journal-tui completion fish | source"),
}
AWKWARD = (
    """The "9th" Bell's $(touch ran) `touch ran` (touch ran); a:b, *? [x] {a,b} \\ !! $HOME #é龍 & >ran"""
)
EDGES = ["'Tis Boys'", '"Quoted"', "!Bang!", "~root", "*", "=ls", "#1", "$HOME", "%self", "Zed\\"]
NAMES = [AWKWARD, "Act 1: Dawn, again", "Émile 龍", "Mo's Inn", "Twin (a)", "Twin [b]", *EDGES]

# What is typed after `journal-tui`, and the arguments that it is then given.
CASES = [
    ("show The\t", ["show", AWKWARD]),
    ("show 'The \"9\t", ["show", AWKWARD]),
    ('show "The \\"9\t', ["show", AWKWARD]),
    ("show Act\\ 1:\\ D\t", ["show", "Act 1: Dawn, again"]),
    ("show émi\t--chapter=Ch\t", ["show", "Émile 龍", "--chapter=Chapter 1"]),
    ("show The\t--chapter Ch\t", ["show", AWKWARD, "--chapter", "Chapter 1"]),
    ("show Mo\\'\t", ["show", "Mo's Inn"]),
    ("imp\tNew my\t", ["import", "New", "my notes.md"]),
]
MORE_CASES = [
    ("show the\\ \t", ["show", AWKWARD]),
    ("show \"Mo's\t", ["show", "Mo's Inn"]),
    ("show 'Act 1:\t", ["show", "Act 1: Dawn, again"]),
    ("show 'Act '1\t", ["show", "Act 1: Dawn, again"]),
    ("show Act\\ '1\t", ["show", "Act 1: Dawn, again"]),
    ("show Twin\\ \\(\t", ["show", "Twin (a)"]),
    ("show Nobody\t", ["show", "Nobody"]),
    ("show \"'T\t", ["show", "'Tis Boys'"]),
    ("show '\"Q\t", ["show", '"Quoted"']),
    ('show "\\"Q\t', ["show", '"Quoted"']),
    ("show 'Ze\t", ["show", "Zed\\"]),
    ('show "Ze\t', ["show", "Zed\\"]),
    *((f"show \\{name[0]}\t", ["show", name]) for name in EDGES[:-1]),
    ("--db ~/journal.db show Act\t", ["--db", "HOME/journal.db", "show", "Act 1: Dawn, again"]),
    ("export Mo\t--out=my\t", ["export", "Mo's Inn", "--out=my notes.md"]),
]


class Shell:
    """Its `journal-tui` completes as ours does; but when run, only writes down its arguments."""

    def __init__(self, name, folder):
        self.folder = folder
        program = folder / "bin" / "journal-tui"
        program.parent.mkdir()
        program.write_text(f"""#!/bin/sh
if [ -n "$_JOURNAL_TUI_COMPLETE" ] || [ "$1" = completion ]; then
    exec {shlex.quote(sys.executable)} -m journal_tui "$@"
fi
printf '%s\\n' "$@" > giving && mv giving given
""")
        program.chmod(0o755)
        environment = {
            "PATH": f"{program.parent}:{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT),
            "HOME": str(folder),
            "JOURNAL_TUI_HOME": str(folder),
            "JOURNAL_TUI_DB": str(folder / "journal.db"),
            "LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
            "TERM": "dumb" if name == "fish" else "xterm",  # or fish 4 waits for the terminal's answers
        }
        # Without this folder, fish starts reading every manual page in the background.
        (folder / ".local/share/fish/generated_completions").mkdir(parents=True)
        self.terminal, theirs = pty.openpty()
        in_terminal = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
        command = [sys.executable, "-c", in_terminal, shutil.which(name), *SHELLS[name][0]]
        self.process = subprocess.Popen(command, stdin=theirs, cwd=folder, env=environment)
        os.close(theirs)
        self.enter(f"{SHELLS[name][1]}; journal-tui ready")

    def enter(self, keys):
        given, shown, deadline = self.folder / "given", b"", time.monotonic() + 30
        os.write(self.terminal, f"{keys}\n".encode())
        while not given.exists():
            assert time.monotonic() < deadline, shown.decode(errors="replace")[-2000:]
            if select.select([self.terminal], [], [], 0.01)[0]:
                shown += os.read(self.terminal, 65536)
        arguments = given.read_text(encoding="utf-8").replace(str(self.folder), "HOME").splitlines()
        given.unlink()
        return arguments

    def close(self):
        self.process.kill()
        os.close(self.terminal)
        self.process.wait()


@pytest.fixture(params=SHELLS)
def shell(request, tmp_path):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")
    with Journal(tmp_path / "journal.db") as journal:
        for name in NAMES:
            journal.create(name, "freeform")
    (tmp_path / "my notes.md").touch()
    opened = Shell(request.param, tmp_path)
    yield opened
    opened.close()


def test_a_completed_name_reaches_the_command_as_it_is(shell):
    cases = dict(CASES + MORE_CASES * LONG)
    assert {keys: shell.enter(f"journal-tui {keys}") for keys in cases} == cases
    assert not (shell.folder / "ran").exists()
