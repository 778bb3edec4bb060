"""Playing a move from answers given in advance, as the command line, the samples and the Python API do."""

from dataclasses import dataclass, field

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.playing import Move, keep_as_note, next_automatic, open_entry
from journal_tui.journal.play.sheets import live_spot, player_characters, state_at
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.play import Mismatch, Play, roll
from journal_tui.rules.interface.questions import OTHER, RANDOM, Choose, Dice, Number, Question, Text, Who
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Actions
from journal_tui.story.records import Answer, Request, mention
from journal_tui.story.rows import Entry

AUTO = "auto"


@dataclass
class Script:
    """What the writer has said. Answers are used up as the questions come."""

    action: str | None = None
    actor: str | None = None
    other: str | None = None
    chapter: int | None = None
    dice: list[int] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    people: list[str] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)
    override: bool = False


@dataclass
class Played:
    cards: list[Entry] = field(default_factory=list)
    waiting: Play | None = None
    """The move that was left open, if one was."""


class _Unanswered(Exception):
    pass


def play(campaign: Campaign, script: Script) -> Played:
    """Starts a move, or with no action goes on with the open one. It is one step on the undo stack."""
    campaign.refresh()
    resumed = _resume(campaign, script)
    played = Played()
    with campaign.edit("the computer's turns") as edit:
        chapter = script.chapter or campaign.chapter().id
        automatic = slug(script.action or "") == AUTO
        move = resumed or (
            next_automatic(campaign, chapter) if automatic else _start(campaign, script, chapter)
        )
        answerer = _Answerer(script)
        if resumed is not None:
            answerer.take_over(resumed)
        while move is not None:
            answerer.drive(move.play)
            move.save()
            played.cards += move.cards
            played.waiting = None if move.finished else move.play
            edit.chapter = edit.chapter or move.spot.chapter
            if not automatic:
                edit.label = edit.label and move.label
            move = next_automatic(campaign, campaign.chapter().id) if automatic else None
        answerer.require_all_used()
    return played


def default_actor(campaign: Campaign, state: GameState, chapter: int) -> str | None:
    """Whose turn it is; else the only player character; else the chapter's only point of view."""
    if turn := campaign.referee.game.whose_turn(state):
        return turn
    characters = player_characters(campaign)
    if len(characters) > 1:
        characters = [who for who in campaign.chapter(chapter).pov if who in characters]
    return characters[0] if len(characters) == 1 else None


def _resume(campaign: Campaign, script: Script) -> Move | None:
    entry = open_entry(campaign)
    if script.action is not None and not (entry and slug(script.action) == AUTO):
        return None
    if entry is None:
        raise Refusal("No move is waiting for an answer; name one to play.")
    action = entry.record.request.action
    script.settings = _switched(script, campaign.referee.owner(action), action) | script.settings
    try:
        return Move.resume(campaign, entry)
    except Refusal as reason:
        raise Refusal(keep_as_note(campaign, entry, str(reason))) from None


def _start(campaign: Campaign, script: Script, chapter: int) -> Move:
    spot = Spot(chapter)
    live = live_spot(campaign, spot)
    state = state_at(campaign, live)
    actor = state.require(script.actor) if script.actor else default_actor(campaign, state, chapter)
    other = state.require(script.other) if script.other else None
    action = campaign.referee.action_id(script.action or "", state, actor)
    if live != spot and script.chapter and campaign.referee.owner(action) is campaign.referee.game:
        raise Refusal(
            "This game has gone on since that chapter; undo, or add a branch there, to play it again."
        )
    settings = _switched(script, campaign.referee.owner(action), action) | script.settings
    return Move.start(campaign, spot, Request(action, actor, other, settings, script.override))


def _switched(script: Script, actions: Actions, action: str) -> dict[str, str]:
    """Takes out of the choices those that are offers before the roll, and so settings."""
    known = actions.switches(action) if script.choices else ()
    named = [slug(choice) for choice in script.choices if slug(choice) in known]
    script.choices = [choice for choice in script.choices if slug(choice) not in named]
    return dict.fromkeys(named, "true")


def _add_settings(move: Move, late: dict[str, str]) -> None:
    """Gives an open move more settings, so long as they leave its rolls and answers as they are."""

    def rolls() -> list[str]:
        return [line.text for line in move.play.snapshot().lines if line.role == "dice"]

    too_late = Refusal(f"It is too late to set “{', '.join(late)}”; undo the move and play it again.")
    before = rolls()
    try:
        move.change_settings(move.play.request.settings | late)
    except Mismatch:
        raise too_late from None
    if rolls()[: len(before)] != before:
        raise too_late


