"""A campaign in a Loro document: writing a state into it as edits, and reading the merged state out.

What takes judgement is derived on reading and never written back, so every copy derives the same.
"""

from collections.abc import Container, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from journal_tui.journal.merging import chapter_places, deletions, values
from journal_tui.journal.merging.chapter_places import APART, Claim, Place
from journal_tui.journal.merging.families import Families
from journal_tui.journal.merging.logbook import Logbook
from journal_tui.journal.merging.order import Contents, Order
from journal_tui.journal.merging.registers import Registers
from journal_tui.journal.merging.state import Key, Kind, Part, Side, State, ThingFields, digest
from journal_tui.journal.merging.versions import Version
from journal_tui.prose.paragraphs import BREAK, Paragraph, Wording
from journal_tui.prose.text import name_key
from journal_tui.story.rows import LOCAL, Shelf

if TYPE_CHECKING:
    from loro import LoroMap

LISTED: tuple[Kind, ...] = ("chapter", "person", "setting")
"""Each of these kinds has a table of its names. A card is in one only if it was shelved from the start."""
WITH_TEXT: tuple[Kind, ...] = ("chapter", "person")

_LETTERS: dict[Kind, str] = {"chapter": "c", "card": "r", "person": "w", "setting": "s", "paragraph": "p"}


