"""No command shows a secret to rivals at one screen, or to the players of a game master."""

import pytest
from textual import events

from journal_tui.journal.notebook import pages
from journal_tui.journal.play.sheets import find_person
from journal_tui.ui.features.handlers import may_run
from journal_tui.ui.features.table import COMMANDS
from tests.support.app import running
from tests.support.arcane_academy import pack

LEAVING = ("quit", "campaigns", "player_safe", "outside_editor", "settings_file")
"""These end the screen under test, or hand the terminal to another program."""
INTO_THE_DIALOG = {
    "sheet": ("down", "down", "ctrl+y", "end"),
    "relationships": ("ctrl+y",),
}


async def screens(writer, name, query=""):
    """What the command shows, and what lies a key or two further in. The pilot's own keys are too slow."""
    shell, seen = writer.app.shell, ""
    shell.run(name)
    await shell.ready()
    for key in ("", *(query if name == "search" else INTO_THE_DIALOG.get(name, ("down",)))):
        if key and not shell.dialog:
            break
        if key:
            await shell.take(events.Key(key, key if len(key) == 1 else None))
        await writer.pilot.pause(0)
        seen += writer.screen
        assert not shell.dialog or shell.dialog.title[:20] in seen
    while shell.dialog:
        await shell.take(events.Key("escape", None))
    return seen


async def test_no_command_shows_a_rivals_cards(cli, journal):
    cli("new", "Year", "--rules", "arcane-academy")
    for name, character in (("Ann", "half-giant"), ("Bob", "teachers-pet")):
        cli("character", "add", "Year", name, "--set", f"character={character}")
    cli("play", "Year", "start", "--set", "seed=987653", "--dice", "6,1")
    for _ in range(4):
        cli("play", "Year", "study")
    hand = cli.show("Year")["characters"]["Ann"]["sheet"]["hand"]
    secrets = ["987653", *(pack()["decks"]["hall"][key]["name"] for key in hand[1:])]
    campaign = journal.campaign("Year")
    async with running(journal, campaign, size=(120, 30)) as writer:
        await writer.press("ctrl+r", "tab", "escape")
        assert campaign.audience.seat == find_person(campaign, "Bob")
        # It lists the whole game, whoever holds what.
        for name in [name for name in COMMANDS if name not in (*LEAVING, "learn_board")]:
            writer.desk.actor = find_person(campaign, "Ann")
            seen = await screens(writer, name, "drew")
            assert not [secret for secret in secrets if secret in seen], name


SECRETS = ("secretly", "Xanadu", "Yggdrasil", "Zanzibar", "Quetzal", "Wombat")


@pytest.fixture
def plot(cli, journal):
    cli("new", "Plot", "--rules", "boogie-knights")
    cli("character", "add", "Plot", "Beau", "--set", "music-quality=Banjo d6")
    cli("play", "Plot", "club", "--set", "name=The Avalon", "--set", "members=Beau, Rocco")
    cli("adjust", "Plot", "--as", "Rocco", "--set", "mole=true")
    cli("write", "Plot", stdin="The door was %%Xanadu\n\nis behind it%% locked. See [[The Safe]].\n")
    campaign = journal.campaign("Plot")
    campaign.refresh()
    pages.write(campaign, pages.add(campaign, "The Safe", ["secret"]).key, "It holds Yggdrasil.")
    pages.add(campaign, "Wombat's Plan", ["secret"])
    with campaign.edit() as edit:
        edit.update(campaign.cast[find_person(campaign, "Rocco")], secrets="Born in Zanzibar.")
        edit.update(campaign.chapter(), beats="- [ ] Quetzal arrives")
    return campaign


@pytest.mark.parametrize("size", [(80, 24), (160, 44)])
async def test_one_key_hides_everything_until_it_is_ended_and_no_command_shows_it(journal, plot, size):
    async with running(journal, plot, size=size) as writer:
        await writer.press("ctrl+end")
        assert all(secret in writer.screen for secret in ("secretly", "Xanadu", "Quetzal"))
        await writer.press("shift+f4")
        await writer.type("The Safe\n")
        assert "Yggdrasil" in writer.screen
        await writer.press("ctrl+f12")
        assert "The door was ········" in writer.screen
        for name in [name for name in COMMANDS if name not in (*LEAVING, "undo_play")] + ["undo_play"]:
            seen = await screens(writer, name, "is")
            assert not [secret for secret in SECRETS if secret in seen], name
            if not may_run(COMMANDS[name].handler, writer.desk):
                assert "hidden from players" in seen
        await writer.type(" [[w")
        assert "Wombat" not in writer.screen
    async with running(journal, journal.campaign("Plot"), size=size) as writer:
        assert not [secret for secret in SECRETS if secret in writer.screen]
        await writer.press("ctrl+f12", "enter")
        assert "Xanadu" in writer.screen


async def test_search_counts_only_what_players_may_see_and_the_story_is_stored_whole(cli, journal, plot):
    async with running(journal, plot) as writer:
        await writer.press("ctrl+f12", "ctrl+g")
        for secret in ("secretly", "Xanadu", "behind", "Yggdrasil", "Zanzibar", "Quetzal"):
            await writer.type(secret)
            assert "Nothing matches" in writer.screen, secret
            await writer.press(*["backspace"] * len(secret))
        await writer.press("escape")
        await writer.type(" Again.")
    assert "Xanadu" in cli("export", "Plot", "--notes").out
    assert "secretly" in cli("export", "Plot", "--mechanics", "full", "--secrets").out


async def test_a_move_offers_players_no_choice_that_tells_of_a_secret(journal, plot):
    async with running(journal, plot, size=(120, 40)) as writer:
        await writer.type("\n/club\n\n")
        assert "no longer the Man's" in writer.screen
        await writer.press("escape", "ctrl+f12", "ctrl+r")
        assert "Someone leaves" in writer.screen and "the Man's" not in writer.screen
