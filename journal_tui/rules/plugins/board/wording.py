"""Cards, exams and numbers in plain words, made from their data so that the two can't disagree."""

from journal_tui.prose.phrases import counted, indefinite, listed
from journal_tui.rules.plugins.board.pack import (
    CHOSEN,
    PROFESSOR,
    STATS,
    Card,
    Character,
    Effect,
    Exam,
    Power,
)
from journal_tui.rules.plugins.board.rulebook import Rulebook

_DETERMINERS = ("A", "An", "My", "Your", "Somebody's", "Someone's")
_SUBJECTS = {
    "rival": "a student here",
    "roommates": "everyone else here",
    "everyone": "everyone",
    "leaders": "whoever has most A+",
    "trailers": "whoever has fewest A+",
}


def successes_text(number: int) -> str:
    return f"{number} success{'' if number == 1 else 'es'}"


def some(number: int, noun: str) -> str:
    return indefinite(noun) if number == 1 else counted(number, noun)


def with_article(name: str) -> str:
    """A thing's name as a sentence has it: "the Hall Pass", but "Somebody's Cat"."""
    first, _, rest = name.partition(" ")
    return f"the {rest}" if first == "The" else name if first in _DETERMINERS else f"the {name}"


def billing(character: Character) -> str:
    return ", ".join(filter(None, (character.name, character.flavor.removesuffix("."))))


def faces_text(faces: list[int]) -> str:
    return "".join(f"[{face}]" for face in faces)


def effect_text(book: Rulebook, effect: Effect) -> str:
    subject = _SUBJECTS.get(effect.who, "")
    if effect.where:
        where = "the professor's room" if effect.where == PROFESSOR else book.place(effect.where)
        subject = f"{subject} in {where}" if subject else f"if in {where},"
    cards, amount = some(effect.amount, "card"), effect.amount
    place = "any room" if effect.room == CHOSEN else book.place(effect.room) if effect.room else "this room"
    if effect.do == "new-exam":
        return "replace this month's exam"
    if effect.do == "steal":
        return f"take {cards} blind from {subject}"
    verb, rest = {
        "heal": ("regain", f"{amount} health"),
        "hurt": ("lose", f"{amount} health"),
        "tokens": ("gain", some(amount, "duel token")),
        "draw": ("draw", f"{cards} from {place}"),
        "discard": ("discard", f"{cards} at random"),
        "go": ("move", f"to {place}"),
        "boost": ("get", f"{amount:+} {str(effect.stat).title()} this month"),
    }[effect.do]
    return f"{subject} {verb}{'' if effect.who == 'self' else 's'} {rest}".strip()


def power_text(book: Rulebook, power: Power) -> str:
    parts = [effect_text(book, effect) for effect in power.effects]
    if isinstance(power, Card) and power.bonus:
        parts.append(", ".join(f"{amount:+} {stat.title()}" for stat, amount in power.bonus.items()))
    return "; ".join(parts)


def card_text(book: Rulebook, card: Card) -> str:
    kind = f"spell, needs {card.needs}" if card.kind == "spell" else card.kind
    return f"{kind}: {power_text(book, card)}"


def exam_text(book: Rulebook, exam: Exam) -> str:
    parts = [f"be in {book.place(exam.room)}"] if exam.room else []
    if exam.holding:
        parts.append(f"have {some(exam.count, exam.holding)}")
    if exam.stat:
        parts.append(f"roll {successes_text(exam.needs)} on {exam.stat.title()}")
    return listed(parts)


def character_text(book: Rulebook, character: Character) -> str:
    stats = ", ".join(f"{stat.title()} {getattr(character, stat)}" for stat in STATS)
    ability = character.ability
    return f"{stats}, health {character.health}. {ability.name}: {power_text(book, ability)}."
