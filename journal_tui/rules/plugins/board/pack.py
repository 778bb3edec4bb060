"""The pack's format: rooms, cards, characters, exams and events, with a closed vocabulary of effects."""
# ruff: noqa: RUF012 (msgspec copies a default for each struct)

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta

from journal_tui.rules.heading import PackHeading, Part

HALL, CLOSET, DETENTION = "hall", "closet", "detention"
PILES = EXAMS, EVENTS, CHARACTERS = "exams", "events", "characters"
CHOSEN, PROFESSOR = "chosen", "professor"
FEWEST_PLAYERS, MOST_PLAYERS = 2, 8

Stat = Literal["strength", "wits", "magic"]
Kind = Literal["boost", "item", "weapon", "familiar", "spell"]
Verb = Literal["heal", "hurt", "tokens", "draw", "discard", "steal", "go", "boost", "new-exam"]
Subject = Literal["self", "rival", "roommates", "everyone", "leaders", "trailers"]
STATS: tuple[Stat, ...] = get_args(Stat)
SLOTS = ("weapon", "familiar")

Count = Annotated[int, Meta(ge=1, le=20)]
Bonus = Annotated[int, Meta(ge=-10, le=10)]
Name = Annotated[str, Meta(min_length=1)]
Variants = Annotated[list[str], Meta(min_length=1)]


class Effect(Part, frozen=True, kw_only=True):
    do: Verb
    amount: Bonus = 1
    who: Subject = "self"
    where: str = ""
    """Only those in this room, or in the professor's."""
    room: str = ""
    """Where `go` leads, or whose deck `draw` takes from."""
    stat: Stat | None = None


class Power(Part, frozen=True, kw_only=True, dict=True):
    """Anything with effects: an ability, a month's event, a card."""

    name: Name
    flavor: str = ""
    effects: tuple[Effect, ...] = ()

    @cached_property
    def needs_rival(self) -> bool:
        return any(effect.who == "rival" for effect in self.effects)

    @cached_property
    def needs_room(self) -> bool:
        return any(effect.room == CHOSEN for effect in self.effects)

    @cached_property
    def steals(self) -> bool:
        return any(effect.do == "steal" for effect in self.effects)


class DeckCard(Power, frozen=True, kw_only=True):
    kind: Kind
    bonus: dict[Stat, Bonus] = {}
    needs: Count = 1
    """The successes that a spell takes."""

    def helps(self, exam: "Exam") -> bool:
        boosts = {
            effect.stat: effect.amount for effect in self.effects if effect.stat and effect.who == "self"
        }
        return self.kind == exam.holding or (
            exam.stat is not None and (self.bonus | boosts).get(exam.stat, 0) > 0
        )


class Character(Part, frozen=True, kw_only=True):
    name: Name
    flavor: str = ""
    """It follows the name and a comma: "who had read the whole syllabus"."""
    strength: Count
    wits: Count
    magic: Count
    health: Count
    room: str
    items: tuple[str, ...] = ()
    ability: Power


class Exam(Part, frozen=True, kw_only=True):
    name: Name
    flavor: str = ""
    stat: Stat | None = None
    needs: Count = 1
    room: str = ""
    holding: Kind | None = None
    count: Count = 1


class Room(Part, frozen=True, kw_only=True):
    name: Name
    short: Name
    place: Name
    """As it reads in a sentence: "the Library"."""
    study: Variants = []
    study_on: Variants = []


class Rulings(Part, frozen=True, kw_only=True):
    ring: tuple[str, str, str, str, str, str]
    weeks: Count
    success: Annotated[int, Meta(ge=2, le=6)]
    most_dice: Count
    suggested_months: Annotated[list[tuple[int, Count]], Meta(min_length=1)]
    """Pairs of the fewest players and the months for them, in rising order."""
    play_off: bool = False
    pick_on_return: bool = False
    offer_ability: bool = False
    notes: list[str] = []


class BoardPack(PackHeading, frozen=True, kw_only=True):
    calendar: Variants
    computer_names: Annotated[list[Name], Meta(min_length=MOST_PLAYERS)]
    rulings: Rulings
    phrases: dict[str, Variants]
    rooms: dict[str, Room]
    decks: dict[str, dict[str, DeckCard]]
    characters: Annotated[dict[str, Character], Meta(min_length=FEWEST_PLAYERS)]
    exams: Annotated[dict[str, Exam], Meta(min_length=2)]
    events: Annotated[dict[str, Power], Meta(min_length=1)]
