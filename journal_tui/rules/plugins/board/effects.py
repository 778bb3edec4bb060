"""Applies the vocabulary of effects that cards, abilities and events share, and deals with death."""

from journal_tui.prose.phrases import listed
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.interface.wording import names
from journal_tui.rules.plugins.board.pack import (
    CHARACTERS,
    CHOSEN,
    DETENTION,
    EXAMS,
    HALL,
    PROFESSOR,
    SLOTS,
    STATS,
    Effect,
    Power,
)
from journal_tui.rules.plugins.board.referee import Referee
from journal_tui.rules.plugins.board.state import RETIRED, RETURNING, Board
from journal_tui.rules.plugins.board.wording import exam_text, some
from journal_tui.story.records import mention
from journal_tui.story.world import GAME

COMEBACK = "comeback"


def subjects(board: Board, effect: Effect, user: str, rival: str) -> list[str]:
    playing = board.playing()
    match effect.who:
        case "self":
            people = [user]
        case "rival":
            people = [rival]
        case "roommates":
            people = board.roommates(user)
        case "everyone":
            people = playing
        case "leaders" | "trailers":
            scores = {who: board.student(who).a_plus for who in playing}
            mark = (max if effect.who == "leaders" else min)(scores.values(), default=0)
            people = [who for who in playing if scores[who] == mark]
    where = board.professor if effect.where == PROFESSOR else effect.where
    return [who for who in people if where in ("", board.student(who).room)]


def apply_power(
    referee: Referee, power: Power, opening: str, user: str = "", rival: str = "", room: str = ""
) -> None:
    """Tells it in few sentences: the user's lot extends the opening, and those treated alike share one."""
    lots: dict[tuple[str, ...], list[str]] = {}
    sentences = []
    for effect in power.effects:
        if effect.do == "new-exam":
            sentences.append(_replace_exam(referee))
            continue
        outcomes: dict[str, list[str]] = {}
        for who in subjects(referee, effect, user, rival):
            if outcome := _apply(referee, effect, who, user, room):
                outcomes.setdefault(outcome, []).append(who)
        for outcome, people in outcomes.items():
            lots.setdefault(tuple(people), []).append(outcome)
    if not lots and not sentences:
        sentences.append("Nothing came of it.")
    opening = listed([opening.removesuffix("."), *_clauses(lots.pop((user,), []))]) + "."
    for group, lot in lots.items():
        subject = "Everyone" if len(group) == len(referee.players) else names(group)
        sentences.append(f"{subject} {listed(_clauses(lot))}.")
    referee.lead_with(" ".join(filter(None, [opening, referee.flavor(power), *sentences])))


def _clauses(lot: list[str]) -> list[str]:
    """Boosts, which begin with their sign, share a clause."""
    boosts = [outcome for outcome in lot if outcome[0] in "+-"]
    others = [outcome for outcome in lot if outcome not in boosts]
    return [*others, f"had {listed(boosts)} for the month"] if boosts else others


def _apply(referee: Referee, effect: Effect, who: str, user: str, chosen: str) -> str:
    """What happened to `who`, as the rest of a sentence; "" if nothing did."""
    book, amount, here = referee.book, effect.amount, referee.student(who).room
    room = chosen if effect.room == CHOSEN else effect.room or here
    match effect.do:
        case "heal":
            healed = referee.change_health(who, amount)
            return f"regained {healed} health" if healed else ""
        case "hurt":
            lost = -referee.change_health(who, -amount)
            return f"lost {lost} health" if lost else ""
        case "tokens":
            referee.add(who, "duel-tokens", amount)
            return f"gained {some(amount, 'duel token')}"
        case "boost":
            referee.add(who, f"extra/{effect.stat}", amount, low=None)
            return f"{amount:+} {str(effect.stat).title()}"
        case "go":
            referee.set(who, "room", room)
            return f"ended up in {book.place(room)}" if room != here else ""
        case "draw":
            drawn = sum(referee.draw_for(who, room) is not None for _ in range(amount))
            source = f" from {book.place(room)}" if effect.room else ""
            return f"got {some(drawn, 'card')}{source}" if drawn else ""
        case "discard":
            lost = sum(_discard_one(referee, who) for _ in range(amount))
            return f"had to give up {some(lost, 'card')}" if lost else ""
        case _:
            taken = sum(referee.rob(user, who) for _ in range(amount if who != user else 0))
            return f"lost {some(taken, 'card')} to {mention(user)}" if taken else ""


def _discard_one(referee: Referee, who: str) -> bool:
    if card := referee.blind_pick(who):
        referee.take(who, card)
        referee.discard(referee.book.homes[card], card)
        referee.scene.say(f"{mention(who)} discarded {referee.book.cards[card].name}.")
    return card is not None


def _replace_exam(referee: Referee) -> str:
    old = referee.game["exam"]
    referee.set(GAME, "exam", referee.draw(EXAMS))
    referee.discard(EXAMS, old)
    return f"The exam became “{referee.exam.name}”: {exam_text(referee.book, referee.exam)}."


def settle_deaths(referee: Referee, killer: str = "") -> Asking[None]:
    for who in referee.playing():
        if referee.world.number(who, "health") == 0:
            if killer and killer != who:
                referee.tally(killer, who, "felled")
            _bury(referee, who)
            yield from _offer_comeback(referee, who)


def _bury(referee: Referee, who: str) -> None:
    student = referee.student(who)
    deck = HALL if student.room == DETENTION else student.room
    place = referee.book.place(deck)
    death = referee.book.pack.phrases.death
    referee.tell(referee.phrase(death, who=mention(who), character=student.character.name))
    if student.cards:
        referee.shuffle_in(deck, student.cards)
        referee.tell(f"{some(len(student.cards), 'card')} lay scattered about {place}.")
    clear_student(referee, who)
    referee.add(who, "deaths", 1)


def clear_student(referee: Referee, who: str) -> None:
    """Takes away all that a character had, apart from A+ tokens."""
    referee.set(who, "hand", [])
    referee.set(who, "duel-tokens", 0)
    for key in ("room", *SLOTS):
        referee.set(who, key, None)
    for key in [key for key in referee.world.fields(who) if key.startswith("spent/")]:
        referee.set(who, key, None)
    end_boosts(referee, who)


def end_boosts(referee: Referee, who: str) -> None:
    for stat in STATS:
        if referee.world.number(who, f"extra/{stat}"):
            referee.set(who, f"extra/{stat}", 0)


def _offer_comeback(referee: Referee, who: str) -> Asking[None]:
    none_left = "" if referee.deck(CHARACTERS) else "no character is left"
    question = Choose(
        id=COMEBACK,
        prompt=f"{mention(who)}'s character has died. What now?",
        player=who,
        default="return",
        options=(
            Option("return", "Return", "as a new character, just before the exam; A+ tokens stay", none_left),
            Option("retire", "Retire", "leave the game; A+ tokens still count"),
        ),
    )
    if (yield from referee.scene.choose(question)) == "return":
        referee.set(who, "status", RETURNING)
        referee.set(who, "next-character", referee.draw(CHARACTERS))
    else:
        referee.set(who, "status", RETIRED)
        referee.tell(f"{mention(who)} retired from the academy{', as ' + none_left if none_left else ''}.")
