"""The values that a move asks for: in the roll's form where they have a default, and otherwise one by one."""

from collections.abc import Callable
from functools import partial

from journal_tui.dice.notation import parse
from journal_tui.errors import Refusal, suggestion
from journal_tui.prose.phrases import capital
from journal_tui.rules.engine import entering
from journal_tui.rules.engine.defaults import default_of
from journal_tui.rules.engine.expressions.scope import Scope
from journal_tui.rules.engine.expressions.values import Thing, Value, as_number, held, is_true, words
from journal_tui.rules.engine.obstacles import of_steps, sheet_of, unmet
from journal_tui.rules.engine.pack import Ask
from journal_tui.rules.engine.rulebook import Entry, field_name, named
from journal_tui.rules.engine.sheets import Item, Sheet, Slot, choices
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.engine.wording import describe, thing_words
from journal_tui.rules.interface.arguments import read_flag, read_number, slug
from journal_tui.rules.interface.questions import OTHER, Choose, Field, Number, Option, Text, Who
from journal_tui.rules.interface.scene import Asking

OWN = "own"
_BLANK = " "
Hint = Callable[[Scope], str]
"""Says how the roll stands with the names in a scope."""


def answer(turn: Turn, key: str, ask: Ask, form: bool = False, hint: Hint | None = None) -> Asking[None]:
    """Binds the name. With `form`, it is read from the settings and nothing is asked."""
    scope, value = turn.scope.inner({key: None}), None
    typed = _next_of_many(turn, key) if ask.many else _typed(turn, key, ask)
    if not scope.holds(ask.when):
        value = False if ask.kind == "flag" else None
    elif typed and (
        form or ask.many or ask.own or ask.kind == "flag" or (ask.id or key) not in turn.scene.settings
    ):
        value = _read(turn, scope, key, ask, typed)
    elif form:
        value = default_of(scope, ask)
    else:
        value = yield from _ask(turn, scope, key, ask, hint)
    if key != OTHER:
        turn.bind(key, value)
    if is_true(value):
        with turn.unwatched():
            reason = _obstacle(turn, scope, key, ask, value)
        if reason:
            turn.scene.refuse(f"{capital(reason.rstrip('.'))}.")
        unmet(scope.inner({key: value, "it": value}), ask.needs)  # read again, so that the card relies on it
        if isinstance(value, Item):
            why = f"{value.slot.sheet.name} had {value.name}"
            turn.scene.rely(value.slot.sheet.id, value.slot.key, "has", why, value.id)
        if ask.titled:
            turn.title.append(field_name(key, ask).lower() if value is True else words(value))


def _typed(turn: Turn, key: str, ask: Ask) -> str:
    """An empty setting declines a choice that it settles."""
    declined = (
        ask.asked is not None and ask.kind == "choice" and not ask.in_form and key in turn.scene.settings
    )
    return turn.setting(key, *ask.aliases) or (_BLANK if declined else "")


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


def _next_of_many(turn: Turn, key: str) -> str:
    given = turn.unused.get(key)
    return given.pop(0).strip() if given else ""


def _obstacle(turn: Turn, scope: Scope, key: str, ask: Ask, value: Value) -> str:
    only = turn.follow_up.only.get(key, []) if turn.follow_up else []
    allowed = [thing for thing in choices(scope, ask) if thing.id in only] if only else []
    if allowed and value.id not in only:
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


def _limits(scope: Scope, ask: Ask) -> tuple[int | None, int | None]:
    return None if ask.min is None else scope.number(ask.min), None if ask.max is None else scope.number(
        ask.max
    )


def _ask(turn: Turn, scope: Scope, key: str, ask: Ask, hint: Hint | None) -> Asking[Value]:
    scene, name = turn.scene, field_name(key, ask)
    with turn.unwatched():
        default = default_of(scope, ask)
        prompt = scope.text(ask.prompt) or (
            f"Which {name.lower()}?" if ask.kind in ("choice", "die") else f"{name}?"
        )
        notes = tuple(filter(None, map(scope.text, ask.notes))) or tuple(filter(None, [ask.about]))
        people = [each.id for each in choices(scope, ask) if isinstance(each, Sheet)] if ask.source else None
    asked = f"{key}-{turn.steps}" if ask.many else ask.id or key
    if ask.kind == "number":
        low, high = _limits(scope, ask)
        start = None if default is None else as_number(default)
        names = _numbers(scope, ask)
        listed = ", ".join(f"{word.replace('-', ' ')} {number}" for word, number in names.items())
        number = Number(
            id=asked,
            prompt=prompt,
            notes=(*notes, listed) if listed else notes,
            low=low,
            high=high,
            default=start,
            words=names,
            assume=scope.holds(ask.assume),
            optional=ask.optional,
        )
        return (yield number)
    if ask.kind in ("text", "dice"):
        text = Text(id=asked, prompt=prompt, notes=notes, default=words(default), optional=ask.optional)
        typed = yield from scene.text(text)
        return _read(turn, scope, key, ask, typed) if typed else None
    if ask.kind == "person" and key == OTHER:
        turn.other = (yield from scene.other_party(prompt, people, ask.optional)) or None
        return None
    if ask.kind == "person":
        among = tuple(turn.anyone() if people is None else people)
        who = Who(
            id=asked,
            prompt=prompt,
            notes=notes,
            candidates=among,
            default=getattr(default, "id", None),
            new=people is None,
            optional=ask.optional,
        )
        picked = yield from scene.who(who)
        return turn.reading.sheet(picked) if picked else None
    return (
        yield from _choose(
            turn, scope, key, ask, Choose(id=asked, prompt=prompt, notes=notes, options=()), hint
        )
    )


