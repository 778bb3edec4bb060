"""One dialog for each kind of question that a move can ask."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal import rewording
from journal_tui.prose.phrases import capital, listed
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.play import Play, read_faces, roll
from journal_tui.rules.interface.questions import RANDOM, Choose, Dice, Field, Number, Question, Text, Who
from journal_tui.rules.interface.views import Offer
from journal_tui.story.records import Answer
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing import game_rows
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker, matching
from journal_tui.ui.shell.dialogs.stray_words import is_sentence

_FACES = "faces"
_SKIP = ""
_OWN_WORDS = "\0own"  # no option's id
_NONE = "none"
"""The id of an option that says, in the game's own words, what declining would."""
_SURE_ROOM = 70
"""What fits in a choice's row at 80 columns. If one is longer, each is repeated under the list."""
_RULES_KEY = {"f1": "rules"}


class Playing(Protocol):
    play: Play

    def change_settings(self, settings: dict[str, str]) -> None: ...


async def ask(desk: Desk, move: Playing, question: Question, typed: str = "", played: Answer = None) -> bool:
    """Answers the move's question with what the writer says; False after Esc.

    `typed` is a name or text to start from. `played` is the choice made before, when choosing again.
    """
    if isinstance(question, Choose) and desk.campaign.audience.players:
        question = replace(question, options=tuple(each for each in question.options if not each.secret))
    if isinstance(question, Choose | Who):
        picker = (
            _choices(move.play, question, played)
            if isinstance(question, Choose)
            else _people(desk, move.play, question, typed)
        )
        picker.cancel_hint, picker.interrupts = "back to the text", True
        while (picked := await desk.show(picker)) and picked.key == "f1":
            await show_rules(desk, move.play.request.action, "Rules", with_links=False)
        if picked is not None and isinstance(question, Choose) and picked.value == _OWN_WORDS:
            move.play.answer(question.own)
            if isinstance(move.play.question, Text):
                move.play.answer(picker.query.text)
        elif picked is not None:
            move.play.answer(picked.value)
        return picked is not None
    form = _dice(move, question) if isinstance(question, Dice) else _typed(move.play, question, typed)
    form.cancel_hint, form.interrupts = "back to the text", True
    if not isinstance(question, Text):
        form.numbers_only = _FACES if isinstance(question, Dice) else question.id
    while (outcome := await desk.show(form)) is None and form.pressed:
        await show_rules(desk, move.play.request.action, "Rules", with_links=False)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome is not None


async def show_rules(desk: Desk, action: str, title: str, with_links: bool = True) -> Offer | None:
    """Shows an action's rules, and returns the move or oracle in them that the writer goes on to."""
    actions, state = desk.campaign.referee.owner(action), desk.state()
    links = actions.links(action) if with_links else []
    text = rewording.read(desk.campaign, action) or "This action has no rules text."
    reader = Pager(state.fill(title), text, keys={"tab": "its links"} if links else {})
    while await desk.show(reader):
        items = [ListItem(offer, state.fill(offer.title)) for offer in links]
        picked = await desk.show(Picker("Links", items, search=None, enter="play", keys=_RULES_KEY))
        if picked and picked.value:
            offer = picked.value
            return offer if picked.key == "enter" else await show_rules(desk, offer.action, offer.title)
    return None


def _title(play: Play) -> str:
    """The card's, less any sentence that the writer typed into it."""
    record = play.snapshot()
    first, *rest = (play.scene.fill(record.title) if record.lines else capital(record.title)).split(" · ")
    return " · ".join([first, *(part for part in rest if not is_sentence(part))])


def _header(current: Callable[[], Play]) -> Callable[[int], Sequence[StyledRow]]:
    def rows(width: int) -> list[StyledRow]:
        play = current()
        if play.question is None:
            return []
        notes = [row for note in play.question.notes for row in wrapped(play.scene.fill(note), width)]
        prompt = wrapped(play.scene.fill(play.question.prompt), width, "bold")
        return prompt + notes

    return rows


def _in_their_places(question: Choose) -> Choose:
    """An option keeps its number between two picks."""
    gone = {option.id: replace(option, blocked="already picked") for option in question.earlier}
    return replace(question, options=tuple((gone | {each.id: each for each in question.options}).values()))


