"""Filters for terminals with 256 colors, 16, none, or nothing but ASCII."""

import unicodedata
from functools import lru_cache
from math import dist

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from journal_tui.ui.drawing.looks import quiet_ink

_STAND_INS = {
    "-": "─━╴╶–—―‒‑‐−",
    "=": "═↔",
    "|": "│┃┋║▐▏",
    "#": "█▉▊▋▌▍▎⬢▣",
    ":": "▒▓",
    ".": "·░…",
    "*": "●•★♥♪",
    "o": "○◦",
    ">": "›▸▶→≥",
    "<": "‹◂◀←≤↶",
    "^": "↑",
    "v": "↓▾✓",
    "x": "×✗",
    '"': "“”",
    "'": "‘’",
}
_ASCII = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}
_CUBE = (0, 95, 135, 175, 215, 255)
"""The levels of red, green and blue among the 256 colors."""
_CURSOR_IN_HIGHLIGHT = Style(reverse=False, underline=True, bold=True)


class Ascii(LineFilter):
    """Replaces symbols cell for cell. Letters stay, unless the terminal's encoding lacks them."""

    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._plain = lru_cache(4096)(lambda text: "".join(_stand_in(each, encoding) for each in text))

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else Segment(self._plain(each.text), each.style) for each in segments
        ]


def _stand_in(character: str, encoding: str) -> str:
    if "─" <= character <= "▟" or ord(character) in _ASCII:
        return _ASCII.get(ord(character), "+" if character < "▀" else "#")
    if character.encode(encoding, "ignore"):
        return character
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else "?" * cell_len(character)


class FewColors(LineFilter):
    """Shows each of a theme's colors by what it means, in the terminal's own palette or in none.

    Left to nearest-color matching, a highlighted row would look like every other.
    """

    def __init__(self, theme: Theme, colorless: bool) -> None:
        super().__init__()
        paper, ink = theme.background or "black", theme.foreground or "white"
        named = {"cyan": theme.primary, "magenta": theme.secondary, "yellow": theme.warning}
        named |= {"green": theme.success, "red": theme.error}
        hues = {Color.parse(theme.accent or ink): "yellow"} | {
            Color.parse(color or ink): name for name, color in named.items()
        }
        self._inks = {color: Style() if colorless else Style(color=name) for color, name in hues.items()}
        faint = Color.parse(paper).blend(Color.parse(ink), 0.3)
        self._inks |= {
            Color.parse(ink): Style(),
            quiet_ink(paper, ink): Style(dim=True),
            faint: Style(dim=True),
        }
        self._papers = {Color.parse(paper).rgb, Color.parse(theme.surface or paper).rgb}
        self._style = lru_cache(1024)(self._convert)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, self._style(style) if style else None) for text, style, _ in segments]

    def _convert(self, style: Style) -> Style:
        if style.bgcolor is not None and _rgb(style.bgcolor) not in self._papers:
            # The cursor is a gap in a highlight. Underlined, it shows at the highlight's edge too.
            return style.without_color + (_CURSOR_IN_HIGHLIGHT if style.reverse else Style(reverse=True))
        if style.color is None:
            return style.without_color
        wanted = _rgb(style.color)
        nearest = min(self._inks, key=lambda ink: dist(ink.rgb, wanted))
        return style.without_color + self._inks[nearest]


class NearestColors(LineFilter):
    """The closest of the 256 colors. Rich's own match turns cream to pink, and highlights to black."""

    def __init__(self) -> None:
        super().__init__()
        self._style = lru_cache(1024)(
            lambda style: style + Style.from_color(_nearest(style.color), _nearest(style.bgcolor))
        )

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, self._style(style) if style else None) for text, style, _ in segments]


def _nearest(color: RichColor | None) -> RichColor | None:
    if color is None or color.triplet is None:
        return color
    wanted = color.triplet
    red, green, blue = (min(range(6), key=lambda step: abs(_CUBE[step] - part)) for part in wanted)
    gray = max(0, min(23, round((sum(wanted) / 3 - 8) / 10)))
    candidates = map(RichColor.from_ansi, (16 + 36 * red + 6 * green + blue, 232 + gray))
    return min(candidates, key=lambda candidate: dist(_rgb(candidate), wanted))


def _rgb(color: RichColor) -> tuple[int, ...]:
    return tuple(color.get_truecolor())
