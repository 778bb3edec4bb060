"""Pictures, revisions and trashed passages, on their way through a place."""

import pytest

from journal_tui.journal import entries
from journal_tui.journal.draft import Draft
from journal_tui.journal.journal import Journal
from journal_tui.journal.safety import trash
from journal_tui.journal.syncing import attachments, joining
from journal_tui.journal.syncing.exchanging import start_syncing, sync
from journal_tui.storage import pictures, revisions
from tests.support.places import bare_repository

PICTURE = bytes(range(256)) * 40


@pytest.fixture
def place(request, tmp_path):
    git = getattr(request, "param", "") == "git"
    return bare_repository(tmp_path / "place.git") if git else tmp_path / "place"


@pytest.fixture
def ann(tmp_path, place):
    with Journal(tmp_path / "ann.db") as journal:
        entries.write(campaign := journal.create("Bell", "freeform"), 1, "Rain fell on the slates.")
        start_syncing(campaign, str(place), "Ann")
        yield campaign


@pytest.fixture
def bobs(tmp_path):
    with Journal(tmp_path / "bob.db") as journal:
        yield journal


def join(journal, place):
    return joining.join(journal, str(place), joining.offers(journal, str(place))[0], "Bob")


def keep_revision(campaign, reason):
    with campaign.edit():
        revisions.cut(campaign.read, 1, reason)


def history(campaign):
    return [(each.writer, each.reason, each.passages[0][1]) for each in revisions.with_text(campaign.read, 1)]


@pytest.mark.parametrize("place", ["folder", "git"], indirect=True)
def test_a_picture_goes_both_ways_and_to_whoever_joins(ann, bobs, place):
    with ann.edit():
        pictures.add(ann.read, PICTURE)
    entries.write(ann, 1, "Words that go with it.")
    sync(ann)
    with (bob := join(bobs, place)).edit():
        pictures.add(bob.read, PICTURE[::-1])
    sync(bob)
    assert "Took 1 picture." in sync(ann).summary
    assert set(pictures.every(ann.read)) == set(pictures.every(bob.read)) == {PICTURE, PICTURE[::-1]}


def test_it_is_at_the_place_once_and_is_sent_again_if_damaged(ann, bobs, place):
    with ann.edit():
        pictures.add(ann.read, PICTURE)
    sync(ann)
    (file,) = place.glob("*/*.picture")
    file.write_bytes(PICTURE[:100])
    bob = join(bobs, place)
    assert [*pictures.every(bob.read)] == []
    for each in (ann, bob, ann, bob):
        sync(each)
    assert (
        [*pictures.every(bob.read)] == [file.read_bytes() for file in place.glob("*/*.picture")] == [PICTURE]
    )


def test_revisions_and_the_trash_reach_a_new_device_once(ann, bobs, place):
    keep_revision(ann, "first draft")
    Draft(ann, 1).save([])
    entries.write(ann, 1, "Snow lay deep.")
    sync(ann)
    bob = join(bobs, place)
    for each in (ann, bob, ann, bob):
        sync(each)
    assert history(bob) == history(ann) and ("Ann", "first draft", "Rain fell on the slates.") in history(bob)
    (passage,) = trash.contents(bobs, bob)
    assert (passage.title, len([*place.glob("*/*.history")])) == ("Rain fell on the slates.", 1)
    trash.purge(passage)
    keep_revision(ann, "second draft")
    for each in (ann, bob):
        sync(each)
    assert (history(bob)[-1][1], trash.contents(bobs, bob)) == ("second draft", [])
    assert len([*place.glob("*/*.history")]) == 1


def test_a_revision_waits_for_the_changes_that_it_goes_with(ann, bobs, place):
    bob, early = join(bobs, place), set(place.glob("*/*.changes"))
    entries.write(ann, 1, "Snow lay deep.")
    keep_revision(ann, "first draft")
    sync(ann)
    (late,) = set(place.glob("*/*.changes")) - early
    late.unlink()
    sync(bob)
    assert history(bob) == []
    for each in (ann, bob):
        sync(each)
    assert history(bob)[0][:2] == ("Ann", "first draft")


def test_a_chapters_routine_revisions_go_once_a_day(ann, place, monkeypatch):
    def after_a_pause(text):
        entries.write(ann, 1, text)
        keep_revision(ann, revisions.AT_A_PAUSE)
        sync(ann)
        return [*place.glob("*/*.history")]

    first = after_a_pause("One.")
    assert after_a_pause("Two.") == first
    monkeypatch.setattr(attachments, "DAY", 0)
    (later,) = after_a_pause("Three.")
    assert later not in first
