"""One tree of chapters, from the places that several copies have given them."""

from collections.abc import Container, Mapping
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Place(NamedTuple):
    parent: str | None = None
    rank: int = 0
    """0 continues the parent's line, and the others are its branches."""


APART = Place(None, -1)
"""Where every page of the notebook is."""


class Claim(NamedTuple):
    place: Place
    contested: bool
    """Each of several copies put something new just before it."""
    priority: tuple[bool, int]
    """Among chapters that all continue one line, the lowest comes first."""
    forks: bool = False
    """It leaves from inside its parent, so it never continues that line."""


def dead_ends(parents: Mapping[T, T | None], gone: Container[T]) -> set[T]:
    """Chapters that were undone or merged away, with nothing else behind them. They are in no line."""
    needed: set[T] = set()
    for chapter in parents:
        link = None if chapter in gone else chapter
        while link is not None and link not in needed:
            needed.add(link)
            link = parents.get(link)
    return parents.keys() - needed


def settle(claims: dict[str, Claim], gone: Container[str]) -> dict[str, Place]:
    """In reading order. Where copies continued a line each in its own way, one way follows the other."""
    pages = {uid: APART for uid in sorted(claims) if claims[uid].place == APART}
    claims = {uid: claim for uid, claim in claims.items() if uid not in pages}
    idle = dead_ends({uid: claim.place.parent for uid, claim in claims.items()}, gone)
    places = _lay({uid: claim for uid, claim in claims.items() if uid not in idle})
    for uid in sorted(idle):
        trail, above = {uid}, claims[uid].place.parent
        while above is not None and above in idle and above not in trail:
            trail.add(above)
            above = claims[above].place.parent
        adrift = above in trail or (above is not None and above not in claims)
        places[uid] = Place(None, 1) if adrift else claims[uid].place
    return places | pages


def _lay(claims: dict[str, Claim]) -> dict[str, Place]:
    children: dict[str | None, list[str]] = {}
    for uid in sorted(claims, key=lambda uid: _order(claims[uid], uid)):
        parent = claims[uid].place.parent
        children.setdefault(parent if parent in claims else None, []).append(uid)
    _break_loops(children, claims)
    places: dict[str, Place] = {}
    counts: dict[str | None, int] = {}
    branches: list[tuple[str | None, str]] = []

    def continuing(parent: str | None) -> list[str]:
        following = children.get(parent, [])
        after = [uid for uid in following if not claims[uid].forks]
        onward = [uid for uid in after if not claims[uid].place.rank] or after[:1]
        branches.extend((parent, uid) for uid in following if uid not in onward)
        return onward

    def lay_line(last: str | None, waiting: list[str]) -> None:
        while waiting:
            uid = waiting.pop(0)
            places[uid] = Place(last, counts.get(last, 0))
            counts[last], last = counts.get(last, 0) + 1, uid
            onward = continuing(uid)
            waiting = [
                *(u for u in onward if not claims[u].contested),
                *waiting,
                *(u for u in onward if claims[u].contested),
            ]

    lay_line(None, continuing(None))
    for fork, first in branches:  # it grows as they are laid
        lay_line(fork, [first])
    return places


def _order(claim: Claim, uid: str) -> tuple[object, ...]:
    return claim.forks, claim.place.rank, claim.priority, uid


def _break_loops(children: dict[str | None, list[str]], claims: dict[str, Claim]) -> None:
    """Chapters that were moved behind one another, one in each copy, go to the end of the main line."""
    while True:
        reached: list[str | None] = [None]
        for uid in reached:
            reached += children.get(uid, [])
        if not (lost := claims.keys() - set(reached)):
            return
        trail = [min(lost)]
        while (parent := claims[trail[-1]].place.parent or "") not in trail:
            trail.append(parent)
        children[claims[parent].place.parent].remove(parent)
        end = None
        while children.get(end):
            end = children[end][0]
        children[end] = [parent]
