"""The `draw` and `shuffle` actions."""

from collections.abc import Mapping
from typing import Any

from journal_tui.prose.phrases import counted, listed
from journal_tui.rules.engine.decks import Deck, in_use
from journal_tui.rules.interface.arguments import read_number
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.toolkit.asking import headline, setting

MOST_AT_ONCE = 100


def draw(scene: Scene, decks: Mapping[str, Any]) -> Asking[None]:
    headline(scene, "Draw a Card")
    deck = yield from _which(scene, decks)
    count = read_number(
        "count", setting(scene, "count") or str(setting(scene, "card").count(",") + 1), 1, MOST_AT_ONCE
    )
    cards = yield from deck.draw(scene, count)
    headline(scene, deck.name, listed(card.name for card in cards))
    scene.say(f"{counted(len(deck.left()), 'card')} left")
    for prompt in (prompt for card in cards for prompt in deck.prompts(card)):
        scene.say(prompt, role="prompt")


def shuffle(scene: Scene, decks: Mapping[str, Any]) -> Asking[None]:
    scene.title("Shuffle a Deck", "full")
    deck = yield from _which(scene, decks)
    deck.shuffle(scene)
    scene.title(f"{deck.name} · shuffled, {counted(len(deck.cards), 'card')}", "full")


def _which(scene: Scene, decks: Mapping[str, Any]) -> Asking[Deck]:
    """The one in use is suggested; failing that the game's own, which comes last."""
    every = [Deck(decks, key, scene) for key in decks]
    options = tuple(
        Option(deck.id, deck.name, f"{len(deck.left())} of {len(deck.cards)} left") for deck in every
    )
    usual = [*in_use(decks, scene), *every[2:], *every][0]
    question = Choose(id="deck", prompt="Which deck?", options=options, default=usual.id, assume=True)
    return Deck(decks, (yield from scene.choose(question)), scene)
