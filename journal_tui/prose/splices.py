"""Changes to a string, and how one change is carried past another."""

from typing import NamedTuple


class Splice(NamedTuple):
    """Put `text` at `start`, and drop what stood from there to `end`."""

    start: int
    end: int
    text: str = ""


Splices = list[Splice]
"""Splices in order, none overlapping, all measured in the string before the change."""


def apply(text: str, change: Splices) -> tuple[str, Splices]:
    """The changed text, and the change that takes it back."""
    parts: list[str] = []
    inverse: Splices = []
    done = shift = 0
    for start, end, new in change:
        parts += (text[done:start], new)
        inverse.append(Splice(start + shift, start + shift + len(new), text[start:end]))
        shift += len(new) - (end - start)
        done = end
    parts.append(text[done:])
    return "".join(parts), inverse


def moved(place: int, change: Splices, *, after: bool = False) -> int:
    """Where `place` is once `change` is made. `after` puts it past text inserted right there."""
    shift = 0
    for start, end, text in change:
        if start > place or (start == place and not after):
            break
        shift += len(text) - (min(end, place) - start)
    return place + shift


def rebased(change: Splices, other: Splices, *, after: bool) -> Splices:
    """`change`, to be made once `other` has been. It never drops text that `other` put in."""
    result: Splices = []
    for start, end, text in change:
        if text:
            place = moved(start, other, after=after)
            result.append(Splice(place, place, text))
        for low, high in _untouched(start, end, other):
            place = moved(low, other, after=True)
            result.append(Splice(place, place + high - low))
    return result


def _untouched(start: int, end: int, change: Splices) -> list[tuple[int, int]]:
    pieces = []
    for splice in change:
        if splice.start >= end:
            break
        if splice.start > start:
            pieces.append((start, splice.start))
        start = max(start, splice.end)
    return [*pieces, (start, end)] if start < end else pieces
