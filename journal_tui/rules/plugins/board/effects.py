"""Applies the vocabulary of effects that cards, abilities and events share, and deals with death."""

from journal_tui.prose.phrases import listed
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.interface.wording import names
from journal_tui.rules.plugins.board import pack
from journal_tui.rules.plugins.board.pack import CHARACTERS, EXAMS, Effect, Power
from journal_tui.rules.plugins.board.referee import BoardReferee
from journal_tui.rules.plugins.board.state import RETIRED, RETURNING, subjects
from journal_tui.rules.plugins.board.wording import WORDS, character_text, effect_text, exam_text, some
from journal_tui.story.records import mention
from journal_tui.story.world import GAME, tie_key

COMEBACK = "comeback"


def apply_power(
    referee: BoardReferee, power: Power, opening: str, user: str = "", rival: str = "", chosen: str = ""
) -> None:
    """Tells it in few sentences: the user's lot extends the opening, and those treated alike share one."""
    lots: dict[tuple[str, ...], list[str]] = {}
    sentences = []
    for effect in power.effects:
        if effect.do == "new-exam":
            old, title = referee.game["exam"], referee.chapter_title
            referee.set(GAME, {"exam": referee.draw(EXAMS)})
            referee.discard(EXAMS, old)
            referee.scene.retitled.append((title, referee.chapter_title))
            sentences.append(referee.phrase("new-exam", task=exam_text(referee.book, referee.exam)))
            continue
        outcomes: dict[str, list[str]] = {}
        clauses = referee.book.phrases.get(f"did-{effect.do}") or [WORDS["phrases"][f"did-{effect.do}"]]
        clause = clauses[referee.game["luck"] % len(clauses)]
        for each in subjects(
            effect, [*map(referee.student, referee.playing())], user, rival, referee.professor
        ):
            room = chosen if effect.room == pack.CHOSEN else effect.room or each.room
            if amount := _apply(referee, effect, each.who, user, room):
                outcome = effect_text(referee.book, effect, amount, room, clause, mention(user))
                outcomes.setdefault(outcome, []).append(each.who)
        for outcome, people in outcomes.items():
            lots.setdefault(tuple(people), []).append(outcome)
    if not lots and not sentences:
        sentences.append(referee.phrase("nothing"))
    opening = listed([opening.removesuffix("."), *_clauses(lots.pop((user,), []))]) + "."
    for group, lot in lots.items():
        subject = "Everyone" if len(group) == len(referee.players) else names(group)
        sentences.append(f"{subject} {listed(_clauses(lot))}.")
    referee.say(opening, referee.flavor(power), *sentences, first=True)


def _clauses(lot: list[str]) -> list[str]:
    """Boosts, which begin with their sign, share a clause."""
    boosts = [outcome for outcome in lot if outcome[0] in "+-"]
    others = [outcome for outcome in lot if outcome not in boosts]
    return [*others, f"had {listed(boosts)} for the month"] if boosts else others


def _apply(referee: BoardReferee, effect: Effect, who: str, user: str, room: str) -> int:
    """Returns how much of it really happened to `who`."""
    amount = effect.amount
    match effect.do:
        case "heal" | "hurt":
            return abs(referee.change_health(who, amount if effect.do == "heal" else -amount))
        case "draw":
            return sum(bool(referee.draw_for(who, room)) for _ in range(amount))
        case "discard":
            return sum(_discard_one(referee, who) for _ in range(amount))
        case "steal":
            return sum(referee.rob(user, who) for _ in range(amount if who != user else 0))
        case "go":
            amount = int(room != referee.student(who).room)
            referee.set(who, {"room": room})
        case "tokens":
            referee.add(who, "duel-tokens", amount)
        case "boost":
            referee.add(who, f"extra/{effect.stat}", amount, low=None)
    return amount


def _discard_one(referee: BoardReferee, who: str) -> bool:
    if card := referee.take_blind(who):
        referee.discard(referee.book.homes[card], card)
        referee.scene.say(f"{mention(who)} discarded {referee.book.cards[card].name}.")
    return bool(card)


def settle_deaths(referee: BoardReferee, killer: str = "") -> Asking[None]:
    for student in [each for each in map(referee.student, referee.playing()) if not each.health]:
        who, deck = student.who, pack.HALL if student.room == pack.DETENTION else student.room
        if killer and killer != who:
            referee.add(killer, tie_key(who, "felled"))
        referee.tell("death", who=mention(who), character=student.character.name)
        if student.cards:
            referee.shuffle_in(deck, student.cards)
            referee.tell("scattered", cards=some(len(student.cards), "card"), room=referee.book.place(deck))
        clear_student(referee, who)
        referee.add(who, "deaths")
        yield from _offer_comeback(referee, who)


def clear_student(referee: BoardReferee, who: str) -> None:
    """Takes away all that a character had, apart from A+ tokens."""
    spent = [key for key in referee.world.fields(who) if key.startswith("spent/")]
    referee.set(who, {"hand": [], "duel-tokens": 0} | dict.fromkeys(("room", *pack.SLOTS, *spent)))
    end_boosts(referee, who)


def end_boosts(referee: BoardReferee, who: str) -> None:
    referee.set(who, {f"extra/{stat}": 0 for stat in pack.STATS if referee.world.get(who, f"extra/{stat}")})


def _offer_comeback(referee: BoardReferee, who: str) -> Asking[None]:
    none_left = "" if referee.deck(CHARACTERS) else "no character is left"
    options = (
        Option("return", "Return", "as a new character, just before the exam; A+ tokens stay", none_left),
        Option("retire", "Retire", "leave the game; A+ tokens still count"),
    )
    prompt = f"{mention(who)}'s character has died. What now?"
    if (yield Choose(id=COMEBACK, prompt=prompt, player=who, default="return", options=options)) == "return":
        picked = (yield _next_character(referee, who)) if referee.book.rulings.pick_on_return else None
        referee.set(who, {"status": RETURNING, "next-character": referee.draw(CHARACTERS, picked or "")})
    else:
        referee.set(who, {"status": RETIRED})
        referee.tell("none-left" if none_left else "retire", who=mention(who))


def _next_character(referee: BoardReferee, who: str) -> Choose:
    """In the pack's order, which doesn't give away the deck's."""
    book, left = referee.book, referee.deck(CHARACTERS)
    options = tuple(
        Option(key, each.name, character_text(book, each))
        for key, each in book.characters.items()
        if key in left
    )
    prompt = f"Pick {mention(who)}'s new character? Otherwise one is dealt."
    return Choose(id="character", prompt=prompt, player=who, optional=True, options=options)
