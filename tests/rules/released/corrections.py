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


CORRECTIONS: list[Correction] = []


def is_corrected(*found):
    return any(all(map(re.search, correction[1:], found)) for correction in CORRECTIONS)
