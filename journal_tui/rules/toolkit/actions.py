"""The toolkit as a set of actions. The code that plays one is imported only when it is played."""

import re
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.supplies import CARDS_OUT, Supplies
from journal_tui.rules.interface.system import Actions
from journal_tui.rules.interface.views import LooseEnd, Offer, SheetRow, TieRow
from journal_tui.rules.toolkit.fields import LABEL, open_ends, sheet_rows
from journal_tui.story.world import GAME, TIME

if TYPE_CHECKING:
    from journal_tui.dice.tables import TableSet
    from journal_tui.rules.engine.decks import Deck

_HAS_DICE = re.compile(r"(?:^|[-+*/(])\s*(?:[0-9]*\s*d\s*(?:[0-9%]|f\b))|\)\s*d[0-9]", re.IGNORECASE)


class _Tool(NamedTuple):
    title: str
    standing: Literal["plain", "more"]
    summary: str
    settings: tuple[str, ...]
    """The rest of a typed line fills the first."""
    rules: str


_TOOLS = {
    "roll": _Tool(
        "Roll Dice",
        "plain",
        "Any dice: 2d6+1, 4d6kh3, d%, 6d6>=5",
        ("dice", "expression", "for"),
        "2d6+cool adds a field of the sheet. d% is a d100, d66 reads two d6 as digits, 4dF rolls Fate dice.\n"
        "4d6kh3 keeps the highest three and 2d20kl1 the lowest one; dh and dl drop dice.\n"
        "1d6! rolls again on a 6 and adds. 2d6r1 rerolls every 1, and 2d6ro1 does so once.\n"
        "6d6>=5 counts the dice that show 5 or more. Use + - * / and parentheses freely.",
    ),
    "oracle": _Tool(
        "Ask the Oracle",
        "plain",
        "A yes or no, as likely as you judge it",
        ("question", "likelihood"),
        "Ask a yes/no question, say how likely a yes is, and roll d100: that number or less is a yes.\n"
        "The best and worst fifth of each answer add “and”, or “but”. A double suggests a twist.",
    ),
    "table": _Tool(
        "Roll on a Table",
        "plain",
        "Names, places, actions, themes, twists, and your own",
        ("table",),
        "Rolls on a random table: ours, the game's, or one that you added.\n"
        "Where a row has [[another table]] or [[2d6]], that is rolled too.",
    ),
    "draw": _Tool(
        "Draw a Card",
        "more",
        "Playing cards, tarot, or the game's own deck",
        ("deck", "count", "card"),
        "A card that is drawn stays out until the deck is shuffled. An undo puts it back on top.\n"
        "With a real deck, type what you drew: “queen of hearts”, or QH.",
    ),
    "shuffle": _Tool(
        "Shuffle a Deck",
        "more",
        "Take the drawn cards back",
        ("deck",),
        "Puts every card of a deck back, in a new order.",
    ),
    "time": _Tool(
        "Time Passes",
        "more",
        "+2 days, evening, or a date",
        ("when",),
        "Moves the story's time: +2 days, -10 years, tomorrow, Friday evening, 9:30, 14 March 1977.\n"
        "The header shows it, people grow older, clocks fall due, and the timeline puts scenes in its order.",
    ),
    "clock": _Tool(
        "Clock",
        "more",
        "Start, tick or finish a countdown",
        ("name", "do", "size", "by", "due"),
        "A clock counts down to something that is coming. Tick it as it nears; when it is full, it happens.",
    ),
    "track": _Tool(
        "Progress Track",
        "more",
        "Start a long task, mark progress, or roll to see how it ends",
        ("name", "do", "size", "by"),
        "A track measures a long task. Its progress roll is two dice with as many sides as it has boxes.\n"
        "Progress that beats both is a strong hit, one a weak hit, and neither a miss. A hit ends the track.",
    ),
    "thread": _Tool(
        "Thread",
        "more",
        "Open or close a question that the story must answer",
        ("name", "do"),
        "An open thread is listed among the loose ends until you close it.",
    ),
    "belonging": _Tool(
        "Belonging",
        "more",
        "Gain, lose or give away a thing",
        ("name", "do"),
        "Belongings are listed on their owner's sheet, from the moment they are gained.",
    ),
    "tie": _Tool(
        "Tie",
        "more",
        "What someone or something is to this character, in your words",
        (LABEL,),
        "A tie runs one way, to any person, place, faction or thing: “sister”, “born there”.",
    ),
}
_NEED_A_CHARACTER = ("belonging", "tie")
_EVEN = (("yes", Fraction(1, 2)), ("no", Fraction(1, 2)))


