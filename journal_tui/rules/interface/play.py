"""Runs one action: checks each answer, gives the ones that need no asking, and keeps them for replay."""

import random
from contextlib import suppress

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import check_keys, read_choice, read_number
from journal_tui.rules.interface.questions import RANDOM, Choose, Dice, Number, Question, Text, Who
from journal_tui.rules.interface.scene import Asking, NewChapter, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Actions
from journal_tui.story.records import Answer, Record, Request

MOST_QUESTIONS = 10_000


class Mismatch(Refusal):
    """Saved answers no longer fit the questions that the action asks."""


def roll(question: Dice, chance: random.Random | None = None) -> list[int]:
    """Our own dice."""
    if question.seed is not None:
        chance = random.Random(question.seed)
    throw = (chance or random).randint
    return [throw(faces[0], faces[-1]) for faces in question.faces]


def answer_by_chance(steps: Asking[None]) -> None:
    """Runs steps that no one is there to answer: dice are rolled, and anything else takes its default."""
    with suppress(StopIteration):
        question = next(steps)
        while True:
            if isinstance(question, Dice):
                question = steps.send(roll(question))
            elif isinstance(question, Choose):
                question = steps.send(question.default or random.choice(question.open_options or [""]))
            else:
                question = steps.send(question.default)


class Play:
    """An action in progress. `question` is what it waits for, and None once it has ended.

    It starts from `saved`, an open move's record, if one is given. After a `Refusal` from the
    action itself, rather than from the check of an answer, it can't go on.
    """

    def __init__(
        self, actions: Actions, state: GameState, request: Request, saved: Record | None = None
    ) -> None:
        check_keys(request.settings, actions.setting_keys(request.action), f"“{request.action}”")
        self.actions = actions
        self.state = state
        self.request = request
        self.scene = Scene(state, request)
        self.answers: list[tuple[str, Answer]] = []
        self.passed: list[tuple[Question, Answer]] = []
        """The questions that had only one possible answer, with it."""
        self.question: Question | None = None
        self.held_dice = list(saved.held_dice) if saved else []
        """Faces typed in ahead of the roll. They answer it if they fit."""
        self._saved = list(saved.answers)[::-1] if saved else []
        self._saved_names = saved.newcomers if saved else {}
        self._unread = dict(self.scene.settings)
        self._steps = actions.play(self.scene)
        self._advance(None)
        if self._saved:
            raise Mismatch("The move now ends sooner than it did.")

    def answer(self, value: Answer) -> None:
        """Takes an id, a name, text, a number or dice faces, as the question needs."""
        assert self.question is not None
        self._advance(self._keep(self.question, value))

    def with_settings(self, settings: dict[str, str]) -> "Play":
        """Played again up to here with other settings, such as a favor spent on the coming roll."""
        return Play(self.actions, self.state, replace(self.request, settings=settings), self.snapshot())

    def output(self) -> list[Record | NewChapter]:
        """The finished action's cards, and the chapters that it opens between them."""
        output = [part for part in self.scene.output if isinstance(part, str) or part.lines or part.changes]
        for part in output:
            if isinstance(part, Record):
                part.fixed = len(output) > 1
                part.answers = [] if part.fixed else self.answers
        return output

    def snapshot(self) -> Record:
        """The open move: enough to show it and to resume it."""
        lines = [line for part in self.scene.output if isinstance(part, Record) for line in part.lines]
        names = {person.uid: person.name for person in self.scene.newcomers}
        return Record(
            self.request,
            lines,
            roll=self.scene.record.roll,
            answers=list(self.answers),
            newcomers=names,
            held_dice=list(self.held_dice),
        )

    def _advance(self, value: Answer) -> None:
        self.question = None
        for _ in range(MOST_QUESTIONS):
            try:
                question = self._steps.send(value)
            except StopIteration:
                return
            preset = self._unread.pop(question.id, None)
            if self._saved:
                value = self._replay(question)
            elif preset is not None:
                value = self._keep(question, preset)
            elif (sole := _sole_answers(question)) is not None:
                value = self._keep(question, next(iter(sole), None))
                self.passed.append((question, value))
            elif question.player and self.actions.is_computer(scene := self.scene, question.player):
                mine = roll(question) if isinstance(question, Dice) else self.actions.decide(scene, question)
                value = self._keep(question, mine)
            elif isinstance(question, Dice) and (faces := self._take_held(question)):
                value = self._keep(question, faces)
            else:
                self.question = question
                return
        raise Refusal("The move goes round in a loop and never ends.")

    def _take_held(self, question: Dice) -> list[int]:
        faces, rest = self.held_dice[: len(question.sides)], self.held_dice[len(question.sides) :]
        try:
            _check_faces(question, faces)
        except Refusal:
            faces, rest = [], []
        self.held_dice = rest
        return faces

    def _replay(self, question: Question) -> Answer:
        asked, value = self._saved.pop()
        if asked != question.id:
            raise Mismatch("The move now asks something else than it did.")
        if isinstance(value, str) and isinstance(question, Who) and value in self._saved_names:
            name = self._saved_names[value]
            value = self.scene.find(name) or self.scene.introduce(name, uid=value)
        try:
            return self._keep(question, value)
        except Refusal as refusal:
            raise Mismatch(str(refusal)) from None

    def _keep(self, question: Question, value: Answer) -> Answer:
        checked = self._check(question, value)
        self.answers.append((question.id, checked))
        return checked

    def _check(self, question: Question, value: Answer) -> Answer:
        if isinstance(question, Dice):
            return _check_faces(question, value)
        text = "" if value is None else clean_line(str(value))
        if not text:
            if isinstance(question, Number | Text) and question.default not in (None, ""):
                return question.default
            if question.optional or _sole_answers(question) == []:
                return None
            raise Refusal(f"This needs an answer: {self.scene.fill(question.prompt)}")
        match question:
            case Choose():
                return self._check_choice(question, text)
            case Who():
                return self._check_person(question, text)
            case Number():
                return read_number(question.id, text, question.low, question.high, question.words)
            case Text():
                return question.read(text) if question.read else text

    def _check_choice(self, question: Choose, text: str) -> str:
        options = {option.id: option for option in question.options}
        if text not in options:
            if question.random and text.casefold() == RANDOM:
                return random.choice(question.open_options)
            labelled = [
                option.id for option in question.options if option.label.casefold() == text.casefold()
            ]
            text = labelled[0] if labelled else read_choice(question.id, text, options)
        if reason := options[text].blocked:
            raise Refusal(self.scene.fill(f"“{text}” can't be picked: {reason.rstrip('.')}."))
        return text

    def _check_person(self, question: Who, text: str) -> str:
        scene = self.scene
        if question.new and scene.find(text) is None:
            return scene.introduce(text)
        who = scene.require(text)
        # Someone from a later chapter or another branch is as good as new here.
        unmet = who not in self.state.world and who != self.request.actor
        if who in question.candidates or (question.new and unmet):
            return who
        names = ", ".join(map(scene.name, question.candidates[:12])) or "someone new"
        raise Refusal(
            f"{scene.name(who)} can't be picked for “{scene.fill(question.prompt)}”; it can be {names}."
        )


def _sole_answers(question: Question) -> list[str] | None:
    """The one possible answer, or none at all; None where there is something to decide."""
    if isinstance(question, Choose):
        possible = question.open_options
    elif isinstance(question, Who) and not question.new:
        possible = list(question.candidates)
    else:
        return None
    return possible if len(possible) <= (0 if question.optional else 1) else None


def read_faces(text: str) -> list[int]:
    signs = {"+": 1, "-": -1}  # as on a Fate die
    return [signs.get(face) or read_number("A die face", face) for face in text.replace(",", " ").split()]


def _check_faces(question: Dice, value: Answer) -> list[int]:
    faces = value if isinstance(value, list) else read_faces(str(value or ""))
    if len(faces) != len(question.sides):
        given = "1 face was" if len(faces) == 1 else f"{len(faces)} faces were"
        raise Refusal(f"This roll takes {' '.join(question.names)}, but {given} given.")
    for face, possible in zip(faces, question.faces, strict=True):
        if face not in possible:
            raise Refusal(f"A d{len(possible)} has no face {face}.")
    return faces
