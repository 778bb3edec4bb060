"""What an action works on while it runs: a scratch world, and the records that it is writing."""

from collections.abc import Generator
from typing import Any, TypeVar

from journal_tui.errors import Refusal
from journal_tui.rules.interface.arguments import REPEAT
from journal_tui.rules.interface.questions import OTHER, Question, Who
from journal_tui.rules.interface.state import GameState
from journal_tui.story.changes import Add, Change, Drop, Put, Reliance, Set, StoredItem, Test
from journal_tui.story.records import AGAINST_THE_RULES, Level, Line, Record, Request, Role
from journal_tui.story.rows import Person, PersonKind

T = TypeVar("T")
Asking = Generator[Question, Any, T]
"""A step of an action: it yields questions, is sent their answers, and returns a T."""


class NewChapter(str):
    """Among an action's records: those after it go into a new chapter with this title."""


class Scene(GameState):
    """Changes take effect in `world` at once, so the rest of the action sees them."""

    def __init__(self, state: GameState, request: Request) -> None:
        super().__init__(state.world.fork(), state.cast, state.library, state.seed)
        self.before = state.world
        """The world as it was when the action began."""
        self.request = request
        self.settings = {key: text.rpartition(REPEAT)[2] for key, text in request.settings.items()}
        """Of a key that was given several times, the last value. `given` has them all."""
        self.other = request.other
        self.newcomers: list[Person] = []
        self.prose: list[str] = []
        """What the writer has typed into it that belongs in their own text, above the card."""
        self.record = Record(request)
        self.output: list[Record | NewChapter] = [self.record]
        self.retitled: list[tuple[str, str]] = []
        """A title that the game gave this chapter and that is no longer true, with the one to replace it."""
        self._ids = 0
        self.involve(request.actor, request.other)

    @property
    def actor(self) -> str:
        if self.request.actor is None:
            raise Refusal("That needs a character to play it; add one first, or name one with --as.")
        return self.request.actor

    def given(self, key: str) -> list[str]:
        return self.request.settings[key].split(REPEAT) if key in self.settings else []

    def refuse(self, reason: str) -> None:
        """For "not now" rules, which the writer may override. Raise `Refusal` for the impossible."""
        if not self.request.override:
            raise Refusal(self.fill(reason))
        self.say(AGAINST_THE_RULES + reason)

    def who(self, question: Who) -> Asking[str]:
        """A person's id; "" if it was declined, or if there is no one to pick."""
        person: str = (yield question) or ""
        self.involve(person)
        return person

    def other_party(self, prompt: str, among: list[str] | None = None, optional: bool = False) -> Asking[str]:
        """The request's other party, asked for if it names none. Without `among`, anyone, new or old."""
        if self.other is None:
            people = [who for who in self.present() if who != self.request.actor] if among is None else among
            question = Who(
                id=OTHER, prompt=prompt, candidates=tuple(people), new=among is None, optional=optional
            )
            self.other = (yield from self.who(question)) or None
        return self.other or ""

    # Writing the record.

    def title(self, text: str, level: Level = "brief", secret: bool = False) -> None:
        """Sets the card's first line, which is also all that a folded card shows."""
        others = [line for line in self.record.lines if line.role != "title"]
        self.record.lines = [Line(text, level, "title", secret), *others]

    def say(self, text: str, level: Level = "full", role: Role = "text", secret: bool = False) -> None:
        self.record.lines.append(Line(text, level, role, secret))

    def involve(self, *people: str | None) -> None:
        for who in people:
            if who and who in self.cast and who not in self.record.people:
                self.record.people.append(who)
                self.world.enter(who)

    def add(self, who: str, key: str, amount: int, low: int | None = None, high: int | None = None) -> None:
        self._change(Add(who, key, amount, low, high))

    def set(self, who: str, key: str, value: Any) -> None:
        self._change(Set(who, key, self.world.get(who, key), value))

    def put(self, who: str, key: str, item: StoredItem, first: bool = False) -> None:
        self._change(Put(who, key, item, first))

    def drop(self, who: str, key: str, item_id: str) -> None:
        self._change(Drop(who, key, item_id))

    def rely(
        self, who: str, key: str, test: Test, why: str, value: Any = None, modifier: bool = False
    ) -> None:
        """Notes what the record needs to be so. What the action itself brought about doesn't count."""
        reliance = Reliance(who, key, test, why, value, modifier)
        if reliance.holds(self.before.fields(who)) and reliance not in self.record.relies:
            self.record.relies.append(reliance)

    def new_id(self) -> str:
        """An id for an item: unique, and the same when the action is replayed."""
        self._ids += 1
        return f"{self.request.nonce}-{self._ids}"

    def introduce(self, name: str, kind: PersonKind = "npc", uid: str | None = None) -> str:
        """Adds someone to the cast when the action ends, and returns their id."""
        if uid is None:
            from hashlib import sha256

            uid = sha256(f"{self.new_id()} {name}".encode()).hexdigest()[:32]
        if uid not in self.cast:
            self.newcomers.append(Person(uid=uid, name=name, kind=kind))
            self.cast = {**self.cast, uid: self.newcomers[-1]}
        self.involve(uid)
        return uid

    def next_record(self, chapter: str | None = None) -> None:
        """Starts another card; with `chapter`, at the top of a new chapter of that title."""
        self.before = self.world.fork()
        self.record = Record(self.request)
        self.output += [self.record] if chapter is None else [NewChapter(chapter), self.record]

    def _change(self, change: Change) -> None:
        self.record.changes.append(change)
        self.world.change(change)
