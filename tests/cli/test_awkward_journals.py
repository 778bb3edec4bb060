"""Every command that uses a journal, on a file that it must not change."""

import os
import sqlite3
from contextlib import closing

import pytest

from journal_tui.storage import store
from tests.support.commands import CommandLine

EVERY_COMMAND = (
    "list",
    "demo --no-open",
    "open Bell",
    "new Other --rules freeform",
    "character add Bell Morgan",
    "chapter add Bell Two",
    "write Bell",
    "moves Bell",
    "play Bell roll --set dice=2d6",
    "adjust Bell --as Tess --set luck=1",
    "undo Bell",
    "redo Bell",
    "show Bell",
    "export Bell",
    "export Bell --format json",
    "import Bell lines.txt",
    "search Bell bell",
    "map Bell",
    "check",
    "check --repair",
    "backup",
    "table add Bell lines.txt",
    "table list Bell",
    "rules show Bell",
)


def without_the_root_of(table):
    def spoil(data, path):
        with closing(sqlite3.connect(path)) as db:
            (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
            (size,) = db.execute("PRAGMA page_size").fetchone()
        return data[: (page - 1) * size] + bytes(size) + data[page * size :]

    return spoil


SPOILED = {
    "no journal": (lambda data, path: b"Dear diary,\n" * 50, "not a journal"),
    "cut in half": (lambda data, path: data[: len(data) // 2], "damaged"),
    "cut inside its last page": (lambda data, path: data[:-100], "damaged"),
    "entries lost": (without_the_root_of("entry"), "damaged"),
    "revisions lost": (without_the_root_of("revision"), "damaged"),
    "newer": (lambda data, path: data[:60] + (99).to_bytes(4) + data[64:], "newer version"),
}


@pytest.fixture
def started(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lines.txt").write_text("Rain\nFog\n")
    cli("new", "Bell", "--rules", "freeform")
    cli("character", "add", "Bell", "Tess")
    cli("write", "Bell", stdin="The bell rang nine. " * 5000)
    return cli


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("kind", SPOILED)
def test_it_is_refused_and_left_as_it_is(started, monkeypatch, kind, large):
    if large:
        monkeypatch.setattr(store, "CHECKED_ON_OPENING", 0)
    spoil, cause = SPOILED[kind]
    path = started.path.with_name("spoiled.db")
    data = spoil(started.path.read_bytes(), started.path)
    path.write_bytes(data)
    for command in EVERY_COMMAND:
        result = CommandLine(path)(*command.split(), stdin="More.", code=1)
        assert cause in result.err and result.err.count("\n") == 1, command
        assert path.read_bytes() == data, command
    assert list(path.parent.glob("spoiled.db?*")) == []


def test_a_folder_is_no_journal(started, tmp_path):
    (tmp_path / "folder").mkdir()
    for command in EVERY_COMMAND:
        assert "is not a journal file" in CommandLine(tmp_path / "folder")(*command.split(), code=1).err
    assert list((tmp_path / "folder").iterdir()) == []


def test_a_read_only_journal_is_read_and_never_written(started, tmp_path, monkeypatch):
    started("backup", "--out", "kept.db")
    data = started.path.read_bytes()
    monkeypatch.setattr("os.access", lambda path, mode: not mode & os.W_OK)  # root ignores permissions
    for command in ("list", "show Bell", "export Bell --format json", "search Bell bell", "check"):
        started(*command.split())
    for command in ("write Bell", "undo Bell", "import Bell lines.txt", "restore kept.db"):
        assert started(*command.split(), stdin="More.", code=1).err == f"{started.path} is read-only.\n"
    assert started.path.read_bytes() == data
    assert list(tmp_path.glob("journal.db-*")) == []


def test_a_healthy_journal_passes_while_another_program_writes(started):
    with closing(sqlite3.connect(started.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "All is well" in started("check").out


def test_a_large_healthy_journal_with_a_search_index_opens(started, monkeypatch):
    started("search", "Bell", "bell")
    monkeypatch.setattr(store, "CHECKED_ON_OPENING", 0)
    assert "All is well" in started("check").out


@pytest.mark.parametrize(
    ("command", "file", "limit"),
    [
        ("import Bell", "huge.md", 100),
        ("import Bell", "huge.json", 100),
        ("rules add", "huge.json", 100),
        ("rules add", "huge.toml", 10),
        ("table add Bell", "huge.csv", 20),
    ],
)
def test_a_file_just_past_its_limit_is_refused_with_the_limit(started, tmp_path, command, file, limit):
    with (tmp_path / file).open("wb") as huge:
        huge.truncate(limit * 10**6 + 1)
    assert f"the limit is {limit} MB" in started(*command.split(), file, code=1).err