class Toolkit(Actions):
    def __init__(
        self, supplies: Supplies, fields: Callable[[GameState, str | None], dict[str, Any]] = lambda *_: {}
    ) -> None:
        """`fields` gives someone's sheet and the campaign's, as the game reads them."""
        self.supplies = supplies
        self._fields = fields

    def offers(self, table: GameState, actor: str | None, other: str | None) -> list[Offer]:
        return [
            Offer(
                action=action,
                title=tool.title,
                standing=tool.standing,
                summary=tool.summary,
                odds=_EVEN if action == "oracle" else (),
                blocked="It needs a character." if actor is None and action in _NEED_A_CHARACTER else "",
            )
            for action, tool in _TOOLS.items()
        ]

    def action_id(self, name: str) -> str | None:
        """A bare expression such as “2d6+1” is its own id, and is recorded as a `roll`."""
        wanted = name.strip().casefold()
        if wanted in _TOOLS:
            return wanted
        return name.strip() if _HAS_DICE.search(wanted[:200]) else None

    def setting_keys(self, action: str) -> Collection[str]:
        return _tool(action).settings

    def typed_settings(self, action: str, words: str) -> dict[str, str]:
        """What the rest of a typed line settles; nothing where that names the other party."""
        if action in ("draw", "shuffle"):
            from journal_tui.rules.toolkit.cards import typed_settings

            return typed_settings(action, words, self.supplies.decks())
        return {} if action == "tie" else {_tool(action).settings[0]: words}

    def rules_text(self, action: str) -> str:
        return _tool(action).rules

    def play(self, scene: Scene) -> Asking[None]:
        from journal_tui.rules.toolkit import cards, lists, meters, oracles, rolls, story_time

        match scene.request.action:
            case "oracle":
                return oracles.ask_oracle(scene)
            case "table":
                return oracles.roll_on_table(scene, self.tables(scene))
            case "clock" | "track":
                return meters.keep_meter(scene)
            case "time":
                return story_time.pass_time(scene)
            case "draw":
                return cards.draw(scene, self.supplies.decks())
            case "shuffle":
                return cards.shuffle(scene, self.supplies.decks())
            case "thread":
                return lists.keep_thread(scene)
            case "belonging":
                return lists.keep_belonging(scene)
            case "tie":
                return lists.name_tie(scene)
            case _:
                return rolls.roll_dice(scene, self._fields(scene, scene.request.actor))

    def tables(self, table: GameState) -> "TableSet":
        return self.supplies.tables(table)

    def _decks_in_use(self, table: GameState) -> "list[Deck]":
        if not any(key.startswith(CARDS_OUT) for key in table.world.fields(GAME)):
            return []
        from journal_tui.rules.engine.decks import in_use

        return in_use(self.supplies.decks(), table)

    def game_json(self, table: GameState) -> dict[str, Any]:
        decks = {
            deck.id: {"left": len(deck.left()), "drawn": deck.drawn} for deck in self._decks_in_use(table)
        }
        found: dict[str, Any] = {"decks": decks} if decks else {}
        if TIME in table.world.fields(GAME):
            from journal_tui.rules.toolkit.story_time import time_json

            found["time"] = time_json(table)
        return found

    def sheet(self, table: GameState, who: str) -> list[SheetRow]:
        decks = [
            SheetRow(deck.name, f"{len(deck.left())} left", CARDS_OUT + deck.id)
            for deck in (self._decks_in_use(table) if who == GAME or table.is_pc(who) else ())
        ]
        return sheet_rows(table, who) + ([SheetRow("Decks"), *decks] if decks else [])

    def ties(self, table: GameState, who: str) -> list[TieRow]:
        return [
            TieRow(other, str(tie[LABEL])) for other, tie in table.world.ties(who).items() if LABEL in tie
        ]

    def loose_ends(self, table: GameState) -> list[LooseEnd]:
        return open_ends(table)


def _tool(action: str) -> _Tool:
    return _TOOLS.get(action, _TOOLS["roll"])
