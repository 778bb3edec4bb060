import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path, PureWindowsPath
from unittest import mock

import pytest

from journal_tui.errors import StorageError
from journal_tui.journal import entries
from journal_tui.journal.journal import Journal
from journal_tui.journal.safety import checking, trash
from journal_tui.storage import backups, migrations, opening
from journal_tui.storage.store import Store
from tests.support.failures import dump, locked, scribble, unprivileged
from tests.support.saved_journal import saved
from tests.support.stories import contents
from tests.support.systems import WINDOWS, deletes_open_files


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def files(folder):
    return {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def someone_elses(path):
    path.unlink()
    sql(path, "CREATE TABLE accounts (name)")


SPOILERS = {
    "text": (lambda path: path.write_text("My novel, in the wrong place.\n" * 9), "not a journal"),
    "another database": (someone_elses, "not a journal"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "damaged"),
    "a bad page": (lambda path: scribble(path, "revision"), "damaged"),
    "a bad header": (lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]), "damaged"),
    "emptied": (lambda path: path.write_bytes(b""), "emptied"),
}


@pytest.mark.parametrize("how", SPOILERS)
def test_a_spoilt_file_is_left_untouched_and_the_backup_offered_works(cli, how):
    spoil, cause = SPOILERS[how]
    cli("new", "Bell", "--rules", "freeform")
    cli("write", "Bell", stdin="The bell rang nine.")
    good = cli("backup").out.strip()
    scribble(Path(cli("backup").out.strip()))
    spoil(cli.path)
    before = files(cli.path.parent)
    for command in (["list"], ["check"], ["write", "Bell"], ["backup"]):
        message = cli(*command, stdin="More.", code=1).err
        assert cause in message and f"restore {good}" in message and "--salvage" in message
        assert files(cli.path.parent) == before
    kept = Path(cli("restore", good).out.split()[-1])
    assert kept.read_bytes() == before[cli.path]
    assert "The bell rang nine." in cli("export", "Bell").out


def test_a_newer_file_is_refused_with_no_write(cli, tmp_path):
    cli("new", "Bell", "--rules", "freeform")
    backup = cli("backup", "--out", tmp_path / "b.db").out.strip()
    sql(cli.path, "PRAGMA user_version = 99")
    before = files(tmp_path)
    for command in (["list"], ["check"], ["restore", backup]):
        assert "newer version" in cli(*command, code=1).err
    assert files(tmp_path) == before


@pytest.mark.parametrize("version", range(1, migrations.current_format() + 1))
def test_the_saved_journal_of_each_format_opens(cli, tmp_path, version):
    shutil.copy(saved(version), cli.path)
    cli("check")
    assert cli.show("Bell")["characters"]["Tess"]["sheet"]["xp"] == 3
    assert "The bell rang nine. 鐘 🔔" in cli("export", "Bell").out
    cli("play", "Bell", code=3)
    with Journal(cli.path) as journal, Journal(tmp_path / "new.db"):
        assert [item.title for item in trash.contents(journal, journal.campaign("Bell"))] == ["Cut"]
    columns = "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c ORDER BY 1, 2"
    assert sql(cli.path, columns) == sql(tmp_path / "new.db", columns), "a new schema needs a migration"


@pytest.fixture
def old(cli):
    shutil.copy(saved(migrations.current_format()), cli.path)
    return cli.path


def next_format(monkeypatch, *statements):
    def migrate(db):
        for statement in statements:
            db.execute_sql(statement)

    monkeypatch.setitem(migrations.MIGRATIONS, migrations.current_format(), migrate)


def test_an_older_file_is_backed_up_and_migrated_once(old, cli, monkeypatch):
    before = dump(old)
    next_format(monkeypatch, "ALTER TABLE chapter ADD mood TEXT", "UPDATE chapter SET mood = 'calm'")
    cli("list")
    cli("check")
    (backup,) = backups.listed(old)
    assert dump(backup.path) == before
    assert sql(old, "PRAGMA user_version") == [(migrations.current_format(),)]
    cli("restore", backup.path)
    assert sql(old, "SELECT DISTINCT mood FROM chapter") == [("calm",)]


