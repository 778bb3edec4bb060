"""The rows of a roll's form: what a move asks that can still be changed before the dice fall."""

from msgspec.structs import replace

from journal_tui.prose.phrases import capital
from journal_tui.rules.engine.asks import numbers_in_words, obstacle
from journal_tui.rules.engine.expressions.values import Thing, held, words
from journal_tui.rules.engine.pack import Ask
from journal_tui.rules.engine.rulebook import BONUS, field_name
from journal_tui.rules.engine.sheets import Item, Sheet, Slot, choices
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.engine.waiting import WITH_MODIFIER
from journal_tui.rules.engine.wording import describe, thing_words
from journal_tui.rules.interface.arguments import read_flag
from journal_tui.rules.interface.questions import Field, Option


def rows(turn: Turn, move: str, keys: list[str]) -> tuple[Field, ...]:
    """Switches follow the other rows, and the bonus comes last. Call it unwatched."""
    asks = turn.rules.asks_of(move)
    ordered = sorted(
        keys, key=lambda key: (not asks[key].first, asks[key] is BONUS, asks[key].kind == "flag")
    )
    found = [row for key in ordered if (row := _row(turn, key, asks[key]))]
    if turn.follow_up and turn.follow_up.at and not turn.nested:
        label, value = f"Follow-up ({turn.follow_up.at:+})", str(takes_modifier(turn)).lower()
        found.insert(-1, Field(key=WITH_MODIFIER, label=label, kind="flag", value=value))
    return tuple(found)


def takes_modifier(turn: Turn) -> bool:
    return not turn.nested and read_flag(WITH_MODIFIER, turn.setting(WITH_MODIFIER) or "true")


def _row(turn: Turn, key: str, ask: Ask) -> Field | None:
    """None where there is nothing to decide."""
    scope, value = turn.scope.inner({key: None}), held(turn.scope.lookup(key))
    if not scope.holds(ask.when):
        return None
    if ask.kind in ("flag", "text") and not value and obstacle(turn, scope, key, ask, True):
        return None
    setting, hint = ask.id if ask.id in ask.aliases else key, ask.about or describe(turn.rules, ask.effects)
    row = Field(key=setting, label=capital(field_name(key, ask)), hint=hint)
    if ask.kind == "flag":
        return replace(row, kind="flag", value=str(bool(value)).lower())
    if ask.kind == "number":
        return replace(row, kind="number", value=words(value), hint=hint or numbers_in_words(scope, ask))
    if ask.kind not in ("choice", "die", "person"):
        return replace(row, value=words(value))
    anyone = ask.kind == "person" and not ask.source
    things = [*map(turn.reading.sheet, turn.anyone())] if anyone else choices(scope, ask)
    options = [_option(turn, ask, thing) for thing in things if not obstacle(turn, scope, key, ask, thing)]
    if ask.own and not options:
        return replace(row, value=turn.setting(setting), hint=ask.own)
    if ask.default is None:
        options.insert(0, Option("", "None"))
    current = _option(turn, ask, value).id if isinstance(value, Thing) else words(value)
    if current not in [option.id for option in options]:
        options.append(Option(current, current))
    if len(options) < 2:
        return None
    return replace(row, kind="choice", value=current, options=tuple(options), hint=ask.about)


def _option(turn: Turn, ask: Ask, thing: Thing) -> Option:
    if isinstance(thing, Sheet):
        return Option(turn.scene.name(thing.id), turn.scene.name(thing.id))
    if ask.label:
        return Option(thing.id, turn.scope.inner({"it": thing}).text(ask.label), thing.about)
    figure = thing_words(thing) if isinstance(thing, Slot | Item) else ""
    return Option(thing.id, thing.id if ask.kind == "die" else f"{thing.name} {figure}".strip(), thing.about)
