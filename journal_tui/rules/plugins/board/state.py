"""Reads the game out of the world: the board, the decks and the students."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct

from journal_tui.rules.engine.piles import Pile
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.supplies import CARDS_OUT
from journal_tui.rules.plugins.board.pack import PROFESSOR, SLOTS, STATS, Character, Effect, Exam, Stat
from journal_tui.rules.plugins.board.rulebook import BoardRules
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


def holds_enough(book: BoardRules, student: Student, exam: Exam) -> bool:
    return not exam.holding or sum(book.cards[c].kind == exam.holding for c in student.cards) >= exam.count


def roll_chance(book: BoardRules, student: Student, exam: Exam, rerolls: int = 0, extra: int = 0) -> Fraction:
    """Of passing the exam's check, if it has one, with `extra` more in its stat."""
    if exam.stat is None:
        return Fraction(1)
    return book.check_chance(book.pool(student.totals[exam.stat] + extra), exam.needs, rerolls)


def exam_chance(book: BoardRules, student: Student, exam: Exam, rerolls: int = 0) -> Fraction:
    """Of a pass if the exam were sat now."""
    admitted = exam.room in ("", student.room) and holds_enough(book, student, exam)
    return roll_chance(book, student, exam, rerolls) if admitted else Fraction(0)


def subjects(effect: Effect, students: list[Student], user: str, rival: str, professor: str) -> list[Student]:
    """Those of the students whom an effect touches."""
    match effect.who:
        case "self" | "rival":
            students = [each for each in students if each.who == (user if effect.who == "self" else rival)]
        case "roommates":
            here = next(each.room for each in students if each.who == user)
            students = [each for each in students if each.room == here and each.who != user]
        case "leaders" | "trailers":
            mark = (max if effect.who == "leaders" else min)((each.a_plus for each in students), default=0)
            students = [each for each in students if each.a_plus == mark]
    where = professor if effect.where == PROFESSOR else effect.where
    return [each for each in students if where in ("", each.room)]


def _stored(key: str, default: object) -> Any:
    return property(lambda board: board.world.fields(GAME).get(key) or default)


class Board:
    players: list[str] = _stored("players", [])
    """In their seats, clockwise."""
    over: bool = _stored("over", False)
    month: int = _stored("month", 0)
    months: int = _stored("months", 0)
    professor: str = _stored("professor", "")
    closet: str = _stored("closet", "")
    """The room that the Closet stands beside."""

    def __init__(self, book: BoardRules, state: GameState) -> None:
        self.book, self.state, self.world = book, state, state.world
        self._students: dict[str, Student] = {}

    @property
    def game(self) -> Mapping[str, Any]:
        return self.world.fields(GAME)

    @property
    def running(self) -> bool:
        return bool(self.players) and not self.over

    @property
    def months_left(self) -> int:
        """This one included."""
        return 0 if self.over else self.months - self.month + 1

    @property
    def weeks_left(self) -> int:
        return self.book.rulings.weeks - self.world.number(GAME, "weeks-spent")

    @property
    def current(self) -> str | None:
        return self.game.get("turn") if self.running else None

    @property
    def exam(self) -> Exam:
        return self.book.exams[self.game["exam"]]

    @property
    def chapter_title(self) -> str:
        return f"{self.book.month_name(self.month)}: {self.exam.name}"

    def pile(self, name: str) -> Pile:
        """A game begun in 1.0.0 has an order and the number drawn from it, until its next shuffle."""
        game = self.game
        return Pile(self.state, f"board/{name}", game.get(f"deck/{name}", [])[game.get(f"drawn/{name}", 0) :])

    def deck(self, name: str) -> list[str]:
        return self.pile(name).ids_left()

    def discards(self, name: str) -> list[str]:
        return [item["id"] for item in self.world.items(GAME, f"discards/{name}")]

    def supply(self, name: str) -> int:
        """How many cards can still be drawn from a deck, its discards included."""
        game, pile = self.game, self.pile(name)
        return (
            len(pile.order)
            - len(game.get(CARDS_OUT + pile.id) or ())
            + len(game.get(f"discards/{name}") or ())
        )

    def student(self, who: str) -> Student:
        if who not in self._students:
            self._students[who] = self._read_student(who)
        return self._students[who]

    def dice(self, who: str, stat: Stat) -> int:
        return self.book.pool(self.student(who).totals[stat])

    def playing(self) -> list[str]:
        return [who for who in self.players if self.world.fields(who)["status"] == PLAYING]

    def in_room(self, room: str) -> list[str]:
        return [who for who in self.players if self.world.fields(who)["room"] == room]

    def leaders(self) -> list[str]:
        best = max(map(self._merit, self.players))
        return [who for who in self.players if self._merit(who) == best]

    def standings(self) -> list[Student]:
        return [self.student(who) for who in sorted(self.players, key=self._merit, reverse=True)]

    def _merit(self, who: str) -> tuple[int, bool]:
        return self.student(who).a_plus, who == self.game.get(f"play-off/{self.game['year']}")

    def is_computer(self, who: str) -> bool:
        return bool(self.world.get(who, "bot"))

    def shows_hand(self, who: str) -> bool:
        """Whether the screen may show this hand: never a computer's, nor a person's to another person."""
        people = [player for player in self.players if not self.is_computer(player)]
        return self.over or (who in people and (len(people) == 1 or who == self.current))

    def spent(self, who: str, allowance: str) -> bool:
        """Whether a once-a-month allowance is gone: "ability", or a slot's switch."""
        return bool(self.world.get(who, f"spent/{allowance}") == self.month)

    def _read_student(self, who: str) -> Student:
        fields, cards = self.world.fields(who), self.book.cards
        character = self.book.characters[fields["character"]]
        hand = [item["id"] for item in fields["hand"]]
        gear = {slot: fields[slot] for slot in SLOTS if fields[slot]}
        totals = {stat: getattr(character, stat) + fields.get(f"extra/{stat}", 0) for stat in STATS}
        for card_id in [held for held in hand if cards[held].kind == "boost"] + [*gear.values()]:
            for stat, amount in cards[card_id].bonus.items():
                totals[stat] += amount
        figures = fields["health"], fields["a-plus"], fields["duel-tokens"]
        return Student(who, character, fields["status"], fields["room"] or "", *figures, hand, gear, totals)
