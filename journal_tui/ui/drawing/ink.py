"""Colors that are mixed from a theme's own."""

from textual.color import Color


def quiet_ink(paper: str, ink: str) -> Color:
    """The color of secondary text."""
    return Color.parse(paper).blend(Color.parse(ink), 0.76)
