"""A picture whose line is deleted waits in the trash, and goes only when the writer says so."""

import pytest

from journal_tui.errors import Refusal
from journal_tui.formats.pictures import read_picture
from journal_tui.journal import chapters, entries, pictures
from journal_tui.journal.exports.export_options import set_publishing
from journal_tui.journal.journal import Journal
from journal_tui.journal.safety import trash
from journal_tui.journal.syncing import joining
from journal_tui.journal.syncing.exchanging import start_syncing, sync
from tests.support.pictures import drawn

MAP = read_picture(drawn(), "map")
LINE = f"![]({MAP.address})"


@pytest.fixture
def bell(journal):
    campaign = journal.create("Bell", "freeform")
    entries.write(campaign, 1, f"Rain. ![]({pictures.keep(campaign, MAP)})")
    return campaign


def reword(campaign, text):
    with campaign.edit() as edit:
        entries.set_prose(edit, campaign.read.entries(campaign.chapter().id)[0], text)


def in_trash(journal, campaign):
    return [item for item in trash.contents(journal, campaign) if item.kind == "picture"]


def test_it_is_in_the_trash_only_while_no_text_has_it(journal, bell):
    assert not in_trash(journal, bell)
    reword(bell, "Rain.")
    set_publishing(bell, cover=MAP.address)
    assert not in_trash(journal, bell)
    set_publishing(bell, cover="")
    (item,) = in_trash(journal, bell)
    trash.restore(journal, item)
    assert bell.read.entries(1)[-1].body == LINE
    with pytest.raises(Refusal, match="no longer in the trash"):
        trash.purge(item)
    assert pictures.find(bell, MAP.address) == MAP


def test_a_chapter_in_the_trash_keeps_its_pictures(journal, bell):
    chapters.add(bell, "Two")
    chapters.trash(bell, bell.chapter(1))
    (chapter,) = trash.contents(journal, bell)
    trash.purge(chapter)
    trash.purge(*in_trash(journal, bell))
    assert pictures.find(bell, MAP.address) is None and not trash.contents(journal, bell)


def test_the_command_deletes_only_the_unused(bell, cli):
    spare = pictures.keep(bell, read_picture(drawn(colour="red"), "spare"))
    assert "1 picture (1 KB) that no text uses" in cli("picture", "list", "Bell").err
    assert "Deleted 1 picture" in cli("picture", "purge", "Bell").out
    assert (pictures.find(bell, spare), pictures.find(bell, MAP.address)) == (None, MAP)


@pytest.fixture
def bob(bell, tmp_path):
    start_syncing(bell, place := str(tmp_path / "place"), "Ann")
    with Journal(tmp_path / "bob.db") as journal:
        yield joining.join(journal, place, joining.offers(journal, place)[0], "Bob")


def test_a_sync_takes_it_from_every_copy_until_it_is_attached_again(journal, bell, bob, tmp_path):
    reword(bell, "Rain.")
    trash.purge(*in_trash(journal, bell))
    for campaign in (bell, bob, bell):
        sync(campaign)
        assert pictures.find(campaign, MAP.address) is None
    assert not list(tmp_path.glob("place/**/*.picture"))
    pictures.attach(bob, MAP)
    for campaign in (bob, bell):
        sync(campaign)
        assert pictures.find(campaign, MAP.address) == MAP


def test_a_friend_who_has_used_it_meanwhile_loses_nothing(journal, bell, bob):
    reword(bell, "Rain.")
    trash.purge(*in_trash(journal, bell))
    sync(bell)
    entries.write(bob, chapters.add(bob, "Two").id, LINE)
    for campaign in (bob, bell, bob):
        sync(campaign)
        assert pictures.find(campaign, MAP.address) == MAP
