"""Writing a state into a document, as the edits that lead there from what the document holds."""

from collections.abc import Mapping
from itertools import pairwise, takewhile

from journal_tui.journal.merging import deletions, values
from journal_tui.journal.merging.document import LISTED, WITH_TEXT, SharedDocument
from journal_tui.journal.merging.recording_paragraphs import ParagraphRecorder
from journal_tui.journal.merging.state import Key, Side, State, ThingFields
from journal_tui.story.rows import Shelf

_NEVER_CLEARED = ("card", "writer", "origin", "order")


class Recorder:
    def __init__(
        self, document: SharedDocument, writer: str, salt: str = "", ids: Mapping[str, str] | None = None
    ) -> None:
        """`salt` keeps a short paragraph apart from its like added elsewhere. `ids` are known ones."""
        self._document, self._writer, self._salt, self._ids = document, writer, salt, ids or {}
        self._split: set[str] = set()
        """Chapters that were split off."""
        self._used: dict[str, str] = {}
        """By person, the latest new card that they take part in."""

    def record(self, state: State, founding: bool = False) -> None:
        """`founding` says that this is where every copy starts from."""
        document = self._document
        self._record_texts(state)
        for key, fields in state.things.items():
            self._record_thing(key, fields, state.disputes)
        self._record_places(state)
        for who, card in () if founding else self._used.items():
            if registers := document.registers(Key("person", who)):
                deletions.note_use(registers, self._salt, card)
        shelved = [key for key, fields in state.things.items() if fields.get("shelf")]
        contents = document.order.chapters() if any(key.kind in WITH_TEXT for key in shelved) else {}
        for key in sorted(shelved, key=lambda key: key.kind != "card"):  # a chapter's work depends on theirs
            registers = document.registers(key)
            deletions.note_seen(registers, document.work(key, registers, contents))
        self._used.clear()

    # Chapters, cards, people and settings

    def _record_thing(
        self, key: Key, fields: ThingFields, disputes: Mapping[tuple[Key, str], list[Side]]
    ) -> None:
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
            if (
                name == "place"
                or deletions.is_bookkeeping(name)
                or (name in _NEVER_CLEARED and value is None)
            ):
                continue
            sides = register.read(self._document.merge_for(key, name))
            if rivals := disputes.get((key, name)):
                if [side.value for side in sides] != [side.value for side in rivals]:
                    register.keep_in_conflict(rivals, self._writer)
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
        contents = order.chapters() if any(map(order.has, state.texts)) else {}
        wanted = ParagraphRecorder(document, self._writer, self._salt, self._ids).record(
            state.texts, contents
        )
        homes = {slot: chapter for chapter, slots in wanted.items() for slot in slots}
        fields = {chapter: state.things.get(Key("chapter", chapter), {}) for chapter in wanted}
        emptied = {each for each in wanted if fields[each].get("shelf") == Shelf.GONE and not wanted[each]}
        for above, chapter in pairwise(contents):
            if chapter in emptied and above in map(homes.get, contents[chapter]):
                order.join(chapter)
                del wanted[chapter]
        for chapter in [each for each in wanted if each in contents]:
            self._split_off(chapter, contents[chapter], homes)
        for chapter, slots in wanted.items():
            if not order.has(chapter) and chapter not in emptied:
                self._begin(chapter, fields[chapter])
            if slots:
                unseen = (slot for slot in contents.get(chapter, ()) if slot not in homes)
                order.arrange(chapter, slots, passing=set(filter(self._is_open_move, unseen)))

    def _begin(self, chapter: str, fields: ThingFields) -> None:
        parent, rank = fields.get("place", [None, 0])
        if rank or fields.get("fork") or fields.get("kind") == "page":
            self._document.order.begin_apart(chapter)
        else:
            self._document.order.begin(chapter, after=parent)

    def _split_off(self, chapter: str, slots: list[str], homes: Mapping[str, str]) -> None:
        """New chapters that its end has gone to begin with a mark, and nothing has to move."""
        order, firsts = self._document.order, {}
        for slot in takewhile(lambda slot: homes.get(slot) != chapter, reversed(slots)):
            if slot in homes and not order.has(homes[slot]):
                firsts[homes[slot]] = slot
        for new, first in firsts.items():
            order.split(new, first)
            self._split.add(new)

    def _is_open_move(self, slot: str) -> bool:
        """Another writer's, which this copy doesn't show. It was there first."""
        key = self._document.key(slot)
        if key.kind == "card":
            self._document.read_things(state := State(), [key])
            return state.things[key].get("card", [""])[0] == "open" and not state.things[key].get("shelf")
        return False
