"""The mistakes that a pack of the right shape can still have."""

from collections.abc import Collection, Iterator

from journal_tui.rules.checking.problems import Keys, Problem, dotted
from journal_tui.rules.interface.arguments import hint
from journal_tui.rules.plugins.board.pack import CHOSEN, DETENTION, PILES, PROFESSOR, Power
from journal_tui.rules.plugins.board.rulebook import BoardRules
from journal_tui.rules.plugins.board.wording import WORDS

Found = Iterator[tuple[Keys, str]]


def problems(book: BoardRules) -> list[Problem]:
    wanted = [*book.open_rooms, DETENTION]
    if sorted(wanted) != sorted(book.pack.rooms) or {*PILES, CHOSEN, PROFESSOR} & set(wanted):
        return [Problem(("rooms",), "The rooms must be hall, closet, detention and the six of the ring.")]
    return [Problem(keys, f"{dotted(keys)}: {what}") for keys, what in (*_cards(book), *_others(book))]


def _cards(book: BoardRules) -> Found:
    for room in book.open_rooms:
        yield from _unknown(("rooms", room), room, book.pack.decks, "deck")
    for room, deck in book.pack.decks.items():
        yield from _unknown(("decks", room), room, book.open_rooms, "room with a deck")
        for card_id, card in deck.items():
            keys, played = ("decks", room, card_id), card.kind in ("item", "spell")
            if book.homes[card_id] != room:
                yield keys, f"the {book.homes[card_id]} deck has a card with the same id."
            if bool(card.effects) != played or bool(card.bonus) == played:
                has, lacks = ("effects", "bonus") if played else ("a bonus", "effects")
                yield keys, f"every {card.kind} has {has} and no {lacks}."
            yield from _effects(book, keys, card)


def _others(book: BoardRules) -> Found:
    pack, taken = book.pack, set()
    for key in pack.phrases:
        yield from _unknown(("phrases", key), key, WORDS["phrases"], "phrase")
    for key, event in pack.events.items():
        yield from _effects(book, ("events", key), event)
        subjects = {effect.who for effect in event.effects if effect.do != "new-exam"}
        if subjects - {"everyone", "leaders", "trailers"} or event.needs_room or event.steals:
            yield (
                ("events", key),
                "it is for everyone, leaders or trailers, and can't steal or choose a room.",
            )
    for key, exam in pack.exams.items():
        if not (exam.stat or exam.room or exam.holding):
            yield ("exams", key), "an exam needs a stat, a room or something to be holding."
        yield from _unknown(("exams", key, "room"), exam.room, ("", *pack.rooms), "room")
    for key, character in pack.characters.items():
        yield from _unknown(("characters", key, "room"), character.room, pack.rooms, "room")
        yield from _effects(book, ("characters", key, "ability"), character.ability)
        for item in character.items:
            yield from _unknown(("characters", key, "items"), item, book.cards, "card")
            if item in taken:
                yield ("characters", key, "items"), f"“{item}” is already a starting item."
            taken.add(item)


def _effects(book: BoardRules, place: Keys, power: Power) -> Found:
    leads_to = {"go": (CHOSEN, *book.pack.rooms), "draw": ("", *book.open_rooms)}
    for index, effect in enumerate(power.effects):
        keys = (*place, "effects", index)
        yield from _unknown(keys, effect.where, ("", PROFESSOR, *book.pack.rooms), "room")
        yield from _unknown(keys, effect.room, leads_to.get(effect.do, ("",)), f"room for {effect.do}")
        if (effect.do == "boost") != bool(effect.stat):
            yield keys, "a boost names a stat, and no other effect does."
        if effect.amount == 0 or (effect.amount < 0 and effect.do != "boost"):
            yield keys, f"the amount for {effect.do} can't be {effect.amount}."
        if effect.do == "steal" and effect.who == "self":
            yield keys, "steal needs someone else as its who, such as “rival”."


def _unknown(keys: Keys, value: str, known: Collection[str], what: str) -> Found:
    if value not in known:
        yield keys, f"there is no {what} called “{value}”.{hint(value, [*filter(None, known)])}"
