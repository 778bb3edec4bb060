"""Paragraphs that have passed words to one another, as when one is parted in two or two are joined.

Such a regrouping is one edit, which gives each of them a version of the same name. Until somebody edits one
of them without having seen it, each reads as its own register says. From then on the family is tangled: its
words are traced to their paragraphs, and merged there a stretch at a time.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from graphlib import TopologicalSorter
from itertools import combinations, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from journal_tui.journal.merging import values
from journal_tui.journal.merging.order import Order
from journal_tui.journal.merging.registers import UNKNOWN, Context, Register, Registers, Versions
from journal_tui.journal.merging.state import Side, digest
from journal_tui.journal.merging.word_layouts import Rewording, Word
from journal_tui.journal.merging.word_trails import Trails

if TYPE_CHECKING:
    from loro import LoroMap


LINED_UP = "lined up"
"""A field of a family's first paragraph: see `Families.line_up`."""


class Families:
    """A document's."""

    def __init__(self, table: "LoroMap", registers_of: Callable[[str], Registers]) -> None:
        self.members = set(table.keys())
        self._table, self._registers_of = table, registers_of
        self._found: dict[str, Family] = {}

    def tangle_of(self, paragraph: str) -> "Family | None":
        """Its family, if it can't be read without them."""
        if paragraph not in self.members:
            return None
        if paragraph not in self._found:
            family = Family(paragraph, lambda name: self._registers_of(name)["text"])
            self._found |= dict.fromkeys(family.members, family)
        return self._found[paragraph] if self._found[paragraph].tangled else None

    def tangled(self, paragraphs: Iterable[str]) -> list["Family"]:
        return list(dict.fromkeys(filter(None, map(self.tangle_of, sorted(paragraphs)))))

    def follow_writing(self, regrouped: Iterable[str]) -> None:
        """Call it after writing to any paragraphs."""
        for paragraph in sorted(set(regrouped) - self.members):
            self._table.insert(paragraph, True)
            self.members.add(paragraph)
        self._found.clear()

    def line_up(self, family: "Family", order: Order, slots: Mapping[str, str]) -> None:
        """Two who part one paragraph each add a slot after it, and the list can't know which goes first.

        That is put right once, so that a writer can still move them. But copies that put it right
        at the same time may cross each other, and then it is done again.
        """
        crossings, done = family.crossings(), self._registers_of(min(family.members))[LINED_UP]
        settled = done.side(done.heads[0]).value if len(done.heads) == 1 else []
        if fresh := [edit for name, pair in crossings.items() if name not in settled for edit in pair]:
            now = sorted(family.members, key=lambda name: order.place(slots[name]))
            order.put_in_order([slots[name] for name in family.in_order(now, fresh)])
            done.write(sorted(crossings), "", name=digest([done.heads, sorted(crossings), now]))


class Family:
    def __init__(self, member: str, text_of: Callable[[str], Register]) -> None:
        self.members: dict[str, Register] = {}
        self.tangled = False
        waiting = [member]
        while waiting:
            if (paragraph := waiting.pop()) in self.members:
                continue
            register = self.members[paragraph] = text_of(paragraph)
            for version in register.names:
                if (context := register.context(version)) and context.heirs:
                    waiting += [*context.sources, *context.heirs]
                    self.tangled = self.tangled or register.is_contested(version)

    @property
    def latest(self) -> list[str]:
        """The edits that no other has seen."""
        edits = self._trails.edits
        return sorted({edit.name for edit in edits}.difference(*(edit.past for edit in edits)))

    def read(self, paragraph: str) -> list[Side]:
        """One side, or one for each version in a conflict; none if it has no words."""
        stretches = [each for each in self._stretches(paragraph) if each.sides]
        rivals = [rival for each in stretches for rival in each.rivals]
        writers: dict[str, str] = {}
        for rival in rivals or [_Rival("", next(iter(each.sides)).writer, 0) for each in stretches[:1]]:
            text = ""
            for each in stretches:
                if words := each.words_for(rival):
                    text += each.spaced(words, opening=not text)
            writers.setdefault(text, rival.writer)
        return values.in_order(Side(text, writer) for text, writer in writers.items() if text)

    def standing(self, paragraph: str) -> set[str]:
        """The versions whose words are in it."""
        heads = ((each, head) for each in self._stretches(paragraph) for head in each.heads)
        return {head.rpartition("/")[2] for each, head in heads if each.side(head).value is not None}

    def crossings(self) -> dict[str, tuple[Rewording, Rewording]]:
        """The regroupings of one paragraph that were made with neither knowing of the other, in pairs."""
        edits = [edit for edit in self._trails.edits if len(edit.texts) > 1]
        return {
            digest([one.name, other.name], 4): (one, other)
            for one, other in combinations(edits, 2)
            if one.name not in other.past and not one.covered.isdisjoint(other.covered)
        }

    def in_order(self, paragraphs: list[str], edits: list[Rewording]) -> list[str]:
        """Rearranged so that words which these edits parted still follow each other."""
        trails, order = self._trails, list(paragraphs)
        seams = [seam for edit in dict.fromkeys(edits) for seam in pairwise(edit.lines.values())]
        pairs = [(trails.home(upper[-1]), trails.home(lower[0])) for upper, lower in seams]
        for upper, lower in pairs * len(order):  # a move may upset a pair that was in order
            if order.index(lower) < (at := order.index(upper)):
                order.remove(lower)
                order.insert(at, lower)
        return order

    def _stretches(self, paragraph: str) -> Iterator["_Stretch"]:
        return (_Stretch(words, self._trails.edits) for words in self._trails.stretches(paragraph))

    @cached_property
    def _trails(self) -> Trails:
        edits: dict[str, Rewording] = {}
        sweeping = set()  # those that replace all that they saw, and not only their parents' line
        for paragraph, register in self.members.items():
            for version in register.names:
                context = register.context(version) or Context([])
                name, (text, writer) = _edit_name(paragraph, register, version), register.side(version)
                texts = dict.fromkeys(context.heirs, "")
                edit = edits.setdefault(name, Rewording(name, writer, texts, context.sources or [paragraph]))
                edit.texts[paragraph] = text or ""
                parents = {_edit_name(paragraph, register, each) for each in register.parents(version)}
                edit.past |= parents.union(context.seen)
                edit.replaces |= parents
                if parents and context.seen:
                    sweeping.add(name)
        for name in TopologicalSorter({name: edit.past for name, edit in edits.items()}).static_order():
            edit = edits[name]
            edit.past = edit.past.union(*(edits[each].past for each in edit.past))
            inherited = (edits[each].replaces for each in edit.replaces)
            edit.replaces = edit.past if name in sweeping else edit.replaces.union(*inherited)
        return Trails(edits.values())


