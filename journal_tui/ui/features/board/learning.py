"""The game's rules and all its parts, to browse."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital, listed
from journal_tui.rules.plugins.board.pack import DeckCard
from journal_tui.rules.plugins.board.rulebook import BoardRules
from journal_tui.rules.plugins.board.state import Board
from journal_tui.rules.plugins.board.system import BoardSystem
from journal_tui.rules.plugins.board.wording import (
    WORDS,
    card_text,
    character_text,
    exam_text,
    filled,
    power_text,
)
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker


class _Topic(NamedTuple):
    name: str
    sort: str
    text: str
    flavor: str = ""


async def learn(desk: Desk) -> None:
    system = desk.campaign.referee.game
    if not isinstance(system, BoardSystem):
        raise Refusal(
            f"This is no board game. F1 in the list of moves ({desk.key_for('move')}) has the rules."
        )
    await _browse(desk, f"How to play {system.book.pack.title}", list(_topics(system.book)))


async def show_hand(desk: Desk, board: Board, who: str) -> None:
    book, student = board.book, board.student(who)
    worn = [_card(book, book.cards[key], "equipped") for key in student.gear.values()]
    held = sorted((book.cards[key] for key in student.hand), key=lambda card: card.kind, reverse=True)
    character = student.character
    own = _Topic(capital(character.name), "character", character_text(book, character))
    await _browse(
        desk, f"{board.state.name(who)}'s cards", [*(_card(book, card) for card in held), *worn, own]
    )


async def _browse(desk: Desk, title: str, topics: list[_Topic]) -> None:
    """What a topic says can be searched too, so “heal” or “wits” finds the cards for it."""
    column = min(30, max(len(topic.name) for topic in topics))

    def items(query: str) -> list[ListItem[_Topic]]:
        words = query.casefold().split()
        found = [topic for topic in topics if all(word in " ".join(topic[:3]).casefold() for word in words)]
        found.sort(key=lambda topic: not all(word in topic.name.casefold() for word in words))
        return [
            ListItem(topic, [(topic.name.ljust(column), ""), (f"  {topic.sort}", "quiet")]) for topic in found
        ]

    picker = Picker(
        title,
        items,
        search="A name, a room, a stat or a kind of card",
        enter="read",
        preview=_page,
        preview_rows=7,
        placement="full",
    )
    while (picked := await desk.show(picker)) and (topic := picked.value):
        await desk.show(Pager(topic.name, partial(_page, topic)))


def _page(topic: _Topic, width: int) -> Sequence[StyledRow]:
    flavor = wrapped(topic.flavor, width, "italic quiet") if topic.flavor else []
    return [*wrapped(topic.text, width, indent=3 if "\n" in topic.text else 0), *flavor]


def _card(book: BoardRules, card: DeckCard, where: str = "") -> _Topic:
    sort = " · ".join(filter(None, (card.kind, where)))
    return _Topic(card.name, sort, f"{capital(card_text(book, card))}.", card.flavor)


def _topics(book: BoardRules) -> Iterator[_Topic]:
    pack, rulings = book.pack, book.rulings
    for name, text in WORDS["lessons"].items():
        yield _Topic(name, "rules", filled(text, weeks=rulings.weeks, success=rulings.success))
    actions = (
        f"{key.title()}: {' '.join(text.split())}" for key, text in WORDS["actions"].items() if key != "start"
    )
    yield _Topic("What you can do", "rules", "\n".join(actions))
    yield _Topic("Rulings", "rules", "\n".join(rulings.notes))
    for character in pack.characters.values():
        luggage = (
            f" with {listed(book.cards[key].name for key in character.items)}" if character.items else ""
        )
        text = f"{character_text(book, character)} Starts in {book.place(character.room)}{luggage}."
        yield _Topic(capital(character.name), "character", text, character.flavor and f"…{character.flavor}")
    for exam in pack.exams.values():
        yield _Topic(exam.name, "exam", f"To pass: {exam_text(book, exam)}.", exam.flavor)
    for event in pack.events.values():
        yield _Topic(event.name, "Month card", f"{capital(power_text(book, event))}.", event.flavor)
    for room, deck in pack.decks.items():
        yield from (_card(book, card, pack.rooms[room].short) for card in deck.values())
