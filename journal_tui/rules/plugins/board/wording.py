"""Cards and exams in plain words, made from their data so that the two can't disagree."""

import re

from journal_tui.paths import shipped_toml
from journal_tui.prose.phrases import counted, indefinite, listed
from journal_tui.rules.plugins.board.pack import (
    CHOSEN,
    PROFESSOR,
    STATS,
    Character,
    DeckCard,
    Effect,
    Exam,
    Power,
)
from journal_tui.rules.plugins.board.rulebook import BoardRules

WORDS: dict[str, dict[str, str]] = shipped_toml("board-words")
_DETERMINERS = ("A", "An", "My", "Your", "Somebody's", "Someone's")
_SLOT = re.compile(r"\{(\w+)\}")


def filled(template: str, **slots: object) -> str:
    """A pack's slip stays in the sentence, where its author will see it."""
    return _SLOT.sub(lambda found: str(slots.get(found[1], found[0])), template)


def successes_text(number: int) -> str:
    return f"{number} success{'' if number == 1 else 'es'}"


def some(number: int, noun: str) -> str:
    return indefinite(noun) if number == 1 else counted(number, noun)


def with_article(name: str) -> str:
    """A thing's name as a sentence has it: "the Hall Pass", but "Somebody's Cat"."""
    return name if name.partition(" ")[0] in _DETERMINERS else f"the {name.removeprefix('The ')}"


def billing(character: Character) -> str:
    return ", ".join(filter(None, (character.name, character.flavor.removesuffix("."))))


def effect_text(book: BoardRules, effect: Effect, amount: int, room: str, template: str, who: str) -> str:
    place = "any room" if room == CHOSEN else book.place(room) if room else "this room"
    return filled(
        template,
        who=who,
        s="" if effect.who == "self" else "s",
        amount=amount,
        cards=some(amount, "card"),
        tokens=some(amount, "duel token"),
        boost=f"{amount:+} {str(effect.stat).title()}",
        room=place,
        source=f" from {place}" if effect.room else "",
    ).strip()


def power_text(book: BoardRules, power: Power) -> str:
    parts = []
    for effect in power.effects:
        who = WORDS["subjects"][effect.who]
        if effect.where:
            where = "the professor's room" if effect.where == PROFESSOR else book.place(effect.where)
            who = f"{who} in {where}" if who else f"if in {where},"
        parts.append(effect_text(book, effect, effect.amount, effect.room, WORDS["effects"][effect.do], who))
    if isinstance(power, DeckCard) and power.bonus:
        parts.append(", ".join(f"{amount:+} {stat.title()}" for stat, amount in power.bonus.items()))
    return "; ".join(parts)


def card_text(book: BoardRules, card: DeckCard) -> str:
    kind = f"spell, needs {card.needs}" if card.kind == "spell" else card.kind
    return f"{kind}: {power_text(book, card)}"


def exam_text(book: BoardRules, exam: Exam) -> str:
    parts = [f"be in {book.place(exam.room)}"] if exam.room else []
    if exam.holding:
        parts.append(f"have {some(exam.count, exam.holding)}")
    if exam.stat:
        parts.append(f"roll {successes_text(exam.needs)} on {exam.stat.title()}")
    return listed(parts)


def character_text(book: BoardRules, character: Character) -> str:
    stats = ", ".join(f"{stat.title()} {getattr(character, stat)}" for stat in STATS)
    ability = character.ability
    return f"{stats}, health {character.health}. {ability.name}: {power_text(book, ability)}."
