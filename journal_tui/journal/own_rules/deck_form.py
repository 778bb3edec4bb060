"""A deck with prompts, from a form."""

from journal_tui.errors import Refusal
from journal_tui.journal.own_rules.answers import Answers, Rule, choice_input, split, text_input
from journal_tui.journal.refereeing.referee import shipped_supplies
from journal_tui.rules.engine.decks import Deck, card_id
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.rules.interface.state import GameState
from journal_tui.story.world import World

_OWN = "own"
ROW = "row-"
MOST_PASTED = 200


def inputs(answers: Answers) -> list[Field]:
    """A row for each card, and an empty one."""
    ours = shipped_supplies()["decks"]
    options = [
        Option(key, deck["name"], "A deck of its own, with your prompts.") for key, deck in ours.items()
    ]
    cards = choice_input(answers, "cards", "Cards", [Option(_OWN, "My own"), *options])
    label, hint = (
        ("Card", "“The Well: What looks back?”, or several names with commas. Tab goes to the next.")
        if cards.value == _OWN
        else ("Prompt", "For a suit, a rank or a card: “hearts: Who do you miss?”. Tab goes to the next.")
    )
    last = max((int(key.removeprefix(ROW)) for key in _rows(answers)), default=0)
    rows = [text_input(answers, f"{ROW}{number}", label, hint) for number in range(1, last + 2)]
    return [text_input(answers, "name", "Name"), cards, *rows]


def _rows(answers: Answers) -> dict[str, str]:
    return {key: text for key, text in answers.items() if key.startswith(ROW) and text}


def rule(answers: Answers) -> Rule:
    rows = [[part.strip() for part in row.partition(":")[::2]] for row in _rows(answers).values()]
    found: Rule = {"name": answers["name"]}
    if answers["cards"] == _OWN:
        found["cards"] = [card for name, prompt in rows for card in ([name] if prompt else split(name))]
        if not (found["cards"] and all(map(card_id, found["cards"]))):
            raise Refusal("A deck needs cards, and each card a name.")
        prompts = {card_id(name): prompt for name, prompt in rows if prompt}
    else:
        found["like"] = answers["cards"]
        deck = Deck(shipped_supplies()["decks"], answers["cards"], GameState(World({}), {}))
        prompts = {}
        for name, prompt in rows:
            if not prompt:
                raise Refusal(f"Write “{name}” as a suit, a rank or a card, then a colon and its prompt.")
            if (key := _meant(deck, name)) in prompts:
                raise Refusal(f"“{name}” has two prompts.")
            prompts[key] = prompt
    return found | ({"prompts": prompts} if prompts else {})


def _meant(deck: Deck, name: str) -> str:
    groups, key = {part for card in deck.whole for part in (card.suit, card.rank) if part}, card_id(name)
    return (
        next((each for each in (key, f"{key}s", key.removesuffix("s")) if each in groups), "")
        or deck.find(name).id
    )
