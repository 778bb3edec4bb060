import pytest
from textual import events

from journal_tui.journal.campaign import PACK
from journal_tui.journal.folding import Spot
from journal_tui.journal.play import sheets
from journal_tui.journal.play.state import state
from journal_tui.rules.toolkit.cards import typed_settings
from journal_tui.storage.packs import read_pack, read_supplies
from journal_tui.ui.features.exchange import corrected_packs
from tests.support.app import running
from tests.support.omens import add_omens


def now(campaign):
    return state(campaign, campaign.chapter())


def words(writer):
    return " ".join(writer.screen.replace("│", " ").split())


async def test_a_game_and_a_companion_are_chosen_for_a_new_campaign(journal, cli, tmp_path):
    add_omens(cli, tmp_path)
    async with running(journal) as writer:
        await writer.type("\nBell")
        assert "Played with 2d6" in writer.screen
        await writer.type("\tarc")
        await writer.press("f1")
        assert read_pack("arcane-academy")["credit"] in words(writer)
        await writer.press("escape")
        await writer.type("free\tomens")
        assert "Omens, by Ada Example." in writer.screen
        await writer.press("enter")
        campaign = writer.desk.campaign
        assert (campaign.name, now(campaign)["rules"], now(campaign)["also"]) == (
            "Bell",
            "freeform",
            ["omens"],
        )


async def test_a_companion_is_added_played_edited_and_dropped_with_no_character(journal, cli, tmp_path):
    add_omens(cli, tmp_path)
    campaign = journal.create("Bell", "boarbristle")
    async with running(journal, campaign) as writer:
        await writer.command("Companions")
        await writer.type("omens\n/omen\n2\n")
        await writer.until(lambda: now(campaign)["campaign"] == {"dread": 3})
        await writer.press("f2", "enter")
        await writer.type("6\n")
        assert now(campaign)["campaign"] == {"dread": 6}
        await writer.press("escape")
        await writer.command("Companions")
        await writer.type("omens\n")
        assert "campaign" not in now(campaign)


async def test_a_field_a_roll_and_a_deck_are_made_and_played_by_keys(journal):
    campaign = journal.create("Bell", "freeform")
    sheets.add_person(campaign, Spot(campaign.chapter().id), "Tess")
    async with running(journal, campaign) as writer:
        await writer.command("Add a field")
        await writer.type("Grit\t\t\t2\n")
        await writer.command("Add a move")
        await writer.type("Hold On\t\t\t\t2d6+gri")
        assert "Did you mean “grit”?" in writer.screen
        await writer.type("t\t\t\t\tgrit +1")
        assert "Tess rolls 2d6+2: strong hit 42% · weak hit 42% · miss 17%" in writer.screen
        await writer.type("\n/hold on\n44\n")
        assert now(campaign)["characters"]["Tess"]["sheet"] == {"grit": 3}
        await writer.command("Your own rules")
        await writer.type("2\t\t\t\t\t")
        await writer.press("backspace", "tab", "backspace", "enter")
        assert "needs a name" in writer.screen
        await writer.press("escape")
        await writer.command("Add a deck")
        await writer.type("Omens\t\tThe Well: What looks back?\n/draw omens\n")
        assert "Enter draws" in writer.screen and "well" not in writer.screen.lower()
        await writer.press("enter")
        assert "What looks back?" in writer.screen
        await writer.type("/shuffle omens\n")
        assert now(campaign)["decks"]["omens"]["left"] == 1
        await writer.command("Your own rules")
        await writer.press("down", "delete")
        assert list(campaign.own_rules) == ["sheet", "decks"]


async def test_a_pasted_list_of_cards_takes_a_row_each(journal):
    campaign = journal.create("Bell", "freeform")
    async with running(journal, campaign) as writer:
        await writer.command("Add a deck")
        await writer.type("Omens\t\t")
        writer.app.post_message(events.Paste("Crow: Who watches?\r\n\r\nAsh\r\nWell: How deep?\r\n"))
        await writer.until(lambda: "3 cards, 2 with a prompt" in writer.screen)
        await writer.press("enter")
        assert campaign.own_rules["decks"]["omens"]["cards"] == ["Crow", "Ash", "Well"]


@pytest.mark.parametrize(
    ("typed", "settings"),
    [
        ("tarot 3", {"deck": "tarot", "count": "3"}),
        ("2 playing cards", {"deck": "playing-cards", "count": "2"}),
        ("2", {"count": "2"}),
        ("Tarot the moon", {"deck": "tarot", "card": "the moon"}),
        ("3 of clubs", {"card": "3 of clubs"}),
    ],
)
def test_what_follows_draw_is_understood(typed, settings):
    assert typed_settings("draw", typed, read_supplies()["decks"]) == settings


async def test_a_corrected_pack_is_mentioned_and_taken_up(journal, monkeypatch):
    monkeypatch.setattr(corrected_packs, "PAUSE", 0.01)
    campaign = journal.create("Bell", read_pack("boarbristle") | {"about": "With a mistake."})
    async with running(journal, campaign) as writer:
        await writer.until(lambda: "has been corrected" in writer.screen)
        await writer.command("Take up edited")
        assert "has changed" in writer.screen and "Freeform" not in writer.screen
        await writer.type("\n\n")
        assert campaign.settings[PACK] == read_pack("boarbristle")
