"""What is known while one action is played, and the writing of its card."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from journal_tui.dice.rolling import roll
from journal_tui.dice.terms import written
from journal_tui.prose.phrases import capital
from journal_tui.rules.engine.expressions.scope import Formula, Scope
from journal_tui.rules.engine.expressions.values import Value, countable, held
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.relying import rely_on_reading
from journal_tui.rules.engine.rulebook import Rulebook
from journal_tui.rules.engine.sheets import Item, Reading, Sheet
from journal_tui.rules.engine.waiting import FollowUp
from journal_tui.rules.interface.asking import ask_faces
from journal_tui.rules.interface.questions import Dice, Who
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.story.records import Roll, mention

DESCRIBE = "describe"
RESULT_NAME = "result name"
"""Among a move's names. No expression can spell it."""


class Stop(Exception):
    """Ends the shared step, the hook or the move that it is in."""


class Turn:
    def __init__(self, rules: Rulebook, scene: Scene, runner: Callable[..., Asking[None]]) -> None:
        self.rules, self.scene, self._runner = rules, scene, runner
        self.reading = Reading(rules, scene, changing=True)
        self.reading.watch = lambda sheet, key, slot: rely_on_reading(scene, sheet, key, slot)
        self.chosen: list[str] = []
        """The ids of the options that have been picked."""
        self.scope = self.frame = Scope(self.reading.sheet(scene.request.actor), {"chosen": self.chosen})
        """`frame` holds the names of the move being played. `scope` may lie within it."""
        self.other, self.frame.names[RESULT_NAME] = scene.other, ""
        self.follow_up: FollowUp | None = None
        self.throw: Callable[[Step], Asking[None]] | None = None
        """Changes the roll, while offers still can."""
        self.playing: list[str] = []
        self.to_play: list[str] = []
        self.title: list[str] = []
        """What has been asked that belongs in the card's title."""
        self.nested = self.own_title = False
        """Whether this is a move within the card's own; whether the pack has titled the card."""
        self.prompts_last = True
        self.label = ""
        """The name of the option being applied, which an undescribed condition takes."""
        self.last_picked: str | None = None
        self.new_ties: set[tuple[str, str]] = set()
        self.gained: list[tuple[str, str, FollowUp]] = []
        self.unused = {key: scene.given(key) for key in scene.settings}
        self.steps = self.depth = 0
        self._line: int | None = None
        self._joint = ""
        self.actor = self._subject = scene.request.actor
        """Whom the card's title names; and whom its present line is about."""

    @property
    def me(self) -> Sheet:
        assert isinstance(self.scope.ground, Sheet)
        return self.scope.ground

    @property
    def other(self) -> str | None:
        other = held(self.scope.lookup("other"))
        return other.id if isinstance(other, Sheet) else None

    @other.setter
    def other(self, who: str | None) -> None:
        self.bind("other", self.reading.sheet(who) if who else None)

    @property
    def them(self) -> str:
        return mention(self.other) if self.other else "them"

    def run(self, steps: list[Step]) -> Asking[None]:
        return self._runner(self, steps)

    def bind(self, name: str, value: Value) -> None:
        """Where the name is known already within this move, or else for the whole move."""
        scope = self.scope
        while name not in scope.names and scope is not self.frame and scope.parent is not None:
            scope = scope.parent
        scope.names[name] = value

    @contextmanager
    def within(self, scope: Scope, as_frame: bool = False) -> Iterator[None]:
        before = self.scope, self.frame
        self.scope, self.frame = scope, scope if as_frame else self.frame
        try:
            yield
        finally:
            self.scope, self.frame = before

    def hook(self, sheet: Sheet, steps: list[Step], **names: Value) -> Asking[bool]:
        """Runs a field's own steps for its owner, whose fields hide the move's names. False after `stop`."""
        fields = {key: sheet.slot(key) for key in self.rules.fields if steps and sheet.slot(key)}
        try:
            with self.within(self.scope.inner(fields | names, sheet)):
                yield from self.run(steps)
        except Stop:
            return False
        return True

    @contextmanager
    def unwatched(self) -> Iterator[Scope]:
        """For what is only shown: the card doesn't rely on what is read meanwhile. Ask nothing in it."""
        watch, self.reading.watch = self.reading.watch, lambda sheet, key, slot: None
        try:
            yield self.scope
        finally:
            self.reading.watch = watch

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Unwatched, and as nothing is changed meanwhile, each field is worked out only once."""
        known, self.reading.known = self.reading.known, {}
        try:
            with self.unwatched():
                yield
        finally:
            self.reading.known = known

    def rely_on(self, item: Item, why: str) -> None:
        self.scene.rely(item.slot.sheet.id, item.slot.key, "has", why, item.id)

    def setting(self, *keys: str) -> str:
        return next(filter(None, (self.scene.settings.get(key, "").strip() for key in keys)), "")

    def anyone(self, but: str | None = None) -> list[str]:
        return [who for who in self.scene.present() if who not in (self.me.id, but)]

    def ask_who(self, prompt: str, among: Iterable[str], default: str | None, **how: Any) -> Asking[str]:
        people = tuple(among)
        default = default if default in people else None
        return self.scene.who(Who(id="who", prompt=prompt, candidates=people, default=default, **how))

    def rolled(self, value: Value, what: str, key: str = "", quiet: bool = False) -> Asking[int]:
        """A number; dice are rolled for it, and shown unless it is quiet."""
        term = countable(value)
        if isinstance(term, int):
            return term
        question = Dice(id=key or "faces", prompt=f"Roll {written(term)} for {what}", quick=quiet)
        result = yield from ask_faces(roll(term), question)
        if quiet:
            return result.total
        self.scene.say(f"{capital(what)}: {result.working} = {result.total}", role="dice")
        self.begin()
        if self.scene.record.roll is None:
            sides = [die.sides for die in result.dice]
            self.scene.record.roll = Roll(result.faces, sides, result.total, "")
        return result.total

    def amount(self, step: Step, what: str, usual: Formula = 1) -> Asking[int]:
        return self.rolled(self.scope.value(usual if step.amount is None else step.amount), what)

    def retitle(self) -> None:
        if not (self.own_title or self.nested):
            move, other = self.rules.moves[self.frame.lookup("move")], self.scene.other
            described = "" if DESCRIBE in move.ask else self.setting(DESCRIBE)
            parts = [self.actor and mention(self.actor), self.frame.lookup("move-name"), *self.title]
            parts += [described, other and mention(other), self.frame.lookup(RESULT_NAME)]
            self.scene.title(" · ".join(filter(None, parts)), "full" if move.anytime else "brief")

    def set_title(self, text: str) -> None:
        """In place of the usual one."""
        self.own_title = True
        move = self.rules.moves.get(self.scene.request.action)
        self.scene.title(text, "full" if move and move.anytime else "brief")

    def begin(self, label: str = "") -> None:
        """Starts a line of the card, which `note` goes on with."""
        self._line, self._subject = None, self.actor
        if label:
            self.note(label)
            self._joint = ": "

    def note(self, words: str, sheet: Sheet | None = None) -> None:
        """With a sheet, it names the owner unless the line is about them already."""
        lines = self.scene.record.lines
        owner = sheet.id if sheet is not None and sheet.kind != "campaign" else self._subject
        if sheet is not None and owner != self._subject:
            words, self._subject = f"{sheet.name}: {words}", owner
        if self._line is None:
            self._line = len(lines)
            self.scene.say(capital(words))
        else:
            line, joint = lines[self._line], "; " if ":" in words else self._joint
            # “Make an enemy: Fay is now an enemy” says it twice.
            repeated = (
                joint == ": " and self.label == line.text and self.label.lower().split()[-1] in words.split()
            )
            text = capital(words) if repeated else f"{line.text.rstrip('.')}{joint}{words}"
            lines[self._line] = replace(line, text=text)
        self._joint = "; "
