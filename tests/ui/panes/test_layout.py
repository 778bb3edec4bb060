import random

import pytest
from textual import events

from journal_tui.journal import samples
from journal_tui.paths import bundled
from journal_tui.ui.panes.layout import NARROWEST_PANE, SIDE_PANES, Wishes, columns, heights
from journal_tui.ui.panes.panes import WISHES
from tests.support.app import running


@pytest.fixture
def sample(journal):
    return samples.add(journal, bundled("data") / "samples" / "boarbristle.toml")


def test_any_wishes_fill_the_width_and_leave_room_for_whatever_has_the_keyboard():
    dice = random.Random(1)
    for _ in range(3000):
        width, beside = dice.randint(1, 300), dice.random() < 0.5
        inside = beside and dice.random() < 0.5
        wishes = Wishes(
            hidden=set(dice.sample(SIDE_PANES, dice.randint(0, 3))),
            widths={name: dice.randint(-5, 400) for name in dice.sample(["sheet", "column", "reference"], 2)},
            one_column=dice.random() < 0.5,
        )
        plan = columns(width, wishes, beside, inside)
        assert sum(plan[:4]) == width
        assert (plan.reference >= min(width, NARROWEST_PANE)) if inside else (plan.text >= min(width, 40))
        assert not wishes.hidden & {*plan.stacked, *(["sheet"] if plan.sheet else [])}


def test_panes_share_a_column_by_what_they_have_to_show():
    assert heights(30, {"moves": 40, "ties": 4}) == {"moves": 26, "ties": 4}
    assert heights(30, {"moves": 6, "ties": 40}) == {"moves": 6, "ties": 24}
    assert heights(30, {"sheet": 40, "moves": 40, "ties": 4}) == {"sheet": 13, "moves": 13, "ties": 4}


@pytest.mark.parametrize(
    "stored", [7, {"hidden": 3}, {"reference": ["wormhole", "1"]}, {"reference": ["chapter", "99"]}]
)
async def test_a_layout_that_makes_no_sense_is_the_usual_one(journal, sample, stored):
    sample.set_setting(WISHES, stored)
    async with running(journal, sample, size=(120, 30)) as writer:
        await writer.until(lambda: "─ Moves ─" in writer.screen)


async def test_panes_with_little_to_show_leave_the_room_to_the_text(journal):
    async with running(journal, journal.create("New", "freeform"), size=(120, 40)) as writer:
        assert writer.app.main.editor.region.width == 120 - 32
        assert "makes a character" in " ".join(writer.screen.replace("│", " ").split())


async def test_hidden_and_resized_panes_and_the_reference_are_remembered(journal, sample):
    async with running(journal, sample, size=(200, 30)) as writer:
        await writer.press("shift+f4")
        await writer.type("morgan page\n")
        await writer.press(
            "shift+f8", "enter", "down", "shift+left", "shift+left", "end", "shift+right", "escape"
        )
        left = writer.screen.splitlines()[2]
    async with running(journal, journal.open(sample.row), size=(200, 30)) as writer:
        await writer.until(lambda: "Morgan · NPC" in writer.screen)
        assert writer.screen.splitlines()[2] == left and "Tess ‹" not in writer.screen
        assert writer.app.panes.columns[:4] == (0, 200 - 76 - 36, 72 + 4, 44 - 8)
        await writer.press("shift+f8", "ctrl+z", "escape")
        assert "Tess ‹" in writer.screen


async def test_an_edge_is_dragged_with_the_mouse(journal, sample):
    async with running(journal, sample, size=(120, 30)) as writer:
        for kind, x in (
            (events.MouseDown, 25),
            (events.MouseMove, 30),
            (events.MouseMove, 35),
            (events.MouseUp, 35),
        ):
            writer.app.post_message(kind(None, x, 10, 0, 0, 1, False, False, False))
            await writer.pilot.pause()
        assert writer.app.main.sides["sheet"].region.width == 36
        assert writer.desk.document.selection() is None


async def test_the_reference_comes_through_any_resizing(journal, sample):
    async with running(journal, sample) as writer:
        await writer.press("shift+tab")
        await writer.type("duel rules\n")
        for size in ((30, 8), (6, 4), (1, 1), (200, 50), (80, 24)):
            await writer.pilot.resize_terminal(*size)
            await writer.press("down", "tab")
        assert "Magic Duel" in writer.screen and not writer.app.trouble
