"""Writing chapters' paragraphs into a document: each one's id, and new versions of those that changed."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from journal_tui.journal.merging import regrouping
from journal_tui.journal.merging.document import SharedDocument
from journal_tui.journal.merging.families import heads_as_edits
from journal_tui.journal.merging.order import Contents
from journal_tui.journal.merging.registers import Context
from journal_tui.journal.merging.state import Key, Part, Side, digest, lines_of
from journal_tui.journal.merging.values import VAGUE
from journal_tui.prose.matching import Strand, is_distinct, match
from journal_tui.prose.paragraphs import Paragraph

_DELETED = "deleted"
"""The ids of deleted paragraphs by their text, for when one is pasted back."""

Lines = dict[int, tuple[Key, Paragraph]]
"""The paragraphs among some chapters' lines, by index."""


class ParagraphRecorder:
    """For one recording. Its arguments are the `Recorder`'s."""

    def __init__(self, document: SharedDocument, writer: str, salt: str, ids: Mapping[str, str]) -> None:
        self._document, self._writer, self._salt, self._ids = document, writer, salt, ids
        self._taken: set[str] = set()
        self._parted: set[int] = set()
        """Lines that a regrouping has made. An old id would draw to them what once stood there."""

    def record(self, texts: dict[str, list[Part]], contents: Contents) -> Contents:
        """Returns the slots that these chapters should now hold."""
        old, before = self._standing(contents, texts)
        after = [line for uid, parts in texts.items() for line in lines_of([Key("chapter", uid), *parts])]
        # Another copy must give a new paragraph its known id too, whatever has been deleted there.
        found = match(before, after, by_place=not self._ids) if old else {}
        settled = {at: text for at, text in _prose(after).items() if "\n" not in text} if old else {}
        # Nobody had a vague paragraph's words, so nobody can have moved or deleted them.
        known = {at: text for at, text in _prose(before).items() if not text.startswith(VAGUE)}
        groups = regrouping.find(known, settled, found)
        self._parted = {at for group in groups for at in group.new}
        wanted, new = self._name(
            texts, contents, {at: old[was][0] for at, was in found.items() if was in old}
        )
        was, now = dict(old.values()), dict(new.values())
        changed = {key: now.get(key) for key in was | now if _texts(was.get(key)) != _texts(now.get(key))}
        self._write_gaps(was, now)
        self._remember_deleted({key: was[key] for key in was.keys() - now.keys()})
        seen = {
            key: family.latest for key in was | now if (family := self._document.families.tangle_of(key.name))
        }
        regrouped: list[str] = []
        for group in groups:
            sources, heirs = [old[at][0] for at in group.old], [new[at][0] for at in group.new]
            edits = sorted({edit for key in (*sources, *heirs) for edit in seen.get(key, ())})
            members = {key: now.get(key) for key in (*sources, *heirs)}
            self._write_together(members, Context(edits, _names(sources), _names(heirs)))
            changed = {key: paragraph for key, paragraph in changed.items() if key not in members}
            regrouped += _names(members)
        for key, paragraph in changed.items():
            self._write(key, paragraph, Context(seen[key]) if key in seen else None, _texts(was.get(key)))
        self._document.families.follow_writing(regrouped)
        return wanted

    # Ids

    def _standing(self, contents: Contents, chapters: Collection[str]) -> tuple[Lines, list[Strand]]:
        """The lines of these chapters as the document has them."""
        document, paragraphs, lines = self._document, Lines(), list[Strand]()
        for chapter in chapters:
            lines += lines_of([Key("chapter", chapter)]) if chapter in contents else []
            for key in map(document.key, contents.get(chapter, ())):
                if key.kind == "card":
                    lines += lines_of([key])
                elif paragraph := document.paragraph(key):
                    paragraphs[len(lines)] = key, paragraph
                    lines += lines_of([paragraph])
        return paragraphs, lines

    def _name(
        self, texts: dict[str, list[Part]], contents: Contents, known: dict[int, Key]
    ) -> tuple[Contents, Lines]:
        """The same words in the same place get the same id in every copy, as when both import one file.

        A short line such as "Yes." may well be each writer's own, so it is salted, unless it follows
        something new, which tells it apart well enough.
        """
        document, wanted, lines, indexes = self._document, Contents(), Lines(), count()
        self._taken = {key.name for key in known.values()}
        for chapter, parts in texts.items():
            next(indexes)
            slots = wanted[chapter] = list[str]()
            above, salt = chapter, self._salt if chapter in contents else ""
            for part, at in zip(parts, indexes, strict=False):
                if isinstance(part, Key):
                    key, above = part, part.name
                else:
                    name = digest([above, part.text, "" if is_distinct(part.text) else salt], 8)
                    key, above = known.get(at) or self._unused(at, part.text, name), part.text
                    lines[at] = key, part
                slots.append(document.slot(key))
                salt = self._salt if document.order.has_slot(slots[-1]) else key.name
        return wanted, lines

    def _unused(self, at: int, text: str, name: str) -> Key:
        document = self._document
        deleted: Any = document.table(_DELETED).get(digest(text))
        key = Key("paragraph", deleted.value if deleted else self._ids.get(text, name))
        while key.name in self._taken or (
            document.order.has_slot(document.slot(key)) and (at in self._parted or document.paragraph(key))
        ):
            key = Key("paragraph", digest([key.name, self._salt], 8))
        self._taken.add(key.name)
        return key

    def _remember_deleted(self, paragraphs: dict[Key, Paragraph]) -> None:
        for key, paragraph in sorted(paragraphs.items()):
            if is_distinct(paragraph.text):
                self._document.table(_DELETED).insert(digest(paragraph.text), key.name)

    # Versions

    def _write_gaps(self, was: dict[Key, Paragraph], now: dict[Key, Paragraph]) -> None:
        for key, paragraph in now.items():
            if paragraph.gap is not None and (key not in was or paragraph.gap != was[key].gap):
                registers = self._document.registers(key)
                if paragraph.gap != self._document.gap(registers):
                    registers["gap"].write(paragraph.gap, "")

    def _write_together(self, paragraphs: dict[Key, Paragraph | None], context: Context) -> None:
        registers = {key: self._document.registers(key)["text"] for key in paragraphs}
        name = digest([context, [(registers[key].heads, _texts(each)) for key, each in paragraphs.items()]])
        for key, paragraph in paragraphs.items():
            registers[key].write(paragraph and paragraph.text, self._writer, context=context, name=name)

    def _write(self, key: Key, paragraph: Paragraph | None, tangled: Context | None, was: list[str]) -> None:
        register = self._document.registers(key)["text"]
        if paragraph is None or len(paragraph.wordings) == 1:
            register.write(paragraph and paragraph.text, self._writer, context=tangled)
            return
        context = tangled or Context(heads_as_edits(key.name, register))
        if tangled:  # its heads are not its sides
            register.write(None, self._writer, context=tangled)
        sides = [Side(*each) for each in paragraph.wordings]
        register.keep_in_conflict(sides, self._writer, context, was if len(was) == len(sides) else ())


def _prose(lines: list[Strand]) -> dict[int, str]:
    return {at: line.text for at, line in enumerate(lines) if not line.landmark}


def _texts(paragraph: Paragraph | None) -> list[str]:
    return paragraph.texts if paragraph else []


def _names(keys: Collection[Key]) -> list[str]:
    return [key.name for key in keys]
