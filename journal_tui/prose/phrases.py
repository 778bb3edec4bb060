"""Small turns of phrase that both front ends use."""

from fractions import Fraction


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that isn't one."""
    if 0 < chance < 1:
        return f"{min(99, max(1, int(chance * 100 + Fraction(1, 2))))}%"
    return f"{int(chance) * 100}%"
