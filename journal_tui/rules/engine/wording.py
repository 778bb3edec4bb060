"""Steps and moves in words, made from the pack's data so that the words can't disagree with it."""

import re
from collections.abc import Iterator

from journal_tui.prose.phrases import capital, indefinite
from journal_tui.rules.engine.expressions.scope import Scope
from journal_tui.rules.engine.expressions.values import Thing, words
from journal_tui.rules.engine.pack import Choice, FieldRule, MoveRule, Outcome, Step
from journal_tui.rules.engine.rulebook import (
    Rulebook,
    field_name,
    modifier_rules,
    pools_of,
    results_of,
    singular,
)
from journal_tui.rules.engine.sheets import Item, Slot
from journal_tui.rules.interface.wording import from_id

WHOM = ("", "ask", "other", "third", "same", "everyone")
"""What a step's `who` can say, other than an expression."""

_SIGNS = {">=": "at least", "<=": "at most", "!=": "is not", "=": "is", ">": "over", "<": "under"}
_VERBS = {"table": "roll on", "draw": "draw from"}
_DEEPEST = 4


def noun(key: str, rule: FieldRule) -> str:
    name = field_name(key, rule)
    return indefinite(name.lower()) if rule.described or rule.kind == "text" else name


def as_sentence(reason: str) -> str:
    return f"{capital(reason.rstrip('.'))}."


def tie_noun(rules: Rulebook, key: str, amount: int = 1) -> str:
    return indefinite(rules.tie_name(key)) if amount == 1 else f"{amount} {rules.tie_name(key, amount)}"


def amount_of(slot: Slot, amount: int) -> str:
    return f"{amount} {slot.rule.one if amount == 1 and slot.rule.one else slot.label}"


def value_words(slot: Slot) -> str:
    rule, value = slot.rule, slot.value
    if rule.reads:
        return slot.scope.text(rule.reads).strip()
    if rule.levels and 0 < value <= len(rule.levels):
        return rule.levels[int(value) - 1]
    return f"{value:+}" if rule.signed and isinstance(value, int) else words(value)


def thing_words(thing: Thing) -> str:
    """What stands beside its name: a field's value, or an item's fields."""
    if isinstance(thing, Slot):
        return words(thing.value)
    if not isinstance(thing, Item):
        return ""
    if thing.slot.rule.reads:
        return thing.slot.sheet.scope(it=thing).text(thing.slot.rule.reads)
    shown = [
        slot for slot in thing.subslots() if slot.scope.holds(slot.rule.shown) and slot.value is not False
    ]
    parts = [slot.name.lower() if slot.value is True else value_words(slot) for slot in shown]
    return ", ".join(filter(None, parts))


def item_words(item: Item) -> str:
    return f"{item.name} ({more})" if (more := thing_words(item)) else item.name


def spoken(formula: object) -> str:
    """An expression, as near to English as comes cheaply."""
    formula = re.sub(r"^total >= (-?\d+)$", r"\1+", str(formula))
    text = re.sub(r" (>=|<=|!=|=|>|<) ", lambda sign: f" {_SIGNS[sign[1]]} ", " ".join(str(formula).split()))
    text = re.sub(r"\b(me|it|campaign)\.", "", text.replace("'", "")).replace("other.", "their ")
    return re.sub(r"(?<=[^\W\d])[-.](?=\w)", " ", text)


def need_words(rules: Rulebook, test: str) -> str:
    if test in rules.ties:
        return tie_noun(rules, test)
    return noun(test, rules.fields[test]) if test in rules.fields else spoken(test)


def _text(template: str, scope: Scope | None = None) -> str:
    if scope is not None:
        return scope.text(template)
    return re.sub(
        r"\{\{|\}\}|\{([^{}]*)\}", lambda slot: spoken(slot[1]) if slot[1] else slot[0][0], template
    )


def describe(rules: Rulebook, steps: list[Step], them: str = "them", depth: int = 0) -> str:
    found = (_step(rules, step, them, depth + 1) for step in steps[:12]) if depth < _DEEPEST else ()
    return "; ".join(filter(None, found))[:600]


