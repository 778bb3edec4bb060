"""A plain list: one result a line, with or without bullets or numbers."""

import re

from journal_tui.formats.tables.drafts import FoundRow, Numbers, UncheckedTable, plain_draft, ranged_draft
from journal_tui.formats.tables.grid import is_heading
from journal_tui.formats.tables.ranges import dice_named

_BULLET = re.compile(r"[-*+•◦·–—]\s+(\[[ xX]\]\s+)?")
_NUMBERED = re.compile(
    r"(\d+(?:\s?[-–—]\s?\d+|[,;]\d+)*\+?)(\s*[.):|,;=]\s*(?!\d)|[.):]\s+|\s+[-–—]\s+|\s+)(.+)"
)


def read_list(text: str, numbers: Numbers | None = None) -> UncheckedTable:
    lines = [
        (number, " ".join(line.split())) for number, line in enumerate(text.split("\n"), 1) if line.strip()
    ]
    title = lines[0][1].strip("# ") if lines and re.match(r"#+ ", lines[0][1]) else ""
    items = [(number, line) for number, line in lines if not re.match(r"#+ |[-=*_]{3,}$", line)]
    return list_draft(items, title, numbers=numbers)


def list_draft(
    items: list[tuple[int, str]], title: str = "", dice: str = "", numbers: Numbers | None = None
) -> UncheckedTable:
    """From each item's line number and text."""
    items = [
        (number, line[bullet.end() :] if (bullet := _BULLET.match(line)) else line) for number, line in items
    ]
    if items and is_heading(items[0][1].split(",")[0]) and dice_named(items[0][1]):
        dice = dice_named(items.pop(0)[1])
    matches = [_NUMBERED.fullmatch(line) for _, line in items]
    guess: Numbers = "rolls" if _is_numbered(matches) else "text"
    doubt = (numbers or guess) if _is_doubtful(matches) and not (dice or dice_named(title)) else None
    if (doubt or guess) == "text":
        return plain_draft([line for _, line in items], title)._replace(guess=doubt)
    if matches[0] is None:
        dice = dice or dice_named(items[0][1])
        items, matches = items[1:], matches[1:]
    if len({match[1] if match else "" for match in matches}) == 1:
        return plain_draft([match[3] for match in matches if match], title)
    found = [
        FoundRow(number, match[1], match[3]) if match else FoundRow(number, line, line)
        for (number, line), match in zip(items, matches, strict=True)
    ]
    return ranged_draft(found, title, dice or dice_named(title))._replace(guess=doubt)


def _is_doubtful(matches: list[re.Match[str] | None]) -> bool:
    """With only a space after it, the 2 of “2 geese” may be the roll, or the number of geese."""
    numbers = [match[1] for match in matches if match and not match[2].strip()]
    return len(set(numbers)) == len(matches) > 1 and not any(each.startswith("0") for each in numbers)


def _is_numbered(matches: list[re.Match[str] | None]) -> bool:
    """“3 goblins” and “2-4 wolves” are results; numbers that are set off, or that count up, are rolls."""
    numbered = [match for match in matches if match]
    if len(numbered) < 2 or 3 * len(numbered) < 2 * len(matches):
        return False
    starts = [float(re.split(r"\D", match[1])[0]) for match in numbered]
    counts_up = starts == sorted(set(starts)) and starts[0] in (0, 1, 11)
    return counts_up or all(match[2].strip() for match in numbered)
