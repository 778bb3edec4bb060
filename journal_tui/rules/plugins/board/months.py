"""The course of a month: its opening, whose turn comes next, the event, the exam and the game's end."""

from journal_tui.prose.phrases import counted, listed
from journal_tui.rules.interface.scene import Asking, NewChapter
from journal_tui.rules.interface.wording import names
from journal_tui.rules.plugins.board.effects import apply_power, end_boosts, settle_deaths
from journal_tui.rules.plugins.board.pack import CLOSET, EVENTS, EXAMS
from journal_tui.rules.plugins.board.referee import BoardReferee
from journal_tui.rules.plugins.board.state import PLAYING, RETURNING, holds_enough
from journal_tui.rules.plugins.board.throws import Check
from journal_tui.rules.plugins.board.wording import billing, exam_text, some
from journal_tui.story.records import mention
from journal_tui.story.world import GAME


def open_month(referee: BoardReferee, first: str) -> Asking[None]:
    """Everything about the new month goes in its own chapter, so the one before ends as it was."""
    book = referee.book
    referee.new_card("opening", chapter="")
    referee.add(GAME, "month")
    if referee.month > 1:
        referee.discard(EXAMS, referee.game["exam"])
    referee.set(GAME, {"exam": referee.draw(EXAMS), "first": first})
    referee.scene.output[-2] = NewChapter(referee.chapter_title)
    _begin_turn(referee, first)
    key = "last-exam-set" if referee.months_left == 1 else "exam-set"
    referee.say(referee.phrase(key, task=exam_text(book, referee.exam)), referee.exam.flavor)
    if referee.month > 1:
        stood = referee.closet
        for piece, name in (("closet", book.place(CLOSET)), ("professor", "the professor")):
            [face] = yield from referee.roll(piece, f"Where does {name} go?", 1)
            referee.set(GAME, {piece: book.ring[face - 1]})
            referee.scene.say(f"[{face}] for {name}", role="dice")
        referee.tell("roam", closet=book.place(referee.closet), professor=book.place(referee.professor))
        if referee.closet != stood and (riders := referee.in_room(CLOSET)):
            referee.tell("ride", who=names(riders))
    referee.scene.say(referee.phrase("prompts", who=mention(first)), role="prompt")


def end_turn(referee: BoardReferee) -> Asking[None]:
    order, playing = _clockwise(referee, referee.game["first"]), referee.playing()
    if waiting := [who for who in order[order.index(referee.game["turn"]) + 1 :] if who in playing]:
        _begin_turn(referee, waiting[0])
        return
    referee.caption(f"The end of {referee.book.month_name(referee.month)}")
    yield from _month_event(referee)
    yield from _sit_exam(referee)
    for who in referee.players:
        end_boosts(referee, who)
    left = [who for who in _clockwise(referee, referee.game["turn"]) if who in referee.playing()]
    if left and referee.months_left > 1:
        yield from open_month(referee, left[0])
    else:
        yield from _end_game(referee)


def enter_character(referee: BoardReferee, who: str, key: str, phrase: str) -> None:
    character = referee.book.characters[key]
    referee.set(
        who, {"character": key, "status": PLAYING, "room": character.room, "health": character.health}
    )
    referee.tell(
        phrase, who=mention(who), room=referee.book.place(character.room), character=billing(character)
    )


def _clockwise(referee: BoardReferee, first: str) -> list[str]:
    seat = referee.players.index(first)
    return referee.players[seat:] + referee.players[:seat]


def _begin_turn(referee: BoardReferee, who: str) -> None:
    referee.set(GAME, {"turn": who, "weeks-spent": 0, "did": ""})


def _month_event(referee: BoardReferee) -> Asking[None]:
    referee.new_card("event")
    event = referee.book.events[key := referee.draw(EVENTS)]
    referee.discard(EVENTS, key)
    apply_power(referee, event, referee.phrase("event", event=event.name))
    yield from settle_deaths(referee)
    for who in referee.players:
        if referee.student(who).status == RETURNING:
            enter_character(referee, who, referee.world.get(who, "next-character"), "comeback")
            referee.set(who, {"next-character": None})


def _sit_exam(referee: BoardReferee) -> Asking[None]:
    book, exam = referee.book, referee.exam
    referee.new_card("exam")
    referee.tell("exam")
    outcomes: dict[tuple[str, int], list[str]] = {}
    for who in [who for who in _clockwise(referee, referee.game["first"]) if who in referee.playing()]:
        student = referee.student(who)
        referee.add(who, "exams-sat")
        if exam.room not in ("", student.room):
            outcome = "absent", 0
        elif not holds_enough(book, student, exam):
            outcome = "unequipped", 0
        elif exam.stat and not (
            yield from Check(referee, who, exam.stat, "exam").check(exam.needs, exam.name)
        ):
            outcome = "failed", 0
        else:
            referee.add(who, "a-plus")
            spent = student.tokens - referee.student(who).tokens
            outcome = "scraped" if spent else "passed", spent
        outcomes.setdefault(outcome, []).append(who)
    slots = {"room": exam.room and book.place(exam.room), "cards": some(exam.count, str(exam.holding))}
    for (key, spent), people in outcomes.items():
        referee.tell(key, who=names(people), tokens=some(spent, "duel token"), **slots)
    referee.tell("tally", scores=listed(f"{mention(each.who)} {each.a_plus}" for each in referee.standings()))


def _play_off(referee: BoardReferee, tied: list[str]) -> Asking[list[str]]:
    """One round, on the dice of the next exam alone. Returns those who did best."""
    referee.new_card("play-off")
    exam = referee.book.exams[key := referee.draw(EXAMS)]
    referee.discard(EXAMS, key)
    stat, stakes = exam.stat or "wits", "The most successes win the year."
    referee.tell("play-off", who=names(tied), exam=exam.name, stat=stat.title())
    throws = [Check(referee, who, stat, "play-off") for who in tied]
    for throw in throws:
        yield from throw.roll(f"{mention(throw.who)} rolls for the play-off", stakes)
    for throw in throws:
        rival = max((other for other in throws if other is not throw), key=lambda other: other.successes)
        yield from throw.reroll(rival.successes + 1, rival.text)
    best = [throw.who for throw in throws if throw.successes == max(each.successes for each in throws)]
    referee.tell("play-off-tied" if best[1:] else "play-off-won", who=names(best))
    return best


def _end_game(referee: BoardReferee) -> Asking[None]:
    tied = referee.leaders()
    while referee.book.rulings.play_off and len(tied) > 1:
        tied = yield from _play_off(referee, tied)
        referee.set(GAME, {f"play-off/{referee.game['year']}": tied[0]} if len(tied) == 1 else {})
    referee.new_card("prizes")
    referee.set(GAME, {"over": True})
    passed = counted(referee.student(tied[0]).a_plus, "exam")
    referee.tell("winners" if tied[1:] else "winner", who=names(tied), exams=passed)
    referee.scene.say(referee.phrase("last-prompt"), role="prompt")
