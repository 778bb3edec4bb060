"""The course of a month: its opening, whose turn comes next, the event, the exam and the game's end."""

from journal_tui.prose.phrases import counted, listed
from journal_tui.rules.interface.questions import Dice
from journal_tui.rules.interface.scene import Asking, NewChapter
from journal_tui.rules.interface.wording import names
from journal_tui.rules.plugins.board.checks import check
from journal_tui.rules.plugins.board.effects import apply_power, end_boosts, settle_deaths
from journal_tui.rules.plugins.board.pack import CLOSET, EVENTS, EXAMS
from journal_tui.rules.plugins.board.referee import Referee
from journal_tui.rules.plugins.board.state import PLAYING, RETURNING, holds_enough
from journal_tui.rules.plugins.board.wording import billing, exam_text, some
from journal_tui.story.records import mention
from journal_tui.story.world import GAME


def open_month(referee: Referee, first: str) -> Asking[None]:
    """Everything about the new month goes in its own chapter, so the one before ends as it was."""
    book, last_exam = referee.book, referee.game.get("exam") if referee.month else None
    month = book.month_name(referee.month + 1)
    referee.new_card("opening", chapter=month)
    referee.add(GAME, "month", 1)
    if last_exam:
        referee.discard(EXAMS, last_exam)
    referee.set(GAME, "exam", referee.draw(EXAMS))
    exam = referee.exam
    referee.scene.output[-2] = NewChapter(f"{month}: {exam.name}")
    referee.set(GAME, "first", first)
    _begin_turn(referee, first)
    last = ", the last of the year," if referee.months_left == 1 else ""
    referee.tell(f"{month}'s exam{last} was to be “{exam.name}”: {exam_text(book, exam)}. {exam.flavor}")
    if referee.month > 1:
        stood = referee.closet
        for piece, name in (("closet", book.place(CLOSET)), ("professor", "the professor")):
            die = Dice(
                id=piece, prompt=f"Where does {name} go?", sides=(6,), seed=referee.next_seed(), quick=True
            )
            [face] = yield from referee.scene.dice(die)
            referee.set(GAME, piece, book.ring[face - 1])
            referee.scene.say(f"[{face}] for {name}", role="dice")
        places = {"closet": book.place(referee.closet), "professor": book.place(referee.professor)}
        referee.tell(referee.phrase(book.pack.phrases.roam, **places))
        if referee.closet != stood and (riders := referee.in_room(CLOSET)):
            referee.tell(f"{names(riders)} went along for the ride, among the brooms.")
    prompt = referee.phrase(book.pack.phrases.prompts, who=mention(first), exam=exam.name)
    referee.scene.say(prompt, role="prompt")


def end_turn(referee: Referee) -> Asking[None]:
    order = _clockwise(referee, referee.game["first"])
    playing = referee.playing()
    waiting = [who for who in order[order.index(referee.game["turn"]) + 1 :] if who in playing]
    if waiting:
        _begin_turn(referee, waiting[0])
    else:
        yield from _end_month(referee)


def enter_character(referee: Referee, who: str, character_id: str) -> None:
    character = referee.book.characters[character_id]
    referee.set(who, "character", character_id)
    referee.set(who, "status", PLAYING)
    referee.set(who, "room", character.room)
    referee.set(who, "health", character.health)


def _clockwise(referee: Referee, first: str) -> list[str]:
    seat = referee.players.index(first)
    return referee.players[seat:] + referee.players[:seat]


def _begin_turn(referee: Referee, who: str) -> None:
    referee.set(GAME, "turn", who)
    referee.set(GAME, "weeks-spent", 0)
    referee.set(GAME, "did", "")


def _end_month(referee: Referee) -> Asking[None]:
    yield from _month_event(referee)
    yield from _sit_exam(referee)
    for who in referee.players:
        end_boosts(referee, who)
    playing = referee.playing()
    if referee.months_left == 1 or not playing:
        _end_game(referee)
        return
    first = next(who for who in _clockwise(referee, referee.game["turn"]) if who in playing)
    yield from open_month(referee, first)


def _month_event(referee: Referee) -> Asking[None]:
    referee.new_card("event")
    event_id = referee.draw(EVENTS) or ""
    event = referee.book.events[event_id]
    referee.discard(EVENTS, event_id)
    apply_power(referee, event, f"{referee.book.month_name(referee.month)} ended with “{event.name}”.")
    yield from settle_deaths(referee)
    for who in referee.players:
        if referee.student(who).status == RETURNING:
            enter_character(referee, who, referee.world.get(who, "next-character"))
            referee.set(who, "next-character", None)
            character = referee.student(who).character
            place = referee.book.place(character.room)
            referee.tell(f"{mention(who)} came back, in {place}, as {billing(character)}.")


def _sit_exam(referee: Referee) -> Asking[None]:
    book, exam, playing = referee.book, referee.exam, referee.playing()
    referee.new_card("exam")
    referee.tell(f"Then came the exam, “{exam.name}”.")
    outcomes: dict[str, list[str]] = {}
    for who in _clockwise(referee, referee.game["first"]):
        if who not in playing:
            continue
        student = referee.student(who)
        referee.add(who, "exams-sat", 1)
        if exam.room not in ("", student.room):
            outcome = f"never made it to {book.place(exam.room)}"
        elif not holds_enough(book, student, exam):
            outcome = f"turned up without {some(exam.count, str(exam.holding))}"
        elif exam.stat and not (yield from check(referee, who, exam.stat, exam.needs, "exam", exam.name)):
            outcome = "tried, and failed"
        else:
            referee.add(who, "a-plus", 1)
            rerolled = student.tokens - referee.student(who).tokens
            outcome = (
                f"scraped an A+ by spending {some(rerolled, 'duel token')}" if rerolled else "earned an A+"
            )
        outcomes.setdefault(outcome, []).append(who)
    for outcome, people in outcomes.items():
        referee.tell(f"{names(people)} {outcome}.")
    scores = listed(f"{mention(student.who)} {student.a_plus}" for student in referee.standings())
    referee.tell(f"The A+ tally stood at {scores}.")


def _end_game(referee: Referee) -> None:
    referee.new_card("prizes")
    referee.set(GAME, "over", True)
    winners = referee.leaders()
    passed = counted(referee.student(winners[0]).a_plus, "exam")
    if len(winners) == 1:
        referee.tell(f"The year was over, and {names(winners)} was Top Student, with {passed} passed.")
    else:
        referee.tell(f"The year was over. {names(winners)} shared Top Student, with {passed} passed each.")
    referee.scene.say("Who claps, who doesn't, and what is said on the way home?", role="prompt")