class _Answerer:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.dice = list(script.dice)
        self.typed_dice = bool(script.dice)
        self.choices = list(script.choices)
        self.people = list(script.people)
        # A new move reads these from its request; an open one has its request already.
        self.settings: dict[str, str] = {}
        self.other: str | None = None
        self.last: Play | None = None

    def take_over(self, move: Move) -> None:
        """Goes on with an open move. Repeating what it was started with is no error."""
        play, request = move.play, move.play.request
        if self.script.other and play.scene.require(self.script.other) != play.scene.other:
            self.other = self.script.other
        self.dice, play.held_dice = self.dice or play.held_dice, []
        self.typed_dice = bool(self.dice)
        settled = {*request.settings, *(asked for asked, _ in play.answers)}
        late = {}
        for key, value in self.script.settings.items():
            if key not in settled and key in play.actions.setting_keys(request.action):
                late[key] = value
            elif request.settings.get(key) != value or (play.question and play.question.id == key):
                self.settings[key] = value
        if late:
            _add_settings(move, late)

    def drive(self, play: Play) -> None:
        self.last = play
        while True:
            self._tick_off(play)
            if play.question is None:
                break
            try:
                play.answer(self._answer(play, play.question))
            except _Unanswered:
                break
        # Where the rules leave no doubt about who, no question is asked, and the card names them.
        card = " ".join(line.text for line in play.snapshot().lines)
        named = [who for who in play.scene.cast if who != play.request.actor and mention(who) in card]
        if not isinstance(play.question, Who):
            self.people = [name for name in self.people if play.scene.find(name) not in named]
        if play.question and not any(isinstance(answer, list) for _, answer in play.answers):
            play.held_dice, self.dice = self.dice, []

    def require_all_used(self) -> None:
        question = self.last.question if self.last else None
        hint = ""
        if self.last and question:
            hint = f"; the move waits on “{self.last.scene.fill(question.prompt)}”"
            hint += f" ({', '.join(question.open_options)})" if isinstance(question, Choose) else ""
        if self.choices:
            raise Refusal(f"The choice “{self.choices[0]}” was never offered{hint}.")
        if self.people:
            raise Refusal(f"The move never asked who, so “{self.people[0]}” is left over{hint}.")
        if self.dice and self.script.dice:
            raise Refusal(f"More dice were given than the move rolls: {', '.join(map(str, self.dice))}.")
        if self.settings:
            raise Refusal(f"The open move never asked for “{next(iter(self.settings))}”.")

    def _tick_off(self, play: Play) -> None:
        """Naming the only possible answer is no error."""
        for question, answer in play.passed:
            if isinstance(question, Choose) and (named := self._take_choice(question)):
                blocked = [
                    option for option in question.options if option.blocked and slug(option.id) == named
                ]
                if blocked:
                    raise Refusal(
                        play.scene.fill(f"“{named}” can't be picked: {blocked[0].blocked.rstrip('.')}.")
                    )
            elif isinstance(question, Who) and self.people and play.scene.find(self.people[0]) == answer:
                del self.people[0]
        play.passed.clear()

    def _take_choice(self, question: Choose) -> str | None:
        """The first choice given that this question can take; failing that, one that it has but blocks."""
        possible = {*map(slug, question.open_options), *([RANDOM] if question.random else [])}
        for offered in (possible, {slug(option.id) for option in question.options}):
            for choice in self.choices:
                if slug(choice) in offered:
                    self.choices.remove(choice)
                    return slug(choice)
        return None

    def _answer(self, play: Play, question: Question) -> Answer:
        if question.id in self.settings:
            return self.settings.pop(question.id)
        given: Answer = None
        match question:
            case Dice():
                return self._faces(question)
            case Choose():
                given = self._take_choice(question) or (question.default if question.assume else None)
            case Who():
                given = self._person(play, question)
            case Number():
                given = question.default if question.assume else None
            case Text():
                given = question.default or None
        if given is None and not question.optional:
            raise _Unanswered
        return given

    def _person(self, play: Play, question: Who) -> str | None:
        if question.id == OTHER and self.other:
            return play.scene.require(self.other)
        if self.people:
            return self.people.pop(0)
        if self.other and play.scene.require(self.other) in question.candidates:
            return self.other
        return None if question.optional else question.default

    def _faces(self, question: Dice) -> list[int]:
        if self.dice:
            count = len(question.sides)
            faces, self.dice = self.dice[:count], self.dice[count:]
            return faces
        if question.again and self.typed_dice:
            raise _Unanswered
        return roll(question)
