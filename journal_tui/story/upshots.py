"""What came of a card, without its arithmetic: for a brief export, and for a folded card.

It is read from the card's lines, so that the cards of any game and any release have one.
"""

import re

from msgspec.structs import replace

from journal_tui.story.records import AGAINST_THE_RULES, ENTERS, Grade, Record

DASH = " — "
SUGGESTS = "May: "
"""Starts the line of a card that lists the moves that it suggests."""

_GRADES: dict[Grade, tuple[str, ...]] = {
    "weak": ("weak", "partial", "mixed", "setback", "cost", "tie"),
    "miss": ("miss", "failure"),
    "hit": ("strong", "success", "hit", "critical"),
}
"""Tried in order, for a weak hit and a critical failure."""
_OWN_WORDS = ("describe", "reason", "goal", "object")
"""The settings and questions that take the writer's own words about the story."""
_BOOKKEEPING = re.compile(
    rf"{SUGGESTS}|[Nn]ext: |[Oo]wed: |{AGAINST_THE_RULES}|A tie: roll again|.* lapses$|\d+ XP spent"
    r"|[^:]+: (\S+ d[\d+d]+, ){2}"  # an opponent's dice
)
_AMOUNT = re.compile(r"([-+]\d+) (?!on )([^:]+)")
_RUNNING_FIGURE = re.compile(r" \(-?\d+/\d+\)| \(now -?\d+, the limit\)|: -?\d+ → -?\d+$|: \d+/\d+(?=, )")
_FORMER_FIGURE = re.compile(r"(?<!\S)[-\d¼½¾/]+ → (?=[-\d¼½¾/]+(?:$|[,.]| \())")


def grade_named(result: str) -> Grade:
    """What a result's id says by itself, as those of most games do."""
    return next((grade for grade, words in _GRADES.items() if set(words) & set(result.split("-"))), "")


def grade_of(record: Record) -> Grade:
    return (record.roll.grade or grade_named(record.roll.result)) if record.roll else ""


def own_words(record: Record) -> list[str]:
    """What the writer typed into the move, and the card holds."""
    return [text for text in _typed(record, _OWN_WORDS) if _holds(record, text)]


def _typed(record: Record, keys: tuple[str, ...]) -> list[str]:
    given = [*record.request.settings.items(), *record.answers]
    return [text for key, text in given if key in keys and isinstance(text, str) and text.strip()]


def _holds(record: Record, words: str) -> bool:
    return any(words.strip() in line.text for line in record.lines)


def upshot(record: Record, level: str = "") -> str:
    """As sentences. With `level`, only from the lines of that level.

    Whatever isn't known to be bookkeeping stays, so no game's knock-out or death can be left out.
    """
    typed, told = own_words(record), list[str]()
    texts = [line.text for line in record.lines if line.role == "text" and level in ("", line.level)]
    for text in texts:
        if any(words.strip() in text for words in typed):
            told.append(text)
        elif not (text is texts[0] and texts[1:] and _is_a_cost(record, text)):
            clauses = (_without_figures(each) for each in text.split("; ") if not _BOOKKEEPING.match(each))
            told.append("; ".join(filter(None, (_amount_last(each, told) for each in clauses))))
    *first, last = [text if text in typed else _capital(text) for text in told if text] or [""]
    return " ".join([*(text if text[-1] in ".!?…" else f"{text}." for text in first), last])


def _is_a_cost(record: Record, text: str) -> bool:
    """What is paid before anything else happens."""
    return text.startswith("-") and record.lines[1].text is text and bool(_AMOUNT.fullmatch(text))


def _amount_last(clause: str, told: list[str]) -> str:
    """“-1 health” reads “health -1”, unless an earlier sentence has said it."""
    if amount := _AMOUNT.fullmatch(clause):
        return "" if any(clause in text for text in told) else f"{amount[2]} {amount[1]}"
    return clause


def with_upshot(title: str, told: str) -> str:
    return title + DASH + told if told else title


def briefly(record: Record) -> Record:
    """With only the lines of a brief export. A card that holds the writer's own words is never left out."""
    lines = [line for line in record.lines if line.level == "brief"]
    for title in record.lines[:1]:
        if title.role == "title" and (title.level == "brief" or own_words(record)):
            # Release 1.0.0 left a spell's object off the card, but kept it among the answers.
            objects = [text for text in _typed(record, ("object",)) if not _holds(record, text)]
            told = with_upshot(" · ".join([title.text, *objects[:1]]), upshot(record, "full"))
            lines = [replace(title, text=told, level="brief"), *(line for line in lines if line is not title)]
    return replace(record, lines=lines)


def entrances(titles: list[str]) -> str:
    """One line for several who enter the story together."""
    *others, last = (title.removesuffix(ENTERS) for title in titles)
    return f"{', '.join(others)} and {last} enter the story" if others else titles[0]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _without_figures(clause: str) -> str:
    return _FORMER_FIGURE.sub("now ", _RUNNING_FIGURE.sub("", clause))
