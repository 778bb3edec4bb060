"""The functions that look at the game."""

from journal_tui.rules.engine import modifiers
from journal_tui.rules.engine.expressions.functions import FUNCTIONS
from journal_tui.rules.engine.expressions.scope import Function, Scope
from journal_tui.rules.engine.expressions.values import Thing, Value, held, words
from journal_tui.rules.engine.obstacles import sheet_of
from journal_tui.rules.engine.sheets import Item, Sheet
from journal_tui.rules.engine.showing import showing
from journal_tui.rules.interface.scene import Scene
from journal_tui.story.records import Request
from journal_tui.story.world import GAME


def _field(scope: Scope, *parts: Value) -> Value:
    """`field('slots', 2)` is `slots-2`. It is the actor's, unless the first value is someone or an item."""
    if isinstance(item := held(parts[0]), Item):
        found = item.subslot("-".join(map(words, parts[1:])))
        return found and found.as_named()
    owner = held(parts[0]) if isinstance(held(parts[0]), Sheet) else None
    names = [held(part) for part in parts[owner is not None :]]
    key = "-".join(each.id if isinstance(each, Thing) else words(each) for each in names)
    me = owner or sheet_of(scope)
    return me.slot(key, named=True) or me.reading.sheet(GAME).slot(key, named=True) if key else None


def _bonus(scope: Scope, name: Value) -> int:
    return sum(modifier.amount for modifier in modifiers.from_sheets(scope, sheet_of(scope), words(name)))


def _request(scope: Scope) -> Request:
    state = sheet_of(scope).state
    return state.request if isinstance(state, Scene) else Request("")


GAME_FUNCTIONS = FUNCTIONS | {
    "field": Function(1, 5, _field),
    "bonus": Function(1, 1, _bonus),
    "given": Function(1, 1, lambda scope, key: words(key) in _request(scope).settings),
    "overriding": Function(0, 0, lambda scope: _request(scope).override),
    "showing": Function(1, 2, showing),
    "left": Function(1, 1, lambda scope, deck: len(sheet_of(scope).deck(words(deck)).left())),
}