@pytest.mark.parametrize("last", ["UPDATE nowhere SET x = 1", "DELETE FROM chapter"])
def test_a_failing_migration_changes_nothing(old, cli, monkeypatch, last):
    before, version = dump(old), migrations.current_format()
    next_format(monkeypatch, "ALTER TABLE chapter ADD mood TEXT", "UPDATE entry SET body = ''", last)
    assert "could not be upgraded" in cli("list", code=1).err
    assert dump(old) == before
    assert sql(old, "PRAGMA user_version") == [(version,)]


@pytest.mark.parametrize("folder_mode", [0o555, 0o777])
def test_a_read_only_journal_is_read_and_is_written_again_once_it_can_be(folder_mode):
    with tempfile.TemporaryDirectory() as name:
        folder, path = Path(name), Path(name) / "journal.db"
        with Journal(path) as journal:
            entries.write(journal.create("Bell", "freeform"), 1, "One.")
        path.chmod(0o444)
        folder.chmod(folder_mode)
        with unprivileged():
            journal = Journal(path)
            campaign = journal.campaign("Bell")
            assert contents(campaign) == [("Chapter 1", ["One."])]
            with pytest.raises(StorageError, match="read-only"):
                entries.write(campaign, 1, "Two.")
        assert list(folder.iterdir()) == [path]
        folder.chmod(0o700)
        path.chmod(0o600)
        with journal:
            entries.write(campaign, 1, "Two.")
            assert contents(campaign) == [("Chapter 1", ["One.", "Two."])]


def test_a_full_disk_and_a_held_lock_are_named_and_pass(journal):
    campaign = journal.create("Bell", "freeform")
    journal.store.run("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="is full"):
        entries.write(campaign, 1, "word " * 20_000)
    with locked(journal.store.path), pytest.raises(StorageError, match="locked"), campaign.edit(patience=0):
        pass
    entries.write(campaign, 1, "One.")
    assert contents(campaign) == [("Chapter 1", ["One."])]


@deletes_open_files
def test_a_journal_deleted_while_open_takes_no_more_words(journal):
    campaign = journal.create("Bell", "freeform")
    journal.store.path.unlink()
    with pytest.raises(StorageError, match="moved, replaced or deleted"):
        entries.write(campaign, 1, "One.")


def test_opening_or_backing_up_in_the_same_process_keeps_its_locks(journal):
    """Without them, another process would think itself the last, and delete the log from under us."""
    path = journal.store.path
    journal.create("Bell", "freeform")
    Store(path).close()
    backups.make(path)
    visit = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('ANALYZE'); db.close()"
    subprocess.run([sys.executable, "-c", visit, path], check=True)
    assert Path(f"{path}-wal").exists()


def test_a_log_torn_by_a_power_cut_loses_only_whole_unfinished_writes(journal, tmp_path):
    journal.store.run("PRAGMA wal_checkpoint(truncate)")
    campaign, log = journal.create("Bell", "freeform"), Path(f"{journal.store.path}-wal")
    texts, finished_at, start = [f"Passage {number}." for number in range(8)], [], log.stat().st_size
    for text in texts:
        entries.write(campaign, 1, text)
        finished_at.append(log.stat().st_size)
    for cut in random.Random(1).sample(range(start, finished_at[-1]), 12):
        copy = shutil.copy(journal.store.path, tmp_path / f"{cut}.db")
        Path(f"{copy}-wal").write_bytes(log.read_bytes()[:cut] + b"\xff" * 5000)
        with Journal(copy) as after:
            assert contents(after.campaign("Bell"))[0][1] == texts[: sum(end <= cut for end in finished_at)]
            assert not checking.check(after)


def test_a_windows_share_is_a_path_and_not_a_host():
    share = mock.Mock(absolute=lambda: PureWindowsPath(r"\\attic\tales\bell.db"))
    assert opening.address(share, "mode=ro") == "file:////attic/tales/bell.db?mode=ro"


def test_an_odd_path_is_only_a_path(tmp_path):
    path = tmp_path / ("a&mode=ro#b %41 é.db" if WINDOWS else "a?mode=ro#b %41 é.db")
    with Journal(path) as journal:
        journal.create("Bell", "freeform")
    assert list(tmp_path.iterdir()) == [path]
    assert dump(backups.make(path)) == dump(path)
