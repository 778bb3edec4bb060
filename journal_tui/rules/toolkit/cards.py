"""The `draw` and `shuffle` actions."""

from collections.abc import Mapping
from typing import Any

from journal_tui.prose.phrases import counted, listed
from journal_tui.rules.engine.decks import Deck, in_use
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking

_LONGEST_IN_TITLE = 40


def typed_settings(action: str, typed: str, decks: Mapping[str, Any]) -> dict[str, str]:
    """Reads “tarot 3”, “3 tarot cards”, “2” and “tarot the moon”. The start of a deck's name will do."""
    names = {slug(name): key for key, deck in decks.items() for name in (key, deck.get("name") or key)}
    words = typed.split()
    found: dict[str, str] = {}
    for at in (0, -1) if action == "draw" else ():
        if words and words[at].isdecimal() and "of" not in words[1:2] and not found:
            found["count"] = words.pop(at)
    words = [word for word in words if word.casefold() not in ("card", "cards", "from")]
    for count in range(len(words), 0, -1):
        begun = {key for name, key in names.items() if name.startswith(slug(" ".join(words[:count])))}
        exact = names.get(slug(" ".join(words[:count])))
        if exact or (len(begun) == 1 and count == len(words)):
            found["deck"], words = exact or begun.pop(), words[count:]
            break
    return found | ({"card" if action == "draw" else "deck": " ".join(words)} if words else {})


def draw(turn: Turn, step: Step) -> Asking[None]:
    deck = yield from _which(turn)
    count = turn.scope.lookup("count") or turn.setting("card").count(",") + 1
    cards = yield from deck.draw(turn.scene, count)
    names = listed(card.name for card in cards)
    drawn = names if len(names) <= _LONGEST_IN_TITLE else counted(len(cards), "card")
    turn.set_title(f"{turn.scope.text('{by-whom}')}{deck.name} · {drawn}")
    if drawn != names:
        turn.scene.say(names, "brief")
    turn.scene.say(f"{counted(len(deck.left()), 'card')} left")
    for prompt in (prompt for card in cards for prompt in deck.prompts(card)):
        turn.scene.say(prompt, role="prompt")


def shuffle(turn: Turn, step: Step) -> Asking[None]:
    deck = yield from _which(turn)
    deck.shuffle(turn.scene)
    turn.set_title(f"{deck.name} · shuffled, {counted(len(deck.cards), 'card')}")


def _which(turn: Turn) -> Asking[Deck]:
    """The one in use is suggested; failing that the game's own, which comes last."""
    scene, decks = turn.scene, turn.rules.supplies.decks()
    every = [Deck(decks, key, scene) for key in decks]
    options = tuple(
        Option(deck.key, deck.name, f"{len(deck.left())} of {len(deck.cards)} left") for deck in every
    )
    usual = [*in_use(decks, scene), *every[2:], *every][0]
    question = Choose(id="deck", prompt="Which deck?", options=options, default=usual.key, assume=True)
    return Deck(decks, (yield question), scene)
