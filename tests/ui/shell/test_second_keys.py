"""Every default key reaches the app in each of four terminals, by itself or after the leader."""

import re
from pathlib import Path
from string import ascii_lowercase

import pytest
from textual import events
from textual._xterm_parser import XTermParser

import journal_tui.ui
from journal_tui.paths import settings_path
from journal_tui.ui.editor.keys import EDITOR_COMMANDS, default_keys
from journal_tui.ui.features.table import USUAL_KEYS
from journal_tui.ui.shell.leader import Leader
from journal_tui.ui.shell.second_keys import KEPT, LEADER, STANDS_FOR, presses_for
from tests.support.app import running

LEAD = "ctrl+right_square_bracket"
MOVES = ("left", "right", "up", "down", "home", "end", "pageup", "pagedown")
F_KEYS = [f"f{number}" for number in range(1, 13)]
CHECKED = {
    *("enter", "escape", "backspace", "delete", "tab", "shift+tab", "space", "ctrl+backslash", LEAD),
    *(f"ctrl+{letter}" for letter in ascii_lowercase if letter not in "him"),
    *(f"{modifier}{name}" for modifier in ("", "shift+", "ctrl+") for name in (*MOVES, *F_KEYS)),
}
"""The keys that were looked up for all four. Any other counts as kept."""


def passes(key, terminal):
    return key in CHECKED and key not in KEPT[terminal]


def reaches(key, terminal):
    presses = presses_for(key)
    return passes(key, terminal) or (presses and all(len(p) == 1 or passes(p, terminal) for p in presses))


def keys_in_dialogs():
    sources = Path(journal_tui.ui.__file__).parent.rglob("*.py")
    tables = ("keys.py", "second_keys.py", "choices.py")
    text = "".join(path.read_text() for path in sources if path.name not in tables)
    return set(re.findall(r'"((?:(?:ctrl|alt|shift)\+)+\w+|f\d+|home|end|page(?:up|down))"', text))


@pytest.mark.parametrize("terminal", KEPT)
def test_every_default_key_gets_through_or_has_a_second_that_does(terminal):
    assert passes(USUAL_KEYS[LEADER], terminal)
    commands = {name: [key] for name, key in USUAL_KEYS.items() if key}
    commands |= {name: command.keys for name, command in EDITOR_COMMANDS.items() if command.keys}
    twins = {"shift+enter": "up", "ctrl+backspace": "ctrl+w"}
    commands |= {key: [twins.get(key, key)] for key in keys_in_dialogs()}
    assert [name for name, keys in commands.items() if not any(reaches(key, terminal) for key in keys)] == []


def test_no_second_key_stands_for_a_key_that_nothing_has():
    used = {*USUAL_KEYS.values(), *default_keys(), *keys_in_dialogs()}
    assert set(STANDS_FOR.values()) - used == set()


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("\x1dp", ["ctrl+p"]),
        ("\x1dPa", ["shift+f7", "a"]),
        ("\x1d0", ["f10"]),
        ("\x1d[", ["shift+f5"]),
        ("\x1d\x1b[A", ["shift+up"]),
        ("\x1d >", ["ctrl+shift+end"]),
        ("\x1dé", ["é"]),
        ("\x1d\x12", ["ctrl+r"]),
        ("\x1b[93;5u\x1b[57441;2u\x1b[112;2;80u", ["shift+f7"]),
    ],
)
def test_the_leader_as_terminals_send_it(sent, meant):
    leader = Leader(())
    leader.keys = [LEAD]
    heard = [leader.translate(event) for event in XTermParser().feed(sent)]
    assert [event.key for event in heard if event] == meant


def test_a_paste_after_the_leader_is_a_paste():
    leader, paste = Leader(()), events.Paste("Words")
    leader.keys = [LEAD]
    leader.translate(events.Key(LEAD, None))
    assert leader.translate(paste) is paste
    assert leader.hints() == []


@pytest.fixture
def campaign(journal):
    return journal.create("Tides", "freeform")


async def test_second_keys_work_in_the_text_and_in_dialogs(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.type("one two")
        await writer.press(LEAD)
        assert "Letter with Ctrl" in writer.screen
        await writer.press("escape", "s", LEAD, "space", "left", LEAD, "b")
        assert "one **twos**" in writer.screen
        await writer.press(LEAD, "p")
        assert writer.app.shell.dialog.title == "Commands"
        await writer.press(LEAD, "1")
        assert writer.app.shell.dialog.title == "Help"
        await writer.press(LEAD, "?")
        assert re.search(r"P +Shift\+F7 +Plan of this chapter", writer.screen)
        await writer.press("1")
        assert [dialog.title for dialog in writer.app.shell.dialogs] == ["Commands"]


async def test_only_a_terminal_that_keeps_a_key_is_shown_the_second(journal, campaign, monkeypatch):
    async with running(journal, campaign) as writer:
        assert writer.screen.endswith("F1 Help  ^P All")
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with running(journal, campaign) as writer:
        assert writer.screen.endswith("^] 1 Help  ^] p All")
        assert "^R Move" in writer.screen
        await writer.pilot.click("#footer", (writer.screen.splitlines()[-1].index("p All"), 0))
        assert writer.app.shell.dialog.title == "Commands"


async def test_a_command_that_the_settings_gave_the_leaders_key_keeps_it(journal, campaign, monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text('[keys]\nhelp = "ctrl+]"\n')
    async with running(journal, campaign) as writer:
        assert writer.screen.endswith("^] Help  ^P All")
        await writer.press(LEAD)
        assert writer.app.shell.dialog.title == "Help"
