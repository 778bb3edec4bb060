"""A chapter as a file has it: paragraphs and rolls, each with a key by which a later file can be compared."""

from hashlib import blake2s
from typing import NamedTuple


class Piece(NamedTuple):
    """A paragraph or a roll. Equal keys mean the same piece."""

    key: str
    text: str = ""
    roll: object = None
    """Whatever stands for the roll, or None for a paragraph."""


def fingerprint(text: str) -> str:
    return blake2s(text.encode(), digest_size=4).hexdigest()


def paragraphs(text: str) -> list[Piece]:
    """Joined by blank lines, their texts are the passage again, to the letter."""
    return [Piece(fingerprint(part.rstrip()), part) for part in text.split("\n\n")] if text else []


def alike(one: str, other: str) -> bool:
    """Whether one text could be a revision of the other."""
    ours, theirs = set(one.casefold().split()), set(other.casefold().split())
    return 2 * len(ours & theirs) >= max(len(ours), len(theirs))
