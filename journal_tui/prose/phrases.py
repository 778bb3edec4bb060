"""Small turns of phrase that the rules and both front ends share."""

from collections.abc import Iterable
from fractions import Fraction


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def indefinite(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def listed(words: Iterable[str]) -> str:
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that isn't one."""
    if 0 < chance < 1:
        return f"{min(99, max(1, int(chance * 100 + Fraction(1, 2))))}%"
    return f"{int(chance) * 100}%"