def heads_as_edits(paragraph: str, register: Register) -> list[str]:
    return [_edit_name(paragraph, register, head) for head in register.heads]


def _edit_name(paragraph: str, register: Register, version: str) -> str:
    context = register.context(version)
    return version if context and context.heirs else f"{paragraph}/{version}"


class _Rival(NamedTuple):
    """An edit that is in conflict with another over some stretch."""

    edit: str
    writer: str
    place: int
    """Among that stretch's sides."""


class _Stretch(Versions):
    """What each edit made of some words."""

    def __init__(self, words: list[Word], edits: list[Rewording]) -> None:
        self._words = set(words)
        self._edits = {edit.name: edit for edit in edits if not edit.covered.isdisjoint(words)}

    @property
    def names(self) -> Collection[str]:
        return self._edits.keys()

    def parents(self, version: str) -> Collection[str]:
        return self._edits[version].replaces & self._edits.keys()

    def ancestors(self, version: str) -> set[str]:
        return {version, *self.parents(version)}

    def side(self, version: str) -> Side:
        edit = self._edits[version]
        lines = ("".join(edit.spelled[w] for w in line if w in self._words) for line in edit.lines.values())
        return Side(" ".join(filter(None, map(str.lstrip, lines))) or None, edit.writer)

    @cached_property
    def sides(self) -> dict[Side, str]:
        """As they were written, by writer and then by edit; each with the words to show for it."""
        edits = {self.side(head).value: head for head in self.heads}
        sides = [side for side in self.read(self._merge) if side.value is not None]
        sides.sort(key=lambda side: (side.writer, edits.get(side.value, "")))
        return values.narrowed(self.start(self._merge) if len(sides) > 1 else None, sides)

    @cached_property
    def rivals(self) -> dict[_Rival, str | None]:
        """None if its edits merge. A conflict's side that was edited by hand may lack these words."""
        texts, shown = [side.value for side in self.sides], list(self.sides.values())
        found: dict[_Rival, str | None] = {}
        for head in self.heads:
            text, writer = self.side(head)
            if text in texts:
                found[_Rival(head, writer, texts.index(text))] = shown[texts.index(text)]
            elif text is None and not self._edits[head].replaces:
                found[_Rival(head, writer, 0)] = None
        return found if len(set(found.values())) > 1 else {}

    def words_for(self, rival: _Rival) -> str | None:
        """Its own, or else its writer's, or else those of the side that has the same place."""
        for each, text in self.rivals.items():
            if each.edit == rival.edit:
                return text
        sides = [side for side in self.sides if side.writer == rival.writer] or list(self.sides)
        return self.sides[sides[min(rival.place, len(sides) - 1)]]

    def _merge(self, base: Any, sides: list[Side]) -> list[Side]:
        """With nothing before them, edits have each added to it. Sides of a conflict stay apart."""
        are_additions = base is UNKNOWN and all(self._edits[head].replaces for head in self.heads)
        return values.words("" if are_additions else base, sides)

    def spaced(self, text: str, opening: bool) -> str:
        """After the space that they have in a version where they also open a paragraph, or also don't."""
        spaces = []
        for edit in map(self._edits.__getitem__, self.heads):
            first = next((word for word in edit.spelled if word in self._words), None)
            if first is not None and opening == any(first == line[0] for line in edit.lines.values()):
                word = edit.spelled[first].lstrip()
                if word[:1].isalnum() == text[0].isalnum():  # a mark needs no space, where a word does
                    spaces.append(edit.spelled[first].removesuffix(word))
        return max(spaces, default="" if opening else " ") + text
