"""A campaign in a Loro document: writing a state into it as edits, and reading the merged state out.

What takes judgement is derived on reading and never written back, so every copy derives the same.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from journal_tui.journal.merging import lines, values
from journal_tui.journal.merging.families import Family
from journal_tui.journal.merging.order import Contents, Order
from journal_tui.journal.merging.registers import Registers
from journal_tui.journal.merging.state import Key, Kind, Part, State, ThingFields, digest
from journal_tui.journal.merging.versions import Version, version_of
from journal_tui.prose.paragraphs import BREAK, Paragraph, Wording
from journal_tui.prose.text import name_key
from journal_tui.story.rows import LOCAL, Shelf

if TYPE_CHECKING:
    from loro import LoroDoc, LoroMap

LISTED: tuple[Kind, ...] = ("chapter", "person", "setting")

_LETTERS: dict[Kind, str] = {"chapter": "c", "card": "r", "person": "w", "setting": "s", "paragraph": "p"}
SEEN = "seen"
"""Beside a deleted thing: the work in it that whoever deleted it knew of."""
USED = "used "
"""Beside a person, with a device: the latest card of its making that they take part in."""
_LINED_UP = "lined up"
_NOT_WORK = (_LINED_UP, "shelf", SEEN, "place", "meta", "order", "writer", "origin", "gap")


class SharedDocument:
    """Make a new one after importing into the Loro document."""

    outline_slots = _LETTERS["chapter"], _LETTERS["person"]
    """How their slots start."""

    def __init__(self, shared: "LoroDoc", prefix: str, merge_text: values.MergeText) -> None:
        self.shared, self.prefix = shared, prefix
        self.merge_for = partial(values.merge_for, merge_text=merge_text)
        self._families: dict[str, Family] = {}

    @cached_property
    def order(self) -> Order:
        return Order(self.shared.get_movable_list(f"{self.prefix}order"))

    def table(self, name: str) -> "LoroMap":
        return self.shared.get_map(f"{self.prefix}{name}")

    def slot(self, key: Key) -> str:
        """Its id in the order, and the name of its map."""
        return _LETTERS[key.kind] + (digest(key.name, 10) if key.kind == "setting" else key.name)

    def key(self, slot: str) -> Key:
        return Key("paragraph" if slot[0] == _LETTERS["paragraph"] else "card", slot[1:])

    def registers(self, key: Key) -> Registers:
        return Registers(self.table(f":{self.slot(key)}"))

    def keys(self, kind: Kind) -> list[Key]:
        """Another copy has no say in this one's own settings."""
        names = sorted(self.table(kind).keys())
        return [Key(kind, name) for name in names if not name.startswith(LOCAL)]

    def changed_slots(self, since: Version, until: Version | None = None) -> set[str]:
        from loro import ID

        start, names = f"{self.prefix}:", set[str]()
        for device, count in version_of(self.shared).items():
            end = count if until is None else min(count, until.get(device, 0))
            if (known := since.get(device, 0)) < end:
                changed: Any = self.shared.get_changed_containers_in(ID(int(device, 16), known), end - known)
                names.update(container.name for container in changed)
        return {name.removeprefix(start) for name in names if name.startswith(start)}

    def whole(self, chapters: Iterable[str] | None = None) -> State:
        """With the text of these chapters, or of all."""
        state, contents = State(), self.order.chapters()
        self.read_outline(state, contents)
        self.read_things(state, self.keys("setting"))
        every = [key.name for key in state.things if key.kind == "chapter"]
        self.read_texts(state, contents, every if chapters is None else chapters)
        if chapters is None:  # those that were deleted before the document began stand nowhere
            self.read_things(state, self.keys("card"))
        return state

    def read_outline(self, state: State, contents: Contents) -> None:
        """Every chapter's details and place, and the whole cast."""
        places, people = self.places(contents), self.keys("person")
        chapters = [Key("chapter", uid) for uid, place in places.items() if place != lines.APART]
        self.read_things(state, [*(Key("chapter", uid) for uid in places), *people], contents)
        for uid, place in places.items():
            state.things[Key("chapter", uid)]["place"] = list(place)
        if chapters and all(state.things[key].get("shelf") for key in chapters):
            del state.things[min(chapters, key=lambda key: state.things[key]["shelf"])]["shelf"]
        self._part_namesakes(state, [key for key in people if not state.things[key].get("shelf")])

    def read_things(self, state: State, keys: Iterable[Key], contents: Contents | None = None) -> None:
        for key in keys:
            registers, fields = self.registers(key), ThingFields()
            for name, register in registers.items():
                if name != SEEN and not name.startswith(USED):
                    sides = register.read(self.merge_for(key, name))
                    if (value := values.shown(name, sides)) is not None:
                        fields[name] = value
                    if len(sides) > 1:
                        state.disputes[key, name] = sides
            if fields.get("shelf") and self.work(key, registers, contents) - self.seen(registers):
                del fields["shelf"]
                if title := fields.get("title") or fields.get("name"):
                    state.remarks.append(
                        f"“{title}” was deleted in one copy and used in another, so it stays."
                    )
            state.things[key] = fields

    def read_texts(self, state: State, contents: Contents, chapters: Iterable[str]) -> None:
        """With their cards, on every shelf."""
        for chapter in chapters:
            parts = state.texts[chapter] = list[Part]()
            for key in map(self.key, contents.get(chapter, ())):
                if key.kind == "card":
                    self.read_things(state, [key])
                    parts.append(key)
                elif paragraph := self.paragraph(key):
                    parts.append(paragraph)

    def paragraph(self, key: Key) -> Paragraph | None:
        registers, family = self.registers(key), self.tangle(key)
        sides = family.read(key.name) if family else registers["text"].read(values.words)
        if not (sides := [side for side in sides if side.value is not None]):
            return None
        gap = self.gap(registers)
        if len(sides) == 1:
            return Paragraph.plain(sides[0].value, gap)
        return Paragraph(tuple(Wording(*side) for side in sides), gap)

    @cached_property
    def regrouped(self) -> set[str]:
        """The paragraphs that have a family."""
        return set(self.table("regrouped").keys())

    def tangle(self, key: Key) -> Family | None:
        """A paragraph's family, if it can't be read without them."""
        if key.name not in self.regrouped:
            return None
        if key.name not in self._families:
            family = Family(key.name, lambda name: self.registers(Key("paragraph", name))["text"])
            self._families |= dict.fromkeys(family.members, family)
        return self._families[key.name] if self._families[key.name].tangled else None

    def note_rewriting(self, regrouped: Iterable[str]) -> None:
        """Call it after writing to paragraphs."""
        for name in sorted(set(regrouped) - self.regrouped):
            self.table("regrouped").insert(name, True)
            self.regrouped.add(name)
        self._families.clear()

    def line_up_families(self, paragraphs: Iterable[str]) -> set[str]:
        """Call it after taking in changes. Returns the slots of all that these paragraphs bear on."""
        found = (self.tangle(Key("paragraph", name)) for name in sorted(paragraphs))
        families = dict.fromkeys(filter(None, found))
        for family in families:
            self._line_up(family)
        return {self.slot(Key("paragraph", name)) for family in families for name in family.members}

    def _line_up(self, family: Family) -> None:
        """Two who part one paragraph each add a slot after it, and the list can't know which goes first.

        That is put right once, so that a writer can still move them. But copies that put it right
        at the same time may cross each other, so there is a register of who has.
        """
        if not (crossings := family.crossings()):
            return
        done = self.registers(Key("paragraph", min(family.members)))[_LINED_UP]
        if [side.value for side in map(done.side, done.heads)] == [digest(crossings)]:
            return
        slots = {name: self.slot(Key("paragraph", name)) for name in family.members}
        now = sorted(slots, key=lambda name: self.order.place(slots[name]))
        self.order.put_in_order([slots[name] for name in family.in_order(now)])
        done.write(digest(crossings), "", name=digest([done.heads, crossings, now]))

    def gap(self, registers: Registers) -> str:
        return values.shown("gap", registers["gap"].read(values.first)) or BREAK

    def places(self, contents: Contents) -> dict[str, lines.Place]:
        marks = {uid: at for at, uid in enumerate(contents)}
        claims, shelved = {}, State()
        for key in self.keys("chapter"):
            registers = self.registers(key)
            register = registers["place"]
            self.read_things(shelved, [key] if "shelf" in registers else [], contents)
            parent, rank, split = register.read(values.first)[0].value
            priority = not split, marks.get(key.name, len(marks))
            forks = bool(values.shown("fork", registers["fork"].read(values.first)))
            claims[key.name] = lines.Claim(
                lines.Place(parent, rank), len(register.heads) > 1, priority, forks
            )
        gone = {key.name for key, fields in shelved.things.items() if fields.get("shelf") == Shelf.GONE}
        return lines.settle(claims, gone)

    def seen(self, registers: Registers) -> set[str]:
        register = registers[SEEN]
        return {mark for head in register.heads for mark in register.side(head).value.split()}

    def work(self, key: Key, registers: Registers, contents: Contents | None) -> set[str]:
        """A mark for each version that stands in a thing, or in a chapter's paragraphs and cards."""
        marks = set(_standing(key, registers))
        inside = (contents or {}).get(key.name, ()) if key.kind == "chapter" else ()
        for part in map(self.key, inside):
            own = self.registers(part)
            work = set(_standing(part, own))
            if family := self.tangle(part):
                work |= {_mark(part, "text", version) for version in family.standing(part.name)}
            if not values.shown("shelf", own["shelf"].read(values.shelf)) or work - self.seen(own):
                marks |= work
        return marks

    def _part_namesakes(self, state: State, people: list[Key]) -> None:
        """Two people who were given one name, each in a copy, must still be told apart."""
        taken: dict[str, Key] = {}
        for key in people:
            name = state.things[key]["name"]
            twin = taken.setdefault(name_key(name), key)
            if twin != key and len({self.registers(each)["name"].device() for each in (twin, key)}) > 1:
                state.things[key]["name"] = renamed = f"{name} ({key.name[:4]})"
                state.remarks.append(f"Each of two copies has its own “{name}”, so one is “{renamed}”.")


def _standing(key: Key, registers: Registers) -> Iterator[str]:
    for name, register in list(registers.items()):
        if name not in _NOT_WORK:
            heads = (head for head in register.heads if register.side(head).value is not None)
            yield from (_mark(key, name, head) for head in heads)


def _mark(key: Key, field: str, version: str) -> str:
    return digest([key.name, field, version], 4)
