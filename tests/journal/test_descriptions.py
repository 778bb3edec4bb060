"""What the writer types into a move is their text."""

import pytest
from msgspec.structs import replace

from journal_tui.journal.history import rewriting
from journal_tui.journal.history.replaying import Replay
from journal_tui.story.records import Line
from journal_tui.story.rows import encode

RAIL = "Throw him over the rail."
ROLL = ("unopposed", "--set", "dn=6", "--set", "ability=cool", "--set", "quality=")


@pytest.fixture
def disco(cli, journal):
    cli("new", "Disco", "--rules", "boogie-knights")
    cli("character", "add", "Disco", "Beau", "--set", "music-quality=Banjo d6")
    return journal.campaign("Disco")


def entries(campaign):
    campaign.refresh()
    return campaign.read.entries(campaign.chapter().id)[1:]


def told(campaign):
    return [entry.body if entry.kind == "prose" else entry.kind for entry in entries(campaign)]


def reroll(campaign):
    card = entries(campaign)[-1]
    replay = Replay(campaign, rewriting.world_before(campaign, card), card.record, "roll")
    assert replay.advance() is None
    rewriting.commit(campaign, rewriting.replaying(campaign, card, replay.play, "rerolling"))


def test_a_description_is_counted_prose_above_its_card_and_in_the_story_only_export(cli, disco):
    cli("play", "Disco", *ROLL, "--set", f"describe={RAIL}", "--dice", "6")
    assert told(disco) == [RAIL, "record"]
    assert disco.chapter().words == 5
    for mechanics in ("none", "brief", "full"):
        assert cli("export", "Disco", "--mechanics", mechanics).out.count(RAIL) == 1


def test_it_outlasts_an_undo_and_playing_the_move_again_does_not_double_it(cli, disco):
    cli("play", "Disco", *ROLL, "--set", f"describe={RAIL}", "--dice", "6")
    cli("undo", "Disco")
    assert told(disco) == [RAIL]
    cli("play", "Disco", *ROLL, "--set", f"describe={RAIL}", "--dice", "2")
    assert told(disco) == [RAIL, "record"]


def test_an_open_move_writes_it_once_even_if_the_writer_rewords_it_meanwhile(cli, disco):
    cli("play", "Disco", "unopposed", "--set", f"describe={RAIL}", code=3)
    assert told(disco) == [RAIL, "open"]
    with disco.edit() as edit:
        edit.update(entries(disco)[0], body="Over he goes.")
    cli("play", "Disco", *ROLL[1:], "--dice", "6")
    reroll(disco)
    assert told(disco) == ["Over he goes.", "record"]


def test_a_card_that_holds_its_description_exports_it_and_gives_it_to_the_text_when_rerolled(cli, disco):
    cli("play", "Disco", *ROLL, "--set", f"describe={RAIL}", "--dice", "6")
    prose, card = entries(disco)
    title, *rest = card.record.lines
    with disco.edit() as edit:  # as 1.0.0 stored it
        edit.update(prose, body="Before.")
        edit.update(card, body=encode(replace(card.record, lines=[title, Line(RAIL), *rest])))
    assert f"DN 6 · success — {RAIL}" in cli("export", "Disco").out
    reroll(disco)
    assert told(disco) == ["Before.", RAIL, "record"]
