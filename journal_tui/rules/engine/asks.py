"""The values that a move asks for: in the roll's form where they have a default, and otherwise one by one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from journal_tui.dice.notation import parse
from journal_tui.errors import Refusal, suggestion
from journal_tui.rules.engine import entering
from journal_tui.rules.engine.defaults import default_of
from journal_tui.rules.engine.expressions.scope import Scope
from journal_tui.rules.engine.expressions.values import Thing, Value, as_number, held, is_true, words
from journal_tui.rules.engine.obstacles import of_steps, sheet_of, unmet
from journal_tui.rules.engine.pack import Ask
from journal_tui.rules.engine.rulebook import CatalogEntry, field_name, named
from journal_tui.rules.engine.sheets import Item, Sheet, choices
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.engine.wording import as_sentence, describe, thing_words
from journal_tui.rules.interface.arguments import read_flag, read_number, slug
from journal_tui.rules.interface.questions import OTHER, Choose, Number, Option, Text, Who
from journal_tui.rules.interface.scene import Asking

OWN = "own"
_BLANK = " "
Hint = Callable[[Scope], str]
"""Says how the roll stands with the names in a scope."""


def answer(turn: Turn, key: str, ask: Ask, form: bool = False, hint: Hint | None = None) -> Asking[None]:
    """Binds the name. With `form`, it is read from the settings and nothing is asked."""
    scope, value = turn.scope.inner({key: None}), None
    typed = (turn.unused.get(key) or [""]).pop(0).strip() if ask.many else _typed(turn, key, ask)
    if not scope.holds(ask.when):
        value = False if ask.kind == "flag" else None
    elif typed and (form or not _question_reads_it(turn, key, ask)):
        value = _read(turn, scope, key, ask, typed)
    elif form:
        value = default_of(scope, ask)
    else:
        value = yield from _ask(turn, scope, key, ask, hint)
    if key != OTHER:
        turn.bind(key, value)
    if is_true(value):
        with turn.unwatched():
            reason = obstacle(turn, scope, key, ask, value)
        if reason:
            turn.scene.refuse(as_sentence(reason))
        unmet(scope.inner({key: value, "it": value}), ask.needs)  # read again, so that the card relies on it
        if isinstance(value, Item):
            turn.rely_on(value, f"{value.slot.sheet.name} had {value.name}")
        if ask.prose:
            turn.scene.prose.append(words(value))
        if ask.titled:
            turn.title.append(field_name(key, ask).lower() if value is True else words(value))


def _question_reads_it(turn: Turn, key: str, ask: Ask) -> bool:
    """A question takes the setting that has its id as its answer, and checks it."""
    return not (ask.many or ask.own or ask.kind == "flag") and (ask.id or key) in turn.scene.settings


def _typed(turn: Turn, key: str, ask: Ask) -> str:
    """An empty setting declines a choice that it settles."""
    settles = ask.asked is not None and ask.kind == "choice" and not ask.in_form
    return turn.setting(key, *ask.aliases) or (_BLANK if settles and key in turn.scene.settings else "")


def is_settled(turn: Turn, key: str, ask: Ask) -> bool:
    return ask.asked is not None and bool(_typed(turn, key, ask) or not turn.scope.holds(ask.asked))


def read_ahead(turn: Turn, move: str, unknown: set[str]) -> None:
    """So that a bad setting is refused before any question, and the odds beside earlier ones are true."""
    for key, ask in turn.rules.asks_of(move).items():
        if ask.asked is not None and key not in turn.frame.names and (typed := _typed(turn, key, ask)):
            needed = turn.rules.names_in(move, [ask.source, ask.min, ask.max, ask.when])
            if not any(node.word in unknown for node in needed) and turn.scope.holds(ask.when):
                value = _read(turn, turn.scope.inner({key: None}), key, ask, typed)
                turn.frame.formulas = {**turn.frame.formulas, key: partial(_known, value)}


def _known(value: Value, scope: Scope) -> Value:
    return value


def obstacle(turn: Turn, scope: Scope, key: str, ask: Ask, value: Value) -> str:
    only = turn.follow_up.only.get(key, []) if turn.follow_up else []
    allowed = [thing for thing in choices(scope, ask) if thing.id in only] if only else []
    if allowed and getattr(value, "id", value) not in only:
        return f"this follow-up takes {' or '.join(thing.name for thing in allowed)}"
    scope = scope.inner({key: value, "it": value})
    return unmet(scope, ask.needs) or (of_steps(scope, ask.effects) if ask.kind != "person" else "")


def _read(turn: Turn, scope: Scope, key: str, ask: Ask, typed: str) -> Value:
    if typed == _BLANK:
        return None if ask.optional else _read(turn, scope, key, ask, entering.NONE)
    if ask.kind == "number":
        return read_number(key, typed, *_limits(scope, ask), _numbers(scope, ask))
    if slug(typed) in ask.words and not (ask.kind == "choice" and named(choices(scope, ask), typed)):
        return held(scope.value(ask.words[slug(typed)]))
    if ask.kind == "flag":
        return read_flag(key, typed)
    if ask.kind == "person":
        return turn.reading.sheet(turn.scene.require(typed))
    if ask.kind == "die":
        return entering.read_die(key, typed, ask.ladder)
    if ask.kind != "choice":
        return parse(typed).term if ask.kind == "dice" else typed
    with turn.unwatched():
        things = choices(scope, ask)
    if (found := named(things, typed)) or (ask.optional and slug(typed) == entering.NONE):
        return found
    if ask.own:
        return typed
    if ask.missing:
        hint = suggestion(typed, [thing.name for thing in things])
        raise Refusal(turn.scene.fill(scope.inner({"it": typed}).text(ask.missing) + hint))
    return entering.pick(key, typed, things)


def _numbers(scope: Scope, ask: Ask) -> dict[str, int]:
    return {word: scope.number(formula) for word, formula in ask.words.items()}


def numbers_in_words(scope: Scope, ask: Ask) -> str:
    return ", ".join(f"{word.replace('-', ' ')} {number}" for word, number in _numbers(scope, ask).items())


def _limits(scope: Scope, ask: Ask) -> tuple[int | None, int | None]:
    low, high = (None if limit is None else scope.number(limit) for limit in (ask.min, ask.max))
    return low, high


def _ask(turn: Turn, scope: Scope, key: str, ask: Ask, hint: Hint | None) -> Asking[Value]:
    name = field_name(key, ask)
    usual = f"Which {name.lower()}?" if ask.kind in ("choice", "die") else f"{name}?"
    with turn.unwatched():
        default = default_of(scope, ask)
        wording: dict[str, Any] = {
            "id": f"{key}-{turn.steps}" if ask.many else ask.id or key,
            "prompt": scope.text(ask.prompt) or usual,
            "notes": tuple(filter(None, map(scope.text, ask.notes))) or tuple(filter(None, [ask.about])),
            "optional": ask.optional,
        }
    if ask.kind == "number":
        (low, high), start = _limits(scope, ask), None if default is None else as_number(default)
        wording["notes"] += (numbers_in_words(scope, ask),) if ask.words else ()
        wording |= {"words": _numbers(scope, ask), "assume": scope.holds(ask.assume)}
        return (yield Number(**wording, low=low, high=high, default=start))
    if ask.kind in ("text", "dice"):
        typed = yield Text(**wording, default=words(default))
        return _read(turn, scope, key, ask, typed) if typed else None
    if ask.kind != "person":
        return (yield from _choose(turn, scope, key, ask, Choose(**wording), hint))
    with turn.unwatched():
        people = [each.id for each in choices(scope, ask) if isinstance(each, Sheet)] if ask.source else None
    if key == OTHER:
        turn.other = (yield from turn.scene.other_party(wording["prompt"], people, ask.optional)) or None
        return None
    among = tuple(turn.anyone() if people is None else people)
    question = Who(**wording, candidates=among, default=getattr(default, "id", None), new=people is None)
    picked = yield from turn.scene.who(question)
    return turn.reading.sheet(picked) if picked else None


def _choose(
    turn: Turn, scope: Scope, key: str, ask: Ask, question: Choose, hint: Hint | None
) -> Asking[Value]:
    """A flag is asked as a choice, with yes first."""
    flag = ask.kind == "flag"
    if ask.missing and (typed := turn.setting(key)):
        _read(turn, scope, key, ask, typed)  # for the pack's own words about what is missing
    with turn.looking():
        things = choices(scope, ask) or (
            [CatalogEntry(key, {"name": "Yes"}), CatalogEntry("no")] if flag else []
        )
        firsts = {thing.id: thing for thing in reversed(things)}
        things = [firsts[each] for each in dict.fromkeys(thing.id for thing in things)]
        default = default_of(scope, ask)
        options = list(_options(turn, scope, key, ask, things, hint))
    default = _handle(default, things) if isinstance(default, Thing) else default
    start = things[not default].id if flag else default
    listed = (*options, Option(OWN, ask.own)) if ask.own else tuple(options)
    assume = scope.holds(ask.assume) and start is not None
    picked = yield replace(question, options=listed, default=start, assume=assume, own=OWN if ask.own else "")
    if picked == OWN and ask.own:
        return (yield Text(id="name", prompt="What is it called?"))
    if flag:
        return picked == things[0].id
    if picked:
        return picked if ask.kind == "die" else named(things, picked)
    if not ask.optional:
        nothing = f"{sheet_of(scope).name} has no {field_name(key, ask).lower()} to pick"
        raise Refusal(turn.scene.fill(as_sentence(options[0].blocked if options else nothing)))
    return None


def _options(
    turn: Turn, scope: Scope, key: str, ask: Ask, things: list[Thing], hint: Hint | None
) -> Iterator[Option]:
    for thing in things:
        value = thing is things[0] if ask.kind == "flag" else thing
        chance = hint(turn.scope.inner({key: value})) if hint else thing_words(thing)
        about = describe(turn.rules, ask.effects) if value is True and ask.effects else thing.about
        blocked = obstacle(turn, scope, key, ask, value) if value else ""
        inner = scope.inner({key: value, "it": thing})
        label = inner.text(ask.label) or (thing.id if ask.kind == "die" else thing.name)
        detail = inner.text(ask.detail) or " · ".join(filter(None, (chance, about)))
        yield Option(_handle(thing, things), label, detail, blocked)


def _handle(thing: Thing, among: list[Thing]) -> str:
    """An item whose id says nothing goes by its name, unless an earlier one has that."""
    unique = isinstance(thing, Item) and thing.slot.rule.unique
    return slug(thing.name) if unique and named(among, thing.name) is thing else thing.id