def describe_choice(rules: Rulebook, choice: Choice, them: str = "them", scope: Scope | None = None) -> str:
    if choice.about is not None:
        return _text(choice.about, scope)
    return describe(rules, choice.effects, them) or "nothing changes"


def _step(rules: Rulebook, step: Step, them: str, depth: int) -> str:
    if step.about is not None or step.quiet:
        return _text(step.about or "")
    told = _unconditional(rules, step, them, depth)
    if told and step.by:
        told = f"{them if step.by == 'other' else spoken(step.by)}: {told}"
    if if_none := describe(rules, step.if_none, them, depth):
        told += f" (with none, {if_none})"
    if told and step.when is not True:
        test = _condition(rules, str(step.when))
        told = f"{told} ({test})" if step.verbs else f"{test}, {told}"
    otherwise = describe(rules, step.otherwise, them, depth)
    return f"{told}, or else {otherwise}" if told and otherwise else told or otherwise


def _condition(rules: Rulebook, test: str) -> str:
    if result := re.fullmatch(r"(hit)|result = '([\w-]+)'", test):
        return f"on {indefinite(spoken(result[1] or result[2]))}"
    negated = re.fullmatch(r"not ([\w.-]+)", test)
    return f"unless {need_words(rules, negated[1])}" if negated else f"if {need_words(rules, test)}"


def _unconditional(rules: Rulebook, step: Step, them: str, depth: int) -> str:
    verb = next(iter(step.verbs), "")
    if step.subject:
        return _tie(rules, step, them) if step.subject in rules.ties else _change(rules, step, verb)
    if step.follow_up:
        at = f" at {step.at:+}" if isinstance(step.at, int) and step.at else ""
        after = describe(rules, step.after, them, depth)
        told = f"{'owed' if step.owe else verb}: {rules.move_name(step.follow_up)}{at}"
        return f"{told} ({after})" if after else told
    if verb in ("choose", "offer"):
        options = (_nested(rules, key, choice, depth) for key, choice in rules.listed(step).items())
        return f"{'then' if step.choose else 'you may'} {' or '.join(options)}"
    if shared := rules.steps.get(step.do):
        # A borrowed list of suggestions would crowd out the effects; the card has them.
        steps = [each for each in shared.effects if not each.may] or shared.effects
        return describe(rules, steps, them, depth) if shared.about is None else _text(shared.about)
    if verb in ("play", "then"):
        return f"roll {rules.move_name(step.play or step.then)}"
    if verb == "set":
        return ", ".join(f"{spoken(target)} becomes {spoken(value)}" for target, value in step.set.items())
    if verb in ("say", "write"):
        return _text(step.say) or f"write {_text(step.write)}"
    if verb == "add":
        return f"{step.add:+} to the roll" if isinstance(step.add, int) else f"add {spoken(step.add)}"
    if verb in ("reset", "table", "draw", "shuffle", "tick", "read", "reroll"):
        return f"{_VERBS.get(verb, verb)} {spoken(_text(getattr(step, verb)))}"
    return describe(rules, step.effects, them, depth)


def _nested(rules: Rulebook, key: str, choice: Choice, depth: int) -> str:
    if len(choice.effects) == 1 and choice.effects[0].subject:
        return describe(rules, choice.effects, depth=depth)
    return (_text(choice.label) or from_id(key)).lower()


def _change(rules: Rulebook, step: Step, verb: str) -> str:
    key = step.subject.removeprefix("me.")
    rule, amount = rules.fields.get(key), 1 if step.amount is None else step.amount
    if rule and rule.kind == "list":
        return f"{verb} {indefinite(singular(key, rule).replace('-', ' '))}"
    if rule and not rule.levels and rule.kind in ("flag", "condition", "text"):
        return f"{'take' if step.gain else 'lose'} {noun(key, rule)}"
    name = (amount == 1 and rule.one) or field_name(key, rule) if rule else spoken(key)
    if not isinstance(amount, int):
        return f"{verb} {name}: {spoken(amount)}"
    return f"spend {amount} {name}" if step.spend else f"{amount if step.gain else -amount:+} {name}"


