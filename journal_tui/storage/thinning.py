"""Which earlier copies to keep: all of the latest, and fewer and fewer of the older ones."""

from collections.abc import Sequence

HOUR = 3600
DAY = 24 * HOUR

Tier = tuple[float, float]
"""Up to this age, one is kept from each stretch of this many seconds."""


def surplus(times: Sequence[float], now: float, latest: int, tiers: Sequence[Tier]) -> list[int]:
    """Which of `times`, given newest first, can go. Each stretch keeps its last.

    A time that is still to come means that some clock was wrong, so that one stays, and counts for nothing.
    """
    taken: set[tuple[float, float]] = set()
    extra = []
    past = [(index, made) for index, made in enumerate(times) if made <= now]
    for place, (index, made) in enumerate(past):
        length = next((length for age, length in tiers if now - made <= age), tiers[-1][1])
        stretch = (length, made // length)
        if stretch in taken and place >= latest:
            extra.append(index)
        taken.add(stretch)
    return extra
