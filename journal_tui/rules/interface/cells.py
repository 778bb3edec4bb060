"""Measuring and cutting text in terminal cells, for a system that draws a view of its own."""

from unicodedata import combining, east_asian_width


def cells(text: str) -> list[str]:
    """A string for each column. A wide character is followed by an empty one."""
    found: list[str] = []
    for character in text:
        if combining(character) and found:
            found[-1] += character
        else:
            found += [character, ""] if east_asian_width(character) in "WF" else [character]
    return found


def fit(text: str, width: int, mark: str = "…") -> str:
    if len(cells(text)) <= width:
        return text
    while text and len(cells(text + mark)) > width:
        text = text[:-1]
    return text + mark if width > 0 else ""


def padded(text: str, width: int) -> str:
    """Exactly `width` cells."""
    text = fit(text, width)
    return text + " " * (width - len(cells(text)))
