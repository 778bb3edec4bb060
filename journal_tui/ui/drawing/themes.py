"""Color themes: the TOML files in `themes/`, and the writer's own in the config folder."""

import sys
import tomllib
from pathlib import Path

from rich.console import Console
from textual.color import Color, ColorParseError
from textual.filter import LineFilter
from textual.theme import Theme

from journal_tui.errors import Refusal, suggestion
from journal_tui.paths import bundled, config_folder

DEFAULT_THEME = "dark"
AUTO = "auto"
"""Stands for the theme named after the campaign's rules, where there is one."""

_COLORS = (
    "background",
    "surface",
    "foreground",
    "primary",
    "secondary",
    "accent",
    "success",
    "warning",
    "error",
)


def theme_files() -> dict[str, Path]:
    folders = (bundled("themes"), config_folder() / "themes")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def theme_names() -> list[str]:
    return [AUTO, *theme_files()]


def load_theme(name: str, rules: str = "") -> Theme:
    """A color that the file leaves out comes from the shipped dark or light theme."""
    files = theme_files()
    if name == AUTO:
        name = rules if rules in files else DEFAULT_THEME
    if name not in files:
        raise Refusal(f"There is no theme called “{name}”.{suggestion(name, files)}")
    given = _read(files[name])
    dark = bool(given.get("dark", True))
    if not given.keys() >= set(_COLORS):
        given = _read(bundled("themes") / ("dark.toml" if dark else "light.toml")) | given
    colors = {key: _color(files[name], key, given[key]) for key in _COLORS}
    background, surface, foreground, primary, secondary, accent, success, warning, error = colors.values()
    return Theme(
        name, primary, secondary, warning, error, success, accent, foreground, background, surface,
        dark=dark,
    )  # fmt: skip


def filters_for(theme: Theme, console: Console, colorless: bool, ascii_only: bool) -> list[LineFilter]:
    """None at all on a modern terminal."""
    screen = sys.__stdout__ if sys.platform == "win32" else sys.__stderr__  # where Textual draws
    encoding = screen.encoding if screen and screen.isatty() else "utf-8"
    ascii_only = ascii_only or not encoding.lower().startswith("utf")
    few_colors = colorless or console.color_system in ("standard", "windows")
    if not (ascii_only or few_colors or console.color_system == "256"):
        return []
    from journal_tui.ui.drawing.plain_terminals import Ascii, FewColors, NearestColors

    filters: list[LineFilter] = []
    if few_colors:
        filters.append(FewColors(theme, colorless))
    elif console.color_system == "256":
        filters.append(NearestColors())
    return [*filters, *([Ascii(encoding)] if ascii_only else [])]


def _read(path: Path) -> dict[str, object]:
    from journal_tui.decoding import decode_text, plain_spaces

    try:
        given = tomllib.loads(plain_spaces(decode_text(path.read_bytes(), path.name).text))
    except (OSError, tomllib.TOMLDecodeError) as mistake:
        raise Refusal(f"The theme {path} can't be read: {mistake}.") from None
    for key in given.keys() - {"title", "dark", *_COLORS}:
        raise Refusal(f"The theme {path} has an unknown key “{key}”.{suggestion(key, _COLORS)}")
    if not isinstance(given.get("dark", True), bool):
        raise Refusal(f"In the theme {path}, dark must be true or false, without quotes.")
    return given


def _color(path: Path, key: str, value: object) -> str:
    try:
        return Color.parse(str(value)).hex6
    except ColorParseError:
        raise Refusal(
            f"In the theme {path}, {key} must be a color such as “#1a2b3c”, not “{value}”."
        ) from None
