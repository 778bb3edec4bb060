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
_STEP_DICE = "boogie-knights|disco-squires"

CORRECTIONS: list[Correction] = [
    Correction(
        "A character who is to be dealt at random may be stored as such.",
        "arcane-academy",
        "state|records",
        r'"do": "adjust".*"character"',
        r'pick\b.*now "random"$',
    ),
    Correction(
        "The form for an edit by hand follows the order of the sheet, and health is stored last.",
        "arcane-academy",
        "questions|wording|records",
        r'"do": "adjust"',
        r"^(form|cards|refusals)\b",
    ),
    Correction(
        "Every row of the sheet names its field, and a heading starts with a capital.",
        "arcane-academy",
        "wording",
        line=r'^sheet\[\d+\](\[2\]: was ""|\[0\]: was "the )',
    ),
    Correction(
        "Nothing reads the same whether it is stored as empty, as 0 or not at all.",
        _STEP_DICE,
        "state",
        line=r'^stored\.[^:]*: was (\[\]|0|""|"\(absent\)"), now (0|false|"\(absent\)")$',
    ),
    Correction(
        "A quality that is marked as music later keeps the mark in a field of its own. The JSON is compared.",
        _STEP_DICE,
        "state",
        "music",
        r"^stored\..*qualities(\[\d+\]\.|/.*/)music:",
    ),
    Correction(
        "The app's forms follow the schema, and a roll's form takes a bonus. Every key is still taken.",
        _STEP_DICE,
        "questions",
        line=r"^(form|extras)\b",
    ),
    Correction(
        "The chance of a tie is shown apart from that of a failure. The chance of success is compared.",
        _STEP_DICE,
        "offers",
        line=r'\.odds\[1:\d\]: was \[("tie or failure [\d/]+")?\], now \["tie ',
    ),
    Correction(
        "For a club, or with no character, the moves that can't be played are listed in another order.",
        _STEP_DICE,
        "offers",
        r'"watch": \[(null|"(The Avalon|\w+ Larks)")',
    ),
    Correction(
        "Labels, hints and the rules' text are worded by the engine. What a card says is still compared.",
        _STEP_DICE,
        "wording",
        line=r"^(?!cards|status)",
    ),
    Correction(
        "Dice have a plus between them, the music mark follows them, and edits read as in every game.",
        _STEP_DICE,
        "wording",
        line=r"full dice: |♪|[Ee]dited by hand| → |against the rules|removed|are no longer (allies|rivals)",
    ),
    Correction(
        "An edit by hand stores the value that was typed, even an unchanged one, as in every game.",
        _STEP_DICE,
        "records",
        r'"do": "adjust"|"action": "club"',
        r"\.changes",
    ),
    Correction(
        "A round against someone who has yielded was offered, and then refused.",
        _STEP_DICE,
        "offers",
        line=r"^offers\[extended\]\.available: was true",
    ),
    Correction(
        "What changes nothing isn't stored.",
        _STEP_DICE,
        "records",
        line=r'("amount": 0, "low": 0|"old": "d4", "new": "d4")\}\], now \[\]$',
    ),
    Correction(
        "A card relies on whatever the rules read.",
        _STEP_DICE,
        "records",
        line=r"\.relies",
    ),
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
