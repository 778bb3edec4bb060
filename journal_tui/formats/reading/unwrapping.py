"""Joining lines that an editor broke at its margin, and leaving those that the writer broke."""

import re
from collections.abc import Iterator
from itertools import pairwise
from unicodedata import east_asian_width

from msgspec import Struct

from journal_tui.formats.reading.chapter_names import is_title_line
from journal_tui.formats.reading.intake import FileIntake
from journal_tui.formats.reading.ornaments import is_ornament, is_rule

_NARROWEST, _USUAL, _WIDEST = 28, 55, 135
_FULL = 0.85
"""Of the margin. People who wrap by hand, or in a proportional font, stop a little short of it."""
_SAMPLE = 3000
_MARGIN = re.compile(r"[ \t　]*(?:>[ \t]*)*")
_ITEM = re.compile(r"(?:[-+*•]|\d{1,3}[.)]|\[\^[^\]\s]+\]:) +")
_OWN_LINE = re.compile(
    r"#+(?:\s|$)|\||\0\d+\0$|\[[^\]]+\]: \S+$|\[!\w+\]|</?[\w!][^>]*>$|%%.*%%$|[\w -]+:: |===+$|!\[.*[)\]]$"
)
_SENTENCE_END = re.compile(r"[.!?…:。！？][\W_]*$")
_PAUSE = re.compile(r"[,;.!?…:—–、，。！？][\W_]*$")
_OPENS_SPEECH = re.compile(r"[\"“‘«„「—–]|--")


class _Line(Struct, gc=False):
    margin: str
    words: str
    width: int
    stands_alone: bool
    """Blank, a heading or the like, or ended with a break that was asked for."""
    indent: int
    cuts_sentence: bool
    starts_small: bool


