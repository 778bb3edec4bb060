"""A pack's decks: their cards, and drawing them or typing in real ones."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from journal_tui.errors import Refusal, suggestion
from journal_tui.prose.phrases import counted, listed
from journal_tui.rules.engine.expressions.values import Thing, Value
from journal_tui.rules.engine.pack import DeckRule
from journal_tui.rules.engine.piles import Pile, shuffled
from journal_tui.rules.interface.arguments import read_choice, slug
from journal_tui.rules.interface.questions import Text
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.supplies import CARDS_OUT, PILE
from journal_tui.rules.interface.wording import from_id
from journal_tui.story.world import GAME

CARD = "card"
MOST_CARDS = 1_000
_SUIT_SIGNS = str.maketrans({"♠": "s", "♥": "h", "♦": "d", "♣": "c"})
_NUMBERS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class PlayingCard(Thing):
    def __init__(self, name: str, number: int, rank: str = "", suit: str = "") -> None:
        self.id, self.name, self.number, self.rank, self.suit = (
            card_id(name),
            name,
            number,
            slug(rank),
            slug(suit),
        )

    @property
    def value(self) -> int:
        return self.number

    def part(self, key: str) -> Value:
        return getattr(self, key) if key in ("rank", "suit") else super().part(key)

    def short_names(self) -> list[str]:
        """Such as "qh", "queen-hearts" and "three-of-clubs"."""
        ranks = [
            self.rank,
            self.rank if self.rank.isdecimal() else self.rank[:1],
            *_NUMBERS[self.number - 1 :][:1],
        ]
        joined = [f"{rank}{joint}{self.suit}" for rank in ranks for joint in ("-", "-of-")]
        return [*joined, f"{ranks[1]}{self.suit[:1]}"] if self.suit else [self.id.removeprefix("the-")]


def card_id(name: str) -> str:
    return slug(re.sub(r"[^\w\s-]", "", name))


class Deck(Pile):
    def __init__(self, decks: Mapping[str, Any], key: str, state: GameState) -> None:
        self.key = key = read_choice("deck", key, decks)
        own = decks[key]
        base = {name: value for name, value in decks.get(own.get("like"), {}).items() if name != "name"}
        self.rule = rule = msgspec.convert({k: v for k, v in (base | own).items() if k != PILE}, DeckRule)
        self.name, pile = rule.name or from_id(key.replace("/", ": ")), own.get(PILE, key)
        if len(rule.cards) + len(rule.suits) * len(rule.ranks) > MOST_CARDS:
            raise Refusal(f"A deck can have {MOST_CARDS:,} cards.")
        cards = [PlayingCard(name, number) for number, name in enumerate(rule.cards, 1)]
        cards += [
            PlayingCard(f"{from_id(rank)} of {from_id(suit)}", number, rank, suit)
            for suit in rule.suits
            for number, rank in enumerate(rule.ranks, 1)
        ]
        self.whole = cards
        self.cards = {
            card.id: card for card in cards if {card.id, card.rank, card.suit}.isdisjoint(rule.without)
        }
        super().__init__(state, pile, shuffled(self.cards, f"{state.seed}/{pile}/0"))
        # The pack may have been edited since the last shuffle.
        self.order = [card for card in dict.fromkeys([*self.order, *self.cards]) if card in self.cards]

    def left(self) -> list[PlayingCard]:
        return [self.cards[card] for card in self.ids_left()]

    def prompts(self, card: PlayingCard) -> list[str]:
        """The card's own; or else its suit's, and then its rank's."""
        keys = [card.id] if card.id in self.rule.prompts else [card.suit, card.rank]
        return [self.rule.prompts[key] for key in keys if key in self.rule.prompts]

    def find(self, typed: str) -> PlayingCard:
        wanted = card_id(typed.translate(_SUIT_SIGNS))
        found = [card for card in self.cards.values() if wanted in (card.id, *card.short_names())]
        if len(found) != 1:
            hint = (
                f" It could be {listed(card.name for card in found)}."
                if found
                else suggestion(wanted, self.cards)
            )
            raise Refusal(f"{self.name} has no card “{typed.strip()}”.{hint}")
        if found[0].id in self.drawn:
            raise Refusal(f"{found[0].name} has already been drawn; shuffle to take it back.")
        return found[0]

    def _read(self, typed: str, count: int) -> str:
        names = re.split("[,;]", typed) if count == 1 or re.search("[,;]", typed) else typed.split()
        ids = list(dict.fromkeys(self.find(name).id for name in names if name.strip()))
        if len(ids) != count:
            raise Refusal(
                f"This takes {counted(count, 'different card')}, not {len(ids)}; put commas between them."
            )
        return ", ".join(ids)

    def draw(self, scene: Scene, count: int, notes: tuple[str, ...] = ()) -> Asking[list[PlayingCard]]:
        left = self.left()
        if len(left) < count:
            raise Refusal(f"{self.name} has {counted(len(left), 'card')} left; shuffle it first.")
        typed = yield Text(
            id=CARD,
            prompt=f"Draw {counted(count, 'card')} · {self.name}, {len(left)} left",
            notes=(*notes, "Enter draws. Or type what you drew from a real deck."),
            default=", ".join(card.id for card in left[:count]),
            face_down=True,
            read=lambda text: self._read(text, count),
        )
        cards = [self.cards[key] for key in typed.split(", ")]
        for card in cards:
            scene.rely(GAME, CARDS_OUT + self.id, "lacks", f"{card.name} was still in the deck", card.id)
            self.take(scene, card.id)
        return cards

    def shuffle(self, scene: Scene) -> None:
        self.restack(scene, self.cards, f"{scene.seed}/{self.order}")


def in_use(decks: Mapping[str, Any], state: GameState) -> list[Deck]:
    """Those that have been drawn from."""
    keys = {CARDS_OUT + deck.get(PILE, key): key for key, deck in decks.items()}
    return [Deck(decks, keys[field], state) for field in state.world.fields(GAME) if field in keys]
