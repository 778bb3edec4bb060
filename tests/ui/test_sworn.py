"""A game from Datasworn in the app, by keys."""

import random

from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook import pages
from journal_tui.journal.play.sheets import add_person
from journal_tui.storage.pack_files import install_pack
from tests.support.app import running
from tests.support.marsh_world import world

WORLD = world()


def sheet(writer):
    return writer.desk.campaign.referee.game.character_json(writer.desk.state(), writer.desk.actor)["sheet"]


def cards(writer):
    table = writer.desk.state()
    return [table.fill(card.record.title) for card in writer.desk.draft.cards.values()]


def with_wren(journal):
    campaign = journal.create("Fen", WORLD)
    add_person(campaign, Spot(campaign.chapter().id), "Wren", "pc", [("asset", "Heron")])
    return campaign


async def test_the_guided_start_goes_from_nothing_to_a_connection(journal):
    random.seed(4)
    campaign = journal.create("Fen", WORLD)
    async with running(journal, campaign) as writer:
        await writer.command("Guided start")
        await writer.type("\n")
        assert "Quest starter: Find the old shore." in writer.screen
        await writer.type("11\n")
        assert "● It finds fords." in writer.screen  # before it is chosen
        await writer.type("\n\tWren\t1\t3")
        await writer.press("shift+tab", "shift+tab", "shift+tab")
        await writer.type("Stilts\n")
        await writer.type("\n\nThe Coot\n")
        await writer.type("\nDrain the fen\n")
        await writer.type("\n\n\n")
        await writer.type("\n\n\n")
        assert writer.screen.count("✓ ") >= 6 and "Asset 2 of" not in writer.screen
        await writer.type("\n")
        assert "Wren · A ship" in cards(writer) and not writer.desk.notices.prompt
        made = sheet(writer)
        assert (made["edge"], made["heart"]) == (1, 3)
        assert {key: card["name"] for key, card in made["assets"].items()} == {
            "heron": "Stilts",
            "barge": "The Coot",
        }
        assert [
            (each["name"], each["kind"], each["rank"], each.get("role")) for each in made["progress"]
        ] == [
            ("Drain the fen", "vow", "epic", None),
            ("Sedge Rush", "connection", "dangerous", "Ferryman"),
        ]
        assert {"The Flood", "Boats", "The Coot", "Grey Fens"} <= {
            page.title for page in pages.every_page(campaign)
        }
        assert "Sedge Rush connection (Ferryman)" in writer.screen


async def test_a_typed_line_generates_a_planet_with_a_line_in_the_writers_own_words(journal):
    campaign = with_wren(journal)
    async with running(journal, campaign) as writer:
        await writer.type("/planet\n")
        await writer.press("down", "down", "ctrl+e")
        await writer.type("Sweet\n")
        await writer.press("ctrl+s")
        await writer.type("Mere\n")
        [planet] = [person for person in campaign.live_cast if person.name == "Mere"]
        assert (planet.kind, planet.facts["Air"], planet.tags) == ("place", "Sweet", ("planet",))


async def test_oracles_are_browsed_as_a_tree(journal):
    async with running(journal, with_wren(journal)) as writer:
        await writer.command("Browse the oracles")
        assert "▸ Core" in writer.screen
        assert "Theme" not in writer.screen
        await writer.press("down", "enter", "down", "enter")
        assert cards(writer)[-1] == "Action · Guard"


async def test_reading_an_asset_or_an_npc_logs_nothing(journal):
    async with running(journal, with_wren(journal)) as writer:
        before = cards(writer)
        await writer.type("/heron\n")
        assert all(words in writer.screen for words in ("Health: 3", "● It finds fords.", "○ It fishes."))
        await writer.press("escape")
        await writer.command("Read assets, NPCs")
        await writer.type("pike\t")
        assert "It waits." in writer.screen
        assert cards(writer) == before


async def test_f4_draws_every_track_and_marks_and_rolls_them(journal):
    async with running(journal, with_wren(journal)) as writer:
        await writer.press("f4", "ctrl+n")
        await writer.type("Drain the fen\n41")
        await writer.press("home", "enter", "enter", "enter")
        assert "[#][X][ ]" in writer.screen  # three marks of two ticks
        await writer.press("ctrl+r")
        await writer.type("9 10\n")
        assert cards(writer)[-1] == "Wren · Fulfill Your Vow · miss"


async def test_the_side_sheet_draws_a_track_in_boxes(journal):
    async with running(journal, with_wren(journal), size=(120, 40)) as writer:
        await writer.press("f4", "ctrl+n")
        await writer.type("Drain the fen\n41")
        await writer.press("home", "enter", "enter", "enter", "escape")
        assert "[#|X| | | | | | | | ]" in writer.screen


async def test_a_sectors_chart_adds_a_passage(journal):
    async with running(journal, with_wren(journal)) as writer:
        await writer.command("Sectors")
        await writer.type("\n\n\n")
        assert writer.screen.count("↔") == 4
        await writer.press("ctrl+l", "enter")
        assert "passage between" in cards(writer)[-1]


async def test_other_games_palettes_leave_these_out(journal):
    async with running(journal, journal.create("Plain", "freeform")) as writer:
        await writer.press("ctrl+p")
        await writer.type("guided")
        assert "Guided start" not in writer.screen


async def test_a_sentence_that_is_left_in_a_generator_goes_to_the_trash(journal):
    async with running(journal, with_wren(journal)) as writer:
        await writer.type("/planet\n")
        await writer.press("down", "down", "ctrl+e")
        await writer.type("The air tastes of tin, and nobody here will say why.\n")
        await writer.press("escape")
        await writer.command("Trash")
        assert "The air tastes of tin" in writer.screen


async def test_a_new_campaign_opens_the_guide_and_prose_typed_at_it_reaches_the_text(journal):
    install_pack(WORLD)
    async with running(journal) as writer:
        await writer.type("\n\tmarshs\n")
        await writer.until(lambda: "Guided start" in writer.screen)
        await writer.type("The fog came in over the levels, and stayed.\n")
        await writer.until(
            lambda: "The fog came in over the levels, and stayed." in writer.desk.document.tape
        )