def _tie(rules: Rulebook, step: Step, them: str) -> str:
    key, verb, tie = step.subject, step.verbs[0], rules.ties[step.subject]
    what = tie_noun(rules, key, step.amount if isinstance(step.amount, int) else 1)
    if tie.hidden or (step.who == "everyone" and tie.counts_as):
        return ""  # a charm's end would otherwise be listed under every mishap in the game
    if step.who == "everyone":
        return f"lose all {rules.tie_name(key, 2)}" + (f" where {spoken(step.among)}" if step.among else "")
    if step.who in ("other", "same"):
        person = them if step.who == "other" else "them"
        return f"{verb} {what} from {person}" if tie.counted else f"{verb} {person} as {what}"
    return f"{verb} {what}"


def rules_text(rules: Rulebook, key: str) -> str:
    """The pack's own words where it has them, and then what its data says."""
    move, roll = rules.moves[key], rules.roll_of(key)
    lines = [move.about, move.rules.strip()]
    if roll and not move.rules:
        dice = " and ".join(pools_of(roll).values())
        always = [spoken(rule.add) for rule in modifier_rules(roll.add) if rule.when is True]
        against = "" if roll.against is None else f" against {spoken(roll.against)}"
        lines.append(
            " + ".join(["Draw a card" if roll.draw else f"Roll {spoken(dice)}", *always]) + f"{against}."
        )
    if move.other_tie:
        lines.append(f"Needs {tie_noun(rules, move.other_tie)}.")
    if move.cost:
        free = ", unless a follow-up or a suggestion names it" if move.free_follow_up else ""
        lines.append(f"First {describe(rules, move.cost)}{free}.")
    lines = [line for line in lines if line]
    for name, ask in rules.asks_of(key).items():
        if about := ask.about or describe(rules, ask.effects):
            lines.append(f"  • {capital(field_name(name, ask))}: {about}")
    if describe(rules, move.effects) or rules.listed(move):
        lines += outcome_lines(rules, "Before the roll" if roll else "Effect", move)
    if roll and roll.offers:
        lines += outcome_lines(rules, "After the roll, you may", Outcome(options=roll.offers), picks=False)
    for result, rule in results_of(roll).items() if roll else ():
        heading = capital(_text(rule.name) or from_id(result))
        heading += "" if rule.test is True else f" ({rule.about or spoken(rule.test)})"
        lines += outcome_lines(
            rules, heading, move.on.get(result, Outcome()), rules.shared_options(move, rule)
        )
    if after := describe(rules, move.after):
        lines += ["", f"Afterwards: {after}."]
    return "\n".join([*lines, *_entry_lines(rules, move)]).strip()


def _entry_lines(rules: Rulebook, move: MoveRule) -> Iterator[str]:
    """The gifts that a move may bring, and the entries of a catalog that may replace its outcomes."""
    for catalog in rules.catalogs.values():
        for entry in catalog if any(outcome.gifts for outcome in move.on.values()) else ():
            yield from (
                outcome_lines(rules, f"The gift of {entry.name}", gift) if (gift := entry.rule.gift) else ()
            )
        for entry in catalog if move.on_from and any(entry.rule.on for entry in catalog) else ():
            yield from ["", f"{entry.name}: {entry.about}"]
            yield from [f"  • {effects}"] if (effects := describe(rules, entry.rule.effects)) else []
            for result, outcome in entry.rule.on.items():
                yield from outcome_lines(rules, f"{entry.name}, {result}", outcome)


def outcome_lines(
    rules: Rulebook, heading: str, outcome: Outcome, also: dict[str, Choice] | None = None, picks: bool = True
) -> list[str]:
    options = rules.listed(outcome)
    parts = [_text(outcome.text), describe(rules, outcome.effects)]
    if picks and len(options) > 1:
        parts.append("pick one" if outcome.picks == 1 else f"pick {spoken(outcome.picks)}")
    options |= {key: choice for key, choice in (also or {}).items() if key not in options}
    lines = ["", f"{heading}: {'; '.join(filter(None, parts))}".rstrip(": ")]
    for key, choice in options.items():
        tests = [choice.needs] if isinstance(choice.needs, str) else list(choice.needs)
        needs = "".join(f" (needs {need_words(rules, test)})" for test in tests if test)
        lines.append(f"  • {_text(choice.label) or from_id(key)}{needs}: {describe_choice(rules, choice)}")
    return lines
