"""The looks that a span of text can name, in a pane or in the editor, mixed from a theme's colors."""

from rich.style import Style
from textual.color import Color
from textual.theme import Theme


def quiet_ink(paper: str, ink: str) -> Color:
    """The color of secondary text."""
    return Color.parse(paper).blend(Color.parse(ink), 0.76)


def looks(theme: Theme) -> dict[str, Style]:
    paper, ink = Color.parse(theme.background or "black"), Color.parse(theme.foreground or "white")
    colors = theme.primary, theme.secondary, theme.accent, theme.success, theme.error, theme.warning
    primary, secondary, accent, good, bad, warning = (Color.parse(each or theme.primary) for each in colors)
    bold, italic, underline = Style(bold=True), Style(italic=True), Style(underline=True)
    quiet = Style(color=quiet_ink(paper.hex, ink.hex).rich_color)

    def inked(color: Color, strength: float = 1) -> Style:
        return Style(color=paper.blend(color, strength).rich_color)

    def washed(color: Color, strength: float) -> Style:
        return Style(bgcolor=paper.blend(color, strength).rich_color)

    return {
        "bold": bold,
        "italic": italic,
        "underline": underline,
        "struck": Style(strike=True),
        "cursor": Style(reverse=True),
        "title": inked(primary) + bold,
        "key": inked(accent) + bold,
        "accent": inked(accent),
        "good": inked(good),
        "bad": inked(bad),
        "warning": inked(warning),
        "quiet": quiet,
        "faint": inked(ink, 0.3),
        "selected": washed(primary, 0.17),
        # The editor's
        "selection": washed(primary, 0.4),
        "placeholder": quiet + italic,
        "thumb": inked(ink, 0.35),
        "highlight": washed(warning, 0.22),
        "footnote": inked(secondary),
        "code": inked(secondary),
        "link": inked(primary),
        "heading": inked(primary) + bold,
        "quote": italic,
        "mark": quiet,
        "note": quiet + italic,
        "misspelt": inked(bad) + underline,
        "name": inked(accent),
        "match": washed(warning, 0.35) + underline,
        "card-bar": inked(ink, 0.35),
        "card-hit": inked(good) + bold,
        "card-weak": inked(warning) + bold,
        "card-miss": inked(bad) + bold,
        "card-title": inked(primary),
        "card-detail": quiet,
        "card-problem": inked(bad) + bold,
        "card-prompt": inked(warning),
        "card-current": washed(primary, 0.15),
    }
