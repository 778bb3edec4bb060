"""The main screens, as pictures. After a change that is meant, run pytest with `--snapshot-update`."""

import pytest

from journal_tui.journal import samples
from journal_tui.journal.sample_marks import TOUR_STEP
from journal_tui.paths import bundled, settings_path
from journal_tui.ui.app import JournalApp
from journal_tui.ui.features.table import LISTENERS
from tests.support.app import Writer

SMALL, WIDE = (80, 24), (120, 28)
TO_A_CHOICE = ["ctrl+r", "enter", "4", "5", "enter"]


@pytest.fixture
def looks_as_before(snap_compare, journal, monkeypatch, tmp_path):
    monkeypatch.setattr("journal_tui.ui.app.filters_for", lambda *_terminal: [])
    monkeypatch.chdir(tmp_path)

    def compare(campaign, keys=(), size=SMALL, theme="auto"):
        settings_path().parent.mkdir()
        settings_path().write_text(f'spelling = false\ntheme = "{theme}"\n', encoding="utf-8")

        async def play(pilot):
            writer = Writer(pilot)
            if desk := writer.desk:
                await writer.until(
                    lambda: writer.app.listeners_started == len(LISTENERS) and desk.game.moment
                )
            else:
                await writer.until(lambda: writer.app.shell.dialog)
            await writer.press(*keys)
            await writer.until(lambda: not (desk and desk.autosave.pending))
            writer.app.shell.clear_message()
            await pilot.pause()

        return snap_compare(JournalApp(journal, campaign), terminal_size=size, run_before=play)

    return compare


@pytest.fixture
def sample(journal):
    def add(name="boarbristle"):
        campaign = samples.add(journal, bundled("data") / "samples" / f"{name}.toml")
        campaign.set_setting(TOUR_STEP, None)
        return campaign

    return add


def test_start_screen(looks_as_before):
    assert looks_as_before(None)


def test_empty_campaign(looks_as_before, journal):
    assert looks_as_before(journal.create("My Story", "boarbristle"), size=WIDE)


def test_desk_with_its_panes(looks_as_before, sample):
    assert looks_as_before(sample(), [*TO_A_CHOICE, "3"], WIDE)


def test_desk_at_80_columns(looks_as_before, sample):
    assert looks_as_before(sample("boogie-knights"))


def test_move_picker(looks_as_before, sample):
    assert looks_as_before(sample(), ["ctrl+r"])


def test_roll_waiting_for_its_choice(looks_as_before, sample):
    assert looks_as_before(sample(), TO_A_CHOICE)


def test_sheet_on_paper(looks_as_before, sample):
    assert looks_as_before(sample(), ["f2"], theme="paper")


def test_outline(looks_as_before, sample):
    assert looks_as_before(sample(), ["ctrl+o"])


def test_relationship_map(looks_as_before, sample):
    assert looks_as_before(sample(), ["f3", "ctrl+t"], theme="high-contrast")


def test_board(looks_as_before, sample):
    assert looks_as_before(sample("arcane-academy"), ["ctrl+home", *["down"] * 12, "f4"])


def test_focus_mode(looks_as_before, sample):
    assert looks_as_before(sample(), ["f12"])


def test_page_beside_the_text(looks_as_before, sample):
    assert looks_as_before(sample(), ["shift+tab", *"morgan", "enter"])
