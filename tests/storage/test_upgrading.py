"""A journal of format 1 comes through whole. What it held is read here with plain SQL and JSON."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from journal_tui.journal.journal import Journal
from journal_tui.storage import backups, revisions, steps, whole
from journal_tui.story.rows import Chapter, Entry, Person, Setting, encode
from tests.support.failures import dump
from tests.support.saved_journal import saved


def assert_same_as_format_1(campaign, original):
    with closing(sqlite3.connect(f"{original.as_uri()}?immutable=1", uri=True)) as db:
        db.row_factory = sqlite3.Row
        for kind in (Chapter, Entry, Person, Setting):
            old_rows = db.execute(
                f"SELECT * FROM {kind.__name__} WHERE campaign = ? ORDER BY id", (campaign.id,)
            )
            for old, new in zip(old_rows, whole.rows(campaign.read, kind), strict=True):
                for name in set(old.keys()) - {"campaign", "notes"}:
                    value = getattr(new, name)
                    assert old[name] == (encode(value) if isinstance(value, tuple | dict) else value)
        for old in db.execute("SELECT * FROM revision"):
            assert revisions.passages(campaign.read, old["id"]) == list(map(tuple, json.loads(old["body"])))
        label, body = db.execute("SELECT label, body FROM step ORDER BY id DESC").fetchone()
        step = steps.top(campaign.read, undone=False)
        assert (step.label, [change.id for change in step.changes]) == (
            label,
            [each[1] for each in json.loads(body)],
        )


@pytest.fixture
def old(cli):
    shutil.copyfile(saved(1), cli.path)
    return cli


def test_every_row_revision_and_undo_step_comes_through_after_a_backup(old):
    with Journal(old.path) as journal:
        assert_same_as_format_1(journal.campaign("Bell"), saved(1))
    (backup,) = backups.listed(old.path)
    assert dump(backup.path) == dump(shutil.copy(saved(1), old.path.with_name("original.db")))
    assert "Cut" in old("undo", "Bell").out
    assert "A scene that went to the trash." in old("export", "Bell").out


def test_a_backup_of_format_1_restores(cli):
    cli("new", "Other", "--rules", "freeform")
    cli("restore", saved(1))
    with Journal(cli.path) as journal:
        assert_same_as_format_1(journal.campaign("Bell"), saved(1))


def test_a_read_only_one_is_read_as_it_is(old, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, mode: not mode & os.W_OK)
    assert "The bell rang nine." in old("export", "Bell").out
    assert "read-only" in old("write", "Bell", stdin="More.", code=1).err
    assert old.path.read_bytes() == saved(1).read_bytes()


def test_it_is_not_upgraded_under_a_window_of_the_older_version(old):
    with closing(sqlite3.connect(old.path)) as window:
        window.execute("PRAGMA journal_mode = wal")
        window.execute("SELECT * FROM entry").fetchall()
        assert "older version" in old("write", "Bell", stdin="More.", code=1).err
    old("write", "Bell", stdin="More.")


def test_a_wrecked_one_is_salvaged(old, tmp_path):
    old.path.write_bytes(bytes(4096) + old.path.read_bytes()[4096:])
    old("check", "--salvage", tmp_path / "out")
    story = (tmp_path / "out" / "Bell.md").read_text()
    assert "The bell rang nine." in story and "> Tess enters the story" in story


def test_words_are_counted_by_todays_rule(old):
    with closing(sqlite3.connect(old.path)) as db, db:
        query = "SELECT id, chapter, words FROM entry WHERE kind = 'prose' AND shelf = 0"
        entry, chapter, words = db.execute(query).fetchone()
        db.execute("UPDATE entry SET body = body || ' Wait...what', words = words + 1 WHERE id = ?", (entry,))
        db.execute("UPDATE chapter SET words = words + 1 WHERE id = ?", (chapter,))
    with Journal(old.path) as journal:
        assert journal.campaign("Bell").read.get(Entry, entry).words == words + 2
    assert "word count" not in old("check").out