def _choices(play: Play, question: Choose, played: Answer) -> Picker[str]:
    fill, question = play.scene.fill, _in_their_places(question)
    column = min(40, max(len(fill(option.label)) for option in question.options))
    explained = any(
        option.blocked or max(column, len(fill(option.label))) + len(fill(option.detail)) > _SURE_ROOM
        for option in question.options
    )
    items = [
        ListItem(
            option.id,
            [
                (fill(option.label).ljust(column), "" if option.blocked else "bold"),
                (f"  {fill(option.detail)}", "quiet"),
            ],
            "as played" if option.id == played else "",
            detail=fill(": ".join(filter(None, (option.label, option.detail)))) if explained else "",
            blocked=fill(option.blocked),
        )
        for option in question.options
    ]
    skippable = question.optional and _NONE not in question.open_options
    if question.random:
        items.append(ListItem(RANDOM, "Let chance pick"))
    if skippable:
        items.append(ListItem(_SKIP, "No, go on"))
    start = question.default or (_SKIP if skippable else question.open_options[0])
    if start == played:
        start = next((other for other in question.open_options if other != played), start)
    search = "Type to search" if len(question.options) > 9 else None
    # “2 harm” is picked with 2, wherever it stands in the list.
    digits = {option.label.partition(" ")[0]: index for index, option in enumerate(question.options)}
    own_numbers = not search and len(digits) == len(question.options) and digits.keys() <= set("0123456789")

    def found(typed: str) -> list[ListItem[str]]:
        name, matches = " ".join(typed.split()), matching(items, typed)
        own = [fill(option.label) for option in question.options if option.id == question.own]
        is_new = own and name and not matches and not is_sentence(name)
        return [ListItem(_OWN_WORDS, [(name, "bold")], own[0].lower())] if is_new else matches

    picker = Picker(
        _title(play),
        found if question.own else items,
        search=search,
        start=start,
        header=_header(lambda: play),
        keys=_RULES_KEY,
        numbered=not own_numbers,
        placement="bottom",
    )
    picker.shortcuts = digits if own_numbers else {}
    return picker


def _people(desk: Desk, play: Play, question: Who, stranger: str) -> Picker[str]:
    scene, actor = play.scene, play.request.actor
    ties = game_rows.ties_by_person(scene, desk.campaign.referee.ties(scene, actor)) if actor else {}
    known = [ListItem(_SKIP, "No one")] if question.optional else []
    known += [ListItem(who, scene.name(who), ties.get(who, "")) for who in question.candidates]

    def items(typed: str) -> list[ListItem[str]]:
        name, found = " ".join(typed.split()), matching(known, typed)
        elsewhere = scene.find(name)
        absent = elsewhere is None or elsewhere not in play.state.world
        if question.new and name and absent and not is_sentence(name):
            found.append(ListItem(name, [(name, "bold")], "someone new"))
        return found

    return Picker(
        _title(play),
        items,
        search="A name, known or new" if question.new else "Type to search",
        query=stranger,
        start=question.default,
        header=_header(lambda: play),
        keys=_RULES_KEY,
        empty="Type a name to bring in someone new." if question.new else "No one matches.",
        placement="bottom",
    )


def _give(play: Play, answer: Answer) -> bool | Refusal:
    """A bad answer is refused in the form; a refusal by the move itself ends the move."""
    try:
        play.answer(answer)
    except Refusal as refusal:
        if play.question is not None:
            raise
        return refusal
    return True


def _typed(play: Play, question: Number | Text, typed: str) -> Form[bool | Refusal]:
    hidden = question.default is None or (isinstance(question, Text) and question.face_down)
    default = "" if hidden else str(question.default)
    field = Field(
        key=question.id,
        label="",
        value=typed or play.scene.fill(default),
        hint="Optional" if question.optional else "",
    )
    return Form(
        _title(play),
        [field],
        lambda form: _give(play, form[question.id]),
        header=_header(lambda: play),
        enter="draw" if isinstance(question, Text) and question.face_down else "done",
        keys=_RULES_KEY,
        placement="bottom",
    )


def _dice(move: Playing, question: Dice) -> Form[bool | Refusal]:
    """Enter rolls. The odds above follow each change to the extras."""
    settings, fill = dict(move.play.request.settings), move.play.scene.fill
    dice = listed([f"{count if count > 1 else ''}{name}" for name, count in Counter(question.names).items()])
    own = Field(
        key=_FACES, label="Your own dice", hint=f"Enter rolls {dice}. Or type the faces that you rolled."
    )

    def fields(edits: Pairs) -> list[Field]:
        wanted = {key: value for key, value in (settings | dict(edits)).items() if value and key != _FACES}
        if wanted != move.play.request.settings:
            move.change_settings(wanted)
        now = move.play.question
        return [
            own,
            *(game_rows.with_names(extra, fill) for extra in (now.extras if isinstance(now, Dice) else ())),
        ]

    def submit(form: Form[bool | Refusal]) -> bool | Refusal:
        fields(form.edits)
        now, typed = move.play.question, form[_FACES]
        if not isinstance(now, Dice):
            return True  # the new settings have something to ask first
        if (typed.isdecimal() or set(typed) <= set("+-0")) and len(typed) == len(now.sides) > 1:
            typed = " ".join(typed)
        return _give(move.play, read_faces(typed) if typed else roll(now))

    header = _header(lambda: move.play)
    return Form(
        _title(move.play), fields, submit, header=header, enter="roll", keys=_RULES_KEY, placement="bottom"
    )
