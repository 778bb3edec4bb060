"""Where a text's titles are: its headings, or without those, lines such as “Chapter 2”."""

import re
from itertools import islice, pairwise

from journal_tui.formats.passages import Heading, block_tokens, headings
from journal_tui.formats.reading.chapter_names import bare_number, is_title_line, read_name
from journal_tui.formats.reading.masking import Mask
from journal_tui.formats.reading.title_page import is_loose, words_in

PART_LINE, CHAPTER_LINE = 7, 8
"""As levels of heading, below any real one."""
_LONGEST = 110
_MAYBE_IN_A_LIST = re.compile(r"[ \t]+#|[ \t>*+-]+```")
_NUMBER_ALONE = re.compile(r"[\w -]{1,20}\.?|[IVX]+\. .*[^.]")


def find_headings(text: str, lines: list[str]) -> list[Heading]:
    """Only a line with one of these signs bears on where headings are, so the parser is spared the rest."""
    if "#" not in text:
        return []
    telling = [at for at, line in enumerate(lines) if "#" in line or "```" in line or "%%" in line]
    if any(_MAYBE_IN_A_LIST.match(lines[at]) for at in telling):
        signed, telling = set(telling), list(range(len(lines)))
        lines = [line if at in signed else line[:4] for at, line in enumerate(lines)]
    found = headings(block_tokens("\n".join(lines[at] for at in telling)))
    return [heading._replace(line=telling[heading.line]) for heading in found if not heading.nested]


def find_title_lines(text: str, lines: list[str]) -> list[Heading]:
    """None, unless there are several."""
    mask = Mask()
    short: dict[int, str] = {}
    at, after_a_stop = 0, True
    for line in mask.over_all(text, comments_to_notes=False).split("\n"):
        bare = re.sub("\0[0-9]+\0", "", line).strip()
        if after_a_stop and 0 < len(bare) < _LONGEST and bare[0] not in "#>-":
            short[at] = words_in(bare)
        after_a_stop = not bare or at in short or not (bare[-1].isalnum() or bare[-1] in ",;")
        at += 1 + (mask.lifted(line).count("\n") if "\0" in line else 0)
    named = _without_contents({at: words for at, words in short.items() if is_title_line(words)}, lines)
    kinds = {at: name.kind for at, words in named.items() if (name := read_name(words))}
    if "chapter" not in kinds.values():
        kinds |= dict.fromkeys(_counting(short, lines), "chapter")
    kinds |= dict.fromkeys(_names_under(sorted(kinds), named, lines), "chapter")
    found = [
        Heading(at, PART_LINE if kinds[at] == "part" else CHAPTER_LINE, lines[at].strip(), False)
        for at in sorted(kinds)
    ]
    return found if len(found) > 1 else []


def _names_under(places: list[int], named: dict[int, str], lines: list[str]) -> list[int]:
    """The lines that give the chapters their names, if every one that has only a number has such a line."""
    found = []
    for at, end in pairwise([*places, len(lines)]):
        name = read_name(named.get(at, ""))
        if name and name.kind != "chapter":
            continue
        below = list(islice((line for line in range(at + 1, end) if lines[line].strip()), 2))
        words = words_in(lines[below[0]][:_LONGEST]) if below[1:] else ""
        if (name and name.rest.strip(".: ")) or not (
            is_loose(words, False) or (words.isalpha() and words.istitle())
        ):
            return []
        found.append(below[0])
    return found if len(found) > 1 else []


def _has_text(lines: list[str], start: int, end: int) -> bool:
    return any(lines[at].strip() for at in range(start + 1, end))


def _without_contents(titles: dict[int, str], lines: list[str]) -> dict[int, str]:
    """A list of them at the front names chapters that come again further on."""
    places, names = (
        list(titles),
        [name[:2] if (name := read_name(each)) else None for each in titles.values()],
    )
    if not names or names[0] not in names[1:]:
        return titles
    again = names.index(names[0], 1)
    if again < 2 or any(_has_text(lines, *pair) for pair in pairwise(places[:again])):
        return titles
    return {at: titles[at] for at in places[again:]}


def _counting(short: dict[int, str], lines: list[str]) -> list[int]:
    """Lines that are only a number, and count up from one with text between them."""
    found: list[int] = []
    last = 0
    for at, words in short.items():
        number = (
            bare_number(words)
            if _NUMBER_ALONE.fullmatch(words) and not (at and lines[at - 1].strip())
            else None
        )
        if number and number[0] == last + 1 and (not found or _has_text(lines, found[-1], at)):
            found.append(at)
            last += 1
    # Further in, they number the stanzas of a poem or the like.
    return found if len(found) > 1 and found[0] < 100 + 2 * (found[-1] - found[0]) else []
