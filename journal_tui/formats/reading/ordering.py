"""The order in which a book's files are read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from journal_tui.formats.reading.chapter_names import Name, bare_number, kind_of, read_name
from journal_tui.formats.reading.numerals import folded, leading_number

_SUBNUMBER = re.compile(r"\.\d+|[a-z]\b|")

Steps = list[tuple[int, str]]
_Place = tuple[int, Steps]


def natural_key(name: str) -> list[Steps]:
    """Sorts 2 before 10, folder by folder, whatever the letter case and the extension."""
    return [_steps(step) for step in _without_extension(name).casefold().split("/")]


def reading_order(paths: Sequence[str], titles: Sequence[str], dates: Sequence[str]) -> list[int]:
    """By their names; or if those have no numbers, by their titles; or if nor have those, by their dates."""
    steps = [PurePosixPath(_without_extension(path)).parts for path in paths]
    siblings: dict[tuple[str, ...], dict[str, int]] = {}
    for at, path in enumerate(steps):
        for depth, name in enumerate(path):
            siblings.setdefault(path[:depth], {})[name] = at if depth == len(path) - 1 else -1
    places: dict[tuple[str, ...], _Place] = {}
    for folder, names in siblings.items():
        clues = [[*names]]
        if min(names.values()) >= 0:
            clues += [[clue[at] for at in names.values()] for clue in (titles, dates)]
        ranked = [_places(clue) for clue in clues]
        telling = (each for each in ranked[1:] if _numbered(each) == sum(not rank for rank, _ in each) > 1)
        chosen = ranked[0] if _numbered(ranked[0]) else next(telling, ranked[0])
        for name, (rank, _), (other_rank, key) in zip(names, ranked[0], chosen, strict=True):
            places[*folder, name] = rank or other_rank, key
    return sorted(
        range(len(paths)), key=lambda at: [places[steps[at][:n]] for n in range(1, len(steps[at]) + 1)]
    )


def _without_extension(name: str) -> str:
    return re.sub(r"\.[A-Za-z]+$", "", name)


def _steps(name: str) -> Steps:
    return [(int(number or -1), words.strip(" _-")) for number, words in re.findall(r"(\d{0,18})(\D*)", name)]


def _numbered(places: list[_Place]) -> int:
    return sum(not rank and any(number >= 0 for number, _ in steps) for rank, steps in places)


def _shared_start(names: list[str]) -> str:
    first, last = min(names), max(names)
    return next((first[:at] for at, letter in enumerate(first) if letter != last[at]), first)


def _ways_to_read(names: list[str]) -> Iterator[list[str]]:
    """Whole; without the “Salt Road” or the “Day” that they share; and by the “Chapter Two” at their ends."""
    yield names
    for alike in (names, [name for name in names if kind_of(name) != "end"]):
        shared = _shared_start(alike) if len(alike) > 1 else ""
        if start := re.sub(r"[^\W_]*$", "", shared):
            yield [name.removeprefix(start) for name in names]
    if not any(name[:1].isdecimal() for name in names):
        yield [re.split(r" [-–—] | \(|, ", name)[-1] for name in names]


def _places(names: list[str]) -> list[_Place]:
    readings = [(each, _read(each)) for each in _ways_to_read(names)]
    names, whole = max(readings, key=lambda reading: sum(map(bool, reading[1])))
    numbered = [(name, each) for name, each in zip(names, whole, strict=True) if each and each.kind != "end"]
    # “Ch 2” follows “Chapter 1”; but with a “Session 1” too, they are two series.
    labels = {name: re.split(r"[\W\d_]", folded(name))[0] for name, _ in numbered}
    series = {
        ((each.number, _SUBNUMBER.findall(each.rest)[0]), _label(name, labels)) for name, each in numbered
    }
    usual = Counter(_label(name, labels) for name, _ in numbered).most_common(1)
    one_series = len(series) == len({number for number, _ in series})
    places: list[_Place] = []
    for name, each in zip(names, whole, strict=True):
        if each is None:
            places.append((0, _steps(name.casefold())))
        elif each.kind == "end":
            places.append((each.number, _steps(_in_figures(each.rest))))
        else:
            label = usual[0][0] if one_series else _label(name, labels)
            places.append((0, _steps(f"{label}{each.number}{_in_figures(each.rest)}")))
    return places


def _label(name: str, labels: dict[str, str]) -> str:
    """The word before the number, if one comes before it."""
    return "" if not labels[name] or leading_number(labels[name]) else labels[name].partition("第")[0]


def _in_figures(rest: str) -> str:
    """For the “Chapter Two” in “Part One, Chapter Two”."""
    inner = read_name(rest.lstrip(" ,.:_-–—"))
    return f" {inner.kind} {inner.number}{inner.rest}" if inner and inner.kind != "end" else rest


def _read(names: list[str]) -> list[Name | None]:
    """A name that is only a number in words or Roman numerals counts as one if most of them are numbers."""
    named = [read_name(name) for name in names]
    bare = [None if each else _starting_number(name) for name, each in zip(names, named, strict=True)]
    known = sum(map(bool, named)) + sum(map(bool, bare))
    # “C” and “D” are as likely to follow “A” and “B” as to be Roman.
    plausible = 3 * known > 2 * len(names) or all(
        name[:1].isdecimal() for name, n in zip(names, bare, strict=True) if n
    )
    return [
        each or (Name("chapter", *number) if number and plausible else None)
        for each, number in zip(named, bare, strict=True)
    ]


def _starting_number(name: str) -> tuple[int, str] | None:
    if figures := re.match(r"\d{1,18}", name):
        return int(figures[0]), name[figures.end() :].casefold()
    capitals = re.match(r"[IVX]+ ", name) and leading_number(folded(name))
    number = capitals or bare_number(name)
    return number if number and not re.fullmatch(r"[clCL]\W*", name[:2]) else None
