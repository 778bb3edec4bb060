"""What a move's names read as before anything has been asked."""

from functools import partial

from journal_tui.errors import Refusal
from journal_tui.rules.engine.expressions.functions import size
from journal_tui.rules.engine.expressions.scope import Formula, Scope, literal
from journal_tui.rules.engine.expressions.values import Thing, Value, held, plain, words
from journal_tui.rules.engine.pack import Ask
from journal_tui.rules.engine.rulebook import named
from journal_tui.rules.engine.sheets import Sheet, choices


def move_scope(
    me: Sheet,
    key: str,
    names: dict[str, Value],
    parent: Scope | None = None,
    guessed: list[str] | None = None,
) -> Scope:
    """With `guessed`, a choice that must be made reads as its best option, and is noted there."""
    move, roll = me.rules.moves[key], me.rules.roll_of(key)
    shared = move.roll if isinstance(move.roll, str) else move.roll.like
    unanswered = {
        name: partial(_unanswered, name, ask, guessed) for name, ask in me.rules.asks_of(key).items()
    }
    names = {"move": key, "roll": shared, "move-name": me.rules.move_name(key)} | names
    return Scope(me, names, {**unanswered, **(roll.values if roll else {}), **move.values}, parent)


def default_of(scope: Scope, ask: Ask) -> Value:
    if ask.kind in ("text", "dice"):
        return scope.text(str(ask.default or "")) or None
    if ask.default is None or not scope.holds(ask.when):
        return False if ask.kind == "flag" else None
    return preset(scope, ask, ask.default)


def preset(scope: Scope, ask: Ask | None, formula: Formula) -> Value:
    """An answer that the pack gives: an option's id, or an expression."""
    things = choices(scope, ask) if ask and ask.kind in ("choice", "die") else []
    value = held(literal(scope, formula, [thing.id for thing in things]))
    if ask and ask.kind == "die":
        return words(plain(value)) or None
    return value if isinstance(value, Thing) or not things else named(things, words(value))


def _unanswered(key: str, ask: Ask, guessed: list[str] | None, scope: Scope) -> Value:
    scope, must_choose = scope.inner({key: None}), ask.kind == "choice" and ask.default is None
    if guessed is not None and ask.likely is not None:
        return preset(scope, ask, ask.likely)
    if guessed is None or ask.in_form or not (must_choose and scope.holds(ask.when)):
        return default_of(scope, ask)
    guessed.append(key)
    return max(choices(scope, ask), key=_worth, default=None)


def _worth(thing: Thing) -> int:
    try:
        return size(thing)
    except Refusal:
        return 0
