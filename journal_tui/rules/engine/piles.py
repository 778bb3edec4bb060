"""Cards drawn without replacement: the order of the last shuffle, less those that are out.

An order follows from a seed, so an undo can't change it, and each branch has its own true pile.
"""

import random
from collections.abc import Iterable

from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.supplies import CARDS_OUT
from journal_tui.story.world import GAME


def shuffled(cards: Iterable[str], seed: str) -> list[str]:
    order = list(cards)
    random.Random(seed).shuffle(order)
    return order


class Pile:
    def __init__(self, state: GameState, key: str, first_order: list[str]) -> None:
        """`first_order` holds until it is shuffled."""
        self.state, self.id = state, key
        self.order: list[str] = state.world.get(GAME, f"order/{key}", first_order)

    @property
    def drawn(self) -> list[str]:
        return [item["id"] for item in self.state.world.items(GAME, CARDS_OUT + self.id)]

    def ids_left(self) -> list[str]:
        """From the top."""
        out = set(self.drawn)
        return [card for card in self.order if card not in out]

    def take(self, scene: Scene, card: str) -> None:
        scene.put(GAME, CARDS_OUT + self.id, {"id": card})

    def restack(self, scene: Scene, cards: Iterable[str], seed: str) -> None:
        """Shuffles these cards to be the whole pile."""
        self.order = shuffled(cards, seed)
        scene.set(GAME, f"order/{self.id}", self.order)
        scene.set(GAME, CARDS_OUT + self.id, [])
