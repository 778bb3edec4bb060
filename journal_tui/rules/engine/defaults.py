"""What a move's names read as before anything has been asked."""

from collections.abc import Callable, Mapping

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
    """The move's own names, before anything has been asked."""
    move, roll = me.rules.moves[key], me.rules.roll_of(key)
    shared = move.roll if isinstance(move.roll, str) else move.roll.like
    formulas = {**_unanswered(me.rules.asks_of(key), guessed), **(roll.values if roll else {}), **move.values}
    return Scope(
        me, {"move": key, "roll": shared, "move-name": me.rules.move_name(key)} | names, formulas, parent
    )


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


def _unanswered(
    asks: Mapping[str, Ask], guessed: list[str] | None = None
) -> dict[str, Callable[[Scope], Value]]:
    """With `guessed`, a choice that must be made reads as its best option, and is noted there."""

    def formula(key: str, ask: Ask) -> Callable[[Scope], Value]:
        def value(scope: Scope) -> Value:
            scope = scope.inner({key: None})
            if guessed is not None and ask.likely is not None:
                return preset(scope, ask, ask.likely)
            if (
                guessed is None
                or ask.in_form
                or ask.default is not None
                or ask.kind != "choice"
                or not scope.holds(ask.when)
            ):
                return default_of(scope, ask)
            guessed.append(key)
            return max(choices(scope, ask), key=_worth, default=None)

        return value

    return {key: formula(key, ask) for key, ask in asks.items()}


def _worth(thing: Thing) -> int:
    try:
        return size(thing)
    except Refusal:
        return 0
