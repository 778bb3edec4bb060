"""The board while an action runs: the small changes that every rule is made of, and their narration."""

import random
from collections.abc import Iterable
from typing import Any

from journal_tui.prose.phrases import capital
from journal_tui.rules.interface.questions import Dice
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.plugins.board.pack import Power
from journal_tui.rules.plugins.board.rulebook import BoardRules
from journal_tui.rules.plugins.board.state import Board
from journal_tui.rules.plugins.board.wording import WORDS, card_text, filled
from journal_tui.story.records import Level, Line, mention
from journal_tui.story.world import GAME, tie_key


class BoardReferee(Board):
    def __init__(self, book: BoardRules, scene: Scene) -> None:
        super().__init__(book, scene)
        self.scene, self._first_card = scene, scene.record

    # Fields.

    def set(self, who: str, values: dict[str, Any]) -> None:
        for key, value in values.items():
            if key not in (fields := self.world.fields(who)) or fields[key] != value:
                self._changing(who).set(who, key, value)

    def add(self, who: str, key: str, amount: int = 1, low: int | None = 0, high: int | None = None) -> None:
        self._changing(who).add(who, key, amount, low, high)

    def change_health(self, who: str, amount: int) -> int:
        """Returns how much it really changed."""
        before = self.student(who)
        self.add(who, "health", amount, high=before.character.health)
        return self.student(who).health - before.health

    def _changing(self, who: str) -> Scene:
        self._students.pop(who, None)
        self.scene.involve(who)
        return self.scene

    # Chance. All of it comes from the game's seed and a counter, so an undo can't change it.

    def next_seed(self) -> str:
        self.scene.add(GAME, "luck", 1)
        return f"{self.game['seed']}/{self.game['luck']}"

    def roll(self, key: str, prompt: str, dice: int, quick: bool = True, **more: Any) -> Asking[list[int]]:
        question = Dice(id=key, prompt=prompt, sides=(6,) * dice, seed=self.next_seed(), quick=quick, **more)
        return list((yield question))

    # Cards.

    def stack(self, deck: str, cards: Iterable[str]) -> None:
        self.pile(deck).restack(self.scene, sorted(cards), self.next_seed())

    def shuffle_in(self, deck: str, cards: Iterable[str]) -> None:
        self.stack(deck, [*self.deck(deck), *cards])

    def draw(self, deck: str, wanted: str = "") -> str:
        """The top card, unless another is `wanted`; "" if there is none, even among the discards."""
        if not self.deck(deck) and self.discards(deck):
            self.stack(deck, self.discards(deck))
            self.set(GAME, {f"discards/{deck}": []})
        if card := wanted or next(iter(self.deck(deck)), ""):
            self.pile(deck).take(self.scene, card)
        return card

    def discard(self, deck: str, card: str) -> None:
        self.scene.put(GAME, f"discards/{deck}", {"id": card})

    def give(self, who: str, card: str) -> None:
        self._changing(who).put(who, "hand", {"id": card})

    def take(self, who: str, card: str) -> None:
        self._changing(who).drop(who, "hand", card)

    def take_blind(self, who: str) -> str:
        if not (hand := self.student(who).hand):
            return ""
        card = random.Random(self.next_seed()).choice(hand)
        self.take(who, card)
        return card

    def draw_for(self, who: str, deck: str) -> str:
        if card_id := self.draw(deck):
            self.give(who, card_id)
            if not self.is_computer(who):
                card = self.book.cards[card_id]
                text = f"{mention(who)} drew {card.name} ({card_text(self.book, card)}). {card.flavor}"
                self.scene.say(text.strip(), secret=True)
        return card_id

    def rob(self, thief: str, victim: str) -> bool:
        if card := self.take_blind(victim):
            self.give(thief, card)
            self.add(thief, tie_key(victim, "robbed"))
            if not (self.is_computer(thief) and self.is_computer(victim)):
                self.scene.say(f"{mention(thief)} took {self.book.cards[card].name}.", secret=True)
        return bool(card)

    # Narration.

    def phrase(self, *keys: str, **slots: object) -> str:
        """The least worn of the pack's variants. None comes a third time in a year: the plain one does."""
        known, prefix = self.book.phrases, f"said/{self.game['year']}/"
        wear = {
            key: self.world.number(GAME, prefix + key) / len(known[key]) for key in keys if known.get(key)
        }
        template = WORDS["phrases"][keys[-1]]
        if wear and wear[key := min(wear, key=wear.__getitem__)] < 2:
            self.add(GAME, prefix + key)
            template = known[key][(self.game["seed"] + self.game[prefix + key]) % len(known[key])]
        slots = (
            {"month": self.book.month_name(self.month), "exam": self.exam.name} | slots
            if self.month
            else slots
        )
        return capital(filled(template, **slots))

    def tell(self, key: str, **slots: Any) -> None:
        self.say(self.phrase(key, **slots))

    def say(self, *sentences: str, first: bool = False, level: Level = "brief") -> None:
        """With `first`, before the dice and draws that decided it, as a record's first line names it."""
        lines = self.scene.record.lines
        place = sum(line.role == "title" for line in lines) if first else len(lines)
        lines.insert(place, Line(" ".join(filter(None, sentences)), level))

    def flavor(self, power: Power) -> str:
        """Its line of flavor, the first time in a year: a joke told every month wears thin."""
        key, year = f"told/{power.name}", self.game["year"]
        if not power.flavor or self.game.get(key) == year:
            return ""
        self.set(GAME, {key: year})
        return power.flavor

    def caption(self, text: str) -> None:
        """Names the open move while it asks its questions. Afterwards its sentences speak for it."""
        lines = [line for line in self._first_card.lines if line.role != "title"]
        self._first_card.lines = [Line(text, "brief", "title"), *lines] if text else lines

    def group(self, name: object) -> None:
        """The sentences of a group run on as one paragraph."""
        self.scene.record.group = f"{self.game['year']}/{self.month}/{name}"

    def new_card(self, name: str, chapter: str | None = None) -> None:
        self.scene.next_record(chapter)
        self.group(name)
