"""Damage that SQLite itself can't see: flipped bits inside rows, and a deleted log."""

import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_tui.errors import StorageError
from journal_tui.journal import entries, folding, upkeep
from journal_tui.journal.history import reshaping
from journal_tui.journal.journal import Journal
from journal_tui.journal.safety import checking
from journal_tui.storage import backups, packing, revisions, seals, store
from journal_tui.story.rows import Shelf
from tests.support.saved_journal import fill, saved
from tests.support.stories import append, contents, roll
from tests.support.systems import deletes_open_files

PLACES = {
    "a card in “Chapter 1”": "SELECT body FROM entry WHERE kind = 'record' AND chapter = 1 ORDER BY id DESC",
    "a passage in “Chapter 1”": "SELECT body FROM entry WHERE kind = 'prose' AND chapter = 1",
    "the page of Tess": "SELECT sheet FROM person WHERE name = 'Tess'",
    "a campaign’s rules": "SELECT substr(value, 1, 300) FROM setting WHERE key = 'pack'",
    "a revision of “Chapter 1”": "SELECT body FROM revision",
    "the undo of": "SELECT body FROM step ORDER BY id DESC",
}


def flip(path, query, bits, seed=0):
    """In the file's own bytes, as a failing disk would."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("VACUUM")
        (value,) = db.execute(query).fetchone()
    value = value.encode() if isinstance(value, str) else value
    data = bytearray(path.read_bytes())
    start = data.index(value)
    for bit in random.Random(seed).sample(range(32, 8 * len(value)), bits):
        data[start + bit // 8] ^= 1 << bit % 8
    path.write_bytes(data)


def readings(cli):
    return [cli(*command.split()).out for command in ("show Bell", "export Bell --mechanics full")]


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JOURNAL_TUI_HOME", str(folder := tmp_path_factory.mktemp("filled")))
        fill(folder / "journal.db")
    return folder / "journal.db"


@pytest.fixture
def bell(cli, filled, monkeypatch):
    monkeypatch.setattr(store, "CHECKED_ON_OPENING", 0)  # as in a large journal
    shutil.copy(filled, cli.path)
    return cli


@pytest.mark.parametrize("place", PLACES)
def test_one_flipped_bit_is_named_costs_nothing_and_is_mended(bell, place):
    right, good = readings(bell), bell("backup").out.strip()
    flip(bell.path, PLACES[place], 1)
    assert readings(bell) == right
    for said in (bell("export", "Bell", "--format", "json").err, bell("backup", code=1).err):
        assert (place in said and f"restore {good}" in said) or (place == "the undo of" and not said)
    assert place in bell("check", code=1).out
    assert f"Mended {place}" in bell("check", "--repair").out
    assert readings(bell) == right and not bell("show", "Bell").err


@pytest.mark.parametrize("backed_up", [True, False])
@pytest.mark.parametrize("place", PLACES)
def test_worse_damage_leaves_the_rest_readable_and_is_mended_from_a_backup(bell, place, backed_up):
    right = readings(bell)
    if backed_up:
        bell("backup")
    flip(bell.path, PLACES[place], 9)
    bell("show", "Bell", code=None)
    assert "The Duel" in bell("export", "Bell").out
    assert place in bell("check", code=1).out
    assert ("Mended" in bell("check", "--repair", code=None).out) == backed_up
    assert "damaged" not in bell("check", code=None).out
    assert not backed_up or readings(bell) == right


def test_a_mended_card_counts_again_whichever_campaign_was_being_checked(bell, monkeypatch):
    monkeypatch.setattr(folding, "RECORDS_PER_CHECKPOINT", 1)
    bell("new", "Other", "--rules", "freeform")
    bell("backup")
    flip(bell.path, PLACES["a card in “Chapter 1”"], 9)
    assert bell.show("Bell")["characters"]["Tess"]["sheet"]["xp"] == 0
    assert "Mended" in bell("check", "Other", "--repair").out
    assert bell.show("Bell")["characters"]["Tess"]["sheet"]["xp"] == 3


@pytest.mark.parametrize("at_once", [True, False])
def test_backups_of_a_damaged_journal_push_out_no_good_one(bell, monkeypatch, at_once):
    good = [backups.make_automatic(bell.path) for _ in range(4)]
    flip(bell.path, PLACES["a card in “Chapter 1”"], 9)
    monkeypatch.setattr(backups, "due", lambda journal: True)
    monkeypatch.setattr(upkeep, "BACKED_UP_AT_ONCE", 10**9 * at_once)
    for _ in range(5 if at_once else 1):
        with pytest.raises(StorageError, match="a card in “Chapter 1”"):
            upkeep.back_up_if_due(bell.path, wait=True)
    assert all(path.exists() for path in good) and len(backups.listed(bell.path)) <= 6
    assert backups.newest_good(bell.path).path == good[-1]
    assert "damaged" in bell("restore", backups.listed(bell.path)[0].path, code=1).err


def test_a_format_1_journal_with_a_damaged_card_is_upgraded_and_says_so(cli):
    cli.path.write_bytes(saved(1).read_bytes().replace(b'"op":"set"', b'"op\xa2:"set"'))
    result = cli("export", "Bell", "--mechanics", "full")
    assert "The bell rang nine." in result.out and "A card that could not be read" in result.out
    assert "a card in “Chapter 1”" in result.err


@given(st.lists(st.text() | st.binary() | st.integers(0, 2**31) | st.none(), min_size=1), st.data())
def test_any_one_bit_of_a_row_is_put_right(values, data):
    index = data.draw(st.integers(0, len(values) - 1))
    value, spoilt = values[index], list(values)
    if isinstance(value, int):
        spoilt[index] ^= 1 << data.draw(st.integers(0, 31))
    elif value:
        raw = bytearray(value.encode() if isinstance(value, str) else value)
        raw[data.draw(st.integers(0, len(raw) - 1))] ^= 1 << data.draw(st.integers(0, 7))
        spoilt[index] = raw.decode(errors="surrogateescape") if isinstance(value, str) else bytes(raw)
    assert seals.mend(spoilt, seals.seal(values)) == values


@given(st.lists(st.text() | st.uuids().map(lambda uid: uid.hex), max_size=50).map("".join))
def test_whatever_is_packed_comes_back(text):
    assert packing.unpack(packing.pack(text)).decode() == text


@deletes_open_files
@pytest.mark.parametrize("endings", [["-wal"], ["-shm"], ["-wal", "-shm"]])
def test_a_deleted_log_stops_all_writing_and_costs_nothing_that_was_saved(journal, tmp_path, endings):
    campaign, path = journal.create("Bell", "freeform"), journal.store.path
    entries.write(campaign, 1, "One.")
    for ending in endings:
        Path(f"{path}{ending}").unlink()
    command = [sys.executable, "-m", "journal_tui", "--db", path, "write", "Bell"]
    other = subprocess.run(command, input="Lost.", text=True, capture_output=True, check=False)
    assert other.returncode == 1 and f"{endings[0]} was deleted" in other.stderr
    with pytest.raises(StorageError, match=f"{endings[0]} has been deleted"):
        entries.write(campaign, 1, "Two.")
    with Journal(shutil.copy(path, tmp_path / "as a kill leaves it.db")) as after:
        assert contents(after.campaign("Bell")) == [("Chapter 1", ["One."])]


def with_a_damaged_revision(path):
    """Six revisions, each resting on the one before. The second is damaged, and a backup has it."""
    with Journal(path) as journal:
        campaign = journal.create("Bell", "freeform")
        for number in range(6):
            entries.write(campaign, 1, f"The bell rang {number} times, and no one came.")
            with campaign.edit():
                revisions.cut(campaign.read, 1, revisions.AT_A_PAUSE)
        kept = list(revisions.with_text(campaign.read, 1))
    backups.make(path)
    flip(path, "SELECT body FROM revision WHERE id = 2", 9)
    return kept


def test_revisions_are_not_thinned_until_a_damaged_one_is_mended(cli, monkeypatch):
    kept = with_a_damaged_revision(cli.path)
    monkeypatch.setattr(revisions, "surplus", lambda times, *_: [3] if len(times) > 3 else [])
    with Journal(cli.path) as journal:
        campaign = journal.campaign("Bell")
        entries.write(campaign, 1, "Then someone did.")
        with campaign.edit():
            revisions.cut(campaign.read, 1, revisions.AT_A_PAUSE)
        checking.repair_journal(journal)
        assert list(revisions.with_text(campaign.read, 1))[:-1] == kept


def test_revisions_from_elsewhere_wait_until_a_damaged_one_is_mended(cli):
    kept = with_a_damaged_revision(cli.path)
    theirs = revisions.Kept(1.0, "saved by hand", 1, [("a", "Theirs.")])
    with Journal(cli.path) as journal:
        campaign = journal.campaign("Bell")
        with pytest.raises(StorageError, match="revision of “Chapter 1” is damaged"), campaign.edit():
            revisions.add(campaign.read, 1, [theirs])
        checking.repair_journal(journal)
        with campaign.edit():
            revisions.add(campaign.read, 1, [theirs])
        assert list(revisions.with_text(campaign.read, 1)) == [theirs, *kept]


@pytest.mark.parametrize("place", ["a card in “Chapter 1”", "a passage in “Chapter 1”", "the page of Tess"])
def test_a_damaged_row_is_taken_from_a_backup_before_it_is_changed(bell, monkeypatch, place):
    monkeypatch.setattr(folding, "RECORDS_PER_CHECKPOINT", 1)
    right = readings(bell)
    bell("backup")
    flip(bell.path, PLACES[place], 9)
    bell("show", "Bell", code=None)  # which caches sheets that lack the card
    with Journal(bell.path) as journal:
        campaign = journal.campaign("Bell")
        rows = [*campaign.read.entries(1), *campaign.live_cast]
        for shelf in (Shelf.TRASH, Shelf.LIVE):
            with campaign.edit() as edit:
                for row in rows:
                    edit.update(row, shelf=shelf)
    assert readings(bell) == right and "All is well" in bell("check").out


def test_a_damaged_card_survives_a_split(cli):
    with Journal(cli.path) as journal:
        campaign = journal.create("Bell", "freeform")
        append(campaign, campaign.chapter(), "One.", "Two.", roll())
    cli("backup")
    flip(cli.path, PLACES["a card in “Chapter 1”"], 9)
    with Journal(cli.path) as journal:
        campaign = journal.campaign("Bell")
        reshaping.split(campaign, folding.Spot(1, campaign.read.entries(1)[1].id), "Later")
        checking.repair_journal(journal)
        assert contents(campaign) == [("Chapter 1", ["One."]), ("Later", ["Two.", ["favor"]])]
