"""Effects and moves in words, made from the pack's data so that the words can't disagree with it."""

from journal_tui.prose.phrases import capital, indefinite
from journal_tui.rules.interface.wording import from_id
from journal_tui.rules.moves.character import FollowUp
from journal_tui.rules.moves.pack import (
    ANY_STAT,
    OWN_STAT,
    THEIR_STAT,
    Choice,
    Effect,
    Move,
    Outcome,
    Rules,
    label_of,
    name_of,
)
from journal_tui.story.records import mention

_SPECIALS = {
    "take-effect": "the spell takes effect",
    "spoil-object": "the object can't be read again",
    "learn-spell": "learn a spell",
    "learn-from-other": "learn a spell that they know, once per person",
    "learn-talent": "learn a talent, listed or your own",
    "raise-stat": "+1 to one {stat}",
    "choose-playbook": "pick a new {playbook}",
    "change-playbook": "join the new {playbook}",
    "shrug-off": "avoid the harm from this move",
    "add-goal": "add a goal",
    "complete-goal": "you may complete a goal",
}
_OUTCOMES = {"any": "whatever the result", "works": "if it takes effect", "fails": "unless it takes effect"}


def thing(rules: Rules, key: str, amount: int = 1) -> str:
    """A tie, condition or meter as a noun: "a favor", "2 favors", "a consequence", "5 XP"."""
    if key in rules.ties:
        return indefinite(rules.tie_name(key)) if amount == 1 else f"{amount} {rules.tie_name(key, amount)}"
    if key in rules.conditions:
        name = name_of(rules.conditions, key)
        return indefinite(name.lower()) if rules.conditions[key].described else name
    return f"{amount} {counter_name(rules, key)}"


def counter_name(rules: Rules, key: str) -> str:
    return name_of(rules.meters, key) if key in rules.meters else name_of(rules.stats, key)


def follow_up_words(rules: Rules, follow_up: FollowUp) -> str:
    words = name_of(rules.moves, follow_up.move)
    words += f" with {mention(follow_up.other)}" if follow_up.other else ""
    return words + (f" at {follow_up.at:+}" if follow_up.at else "")


def describe(rules: Rules, effects: list[Effect], them: str = "them") -> str:
    return "; ".join(filter(None, (_effect(rules, effect, them) for effect in effects)))


def describe_choice(rules: Rules, choice: Choice, them: str = "them") -> str:
    return describe(rules, choice.effects, them) or "nothing changes"


def _effect(rules: Rules, effect: Effect, them: str) -> str:
    words = _unconditional(rules, effect, them)
    if effect.otherwise:
        words += f" (with none to lose, {describe(rules, effect.otherwise, them)})"
    if words and effect.when:
        flags = (move.flags[effect.when] for move in rules.moves.values() if effect.when in move.flags)
        words += f" ({next(flags, '') or f'with {need_words(rules, effect.when)}'})"
    if words and effect.when_other:
        words += f" (if {thing(rules, effect.when_other)})"
    return words


def _unconditional(rules: Rules, effect: Effect, them: str) -> str:
    if effect.subject:
        return _change(rules, effect, them)
    if effect.follow_up:
        words = f"{'next' if effect.next else 'owed' if effect.owe else 'may'}: "
        words += name_of(rules.moves, effect.follow_up) + (f" at {effect.at:+}" if effect.at else "")
        for key, effects in effect.on.items():
            pay_off = describe(rules, effects, them)
            words += f" ({_OUTCOMES.get(key, f'on a {key}')}, {pay_off})" if pay_off else ""
        return words
    if effect.choose:
        return "then " + " or ".join(_nested(rules, *pair) for pair in rules.shared(effect.choose).items())
    if effect.like:
        # A borrowed list of suggestions would crowd out the effects; the card has them.
        parts = rules.options[effect.like].effects if effect.like in rules.options else []
        return describe(rules, [part for part in parts if not part.may] or parts, them)
    if effect.play:
        return f"roll {name_of(rules.moves, effect.play)}"
    if effect.kinds:
        return f"learn {indefinite(' or '.join(effect.kinds))} spell"
    if effect.special:
        words_for = rules.characters
        return _SPECIALS[effect.special].format(stat=words_for.stat_word, playbook=words_for.playbook_word)
    return f"write {effect.write}" if effect.write else effect.say


def _nested(rules: Rules, key: str, choice: Choice) -> str:
    effects = choice.effects
    return (
        describe(rules, effects)
        if len(effects) == 1 and effects[0].subject
        else label_of(key, choice).lower()
    )


