import pytest

from journal_tui.journal import chapters
from journal_tui.journal.history import reshaping
from journal_tui.journal.journal import Journal
from journal_tui.ui.features.merging import notices
from tests.support.app import running
from tests.support.copies import Copy, meet
from tests.support.four_paragraphs import TEXT, THREE, split


@pytest.fixture
def copies(tmp_path):
    ann = Copy(tmp_path / "ann.db").begin("Ann", "\n\n".join(TEXT))
    split(ann, THREE)
    bob = Copy(tmp_path / "bob.db").join(ann, "Bob")
    with ann.journal, bob.journal:
        yield ann, bob


def banner(writer):
    return " ".join(writer.screen.split())


async def test_a_friend_trashes_the_open_chapter(copies):
    ann, bob = copies
    async with running(ann.journal, ann.campaign, 2) as writer:
        chapters.trash(bob.campaign, bob.campaign.chapter("Two"))
        ann.take(bob.changes())
        told = "Bob put “Two” in the trash. “Trash” in the palette restores it. You are now in “Chapter 1”."
        await writer.until(lambda: told in banner(writer))
        assert banner(writer).count("Bob") == 1
        await writer.type(" Still there.")
        await writer.until(lambda: not writer.desk.autosave.pending)
        assert told in banner(writer)
        await writer.command("Trash")
        await writer.press("enter")
        await writer.until(lambda: "Two" in ann.told() and "Bob put" not in writer.screen)


async def test_a_friend_merges_it_away(copies):
    ann, bob = copies
    async with running(ann.journal, ann.campaign, 2) as writer:
        reshaping.merge(bob.campaign, bob.campaign.chapter("Chapter 1"))
        ann.take(bob.changes())
        await writer.until(lambda: "Bob merged “Two” into “Chapter 1”. You are now in" in banner(writer))
        await writer.press("escape")
        assert "Bob merged" not in writer.screen


async def test_it_was_trashed_while_the_app_was_closed(copies):
    ann, bob = copies
    chapters.trash(bob.campaign, bob.campaign.chapter("Two"))
    meet(ann, bob)
    async with running(ann.journal, ann.campaign) as writer:
        assert "Bob put “Two” in the trash. To restore, see “Trash” in the palette." in banner(writer)


async def test_another_window_trashes_it(copies):
    ann, _ = copies
    async with running(ann.journal, ann.campaign, 2) as writer:
        with Journal(ann.journal.store.path) as other:
            chapters.trash(campaign := other.campaign("Bell"), campaign.chapter("Two"))
        await writer.until(lambda: "Another window trashed “Two”." in writer.screen)


async def test_the_writers_own_doing_needs_no_notice(copies):
    ann, _ = copies
    async with running(ann.journal, ann.campaign, 2) as writer:
        await writer.press("f5")
        await writer.until(lambda: writer.desk.chapter.id == 1)
        assert "Another window" not in writer.screen


async def test_the_news_stays_above_the_count_of_conflicts(copies, monkeypatch):
    ann, bob = copies
    monkeypatch.setattr(notices, "_READ_IN", 0)
    ann.retype("Rain", "Snow")
    bob.retype("Rain", "Hail")
    meet(ann, bob)
    async with running(ann.journal, ann.campaign, 2) as writer:
        assert writer.screen.index("New from Bob") < writer.screen.index("1 conflict")
        await writer.type(" On.")
        await writer.until(lambda: "New from" not in writer.screen)
        bob.write("Thunder.", "Chapter 1")
        ann.take(bob.changes())
        await writer.until(lambda: "New from" in writer.screen)
        assert writer.screen.index("New from Bob") < writer.screen.index("1 conflict")