def unwrapped(text: str, file: FileIntake) -> str:
    if not re.search(r"\S[ \t]*\n[ \t　]*\S", text):
        return text
    raw = text.split("\n")
    lines = list(map(_read, raw))
    blocks = list(_blocks(lines))
    unfinished = (line for start, end in blocks for line in lines[start : end - 1] if line.cuts_sentence)
    doubtful = next((line for line in unfinished if line.width >= _NARROWEST), None)
    if doubtful is None:
        return text
    breaks = len(lines) - len(blocks)
    # Verse starts each line with a capital, and has no say in where the prose beside it was wrapped.
    sample = [list(pairwise(lines[start:end])) for start, end in blocks[:: 1 + breaks // _SAMPLE]]
    prose = [pairs for pairs in sample if len(pairs) < 3 or any(_goes_on(*pair) for pair in pairs)]
    margin = _margin_of([pair for pairs in prose for pair in pairs])
    if not file.guess("unwrap", margin > 0, doubtful.words):
        return text
    among_verse = len(prose) < 0.98 * len(sample)
    joined: list[str] = []
    for start, end in blocks:
        block = lines[start:end]
        runs_on = _joins(block, margin, among_verse) if len(block) > 1 else []
        joined.append(raw[start])
        for above, line, typed, join in zip(block, block[1:], raw[start + 1 : end], runs_on, strict=False):
            if join:
                joined[-1] = joined[-1].rstrip(" \t")
                joined.append(_space_between(above.words, line.words) + typed[len(line.margin) :])
            else:
                joined.append(f"\n{typed}")
        joined.append("\n")
    return "".join(joined[:-1])


def without_paragraph_indents(text: str, file: FileIntake) -> str:
    """Where lines that are whole paragraphs start with a tab or spaces, which here would make them verse."""
    indented = re.findall(r"(?m)^[ \t]+(?![-+*>] )(\S.*)", text) if "\n\t" in text or "\n " in text else []
    sentences = [line for line in indented if _SENTENCE_END.search(line[-8:]) or line[-1] in '"”»—']
    lines = len(re.findall(r"(?m)^[ \t]*[^\s#]", text)) if sentences else 0
    if len(sentences) < 2 or 2 * len(indented) < lines:
        return text
    likely = 10 * len(sentences) >= 8 * len(indented) and not any(line[0].islower() for line in indented[:20])
    if not file.guess("indents", likely, sentences[0]):
        return text
    first_line = re.compile(r"(?m)^([ \t]+)(?![-+*>] )(?=\S)")
    indents = first_line.findall(text)
    usual = max(set(indents), key=indents.count)
    return re.sub(rf"\n*^{usual}(?![-+*>] )(?=\S)", "\n\n", text, flags=re.M).lstrip("\n")


def _read(line: str) -> _Line:
    margin = _MARGIN.match(line)
    start, width = margin.end() if margin else 0, len(line.rstrip())
    words = line[start:].rstrip()
    if words and east_asian_width(words[len(words) // 2]) in "WF":
        width += sum(east_asian_width(sign) in "WF" for sign in words)
    alone = not words or "`iv-" in words or _OWN_LINE.match(words) is not None  # iv: Iron Vault's mechanics
    if len(words) < 60 and not alone:
        alone = is_rule(words) or is_ornament(words) or (words[0].isupper() and is_title_line(words))
    asked = line.endswith(("  ", "\\", "<br>", "<br/>", "<br />"))
    words += "\n" if asked and not alone else ""
    letter = next(filter(str.isalpha, words[:4]), "A")
    cuts_sentence = words[-1:].isalnum() or _SENTENCE_END.search(words[-8:]) is None
    indent = len(line[:start].expandtabs(4))
    return _Line(line[:start], words, width, alone, indent, cuts_sentence, not letter.isupper())


def _may_run_on(above: _Line, below: _Line) -> bool:
    if above.stands_alone or below.stands_alone or above.words.endswith("\n"):
        return False
    if below.margin.count(">") not in (0, above.margin.count(">")):
        return False
    if _ITEM.match(below.words):  # unless a dash or a number just happens to start the line
        in_list = _ITEM.match(above.words) or above.indent > below.indent or below.words[0] == "["
        return not in_list and not _PAUSE.search(above.words[-8:]) and below.words[2:3].islower()
    return below.indent <= above.indent or _ITEM.match(above.words) is not None


def _goes_on(above: _Line, below: _Line) -> bool:
    """As prose does, where a line of verse would start with a capital."""
    return above.cuts_sentence and below.starts_small


def _reach(above: _Line, below: _Line) -> int:
    """How wide the line would be with the next word."""
    first = below.words.partition(" ")[0]
    return above.width + (2 if east_asian_width(first[0]) in "WF" else 1 + len(first))


def _margin_of(breaks: list[tuple[_Line, _Line]]) -> int:
    """The column that the text was wrapped at, or 0."""
    cut = [(above, below) for above, below in breaks if _goes_on(above, below) and above.width >= _NARROWEST]
    widths = sorted(above.width for above, _ in cut)
    margin = widths[len(widths) * 9 // 10] if widths else 0
    if not 0 < margin <= _WIDEST:
        return 0
    full = [(above, below) for above, below in breaks if _reach(above, below) > _FULL * margin]
    near = [pair for pair in breaks if pair[0].cuts_sentence and pair[0].width > margin * 0.55]
    runs_on = sum(_goes_on(*pair) for pair in full)
    paused = sum(_PAUSE.search(above.words[-8:]) is not None for above, _ in full)
    if 3 * runs_on < len(full) or 3 * paused > 2 * len(full):
        return 0
    if margin >= _USUAL:
        return margin if 4 * sum(_reach(*pair) > _FULL * margin for pair in near) >= 3 * len(near) else 0
    # Verse is as narrow, so here the next word must nearly never have fitted.
    forced = sum(_reach(*pair) >= margin for pair in near)
    return margin if len(near) >= 5 and 10 * forced >= 9 * len(near) else 0


def _blocks(lines: list[_Line]) -> Iterator[tuple[int, int]]:
    """The start and end of each run of lines that may run on."""
    ends = [at for at, pair in enumerate(pairwise(lines), 1) if not _may_run_on(*pair)]
    return pairwise([0, *ends, len(lines)])


def _joins(block: list[_Line], margin: int, among_verse: bool) -> list[bool]:
    """For each line after the first. With no margin, it is the writer who has said to join them."""
    pairs = list(pairwise(block))
    if not margin:
        return [not _ends_paragraph(*pair) for pair in pairs]
    full = [_reach(*pair) > _FULL * margin for pair in pairs]
    runs_on = [_goes_on(*pair) for pair in pairs]
    if not any(runs_on) and (len(pairs) > 1 if among_verse else len(pairs) > 2 and not all(full)):
        return [False] * len(pairs)
    is_prose = 2 * sum(full) > len(pairs)  # so a short line in it is one that was edited
    return [
        (is_full and not _ends_paragraph(*pair) and (goes_on or pair[0].width <= 1.3 * margin))
        or (is_prose and goes_on)
        for pair, is_full, goes_on in zip(pairs, full, runs_on, strict=True)
    ]


def _ends_paragraph(above: _Line, below: _Line) -> bool:
    """One speaker has finished and another begins."""
    if above.cuts_sentence or not _OPENS_SPEECH.match(below.words):
        return False
    return above.words[-1] in '"”’»“」' or (
        below.words[0] in "—–-" and not below.words.lstrip("—–- ")[:1].islower()
    )


def _space_between(above: str, below: str) -> str:
    if above[-1] != "-" and above[-1].isascii() and below[0].isascii():
        return " "
    if (
        east_asian_width(above[-1]) in "WF"
        and east_asian_width(below[0]) in "WF"
        and not "가" <= below[0] <= "힣"
    ):
        return ""
    closed_up = re.search(r"\w(?:-|—|--)$", above[-3:]) or (re.match(r"—\w", below) and above[-1].isalnum())
    return "" if closed_up else " "
