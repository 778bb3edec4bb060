"""Makes the manual's screenshots and its page of keys: `python -m docs.make_pages`."""

import asyncio
import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from docs.screen_svg import screen_svg
from journal_tui.journal import samples
from journal_tui.journal.journal import Journal
from journal_tui.journal.sample_marks import TOUR_STEP
from journal_tui.paths import bundled, settings_path
from journal_tui.ui.drawing.rows import key_name
from journal_tui.ui.editor.keys import EDITOR_COMMANDS, MOTIONS
from journal_tui.ui.features.board import commands as board
from journal_tui.ui.features.book import commands as book
from journal_tui.ui.features.cast import commands as cast
from journal_tui.ui.features.exchange import commands as exchange
from journal_tui.ui.features.general import commands as general
from journal_tui.ui.features.history import commands as history
from journal_tui.ui.features.merging import commands as merging
from journal_tui.ui.features.notebook import commands as notebook
from journal_tui.ui.features.play import commands as play
from journal_tui.ui.features.reference import commands as reference
from journal_tui.ui.features.safety import commands as safety
from journal_tui.ui.features.story_time import commands as story_time
from journal_tui.ui.features.sworn import commands as sworn
from journal_tui.ui.features.syncing import commands as syncing
from journal_tui.ui.features.writing import commands as writing
from journal_tui.ui.shell.second_keys import KEPT, TELLING_VARIABLES, presses_for
from tests.support.app import running

DOCS = Path(__file__).parent


class Shot(NamedTuple):
    sample: str
    size: tuple[int, int]
    steps: tuple[str | list[str], ...]
    """Text to type, or a list of keys to press."""


_ASK_FAY = ('\n\n"I was wrong," she said. "How fast can you fly?"', ["ctrl+r", "enter"])
_AND_THEN = "Fay looked at the weathercock, and then, for rather longer, at Tess. She put down the mop."
_IN_SCENES = (
    f"\n\n## The weathercock\n\n{_AND_THEN}\n\n* * *\n\nNine bells rang that night, and nobody counted them.",
    ["ctrl+o", "home", "tab"],
    "part\nEight Bells\n",
    ["down", "down", "tab"],
    "part\nNine\n",
    ["down", "f2"],
    "Tess and Wick climb the tower, and the curfew works start\n",
    ["end"],
)

SHOTS = {
    "desk": Shot("boarbristle", (124, 32), (*_ASK_FAY, "45\n", ["3"], _AND_THEN)),
    "move": Shot("boarbristle", (100, 28), (*_ASK_FAY, "45\n")),
    "reference": Shot("boarbristle", (124, 24), (["shift+f4"], "morgan page\n")),
    "notebook": Shot(
        "boarbristle",
        (150, 24),
        (
            ["shift+f7", "enter"],
            "Tess asks Fay for help\nThey fly to the tower\nThe bell is gone\n\n",
            ["ctrl+f4", "ctrl+f7"],
            "\n\nAbove them waited [[The Bell Tower]]",
            ["shift+f2"],
            "Locked since the flood. Only [[morg\t has a key.",
        ),
    ),
    "board": Shot("arcane-academy", (100, 28), (["ctrl+home", *["down"] * 12, "f4"],)),
    "outline": Shot("boarbristle", (120, 22), (*_IN_SCENES, ["up", "up"])),
    "corkboard": Shot("boarbristle", (104, 21), (*_IN_SCENES, ["ctrl+k"])),
    "cast-map": Shot("boarbristle", (110, 14), (["ctrl+p"], "whole cast\n")),
    "map": Shot("boarbristle", (100, 18), (["ctrl+p"], "relationship map\n")),
}

_AREAS = {
    "General": general,
    "Playing": play,
    "A board game": board,
    "Oracles, Ironsworn and Starforged": sworn,
    "Writing": writing,
    "Chapters and the past": history,
    "The notebook and plans": notebook,
    "Story time": story_time,
    "The cast and search": cast,
    "The reference and the panes": reference,
    "The book": book,
    "In and out": exchange,
    "Syncing": syncing,
    "Conflicts": merging,
    "Safety": safety,
}


def keys_page() -> str:
    lines = [
        "# Keys",
        "",
        "<!-- Made by `python -m docs.make_pages`. -->",
        "",
        "Ctrl+P finds every command by its title, with or without a key. The app writes Ctrl+P as `^P`.",
        "To rebind one, use “Change keys” there, or its name in [the settings file](settings.md).",
        "",
        "In a dialog, the footer shows the keys. Enter accepts and Esc closes.",
        "",
        "## If your terminal keeps a key",
        "",
        "Press `Ctrl+]`, let go, and press a second key. A small letter is that letter with Ctrl, and",
        "1 to 9 and 0 are F1 to F10, in dialogs too. Space first adds Shift, and `?` lists the rest.",
        "The tables give the second key wherever Windows Terminal, macOS Terminal, VS Code or tmux keeps",
        "the first or can't send it, and in those terminals the footer shows it.",
        "If your keyboard needs AltGr for `]`, rebind `second_key`.",
    ]
    for heading, area in _AREAS.items():
        lines += [
            "",
            f"## {heading}",
            "",
            "| Key | After `Ctrl+]` | Command | Note | Name |",
            "|---|---|---|---|---|",
        ]
        lines += [
            f"| {_spelt(each.key)} | {_second(each.key)} | {each.title} | {each.help} | `{each.name}` |"
            for each in sorted(area.COMMANDS, key=lambda each: not each.key)
        ]
    lines += ["", "## In the text", "", "| Key | After `Ctrl+]` | Command | Name |", "|---|---|---|---|"]
    lines += [
        f"| {', '.join(map(_spelt, command.keys))} | {_second(*command.keys)} | {command.title} | `{name}` |"
        for name, command in EDITOR_COMMANDS.items()
        if name.removeprefix("select_") not in MOTIONS or name in MOTIONS
    ]
    lines += ["", "Add Shift to any “Go” key to select. Those commands are named `select_left` and so on."]
    return "\n".join(lines) + "\n"


def _spelt(key: str) -> str:
    return f"`{key_name(key).replace('^', 'Ctrl+')}`" if key else ""


def _second(*keys: str) -> str:
    if not any(keys and kept.issuperset(keys) for kept in KEPT.values()):
        return ""
    return " ".join(f"`{each}`" if len(each) == 1 else _spelt(each) for each in presses_for(keys[0]))


async def screenshot(shot: Shot, folder: Path) -> str:
    with Journal(folder / "journal.db") as journal:
        campaign = samples.add(journal, bundled("data") / "samples" / f"{shot.sample}.toml")
        campaign.set_setting(TOUR_STEP, None)
        async with running(journal, campaign, size=shot.size) as writer:
            for step in shot.steps:
                await (writer.type(step) if isinstance(step, str) else writer.press(*step))
            await writer.until(lambda: not writer.desk.autosave.pending)
            writer.app.shell.clear_message()
            await writer.pilot.pause(0.3)
            return screen_svg(writer.app)


def main() -> None:
    (DOCS / "keys.md").write_text(keys_page(), encoding="utf-8")
    for variable in ("NO_COLOR", *TELLING_VARIABLES):
        os.environ.pop(variable, None)
    os.environ["COLORTERM"] = "truecolor"
    for name, shot in SHOTS.items():
        with tempfile.TemporaryDirectory() as folder:
            os.environ["JOURNAL_TUI_HOME"] = folder
            settings_path().parent.mkdir()
            settings_path().write_text("spelling = false\n", encoding="utf-8")
            svg = asyncio.run(screenshot(shot, Path(folder)))
        (DOCS / "images" / f"{name}.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
