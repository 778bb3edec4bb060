"""The board while an action runs: the small changes that every rule is made of, and their narration."""

import random
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from journal_tui.prose.phrases import capital
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.plugins.board.pack import Power
from journal_tui.rules.plugins.board.rulebook import Rulebook
from journal_tui.rules.plugins.board.state import Board
from journal_tui.rules.plugins.board.wording import card_text
from journal_tui.story.records import mention
from journal_tui.story.world import GAME, tie_key

_SLOT = re.compile(r"\{(\w+)\}")


class Referee(Board):
    def __init__(self, book: Rulebook, scene: Scene) -> None:
        super().__init__(book, scene)
        self.scene = scene

    # Fields.

    def set(self, who: str, key: str, value: Any) -> None:
        fields = self.world.fields(who)
        if key not in fields or fields[key] != value:
            self._touch(who)
            self.scene.set(who, key, value)

    def add(self, who: str, key: str, amount: int, low: int | None = 0, high: int | None = None) -> None:
        self._touch(who)
        self.scene.add(who, key, amount, low, high)

    def change_health(self, who: str, amount: int) -> int:
        """Returns how much it really changed."""
        before = self.student(who)
        self.add(who, "health", amount, high=before.character.health)
        return self.student(who).health - before.health

    def tally(self, who: str, other: str, aspect: str) -> None:
        self.add(who, tie_key(other, aspect), 1)

    def _touch(self, who: str) -> None:
        self._students.pop(who, None)
        self.scene.involve(who)

    # Chance. All of it comes from the game's seed and a counter, so an undo can't change it.

    def next_seed(self) -> str:
        self.scene.add(GAME, "luck", 1)
        return f"{self.game['seed']}/{self.game['luck']}"

    def blind_pick(self, who: str) -> str | None:
        hand = self.student(who).hand
        return random.Random(self.next_seed()).choice(hand) if hand else None

    # Cards.

    def stack(self, deck: str, cards: Iterable[str]) -> None:
        """Shuffles these cards to be the whole deck."""
        order = sorted(cards)
        random.Random(self.next_seed()).shuffle(order)
        self.set(GAME, f"deck/{deck}", order)
        self.set(GAME, f"drawn/{deck}", 0)

    def shuffle_in(self, deck: str, cards: Iterable[str]) -> None:
        self.stack(deck, [*self.deck(deck), *cards])

    def draw(self, deck: str) -> str | None:
        if not self.deck(deck) and self.discards(deck):
            self.stack(deck, self.discards(deck))
            self.set(GAME, f"discards/{deck}", [])
        if not (cards := self.deck(deck)):
            return None
        self.scene.add(GAME, f"drawn/{deck}", 1)
        return cards[0]

    def discard(self, deck: str, card: str) -> None:
        self.scene.put(GAME, f"discards/{deck}", {"id": card})

    def give(self, who: str, card: str) -> None:
        self._touch(who)
        self.scene.put(who, "hand", {"id": card})

    def take(self, who: str, card: str) -> None:
        self._touch(who)
        self.scene.drop(who, "hand", card)

    def draw_for(self, who: str, deck: str) -> str | None:
        if card_id := self.draw(deck):
            self.give(who, card_id)
            if not self.is_computer(who):
                card = self.book.cards[card_id]
                text = f"{mention(who)} drew {card.name} ({card_text(self.book, card)}). {card.flavor}"
                self.scene.say(text.strip(), secret=True)
        return card_id

    def rob(self, thief: str, victim: str) -> bool:
        if card := self.blind_pick(victim):
            self.take(victim, card)
            self.give(thief, card)
            self.tally(thief, victim, "robbed")
            if not (self.is_computer(thief) and self.is_computer(victim)):
                self.scene.say(f"{mention(thief)} took {self.book.cards[card].name}.", secret=True)
        return card is not None

    # Narration.

    def tell(self, sentence: str) -> None:
        self.scene.say(capital(sentence.strip()), "brief")

    def flavor(self, power: Power) -> str:
        """Its line of flavor, the first time in a year: a joke told every month wears thin."""
        key, told = f"told/{power.name}", self.game["year"]
        if not power.flavor or self.game.get(key) == told:
            return ""
        self.set(GAME, key, told)
        return power.flavor

    @contextmanager
    def captioned(self, caption: str) -> Iterator[None]:
        """Names the open move while it asks its questions. Afterwards its sentences speak for it."""
        record = self.scene.record
        self.scene.title(caption)
        yield
        record.lines = [line for line in record.lines if line.role != "title"]

    def lead_with(self, sentence: str) -> None:
        """Puts a sentence before the dice and draws that decided it, as a record's first line names it."""
        self.tell(sentence)
        lines = self.scene.record.lines
        lines.insert(0, lines.pop())

    def phrase(self, variants: list[str], **slots: object) -> str:
        """One of the variants, filled in. They take turns, so neighbouring weeks read differently."""
        game = self.game
        seat = self.players.index(game["turn"])
        template = variants[(game["month"] + seat + game["weeks-spent"]) % len(variants)]
        return capital(_SLOT.sub(lambda found: str(slots.get(found[1], found[0])), template))

    def group(self, name: object) -> None:
        """The sentences of a group run on as one paragraph."""
        self.scene.record.group = f"{self.game['year']}/{self.month}/{name}"

    def new_card(self, name: str, chapter: str | None = None) -> None:
        self.scene.next_record(chapter)
        self.group(name)
