"""The numbers and bullets that Word puts before paragraphs, which are nowhere in their text."""

import re
from typing import NamedTuple

from journal_tui.formats.reading.numerals import in_english, in_han, roman
from journal_tui.formats.reading.word.package import ENTRY, Attributes, WordFile, attribute
from journal_tui.formats.reading.word.styles import Properties, measure, read_measure

_LEVELS = 9
_LONGEST_VALUE = 255
_ALPHABETS = {"Letter": "abcdefghijklmnopqrstuvwxyz", "russian": "абвгдежзиклмнопрстуфхцчшщыэюя"}


class ListLabel(NamedTuple):
    text: str
    is_bullet: bool
    depth: int


class _List:
    """A definition, or a use of one with changes of its own."""

    def __init__(self) -> None:
        self.properties: Properties = {}
        self.levels: dict[int, Properties] = {}
        self.counts: dict[int, int] = {}


class Numbering:
    def __init__(self, file: WordFile, part: str) -> None:
        self._file = file
        self._lists: dict[tuple[str, str], _List] = {}
        self._reading, self._level = _List(), Properties()
        self._by_style: dict[str, _List] = {}
        if file.has(part):
            file.parse(part, self._start)

    def _start(self, path: list[str], attributes: Attributes) -> None:
        tag = path[-1]
        if len(path) == 2:
            key = attribute(attributes, f"{tag}Id")[:_LONGEST_VALUE]
            self._file.keep(4 * ENTRY)
            self._reading = self._lists[tag, key] = _List()
        elif tag in ("lvl", "lvlOverride"):
            self._file.keep(4 * ENTRY)
            self._level = self._reading.levels.setdefault(
                read_measure(attribute(attributes, "ilvl")) or 0, {}
            )
        elif len(path) == 3:
            self._reading.properties[tag] = attribute(attributes, "val")[:_LONGEST_VALUE]
            if tag == "styleLink":
                self._by_style[self._reading.properties[tag]] = self._reading
        elif len(path) > 3 and path[-2] in ("lvl", "lvlOverride", "Fallback"):
            self._level[tag] = attribute(attributes, "val")[:_LONGEST_VALUE]

    def next_label(self, paragraph: Properties) -> ListLabel | None:
        """Counts the paragraph, if it is numbered."""
        if paragraph.get("numId", "0") in ("", "0"):
            return None
        use = self._lists.get(("num", paragraph["numId"]), _List())
        base = self._lists.get(("abstractNum", use.properties.get("abstractNumId", "")), _List())
        base = self._by_style.get(base.properties.get("numStyleLink", ""), base)
        levels = [base.levels.get(depth, {}) | use.levels.get(depth, {}) for depth in range(_LEVELS)]
        styled = (at for at, level in enumerate(levels) if level.get("pStyle", "") == paragraph.get("pStyle"))
        depth = max(0, min(measure(paragraph, "ilvl", next(styled, 0)), _LEVELS - 1))
        level = levels[depth]
        if not level or level.get("numFmt") == "bullet":
            return ListLabel(level.get("lvlText", ""), True, depth)
        self._count(base, use, levels, depth)

        def number(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            form = "decimal" if level.get("isLgl", "0") in ("", "1", "true") else levels[at].get("numFmt", "")
            return _spelled(base.counts.get(at, measure(levels[at], "start")), form)

        text = re.sub("%([1-9])", number, level.get("lvlText", "")).strip()
        return ListLabel(text, False, depth) if text else None

    def _count(self, base: _List, use: _List, levels: list[Properties], depth: int) -> None:
        """All uses of one definition count on together, unless one says where it starts."""
        level, counts = levels[depth], base.counts
        if depth not in counts or ("startOverride" in level and depth not in use.counts):
            counts[depth] = measure(level, "startOverride", measure(level, "start"))
        else:
            counts[depth] += 1
        use.counts[depth] = counts[depth]
        for above in range(depth):
            counts.setdefault(above, measure(levels[above], "start"))
        for below in range(depth + 1, _LEVELS):
            if depth < measure(levels[below], "lvlRestart", below):
                counts.pop(below, None)


def _spelled(number: int, form: str) -> str:
    if form == "none":
        return ""
    if not 0 < number < 1000:
        return str(number)
    if form in ("cardinalText", "ordinalText"):
        return in_english(number, form == "ordinalText").capitalize()
    if form == "ordinal":
        ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        return f"{number}{ending}"
    if "Counting" in form and not form.startswith(("korean", "hindi", "thai", "viet")) and number < 100:
        return in_han(number)
    text = (
        roman(number) if form.endswith("Roman") else f"{number:02}" if form == "decimalZero" else str(number)
    )
    for name, letters in _ALPHABETS.items():
        if name in form:  # after z comes aa, then bb
            text = letters[(number - 1) % len(letters)] * ((number - 1) // len(letters) + 1)
    return text.upper() if "upper" in form.lower() else text
