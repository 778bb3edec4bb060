"""What the seeded walks share: their length, their games, and a fence to keep them in their folder."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from journal_tui.journal import samples
from journal_tui.journal.safety.checking import check
from journal_tui.paths import bundled
from journal_tui.storage.pack_files import install_pack
from journal_tui.storage.packs import pack_paths
from tests.support import datasworn

LONG = os.environ.get("JOURNAL_TUI_LONG") == "1"
DATASWORN = "marsh"
GAMES = sorted({*(path.stem for path in (bundled("data") / "packs").iterdir()), DATASWORN})


def seeds(long):
    """One in the usual run. $JOURNAL_TUI_SEED is the first."""
    first = int(os.environ.get("JOURNAL_TUI_SEED", "0"))
    return range(first, first + (long if LONG else 1))


def start_campaign(journal, game, empty=False):
    """The game's sample, if it has one."""
    if game == DATASWORN and game not in pack_paths():
        install_pack(datasworn.pack())
    sample = bundled("data") / "samples" / f"{game}.toml"
    return samples.add(journal, sample) if sample.exists() and not empty else journal.create("Bell", game)


def damage(journal):
    """What `check` finds, but for the continuity problems that changing the past rightly causes."""
    from journal_tui.journal.history import continuity

    expected = {text for row in journal.campaigns() for text in continuity.report(journal.open(row))}
    return [str(finding) for finding in check(journal) if finding.text not in expected]


_fences = []
_BEFORE_A_PATH = "file:///" if os.name == "nt" else "file://"
_WRITING = os.O_WRONLY | os.O_RDWR
_PATHS_IN = {"os.rename": 2, "os.link": 2, "sqlite3.connect": 1, "os.scandir": 1, "os.truncate": 1}
_PATHS_IN |= dict.fromkeys(("os.mkdir", "os.remove", "os.rmdir", "os.chmod", "shutil.rmtree"), 1)
_OURS = (bundled("data"), bundled("themes"), Path(sys.prefix), Path(sys.base_prefix))


def _is_python(program, command):
    if program is None:  # on Windows, where the command is one line
        return command.startswith(f"{subprocess.list2cmdline([sys.executable])} ")
    return os.fsdecode(program) == sys.executable


def _guard(event, arguments):
    if not _fences:
        return
    if event == "socket.connect" or (event == "subprocess.Popen" and not _is_python(*arguments[:2])):
        raise PermissionError(13, "Permission denied")
    count = bool(arguments[2] & _WRITING) if event == "open" else _PATHS_IN.get(event, 0)
    allowed = (_fences[-1], Path(os.path.realpath(os.devnull)), *(_OURS if event == "os.scandir" else ()))
    for given in arguments[:count]:
        if isinstance(given, str | bytes | os.PathLike):
            name = os.fsdecode(given)
            path = Path(
                os.path.realpath(name.removeprefix(_BEFORE_A_PATH) if event == "sqlite3.connect" else name)
            )
            if not any(map(path.is_relative_to, allowed)):
                raise PermissionError(13, "Permission denied", name)


@contextmanager
def fenced(folder, monkeypatch):
    """Random keys make random paths. Outside `folder`, this process can't write or search, and it can
    start nothing but Python. The writer's own editor is one that changes nothing."""
    folder = folder.resolve()
    for name, part in {"HOME": "", "USERPROFILE": "", "JOURNAL_TUI_HOME": "home", "TMPDIR": "tmp"}.items():
        (folder / part).mkdir(exist_ok=True)
        monkeypatch.setenv(name, str(folder / part))
    monkeypatch.setattr("tempfile.tempdir", str(folder / "tmp"))
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" -c pass')
    monkeypatch.chdir(folder)
    if not hasattr(_guard, "listening"):
        _guard.listening = True
        sys.addaudithook(_guard)  # which can never be taken off again
    _fences.append(folder)
    try:
        yield
    finally:
        take_down_fences()


def take_down_fences():
    _fences.clear()
