"""A chapter as plain text for another editor, with a marker line where each card stands."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import groupby

from journal_tui.prose.blocks import Block
from journal_tui.prose.notes import as_note

_MARKER = re.compile(r"<!--\s*roll\s+([0-9]+):((?:(?!<!--|\n\s*\n).)*?)-->", re.DOTALL)


def marked_text(blocks: list[Block], titles: Mapping[int, str]) -> str:
    parts = (
        f"<!-- roll {block}: {_label(titles[block])} -->" if isinstance(block, int) else block.strip("\n")
        for block in blocks
    )
    return "\n\n".join(filter(None, parts)) + "\n"


def read_marked(
    text: str, was: list[Block], titles: Mapping[int, str], in_order: bool = False
) -> list[Block]:
    """The blocks that edited text stands for. Every word of it is kept, and every card of `was`.

    A card whose marker is gone, or out of order where cards must stay `in_order`, goes back beside
    the paragraph that it followed.
    """
    cards = [block for block in was if isinstance(block, int)]
    lines = _lines(text, {str(card): card for card in cards}, titles)
    if in_order and (found := [line for line in lines if isinstance(line, int)]) != sorted(
        found, key=cards.index
    ):
        lines = [line for line in lines if isinstance(line, str)]
    standing = {line for line in lines if isinstance(line, int)}
    previous = None
    for index, block in enumerate(was):
        if isinstance(block, int):
            if block not in standing:
                lines.insert(_place(lines, previous, was[index - 1] if index else ""), block)
            previous = block
    untouched = {block.strip("\n"): block for block in was if isinstance(block, str)}
    blocks: list[Block] = []
    for is_card, run in groupby(lines, lambda line: isinstance(line, int)):
        if is_card:
            blocks += run
        elif (prose := "\n".join(map(str, run)).strip("\n")).strip():
            blocks.append(untouched.get(prose, prose))
    return blocks


def _label(title: str) -> str:
    return re.sub("-{2,}", "-", " ".join(title.split()))


def _lines(text: str, cards: Mapping[str, int], titles: Mapping[int, str]) -> list[Block]:
    """Lines of prose, and cards. A marker that names no card of ours is prose."""
    lines: list[Block] = []
    seen: set[int] = set()
    done = 0
    for marker in _MARKER.finditer(text):
        if (card := cards.get(marker[1])) is None:
            continue
        lines += text[done : marker.start()].split("\n")
        if card not in seen:
            lines.append(card)
        if _label(marker[2]) != _label(titles[card]) and marker[2].strip():
            lines.append(as_note(marker[2]))  # words typed inside the marker
        seen.add(card)
        done = marker.end()
    return [*lines, *text[done:].split("\n")]


def _place(lines: list[Block], previous: int | None, above: Block) -> int:
    """Between the previous card and the next, under the line most like the one that stood above it."""
    start = 0 if previous is None else lines.index(previous) + 1
    if isinstance(above, int) or not above.strip():
        return start
    end = next((index for index in range(start, len(lines)) if isinstance(lines[index], int)), len(lines))
    last, gap = above.rstrip().rpartition("\n")[2], [str(line).rstrip() for line in lines[start:end]]
    if last in gap:
        earlier = [line.rstrip() for line in above.split("\n")].count(last) - 1
        places = [index for index, line in enumerate(gap) if line == last]
        return start + places[min(earlier, len(places) - 1)] + 1
    openings = [line[:200] for line in gap]
    alike = get_close_matches(last[:200], openings, 1, 0.5)
    return start + openings.index(alike[0]) + 1 if alike else end
