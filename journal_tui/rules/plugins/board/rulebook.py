"""A checked pack, with the look-ups that play needs: cards by id, the map and the calendar."""

from collections.abc import Collection, Mapping
from typing import TypeVar

import msgspec

from journal_tui.errors import Refusal, suggestion
from journal_tui.rules.interface.arguments import read_choice, slug
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.plugins.board.pack import (
    CHARACTERS,
    CHOSEN,
    CLOSET,
    DETENTION,
    EVENTS,
    EXAMS,
    HALL,
    PROFESSOR,
    BoardPack,
    Card,
    Power,
)

Route = tuple[int, str]
"""How many moves away a room is, and the first of them."""


Entry = TypeVar("Entry")
LOST_CARD = Card(name="A Lost Card", kind="boost")


class Index(dict[str, Entry]):
    """Entries by id, with a stand-in for any that an edit took out of the pack in the middle of a game."""

    def __init__(self, entries: Mapping[str, Entry], stand_in: Entry | None = None) -> None:
        super().__init__(entries)
        self.stand_in = stand_in or next(iter(entries.values()))

    def __missing__(self, key: str) -> Entry:
        return self.stand_in


class Rulebook:
    def __init__(self, data: Pack) -> None:
        self.pack = pack = msgspec.convert(data, BoardPack)
        self.rulings = pack.rulings
        self.ring = pack.rulings.ring
        cards = {card_id: card for deck in pack.decks.values() for card_id, card in deck.items()}
        self.cards = Index(cards, LOST_CARD)
        self.homes = Index({card_id: room for room, deck in pack.decks.items() for card_id in deck}, HALL)
        self.characters, self.exams, self.events = (
            Index(pack.characters),
            Index(pack.exams),
            Index(pack.events),
        )
        self.open_rooms = (HALL, *self.ring, CLOSET)
        """Those that a student may walk into."""
        self._routes: dict[tuple[str, str], dict[str, Route]] = {}
        self._check_rooms()
        self._check_cards()
        self._check_people()

    def place(self, room: str) -> str:
        return self.pack.rooms[room].place

    def room_id(self, text: str) -> str:
        for room_id, room in self.pack.rooms.items():
            if slug(text) in map(slug, (room.name, room.short, room.place)):
                return room_id
        return read_choice("room", text, self.pack.rooms)

    def doors(self, room: str, closet: str) -> list[str]:
        """The rooms one move away, while the Closet stands beside `closet`."""
        if room in (CLOSET, DETENTION):
            return [closet if room == CLOSET else HALL]
        if room == HALL:
            doors = list(self.ring)
        else:
            index = self.ring.index(room)
            doors = [HALL, self.ring[index - 1], self.ring[(index + 1) % len(self.ring)]]
        return [*doors, CLOSET] if room == closet else doors

    def routes(self, start: str, closet: str) -> dict[str, Route]:
        if (start, closet) not in self._routes:
            found = {start: (0, start)}
            waiting = [start]
            for room in waiting:
                steps, first = found[room]
                for door in self.doors(room, closet):
                    if door not in found:
                        found[door] = (steps + 1, first if steps else door)
                        waiting.append(door)
            self._routes[start, closet] = found
        return self._routes[start, closet]

    def month_name(self, month: int) -> str:
        year, index = divmod(month - 1, len(self.pack.calendar))
        return self.pack.calendar[index] + (f" of year {year + 1}" if year else "")

    def suggested_months(self, players: int) -> int:
        pairs = self.rulings.suggested_months
        return next((months for fewest, months in reversed(pairs) if players >= fewest), pairs[0][1])

    def _check_rooms(self) -> None:
        wanted = [*self.open_rooms, DETENTION]
        reserved = {EXAMS, EVENTS, CHARACTERS, CHOSEN, PROFESSOR}
        if sorted(wanted) != sorted(self.pack.rooms) or reserved & set(wanted):
            raise Refusal("The rooms must be hall, closet, detention and the six different ones of the ring.")
        for room in self.pack.decks:
            _require(room, self.open_rooms, f"decks.{room}", "room with a deck")
        for room in self.open_rooms:
            _require(room, self.pack.decks, f"rooms.{room}", "deck")

    def _check_cards(self) -> None:
        for room, deck in self.pack.decks.items():
            for card_id, card in deck.items():
                path = f"decks.{room}.{card_id}"
                if self.homes[card_id] != room:
                    raise Refusal(f"{path}: the {self.homes[card_id]} deck has a card with the same id.")
                played = card.kind in ("item", "spell")
                if bool(card.effects) != played or bool(card.bonus) == played:
                    has, lacks = ("effects", "bonus") if played else ("a bonus", "effects")
                    raise Refusal(f"{path}: every {card.kind} has {has} and no {lacks}.")
                self._check_effects(card, path)
        for event_id, event in self.pack.events.items():
            self._check_effects(event, f"events.{event_id}")
            played_by_someone = any(
                effect.who in ("self", "rival", "roommates") and effect.do != "new-exam"
                for effect in event.effects
            )
            if played_by_someone or event.needs_room or event.steals:
                raise Refusal(
                    f"events.{event_id}: an event is for everyone, leaders or trailers, "
                    "and can't steal or choose a room."
                )
        for exam_id, exam in self.pack.exams.items():
            if not (exam.stat or exam.room or exam.holding):
                raise Refusal(f"exams.{exam_id}: an exam needs a stat, a room or something to be holding.")
            _require(exam.room, ("", *self.pack.rooms), f"exams.{exam_id}", "room")

    def _check_people(self) -> None:
        taken: set[str] = set()
        for character_id, character in self.pack.characters.items():
            path = f"characters.{character_id}"
            _require(character.room, self.pack.rooms, path, "room")
            self._check_effects(character.ability, f"{path}.ability")
            for item in character.items:
                _require(item, self.cards, path, "card")
                if item in taken:
                    raise Refusal(f"{path}: “{item}” is already a starting item, and there is only one.")
                taken.add(item)

    def _check_effects(self, power: Power, path: str) -> None:
        for effect in power.effects:
            _require(effect.where, ("", PROFESSOR, *self.pack.rooms), path, "room")
            rooms = {"go": (CHOSEN, *self.pack.rooms), "draw": ("", *self.open_rooms)}.get(effect.do, ("",))
            _require(effect.room, rooms, path, f"room for {effect.do}")
            if (effect.do == "boost") != bool(effect.stat):
                raise Refusal(f"{path}: a boost names a stat, and no other effect does.")
            if effect.amount == 0 or (effect.amount < 0 and effect.do != "boost"):
                raise Refusal(f"{path}: the amount for {effect.do} can't be {effect.amount}.")
            if effect.do == "steal" and effect.who == "self":
                raise Refusal(f"{path}: steal needs someone else as its who, such as “rival”.")


def _require(value: str, known: Collection[str], path: str, what: str) -> None:
    if value not in known:
        raise Refusal(f"{path}: there is no {what} called “{value}”.{suggestion(value, known)}")
