"""Arcane Academy by keys: the pace of a month, the hand, learning it, and two people at one screen."""

import re

import pytest

from tests.support.app import running
from tests.support.arcane_academy import pack

CARDS = {key: card["name"] for deck in pack()["decks"].values() for key, card in deck.items()}


def year(cli, journal, bob_is_computer, months=2):
    """Ann goes first, and both start in the Hall."""
    cli("new", "Year", "--rules", "arcane-academy")
    cli("character", "add", "Year", "Ann", "--set", "character=half-giant")
    cli(
        "character",
        "add",
        "Year",
        "Bob",
        "--set",
        "character=teachers-pet",
        "--set",
        f"bot={bob_is_computer}",
    )
    cli("play", "Year", "start", "--set", f"months={months}", "--set", "seed=2", "--dice", "6,1")
    return journal.campaign("Year")


def hand(cli, name):
    return [CARDS[key] for key in cli.show("Year")["characters"][name]["sheet"]["hand"]]


def title(writer):
    return writer.app.shell.dialog.title if writer.app.shell.dialog else ""


async def go_on_until(writer, wanted):
    """Presses Enter, and returns each screen by its title."""
    seen = {}
    for _ in range(30):
        if wanted in title(writer):
            return seen
        seen[title(writer)] = seen.get(title(writer), "") + writer.screen
        await writer.press("enter")
    raise AssertionError(list(seen))


async def test_a_month_is_shown_a_part_at_a_time_and_each_waits_for_enter(cli, journal):
    async with running(journal, year(cli, journal, True)) as writer:
        await writer.press("f4", "enter")
        await writer.type("pass\n")
        assert (title(writer), "Deep Breath" in writer.screen) == ("Ann · Pass", True)
        seen = await go_on_until(writer, "Board")
    assert [name for name in seen if name.startswith(("Sep", "Oct"))] == [
        "September · Bob's turn",
        "September · The Month card",
        "September · The exam",
        "October · A new month",
        "October · Bob's turn",
    ]
    exam = seen["September · The exam"]
    assert re.findall(r"(\w+) · \w+ (?:\[\d\])+ =", exam) == ["Ann", "Bob"]
    for name, each in cli.show("Year")["characters"].items():
        assert re.search(rf"{name} +[█░]+ {each['sheet']['a-plus']} A\+", exam)


async def test_escape_skips_the_pages_up_to_the_next_question(cli, journal):
    async with running(journal, year(cli, journal, True)) as writer:
        await writer.type("/pass\n\n")
        assert title(writer) == "September · Bob's turn"
        await writer.press("escape")
        assert (title(writer), "Ann rolls for" in writer.screen) == ("The end of September", True)
        await writer.press("enter")
        assert (title(writer), writer.desk.chapter.title[:7]) == ("", "October")


async def test_a_drawn_card_is_shown_at_once_and_the_hand_stays_in_view(cli, journal):
    async with running(journal, year(cli, journal, True)) as writer:
        await writer.press("f4", "enter")
        await writer.type("study\n")
        drawn = hand(cli, "Ann")[-1]
        assert (title(writer), f"Ann drew {drawn}" in writer.screen) == ("Board · September", True)
        await writer.press("tab")
        assert drawn in writer.screen
        await writer.press("escape", "escape")
        strip = writer.screen.split("╭")[0]
        assert re.search(r"Strength \d+  Wits \d+  Magic \d+", strip)
        assert "Hand Packed Lunch" in strip or "· Packed Lunch" in strip
        assert "Hall is for Strength" in strip


async def test_every_part_of_the_game_can_be_browsed(cli, journal):
    async with running(journal, year(cli, journal, True)) as writer:
        await writer.command("Learn the board game")
        assert "Each player spends 4 weeks" in writer.screen
        listed = {item.value.name.lower() for item in writer.app.shell.dialog.items}
        parts = [each["name"] for part in ("characters", "exams", "events") for each in pack()[part].values()]
        assert {name.lower() for name in (*parts, *CARDS.values())} <= listed
        await writer.type("fireball\n")
        assert "Spell, needs 2: a student here loses 2 health" in writer.screen


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_no_hand_is_shown_until_its_owner_takes_the_keyboard(cli, journal, size):
    campaign = year(cli, journal, False)
    for _ in range(3):
        cli("play", "Year", "study")
    anns, bobs = hand(cli, "Ann"), hand(cli, "Bob")

    def shown(cards):
        return [card for card in cards if card in writer.screen and f"brought {card}" not in writer.screen]

    async with running(journal, campaign, size=size) as writer:
        assert not shown(anns)
        await writer.press("ctrl+r", "enter")  # one Enter too many shows nothing
        assert ("Pass the keyboard to Ann" in writer.screen, shown(anns)) == (True, [])
        await writer.press("tab", "escape")
        assert set(anns[1:]) <= set(shown(anns))
        await writer.type("/rest\n\n")
        assert ("Pass the keyboard to Bob" in writer.screen, shown(anns + bobs)) == (True, [])
        await writer.press("tab", "f4", "tab")
        assert (bobs[0] in writer.screen, shown(anns)) == (True, [])
        await writer.press("escape", "escape", "ctrl+g")
        for query in ("drew", anns[-1]):
            await writer.type(query)
            assert "Nothing matches" in writer.screen
            await writer.press(*["backspace"] * len(query))
        await writer.press("escape")
        for keys in (["up"] * 3, ["ctrl+home"], ["ctrl+end", "f5"], ["f2"], ["escape", "f4"]):
            await writer.press(*keys)
            assert not shown(anns)
        await writer.press("enter")
        assert ("Pass the keyboard to Ann" in writer.screen, shown(anns)) == (True, [])


async def test_a_defender_at_the_keyboard_does_not_see_the_attackers_hand(cli, journal):
    async with running(journal, year(cli, journal, False), size=(120, 40)) as writer:
        await writer.press("ctrl+r", "tab")
        await writer.type("duel\n")
        assert "Use Packed Lunch" in writer.screen
        await writer.type("11111\n")
        assert ("Bob defends" in writer.screen, "Use Packed Lunch" in writer.screen) == (True, False)
        await writer.type("11\n")
        await go_on_until(writer, "Next player")
        assert "Pass the keyboard to Ann" in writer.screen
