"""Where today's rules are meant to differ from 1.0.0's. Each needs a reason that a user would accept."""

import re
from typing import NamedTuple


class Correction(NamedTuple):
    why: str
    game: str
    """This and the rest are patterns to search for."""
    layer: str = ""
    inputs: str = ""
    """In the step's inputs, as a failure prints them."""
    line: str = ""
    """In a line of the difference, as a failure prints it."""
    rules: str = ""
    """In "held" or "present"."""


_MOVES = "boarbristle|my-game|night-ferry|hedge-witches"

CORRECTIONS: list[Correction] = [
    Correction(
        "A follow-up stores its pay-off as steps of format 2. What it then does is compared as it is played.",
        _MOVES,
        "state",
        line=r"^stored\..*\.(next|owed|may)\[\d+\]\.(on|after|flags|given|spells|only)\b",
    ),
    Correction(
        "A gift that was never kept leaves no empty list behind.",
        _MOVES,
        "state",
        line=r"^stored\..*\.gifts: was \[\]",
    ),
    Correction(
        "The app's forms for a sheet follow its schema, so their rows differ. Every key is still taken.",
        f"{_MOVES}|freeform",
        "questions",
        line=r"^form\[",
    ),
    Correction(
        "A setting that names no one is refused before any question.",
        _MOVES,
        "questions",
        r'"(favor|talent)": "(true|false)"',
    ),
    Correction(
        "Labels, hints and the rules' text are worded by the engine. What a card says is still compared.",
        f"{_MOVES}|freeform",
        "wording",
        line=r"^(?!cards)",
    ),
    Correction(
        "A card shows how full a meter is, names a playbook as the sheet does, and gives an offer a line.",
        f"{_MOVES}|freeform",
        "wording",
        line=r"\(-?\d+/\d+\)| → |For help|[Gg]ives up|lready has .*[Ss]till|[Ee]dited by hand|New goal",
    ),
    Correction(
        "What changes nothing isn't stored.",
        _MOVES,
        "records",
        line=r'"op": "(drop|put)".*"key": "(gifts|goals)"',
    ),
    Correction(
        "A card relies on whatever the rules read, and stores a follow-up in format 2.",
        _MOVES,
        "records",
        line=r"\.relies|\.item\.(on|after|flags|given|spells|only)\b",
    ),
]


def is_corrected(*found):
    return any(all(map(re.search, correction[1:], found)) for correction in CORRECTIONS)