def _choose(turn: Turn, scope: Scope, key: str, ask: Ask, blank: Choose, hint: Hint | None) -> Asking[Value]:
    flag = ask.kind == "flag"
    if ask.missing and (typed := turn.setting(key)):
        _read(turn, scope, key, ask, typed)
    with turn.looking():
        things = choices(scope, ask) or ([Entry(key, {"name": "Yes"}), Entry("no")] if flag else [])
        firsts = {thing.id: thing for thing in reversed(things)}
        things = [firsts[each] for each in dict.fromkeys(thing.id for thing in things)]
        default = default_of(scope, ask)
        options = []
        for thing in things:
            value = thing is things[0] if flag else thing
            chance = hint(turn.scope.inner({key: value})) if hint else thing_words(thing)
            detail = describe(turn.rules, ask.effects) if value is True and ask.effects else thing.about
            blocked = _obstacle(turn, scope, key, ask, value) if value else ""
            inner = scope.inner({key: value, "it": thing})
            options.append(
                Option(
                    _handle(thing, things),
                    inner.text(ask.label) or (thing.id if ask.kind == "die" else thing.name),
                    inner.text(ask.detail) or " · ".join(filter(None, (chance, detail))),
                    blocked,
                )
            )
    start = things[not default].id if flag else getattr(default, "id", default)
    picked = yield from turn.scene.choose(
        Choose(
            id=blank.id,
            prompt=blank.prompt,
            notes=blank.notes,
            options=(*options, *([Option(OWN, ask.own)] if ask.own else [])),
            default=start,
            assume=scope.holds(ask.assume) and start is not None,
            optional=ask.optional,
        )
    )
    if picked == OWN and ask.own:
        return (yield from turn.scene.text(Text(id="name", prompt="What is it called?")))
    if not picked and not ask.optional and not flag:
        reason = (
            options[0].blocked
            if options
            else f"{sheet_of(scope).name} has no {field_name(key, ask).lower()} to pick"
        )
        raise Refusal(turn.scene.fill(f"{capital(reason.rstrip('.'))}."))
    return (
        picked == things[0].id
        if flag
        else (picked or None)
        if ask.kind == "die"
        else (picked and named(things, picked)) or None
    )


def _handle(thing: Thing, among: list[Thing]) -> str:
    """An item whose id says nothing goes by its name, unless an earlier one has that."""
    unique = isinstance(thing, Item) and thing.slot.rule.unique
    return slug(thing.name) if unique and named(among, thing.name) is thing else thing.id


def form_field(turn: Turn, key: str, ask: Ask) -> list[Field]:
    """Nothing where there is nothing to decide. Call it unwatched."""
    scope, value = turn.scope.inner({key: None}), held(turn.scope.lookup(key))
    label, hint = capital(field_name(key, ask)), ask.about or describe(turn.rules, ask.effects)
    setting = ask.id if ask.id in ask.aliases else key
    if not scope.holds(ask.when):
        return []
    if ask.kind in ("flag", "text") and not value and _obstacle(turn, scope, key, ask, True):
        return []
    if ask.kind == "flag":
        return [Field(key=setting, label=label, kind="flag", value=str(bool(value)).lower(), hint=hint)]
    if ask.kind not in ("choice", "die", "person"):
        return [
            Field(
                key=setting,
                label=label,
                kind="number" if ask.kind == "number" else "text",
                value=words(value),
                hint=hint,
            )
        ]
    things = (
        choices(scope, ask)
        if ask.kind != "person" or ask.source
        else list(map(turn.reading.sheet, turn.anyone()))
    )
    options = [
        _form_option(turn, ask, thing) for thing in things if not _obstacle(turn, scope, key, ask, thing)
    ]
    if ask.own and not options:
        return [Field(key=setting, label=label, value=turn.setting(setting), hint=ask.own)]
    current = _form_option(turn, ask, value).id if isinstance(value, Thing) else words(value)
    options = [*([Option("", "None")] if ask.default is None else []), *options]
    options += [Option(current, current)] if current not in [option.id for option in options] else []
    return (
        [
            Field(
                key=setting, label=label, kind="choice", value=current, options=tuple(options), hint=ask.about
            )
        ]
        if options[1:]
        else []
    )


def _form_option(turn: Turn, ask: Ask, thing: Thing) -> Option:
    if isinstance(thing, Sheet):
        return Option(turn.scene.name(thing.id), turn.scene.name(thing.id))
    if ask.label:
        return Option(thing.id, turn.scope.inner({"it": thing}).text(ask.label), thing.about)
    figure = thing_words(thing) if isinstance(thing, Slot | Item) else ""
    return Option(thing.id, thing.id if ask.kind == "die" else f"{thing.name} {figure}".strip(), thing.about)
