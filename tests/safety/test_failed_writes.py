"""Fails each write of each action in turn: nothing may change, and the next try must work."""

import shutil
import sqlite3
from itertools import count

import peewee
import pytest

from journal_tui.errors import StorageError
from journal_tui.journal import chapters, entries, undoing
from journal_tui.journal.draft import Draft
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal
from journal_tui.journal.play.playing import Move, open_entry
from journal_tui.journal.play.sheets import add_person, adjust, find_person
from journal_tui.journal.safety import checking, trash
from journal_tui.journal.safety.comparing import Comparison
from journal_tui.storage import revisions
from journal_tui.story.records import Request
from tests.support.failures import dump
from tests.support.saved_journal import fill
from tests.support.stories import contents


def finish_move(_journal, campaign):
    move = Move.resume(campaign, open_entry(campaign))
    while (question := move.play.question) is not None:
        move.play.answer(question.options[0].id)
    move.save()


def roll_mid_passage(_journal, campaign):
    passage = next(entry for entry in campaign.read.entries(1) if entry.kind == "prose")
    move = Move.start(campaign, Spot(1, passage.id, 3), Request("roll", settings={"dice": "1d6"}))
    move.play.answer([4])
    move.save()


def restore_revision(_journal, campaign):
    comparison = Comparison(campaign, 1, revisions.listed(campaign.read, 1)[-1].id)
    comparison.restore(comparison.differences)


def retype(_journal, campaign):
    draft = Draft(campaign, 1)
    draft.save(["New words first.", *draft.blocks()[1:], "And last."])


ACTIONS = {
    "new campaign": lambda journal, _: journal.create("Other", "freeform"),
    "trash campaign": lambda journal, campaign: journal.trash(campaign),
    "write": lambda _, campaign: entries.write(campaign, 1, "More words."),
    "type": retype,
    "add chapter": lambda _, campaign: chapters.add(campaign, "Between", after=1),
    "trash chapter": lambda _, campaign: chapters.trash(campaign, campaign.chapter(1)),
    "add person": lambda _, campaign: add_person(campaign, Spot(1), "Fay", "npc"),
    "adjust": lambda _, campaign: adjust(
        campaign, Spot(1), find_person(campaign, "Tess"), None, [("xp", "1")]
    ),
    "finish move": finish_move,
    "roll in a passage": roll_mid_passage,
    "undo": lambda _, campaign: undoing.undo(campaign),
    "redo": lambda _, campaign: undoing.redo(campaign),
    "out of the trash": lambda journal, campaign: trash.restore(
        journal, trash.contents(journal, campaign)[0]
    ),
    "purge": lambda journal, campaign: trash.purge(trash.contents(journal, campaign)[0]),
    "restore revision": restore_revision,
}


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "journal.db"
    fill(path)
    with Journal(path) as journal:
        campaign = journal.campaign("Bell")
        draft = Draft(campaign, 1)
        draft.save(["One.\nTwo." if isinstance(block, str) else block for block in draft.blocks()])
        chapters.add(campaign, "Undone")
        undoing.undo(campaign)
    return path


def fail_write(patch, number):
    execute, writes = peewee.SqliteDatabase.execute_sql, count(1)

    def failing(db, sql, *values):
        if not sql.startswith(("SELECT", "PRAGMA", "ROLLBACK")) and next(writes) == number:
            raise sqlite3.OperationalError("database or disk is full")
        return execute(db, sql, *values)

    patch.setattr(peewee.SqliteDatabase, "execute_sql", failing)


@pytest.mark.parametrize("name", ACTIONS)
def test_an_action_is_all_or_nothing(template, tmp_path, name, record_property):
    path = shutil.copy(template, tmp_path / "journal.db")
    with Journal(path) as journal:
        campaign = journal.campaign("Bell")
        before, story = dump(path), contents(campaign)
        for number in count(1):
            try:
                with pytest.MonkeyPatch.context() as patch:
                    fail_write(patch, number)
                    ACTIONS[name](journal, campaign)
                break
            except StorageError as error:
                assert "is full" in str(error)
            assert dump(path) == before, f"write {number}"
            assert contents(campaign) == story
        record_property("failed writes", number - 1)
        assert number > 3 and dump(path) != before
        assert contents(campaign) == contents(journal.open(campaign.row))
        assert not checking.check(journal)