class SharedDocument:
    """Make a new one after the logbook has taken changes."""

    outline_slots = _LETTERS["chapter"], _LETTERS["person"]
    """How their slots start."""

    def __init__(self, shared: Logbook, prefix: str, merge_text: values.MergeText) -> None:
        self.shared, self.prefix = shared, prefix
        self.merge_for = partial(values.merge_for, merge_text=merge_text)

    @cached_property
    def order(self) -> Order:
        return Order(self.shared.loro.get_movable_list(f"{self.prefix}order"))

    @cached_property
    def families(self) -> Families:
        return Families(self.table("regrouped"), lambda name: self.registers(Key("paragraph", name)))

    def table(self, name: str) -> "LoroMap":
        return self.shared.loro.get_map(f"{self.prefix}{name}")

    def slot(self, key: Key) -> str:
        """Its id in the order, and the name of its map."""
        return _LETTERS[key.kind] + (digest(key.name, 10) if key.kind == "setting" else key.name)

    def key(self, slot: str) -> Key:
        """For a slot in the order."""
        return Key("paragraph" if slot[0] == _LETTERS["paragraph"] else "card", slot[1:])

    def registers(self, key: Key) -> Registers:
        return Registers(self.shared, self.table(f":{self.slot(key)}"))

    def keys(self, kind: Kind) -> list[Key]:
        """Another copy has no say in this one's own settings."""
        names = sorted(self.table(kind).keys())
        return [Key(kind, name) for name in names if not name.startswith(LOCAL)]

    def changed_slots(self, since: Version, until: Version | None = None) -> set[str]:
        from loro import ID

        start, names = f"{self.prefix}:", set[str]()
        for device, count in self.shared.version.items():
            end = count if until is None else min(count, until.get(device, 0))
            if (known := since.get(device, 0)) < end:
                changed: Any = self.shared.loro.get_changed_containers_in(
                    ID(int(device, 16), known), end - known
                )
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
        chapters = [Key("chapter", uid) for uid, place in places.items() if place != APART]
        self.read_things(state, [*(Key("chapter", uid) for uid in places), *people], contents)
        for uid, place in places.items():
            state.things[Key("chapter", uid)]["place"] = list(place)
        # Each copy may have deleted a different one, and a campaign needs a chapter.
        if chapters and all(state.things[key].get("shelf") for key in chapters):
            del state.things[min(chapters, key=lambda key: state.things[key]["shelf"])]["shelf"]
        self._part_namesakes(state, people, "name")
        pages = (Key("chapter", uid) for uid in sorted(places) if places[uid] == APART)
        self._part_namesakes(state, [key for key in pages if not state.things[key].get("about")], "title")

    def read_things(self, state: State, keys: Iterable[Key], contents: Contents | None = None) -> None:
        for key in keys:
            registers, fields = self.registers(key), ThingFields()
            for name, register in registers.items():
                if not deletions.is_bookkeeping(name):
                    sides = register.read(self.merge_for(key, name))
                    if (value := values.shown(name, sides)) is not None:
                        fields[name] = value
                    if len(sides) > 1:
                        state.disputes[key, name] = sides
            if fields.get("shelf") and self.unseen_work(key, registers, contents or {}):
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
        registers, family = self.registers(key), self.families.tangle_of(key.name)
        text = registers["text"]
        sides = family.read(key.name) if family else text.read(values.paragraph, text.standing)
        if not (sides := [side for side in sides if side.value is not None]):
            return None
        gap = self.gap(registers)
        if len(sides) == 1:
            return Paragraph.plain(sides[0].value, gap)
        if not family:
            texts = values.narrowed(text.start(values.paragraph), sides)
            sides = list({own: Side(own, side.writer) for side, own in texts.items()}.values())
        return Paragraph(tuple(Wording(*side) for side in sides), gap)

    def line_up_families(self, changed: Container[str] | None = None) -> set[str]:
        """Call it after taking in changes to these slots, or any. Returns the slots that they bear on."""
        slots = {name: self.slot(Key("paragraph", name)) for name in self.families.members}
        touched = self.families.tangled(name for name in slots if changed is None or slots[name] in changed)
        for family in touched:
            self.families.line_up(family, self.order, slots)
        return {slots[name] for family in touched for name in family.members}

    def gap(self, registers: Registers) -> str:
        return _undisputed(registers, "gap") or BREAK

    def places(self, contents: Contents) -> dict[str, Place]:
        marks = {uid: at for at, uid in enumerate(contents)}
        claims, gone = {}, set()
        for key in self.keys("chapter"):
            registers = self.registers(key)
            parent, rank, by_a_split = registers["place"].read(values.first)[0].value
            claims[key.name] = Claim(
                Place(parent, rank),
                contested=len(registers["place"].heads) > 1,
                priority=(not by_a_split, marks.get(key.name, len(marks))),
                forks=bool(_undisputed(registers, "fork")),
            )
            if deletions.shelf_of(registers) == Shelf.GONE and not self.unseen_work(key, registers, contents):
                gone.add(key.name)
        return chapter_places.settle(claims, gone)

    def work(self, key: Key, registers: Registers, contents: Contents) -> set[str]:
        """A mark for each version that stands in a thing, or in its text. A person's page has their uid."""
        marks = deletions.work_in(key, registers)
        for part in map(self.key, contents.get(key.name, ()) if key.kind in WITH_TEXT else ()):
            own = self.registers(part)
            work = deletions.work_in(part, own, self.families.tangle_of(part.name))
            if not deletions.shelf_of(own) or work - deletions.seen(own):
                marks |= work
        return marks

    def unseen_work(self, key: Key, registers: Registers, contents: Contents) -> bool:
        """Whether there is any that its deleter didn't know of."""
        return bool(self.work(key, registers, contents) - deletions.seen(registers))

    def _part_namesakes(self, state: State, keys: list[Key], field: str) -> None:
        """Two people or pages that were given one name, each in a copy, must still be told apart."""
        taken: dict[str, Key] = {}
        for key in (key for key in keys if not state.things[key].get("shelf")):
            name = state.things[key][field]
            twin = taken.setdefault(name_key(name), key)
            if twin != key and len({self.registers(each)[field].device() for each in (twin, key)}) > 1:
                state.things[key][field] = renamed = f"{name} ({key.name[:4]})"
                state.remarks.append(f"Each of two copies has its own “{name}”, so one is “{renamed}”.")


def _undisputed(registers: Registers, field: str) -> Any:
    return values.shown(field, registers[field].read(values.first))
