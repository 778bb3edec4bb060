"""Footnotes that have a label: `[^mill]` in the text, and `[^mill]: Built by the abbey.` somewhere below.

Labels belong to a chapter, which comes here as the list of its passages. A mark takes the next definition
of its label, or else the last, so two chapters can be joined as they are.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, count
from typing import NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote.index import footnote_def

from journal_tui.prose.dialect import new_parser
from journal_tui.prose.notes import NOTE

_MARK = re.compile(r"\[\^([^\s\[\]\1]+)\]|\\.|(?<!`)(`+)(?!`)(?:[^\n]|\n(?!\n))*?(?<!`)\2(?!`)")
_CONTINUED = re.compile(r"\n(?: {1,4}|\t)")


class PlacedLabel(NamedTuple):
    """A mark, or a whole definition."""

    passage: int
    start: int
    end: int
    name: str


class _Chapter:
    def __init__(self, passages: list[str]) -> None:
        self.passages = passages
        self.marks: list[PlacedLabel] = []
        self.definitions: defaultdict[str, list[PlacedLabel]] = defaultdict(list)
        for index, text in enumerate(passages):
            if "[^" in text:
                self._read(index, NOTE.sub(lambda note: "\1" * len(note[0]), text))
        self._in_any_case = {name.casefold(): same for name, same in self.definitions.items()}
        self.pairs = {mark: found for mark in self.marks if (found := self._definition(mark))}
        self.undefined = [mark for mark in self.marks if mark not in self.pairs]
        self.used = sorted(set(self.pairs.values()))
        self.spare = sorted({each for same in self.definitions.values() for each in same} - {*self.used})

    def _read(self, index: int, text: str) -> None:
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        prose = 0
        for token in _block_parser().parse(text) if "]:" in text or "```" in text else ():
            if token.map and not token.level and token.type in ("footnote_reference_open", "fence"):
                start, end = starts[token.map[0]], starts[token.map[1]]
                self._read_marks(index, text, prose, start)
                prose = start + len(text[start:end].rstrip())
                if name := token.meta.get("label"):
                    self.definitions[name].append(PlacedLabel(index, start, prose, name))
        self._read_marks(index, text, prose, len(text))

    def _read_marks(self, index: int, text: str, start: int, end: int) -> None:
        self.marks += [
            PlacedLabel(index, *each.span(), each[1]) for each in _MARK.finditer(text, start, end) if each[1]
        ]

    def _definition(self, mark: PlacedLabel) -> PlacedLabel | None:
        """Like GitHub and Obsidian, it takes `[^Mill]` for `[^mill]`, though only for want of its own."""
        same = self.definitions.get(mark.name) or self._in_any_case.get(mark.name.casefold())
        return same[min(bisect_right(same, mark), len(same) - 1)] if same else None

    def text_of(self, label: PlacedLabel) -> str:
        return self.passages[label.passage][label.start : label.end]

    def new_names(self, taken: set[str]) -> dict[PlacedLabel, str]:
        """For each definition in use, its own name if that is free. They are added to `taken`."""
        names = {}
        for definition in self.used:
            name = definition.name
            if name.casefold() in taken:
                name = next(str(number) for number in count(len(taken) + 1) if str(number) not in taken)
            taken.add(name.casefold())
            names[definition] = name
        return names

    def loose_names(self) -> set[str]:
        return {each.name.casefold() for each in (*self.undefined, *self.spare)}

    def respelled(self, changes: dict[PlacedLabel, str]) -> list[str]:
        """What is replaced by nothing takes its line with it."""
        parts: list[list[str]] = [[] for _ in self.passages]
        done = [0] * len(self.passages)
        for (index, start, end, _), new in sorted(changes.items()):
            before = self.passages[index][done[index] : start]
            parts[index].append(before + new if new else before.rstrip("\n"))
            done[index] = end
        return ["".join([*own, text[at:]]) for own, text, at in zip(parts, self.passages, done, strict=True)]

    def marks_named(self, names: dict[PlacedLabel, str]) -> dict[PlacedLabel, str]:
        return {mark: f"[^{names[definition]}]" for mark, definition in self.pairs.items()}


def lift_definitions(passages: list[str]) -> tuple[list[str], dict[str, str]]:
    """The passages without the definitions that are in use, and the texts of those by label."""
    chapter = _Chapter(passages)
    names = chapter.new_names(chapter.loose_names())
    texts = {
        name: _CONTINUED.sub("\n", chapter.text_of(definition).partition("]:")[2]).strip()
        for definition, name in names.items()
    }
    return chapter.respelled(chapter.marks_named(names) | dict.fromkeys(names, "")), texts


def kept_apart(chapters: Iterable[list[str]]) -> Iterator[list[str]]:
    """With labels changed where, in one file, a mark would find another's definition."""
    read = [_Chapter(passages) for passages in chapters]
    taken = {name for chapter in read for name in chapter.loose_names()}
    for chapter in read:
        names = chapter.new_names(taken)
        definitions = {
            old: chapter.text_of(old).replace(f"[^{old.name}]", f"[^{name}]", 1)
            for old, name in names.items()
        }
        yield chapter.respelled(chapter.marks_named(names) | definitions)


def reunited(chapters: Iterable[list[str]], shared: bool = False) -> list[list[str]]:
    """Gives a mark that has no definition in its chapter the one that was left behind in another.

    If they are `shared`, a definition that its own chapter uses is copied too.
    """
    read = [_Chapter(passages) for passages in chapters]
    offered: defaultdict[str, list[tuple[int, PlacedLabel]]] = defaultdict(list)
    for number, chapter in enumerate(read):
        for definition in sorted(chapter.spare + chapter.used) if shared else chapter.spare:
            offered[definition.name].append((number, definition))
    gained: list[list[str]] = [[] for _ in read]
    lent: list[set[PlacedLabel]] = [set() for _ in read]
    for number, chapter in enumerate(read):
        for name in dict.fromkeys(mark.name for mark in chapter.undefined if mark.name in offered):
            owner, definition = next((each for each in offered[name] if each[0] > number), offered[name][-1])
            gained[number].append(read[owner].text_of(definition))
            lent[owner].add(definition)
    whole = []
    for chapter, new, gone in zip(read, gained, lent, strict=True):
        passages = chapter.respelled(dict.fromkeys(gone.difference(chapter.used), ""))
        whole.append([*passages[:-1], "\n\n".join([passages[-1].rstrip(), *new])] if new else passages)
    return whole


def deal_out(texts: list[str]) -> list[str]:
    """The chapters that one file was cut into, each with the definitions that it needs."""
    return [text for (text,) in reunited(([text] for text in texts), shared=True)]


def has_loose_ends(passages: list[str]) -> bool:
    return bool(_Chapter(passages).loose_names())


def undefined_marks(passages: list[str]) -> list[str]:
    return list(dict.fromkeys(f"[^{mark.name}]" for mark in _Chapter(passages).undefined))


def other_end(text: str, place: int) -> int | str | None:
    """From a label at `place`: where its text starts, or its mark ends, or failing both its name."""
    chapter = _Chapter([text])
    for mark, definition in chapter.pairs.items():
        words = definition.start + len(f"[^{definition.name}]: ")
        if mark.start <= place <= mark.end:
            return min(words, definition.end)
        if definition.start <= place <= words:
            return mark.end
    return next((mark.name for mark in chapter.undefined if mark.start <= place <= mark.end), None)


@cache
def _block_parser() -> MarkdownIt:
    md = new_parser().disable("inline")
    md.block.ruler.before("paragraph", "footnote_def", footnote_def, {"alt": ["paragraph", "blockquote"]})
    return md
