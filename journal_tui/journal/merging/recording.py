"""Writing a state into a document, as the edits that lead there from what the document holds."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from journal_tui.journal.merging import flows, values
from journal_tui.journal.merging.document import LISTED, SEEN, USED, Document
from journal_tui.journal.merging.registers import Register
from journal_tui.journal.merging.state import Fields, Key, Side, State, digest, lines_of
from journal_tui.prose.matching import Strand, is_distinct, match
from journal_tui.prose.paragraphs import Paragraph
from journal_tui.story.rows import Shelf

_NEVER_CLEARED = ("card", "writer", "origin", "order")
_DELETED = "deleted"
"""The ids of deleted paragraphs by their text, for when one is pasted back."""


class Recorder:
    def __init__(
        self, document: Document, writer: str, salt: str = "", ids: Mapping[str, str] | None = None
    ) -> None:
        """`salt` keeps a short paragraph apart from its like added elsewhere. `ids` are known ones."""
        self._document, self._writer, self._salt, self._ids = document, writer, salt, ids or {}
        self._split: set[str] = set()
        self._used: dict[str, str] = {}
        self._rewrites: list[flows.Rewrite] = []

    def record(self, state: State, founding: bool = False) -> None:
        """`founding` says that this is where every copy starts from."""
        document = self._document
        self._record_texts(state)
        for key, fields in state.things.items():
            self._record_thing(key, fields, state.disputes)
        self._record_places(state)
        for who, card in () if founding else self._used.items():
            if registers := document.registers(Key("person", who)):
                registers[USED + self._salt].write(card, "")
        shelved = [key for key, fields in state.things.items() if fields.get("shelf")]
        contents = document.order.chapters() if any(key.kind == "chapter" for key in shelved) else {}
        for key in sorted(shelved, key=lambda key: key.kind != "card"):
            registers = document.registers(key)
            if (work := document.work(key, registers, contents)) - document.seen(registers):
                registers[SEEN].write(" ".join(sorted(work)), "")
        self._used.clear()

    # Chapters, cards, people and settings

    def _record_thing(self, key: Key, fields: Fields, disputes: Mapping[tuple[Key, str], list[Side]]) -> None:
        registers = self._document.registers(key)
        if not registers and (key.kind in LISTED or fields.get("shelf")):
            self._document.table(key.kind).insert(key.name, True)
        if key.kind == "card" and "card" not in registers and "card" in fields:
            if fields.get("shelf") == Shelf.GONE:
                fields = {"shelf": Shelf.GONE}  # undone before any other copy saw it
            else:
                self._used |= dict.fromkeys(fields["card"][1].get("people", ()), key.name)
        for name in dict.fromkeys([*fields, *registers]):
            register, value = registers[name], fields.get(name)
            if name in ("place", SEEN) or name.startswith(USED) or (name in _NEVER_CLEARED and value is None):
                continue
            sides = register.read(self._document.merge_for(key, name))
            if rivals := disputes.get((key, name)):
                if [side.value for side in sides] != [side.value for side in rivals]:
                    self._keep_in_conflict(register, rivals)
            elif (value != values.shown(name, sides) or len(sides) > 1) and not (sides and name == "order"):
                register.write(value, self._writer if sides or key.kind != "card" else "")

    def _record_places(self, state: State) -> None:
        """A change to the tree was made on the tree as merged, so it makes all of that its own."""
        document = self._document
        wanted = {key: fields["place"] for key, fields in state.things.items() if "place" in fields}
        registers = {key: document.registers(key)["place"] for key in wanted}
        written = {
            key: [register.side(head).value[:2] for head in register.heads]
            for key, register in registers.items()
        }
        differing = [key for key, place in wanted.items() if written[key] != [place]]
        if differing and all(written.values()):
            merged = document.places(document.order.chapters())
            if all(list(merged[key.name]) == place for key, place in wanted.items()):
                return
        for key in differing:
            registers[key].write([*wanted[key], key.name in self._split], "")

    # Paragraphs, and the order of everything

    def _record_texts(self, state: State) -> None:
        document, order = self._document, self._document.order
        fresh = not any(map(order.has, state.texts))
        contents = order.chapters() if state.texts and not fresh else {}
        old, lines = self._standing(contents, state.texts)
        later = (line for uid, parts in state.texts.items() for line in (Strand(uid, True), *lines_of(parts)))
        found = match(lines, list(later)) if old else {}
        for index in sorted(old.keys() - found.values()):
            self._delete(old[index])
        taken = {old[index].name for index in found.values() if index in old}
        wanted: dict[str, list[str]] = {}
        indexes = count()
        for chapter, parts in state.texts.items():
            ids = wanted[chapter] = list[str]()
            above, salt = chapter, self._salt if next(indexes) in found or chapter in contents else ""
            for part, index in zip(parts, indexes, strict=False):
                if isinstance(part, Key):
                    key, above = part, part.name
                else:
                    salt = "" if is_distinct(part.text) else salt
                    key = old.get(found.get(index, -1)) or self._new(
                        part.text, digest([above, part.text, salt], 8), taken
                    )
                    self._reword(key, part)
                    above = part.text
                is_new = not order.has_slot(slot := document.slot(key))
                salt = key.name if is_new else self._salt  # what is new tells the next apart well enough
                ids.append(slot)
        flows.note(document, self._rewrites)
        self._rewrites.clear()
        self._arrange(state, wanted, contents)

    def _standing(
        self, contents: dict[str, list[str]], chapters: Collection[str]
    ) -> tuple[dict[int, Key], list[Strand]]:
        """The lines of these chapters as the document has them, and the paragraphs among them."""
        document, keys, lines = self._document, {}, []
        for chapter in chapters:
            lines += [Strand(chapter, landmark=True)] if chapter in contents else []
            for key in map(document.key, contents.get(chapter, ())):
                if key.kind == "card":
                    lines.append(Strand(key.name, landmark=True))
                elif paragraph := document.paragraph(document.registers(key)):
                    keys[len(lines)] = key
                    lines.append(Strand("\n".join(paragraph.texts)))
        return keys, lines

    def _new(self, text: str, name: str, taken: set[str]) -> Key:
        """The same words in the same place get the same id in every copy, as when both import one file."""
        document = self._document
        deleted: Any = document.table(_DELETED).get(digest(text))
        name = deleted.value if deleted else self._ids.get(text, name)
        while name in taken or document.paragraph(document.registers(Key("paragraph", name))):
            name = digest([name, self._salt], 8)
        taken.add(name)
        return Key("paragraph", name)

    def _delete(self, key: Key) -> None:
        registers = self._document.registers(key)
        if (paragraph := self._document.paragraph(registers)) and is_distinct(paragraph.text):
            self._document.table(_DELETED).insert(digest(paragraph.text), key.name)
        version = registers["text"].write(None, self._writer)
        self._rewrites.append(flows.Rewrite(key, paragraph.text if paragraph else "", "", version))

    def _reword(self, key: Key, wanted: Paragraph) -> None:
        registers = self._document.registers(key)
        now = self._document.paragraph(registers)
        if wanted.gap not in (None, self._document.gap(registers)):
            registers["gap"].write(wanted.gap, "")
        if now and now.texts == wanted.texts:
            return
        if len(wanted.wordings) == 1:
            version = registers["text"].write(wanted.text, self._writer)
            self._rewrites.append(flows.Rewrite(key, now.text if now else "", wanted.text, version))
        else:
            self._keep_in_conflict(registers["text"], [Side(*wording) for wording in wanted.wordings])

    def _keep_in_conflict(self, register: Register, rivals: list[Side]) -> None:
        """A side that is new or edited has no parent, so that it stays a rival of the others."""
        heads = {head: register.side(head) for head in register.heads}
        if dropped := [head for head, side in heads.items() if side.value is not None and side not in rivals]:
            register.write(None, self._writer, dropped)
        for side in rivals:
            if side not in heads.values():
                register.write(side.value, side.writer, [])

    def _arrange(self, state: State, wanted: dict[str, list[str]], contents: dict[str, list[str]]) -> None:
        order = self._document.order
        homes = {each: chapter for chapter, ids in wanted.items() for each in ids}
        for before, chapter in zip(contents, list(contents)[1:], strict=False):
            gone = state.things.get(Key("chapter", chapter), {}).get("shelf") == Shelf.GONE
            if (
                gone
                and wanted.get(chapter) == []
                and before in (homes.get(each) for each in contents[chapter])
            ):
                order.join(chapter)
                del wanted[chapter]
        for source in [chapter for chapter in wanted if chapter in contents]:
            tail: dict[str, str] = {}
            for each in reversed(contents[source]):
                if (home := homes.get(each)) == source:
                    break
                if home and not order.has(home):
                    tail[home] = each
            for chapter, first in tail.items():
                order.split(chapter, first)
                self._split.add(chapter)
        for chapter, ids in wanted.items():
            fields = state.things.get(Key("chapter", chapter), {})
            if not order.has(chapter) and (ids or fields.get("shelf") != Shelf.GONE):
                # A branch goes last, or it would get the text that another copy merges into its parent.
                parent, rank = fields.get("place", [None, 0])
                order.begin(chapter, after=None if rank > 0 or fields.get("fork") else parent)
            if ids:
                unseen = (each for each in contents.get(chapter, ()) if each not in homes)
                order.arrange(chapter, ids, passing=set(filter(self._is_open_move, unseen)))

    def _is_open_move(self, slot: str) -> bool:
        key = self._document.key(slot)
        if key.kind == "card":
            self._document.read_things(state := State(), [key])
            return state.things[key].get("card", [""])[0] == "open" and not state.things[key].get("shelf")
        return False
