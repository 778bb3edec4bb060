"""Reads the game out of the world: the board, the decks and the students."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct

from journal_tui.rules.interface.state import GameState
from journal_tui.rules.plugins.board.odds import check_chance
from journal_tui.rules.plugins.board.pack import SLOTS, STATS, Character, Exam, Stat
from journal_tui.rules.plugins.board.rulebook import Rulebook
from journal_tui.story.world import GAME

PLAYING, RETURNING, RETIRED = "playing", "returning", "retired"


class Student(Struct, frozen=True):
    who: str
    character: Character
    status: str
    room: str
    health: int
    a_plus: int
    tokens: int
    hand: list[str]
    gear: dict[str, str]
    """The equipped cards, by slot."""
    totals: dict[Stat, int]
    """Stats with their bonuses, before the limits on dice."""

    @property
    def cards(self) -> list[str]:
        return [*self.hand, *self.gear.values()]


def pool(book: Rulebook, total: int) -> int:
    return max(1, min(total, book.rulings.most_dice))


def holds_enough(book: Rulebook, student: Student, exam: Exam) -> bool:
    return not exam.holding or sum(book.cards[c].kind == exam.holding for c in student.cards) >= exam.count


def exam_chance(book: Rulebook, student: Student, exam: Exam, rerolls: int = 0) -> Fraction:
    """The chance of a pass if the exam were sat now."""
    if student.status != PLAYING or exam.room not in ("", student.room):
        return Fraction(0)
    if not holds_enough(book, student, exam):
        return Fraction(0)
    if exam.stat is None:
        return Fraction(1)
    return check_chance(pool(book, student.totals[exam.stat]), exam.needs, book.rulings.success, rerolls)


class Board:
    def __init__(self, book: Rulebook, table: GameState) -> None:
        self.book = book
        self.table = table
        self.world = table.world
        self._students: dict[str, Student] = {}

    @property
    def game(self) -> Mapping[str, Any]:
        return self.world.fields(GAME)

    @property
    def players(self) -> list[str]:
        """In their seats, clockwise."""
        players: list[str] = self.game.get("players", [])
        return players

    @property
    def over(self) -> bool:
        return bool(self.game.get("over"))

    @property
    def running(self) -> bool:
        return bool(self.players) and not self.over

    @property
    def month(self) -> int:
        return self.world.number(GAME, "month")

    @property
    def months_left(self) -> int:
        """This one included."""
        return 0 if self.over else self.world.number(GAME, "months") - self.month + 1

    @property
    def weeks_left(self) -> int:
        return self.book.rulings.weeks - self.world.number(GAME, "weeks-spent")

    @property
    def current(self) -> str | None:
        return str(self.game["turn"]) if self.running and "turn" in self.game else None

    @property
    def professor(self) -> str:
        return str(self.game["professor"])

    @property
    def closet(self) -> str:
        """The room that the Closet stands beside."""
        return str(self.game["closet"])

    @property
    def exam(self) -> Exam:
        return self.book.exams[self.game["exam"]]

    def deck(self, name: str) -> list[str]:
        """From the top. A draw only moves a marker down the order of the last shuffle."""
        order: list[str] = self.game.get(f"deck/{name}", [])
        return order[self.game.get(f"drawn/{name}", 0) :]

    def discards(self, name: str) -> list[str]:
        return [item["id"] for item in self.game.get(f"discards/{name}", ())]

    def supply(self, name: str) -> int:
        """How many cards can still be drawn from a deck, its discards included."""
        return len(self.deck(name)) + len(self.game.get(f"discards/{name}", ()))

    def student(self, who: str) -> Student:
        if who not in self._students:
            self._students[who] = self._read_student(who)
        return self._students[who]

    def dice(self, who: str, stat: Stat) -> int:
        return pool(self.book, self.student(who).totals[stat])

    def playing(self) -> list[str]:
        return [who for who in self.players if self.world.fields(who)["status"] == PLAYING]

    def in_room(self, room: str) -> list[str]:
        return [who for who in self.players if self.world.fields(who)["room"] == room]

    def roommates(self, who: str) -> list[str]:
        return [other for other in self.in_room(self.student(who).room) if other != who]

    def leaders(self) -> list[str]:
        best = max(self.student(who).a_plus for who in self.players)
        return [who for who in self.players if self.student(who).a_plus == best]

    def standings(self) -> list[Student]:
        return sorted(map(self.student, self.players), key=lambda student: -student.a_plus)

    def is_computer(self, who: str) -> bool:
        return bool(self.world.fields(who).get("bot"))

    def shows_hand(self, who: str) -> bool:
        """Whether the screen may show this hand: never a computer's, nor a person's to another person."""
        if self.over:
            return True
        people = [player for player in self.players if not self.is_computer(player)]
        return who in people and (len(people) == 1 or who == self.current)

    def spent(self, who: str, allowance: str) -> bool:
        """Whether a once-a-month allowance is gone: "ability", or a slot's switch."""
        return self.world.fields(who).get(f"spent/{allowance}") == self.month

    def _read_student(self, who: str) -> Student:
        fields, cards = self.world.fields(who), self.book.cards
        character = self.book.characters[fields["character"]]
        hand = [item["id"] for item in fields["hand"]]
        gear = {slot: fields[slot] for slot in SLOTS if fields[slot]}
        totals = {stat: getattr(character, stat) + fields.get(f"extra/{stat}", 0) for stat in STATS}
        for card_id in (*(held for held in hand if cards[held].kind == "boost"), *gear.values()):
            for stat, amount in cards[card_id].bonus.items():
                totals[stat] += amount
        return Student(
            who,
            character,
            fields["status"],
            fields["room"] or "",
            fields["health"],
            fields["a-plus"],
            fields["duel-tokens"],
            hand,
            gear,
            totals,
        )