def _change(rules: Rules, effect: Effect, them: str) -> str:
    key = effect.subject
    verb = "gain" if effect.gain else "lose" if effect.lose else "spend"
    noun = thing(rules, key, effect.amount)
    if key in rules.conditions:
        return f"{'take' if effect.gain else 'lose'} {noun}"
    if key not in rules.ties:
        return f"spend {noun}" if effect.spend else f"{'+' if effect.gain else '-'}{noun}"
    if effect.who == "everyone":
        # A charm's end would otherwise be listed under every mishap in the game.
        return "" if rules.ties[key].counts_as else f"lose all {rules.tie_name(key, 2)}"
    if effect.who == "playbook":
        return f"lose all {rules.tie_name(key, 2)} in your {rules.characters.playbook_word}"
    if effect.who in ("other", "same"):
        person = them if effect.who == "other" else "them"
        return f"{verb} {noun} from {person}" if rules.ties[key].counted else f"{verb} {person} as {noun}"
    return f"{verb} {noun}"


def stat_words(rules: Rules, move: Move) -> str:
    stat, playbook = rules.characters.stat_word, rules.characters.playbook_word
    special = {
        OWN_STAT: f"your {playbook} {stat}",
        THEIR_STAT: f"your score in their {playbook}'s {stat} (your own {playbook} {stat} if they have none)",
        ANY_STAT: f"{indefinite(stat)} that you pick",
    }
    return special.get(move.stat) or name_of(rules.stats, move.stat).lower()


def band_range(rules: Rules, key: str) -> str:
    bands = rules.bands()
    index, low = bands.index(key), rules.results[key].at_least
    high = (rules.results[bands[index - 1]].at_least or 0) - 1 if index else None
    if high is None:
        return f"{low}+"
    return f"{high} or less" if low is None else f"{low}-{high}"


def rules_text(rules: Rules, move: Move) -> str:
    lines = [move.about] if move.about else []
    if move.stat:
        lines.append(f"Roll {rules.roll.dice} + {stat_words(rules, move)}.")
    lines += [f"{bonus:+} with {thing(rules, key)}." for key, bonus in move.tie_bonus.items()]
    if move.other_tie:
        lines.append(f"Needs {thing(rules, move.other_tie)}.")
    if move.cost:
        free = ", unless a follow-up or a suggestion names it" if move.free_follow_up else ""
        lines.append(f"First {describe(rules, move.cost)}{free}.")
    if move.effects or rules.listed(move):
        lines += _outcome(rules, "Before the roll" if move.stat else "Effect", move)
    lines += _results(rules, move.on, move.skip, "")
    if move.after:
        lines += ["", f"Afterwards: {describe(rules, move.after)}."]
    for key, playbook in rules.playbooks.items() if move.gift else ():
        if playbook.gift:
            lines += _outcome(rules, f"On a hit, the gift of {name_of(rules.playbooks, key)}", playbook.gift)
    for key, spell in rules.spells.items() if move.casts else ():
        name, effects = name_of(rules.spells, key), describe(rules, spell.effects)
        lines += ["", f"{name} ({spell.kind}): {spell.about}", *([f"  • {effects}"] if effects else [])]
        lines += _results(rules, spell.on, move.skip, f"{name}: ")
    for key, kind in rules.spell_kinds.items() if move.casts else ():
        lines += ["", f"{from_id(key)} spells: {describe(rules, kind.after)}."] if kind.after else []
    return "\n".join(lines).strip()


def _results(rules: Rules, outcomes: dict[str, Outcome], skip: list[str], prefix: str) -> list[str]:
    lines = []
    for key in rules.bands():
        if key in outcomes:
            heading = f"{prefix}{capital(rules.result_name(key))} ({band_range(rules, key)})"
            also = rules.shared([extra for extra in rules.results[key].also if extra not in skip])
            lines += _outcome(rules, heading, outcomes[key], also)
    return lines


def _outcome(
    rules: Rules, heading: str, outcome: Outcome, also: dict[str, Choice] | None = None
) -> list[str]:
    options = rules.listed(outcome)
    parts = [outcome.text, describe(rules, outcome.effects)]
    if len(options) > 1:
        parts.append("pick one" if outcome.picks == 1 else f"pick {outcome.picks}")
    options |= {key: choice for key, choice in (also or {}).items() if key not in options}
    lines = ["", f"{heading}: {'; '.join(filter(None, parts))}".rstrip(": ")]
    for key, choice in options.items():
        needs = f" (needs {need_words(rules, choice.needs)})" if choice.needs else ""
        lines.append(f"  • {label_of(key, choice)}{needs}: {describe_choice(rules, choice)}")
    return lines


def need_words(rules: Rules, key: str) -> str:
    if key in rules.results:
        return indefinite(rules.result_name(key))
    return thing(rules, key) if key in rules.ties | rules.conditions | rules.meters else f"{key}=true"
