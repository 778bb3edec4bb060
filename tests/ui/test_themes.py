from pathlib import Path

import pytest
from rich.segment import Segment
from textual.color import Color

import journal_tui.ui
from journal_tui.errors import Refusal
from journal_tui.journal.samples import add_missing
from journal_tui.paths import config_folder
from journal_tui.ui.drawing.looks import looks
from journal_tui.ui.drawing.plain_terminals import Ascii
from journal_tui.ui.drawing.themes import load_theme, theme_files
from tests.support.app import running


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(color):
        linear = [
            v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4
            for v in (part / 255 for part in color)
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", theme_files())
def test_all_text_is_legible_on_every_background(name):
    theme = load_theme(name)
    known = looks(theme)
    lines = ("faint", "thumb", "card-bar")
    inks = {look: style.color.triplet for look, style in known.items() if style.color and look not in lines}
    inks |= {look: Color.parse(getattr(theme, look)).rgb for look in ("foreground", "secondary")}
    papers = [
        Color.parse(theme.background).rgb,
        Color.parse(theme.surface).rgb,
        known["selected"].bgcolor.triplet,
    ]
    least = 7 if name == "high-contrast" else 4.5
    assert [
        (look, paper) for look, ink in inks.items() for paper in papers if contrast(ink, paper) < least
    ] == []


def write_config(name, text):
    path = config_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_each_game_has_its_theme_and_a_writer_can_add_one():
    assert [load_theme("auto", rules).name for rules in ("boogie-knights", "freeform")] == [
        "boogie-knights",
        "dark",
    ]
    write_config("themes/sea.toml", 'dark = false\nprimary = "#004488"\n')
    assert (load_theme("sea").primary, load_theme("sea").background) == (
        "#004488",
        load_theme("light").background,
    )
    write_config("themes/sea.toml", 'primary = "bluish"\n')
    with pytest.raises(Refusal, match="bluish"):
        load_theme("sea")


async def test_a_broken_theme_does_not_stop_the_app(journal):
    write_config("themes/sea.toml", "primary = \n")
    write_config("settings.toml", 'theme = "sea"\n')
    async with running(journal, journal.create("Bell", "freeform")) as writer:
        assert "sea.toml" in writer.screen.replace("\n ", "")


async def test_ascii_and_no_color(journal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    write_config("settings.toml", "ascii = true\n")
    add_missing(journal)
    for row in journal.campaigns():
        async with running(journal, journal.open(row), size=(120, 40)) as writer:
            for key in ("f4", "ctrl+r", "ctrl+o", "f2"):
                await writer.press(key)
                assert writer.screen.isascii()
                styles = [
                    part.style for strip in writer.app.screen._compositor.render_strips() for part in strip
                ]
                assert not any(style.color or style.bgcolor for style in styles if style)
                await writer.press("escape")


def test_every_arrow_and_shape_that_the_app_draws_has_a_stand_in():
    source = "".join(path.read_text("utf-8") for path in Path(journal_tui.ui.__file__).parent.rglob("*.py"))
    for sign in {each for each in source if "←" <= each <= "➿"}:
        assert Ascii("ascii").apply([Segment(sign)], Color(0, 0, 0))[0].text != "?", sign
