"""A pack, with the look-ups that play needs: cards by id, the map, the calendar and the odds."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, reduce
from operator import add
from typing import TypeVar

from journal_tui.dice.distribution import odds_of
from journal_tui.dice.notation import parse
from journal_tui.dice.odds import chance
from journal_tui.rules.plugins.board.pack import (
    CLOSET,
    DETENTION,
    HALL,
    MOST_PLAYERS,
    STATS,
    BoardPack,
    DeckCard,
    Stat,
)

Kept = TypeVar("Kept")


class Index(dict[str, Kept]):
    """Entries by id, with a stand-in for any that an edit took out of the pack in the middle of a game."""

    def __init__(self, entries: Mapping[str, Kept], stand_in: Kept | None = None) -> None:
        super().__init__(entries)
        self.stand_in = stand_in or next(iter(entries.values()))

    def __missing__(self, key: str) -> Kept:
        return self.stand_in


class BoardRules:
    def __init__(self, pack: BoardPack) -> None:
        self.pack, self.rulings, self.ring = pack, pack.rulings, pack.rulings.ring
        cards = {card_id: card for deck in pack.decks.values() for card_id, card in deck.items()}
        self.cards = Index(cards, DeckCard(name="A Lost Card", kind="boost"))
        self.homes = Index({card_id: room for room, deck in pack.decks.items() for card_id in deck}, HALL)
        self.characters = Index(pack.characters)
        self.exams = Index(pack.exams)
        self.events = Index(pack.events)
        self.open_rooms = (HALL, *self.ring, CLOSET)
        """Those that a student may walk into."""
        self.distances = cache(self._distances)
        self.prospects = {room: _prospects(list(deck.values())) for room, deck in pack.decks.items()}
        """What a draw in each room adds to each stat, on average."""
        self.phrases = dict(pack.phrases)
        for key, room in pack.rooms.items():
            self.phrases |= {f"study/{key}": room.study, f"study-on/{key}": room.study_on}
        self.most_players = min(MOST_PLAYERS, len(pack.characters))

    def place(self, room: str) -> str:
        return self.pack.rooms[room].place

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

    def _distances(self, start: str, closet: str) -> dict[str, int]:
        """How many moves away each room is."""
        found, waiting = {start: 0}, [start]
        for room in waiting:
            for door in self.doors(room, closet):
                if door not in found:
                    found[door] = found[room] + 1
                    waiting.append(door)
        return found

    def good_for(self, room: str) -> list[Stat]:
        gains = self.prospects.get(room, {})
        return [stat for stat in gains if gains[stat] >= 0.75 * max(gains.values()) > 0]

    def month_name(self, month: int) -> str:
        year, index = divmod(month - 1, len(self.pack.calendar))
        return self.pack.calendar[index] + (f" of year {year + 1}" if year else "")

    def suggested_months(self, players: int) -> int:
        pairs = self.rulings.suggested_months
        return next((months for fewest, months in reversed(pairs) if players >= fewest), pairs[0][1])

    def pool(self, total: int) -> int:
        """The dice for a stat."""
        return max(1, min(total, self.rulings.most_dice))

    def check_chance(self, dice: int, needs: int, rerolls: int = 0) -> Fraction:
        """Rerolling a miss is as good as one more die, so long as there are dice enough to pass."""
        return (
            Fraction(0) if needs > dice else _at_least(f"{dice + rerolls}d6>={self.rulings.success}", needs)
        )

    def duel_chance(self, mine: int, theirs: int, lead: int = 1) -> Fraction:
        """Of winning by `lead` or more."""
        return _at_least(f"({mine}d6>={self.rulings.success}) - ({theirs}d6>={self.rulings.success})", lead)


def plain_sum(values: Iterable[float]) -> float:
    """`sum` rounds otherwise since Python 3.12, and the last bit settles a computer player's ties."""
    return reduce(add, values, 0.0)


def _prospects(cards: list[DeckCard]) -> dict[Stat, float]:
    """Only one weapon and one familiar count, so a new one is often no gain."""
    share, weights = 1 / max(1, len(cards)), [(card, 1 if card.kind == "boost" else 0.4) for card in cards]
    return {
        stat: share * plain_sum(card.bonus.get(stat, 0) * weight for card, weight in weights)
        for stat in STATS
    }


@cache
def _at_least(dice: str, total: int) -> Fraction:
    return chance(odds_of(parse(dice).term), low=total)
