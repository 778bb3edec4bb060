"""A move's roll: the stat, what the writer adds, the dice, and what the roll relied on."""

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital, percent
from journal_tui.rules.interface.arguments import read_choice, read_number, slug
from journal_tui.rules.interface.questions import Choose, Dice, Field, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.moves import modifiers
from journal_tui.rules.moves.changes import take_tie
from journal_tui.rules.moves.character import TALENTS, find_id, names_by_id
from journal_tui.rules.moves.pack import OWN_STAT, THEIR_STAT, Move, Rules, name_of
from journal_tui.rules.moves.turn import Turn
from journal_tui.rules.moves.wording import thing
from journal_tui.story.records import Modifier, Roll, mention
from journal_tui.story.world import tie_key

_NONE = Option("", "None")


def help_keys(rules: Rules) -> dict[str, str]:
    """The ties that can be spent for help, by the setting that names the helper."""
    return {slug(rules.tie_name(key)): key for key, tie in rules.ties.items() if tie.help}


def roll(turn: Turn, move: Move) -> Asking[None]:
    rules, scene, me = turn.rules, turn.scene, turn.me
    stat = modifiers.stat_for(me, move, turn.other) or (yield from _pick_stat(turn, move))
    added = modifiers.standing(me, move, stat, turn.other, turn.follow_up)
    extras = _extras(turn, move)
    _rely_on_sheet(turn, move, stat)
    turn.begin()
    added += _chosen_modifiers(turn)
    modifier, words = modifiers.total_of(rules, added), modifiers.in_words(rules, added)
    chances = (f"{rules.result_name(key)} {percent(odds)}" for key, odds in modifiers.odds(rules, modifier))
    notes = [words, " · ".join(chances), turn.follow_up.note if turn.follow_up else ""]
    faces = yield from scene.dice(
        Dice(
            id="dice",
            prompt=f"Roll {rules.roll.dice}{modifier:+}",
            sides=rules.roll.sides,
            notes=tuple(filter(None, notes)),
            extras=extras,
        )
    )
    total = sum(faces) + modifier
    turn.result = rules.result_of(total)
    scene.record.roll = Roll(faces, list(rules.roll.sides), total, turn.result, modifier, added)
    scene.say(f"{''.join(f'[{face}]' for face in faces)} {words} = {total}", role="dice")
    for key, meter in rules.meters.items():
        if meter.next_roll and me.number(key):
            scene.add(me.who, key, -me.number(key), meter.min, meter.max)


def _pick_stat(turn: Turn, move: Move) -> Asking[str]:
    rules, word = turn.rules, turn.rules.characters.stat_word
    options = []
    for key, stat in rules.stats.items():
        total = modifiers.total_of(rules, modifiers.standing(turn.me, move, key, turn.other, turn.follow_up))
        chance = 1 - modifiers.odds(rules, total)[-1][1]
        options.append(
            Option(key, name_of(rules.stats, key), f"{total:+} · {percent(chance)} · {stat.about}")
        )
    return (
        yield from turn.scene.choose(Choose(id=word, prompt=f"Roll which {word}?", options=tuple(options)))
    )


def _chosen_modifiers(turn: Turn) -> list[Modifier]:
    rules, scene, me = turn.rules, turn.scene, turn.me
    added = []
    for setting, key in help_keys(rules).items():
        if name := turn.setting(setting):
            helper = scene.require(name)
            if not me.tie(helper, key):
                scene.refuse(f"{me.name} has no {rules.tie_name(key)} from {mention(helper)} to spend.")
            take_tie(turn, helper, key, 1, "for help, spends")
            added.append(Modifier(rules.ties[key].help, rules.tie_name(key)))
    if name := turn.setting("talent"):
        talents = names_by_id(me.items(TALENTS))
        if not talents:
            raise Refusal(scene.fill(f"{me.name} has no talent called “{name}”, nor any other."))
        key = find_id(name, talents) or read_choice("talent", name, talents)
        scene.rely(me.who, TALENTS, "has", f"{me.name} had {talents[key]}", key, modifier=True)
        added.append(Modifier(rules.characters.talent_bonus, talents[key]))
    if bonus := read_number("bonus", turn.setting("bonus") or "0", -100, 100):
        added.append(Modifier(bonus, "bonus"))
    return added


def _extras(turn: Turn, move: Move) -> tuple[Field, ...]:
    rules, scene, me = turn.rules, turn.scene, turn.me
    fields = []
    for setting, key in help_keys(rules).items():
        if helpers := [Option(scene.name(who), scene.name(who)) for who in me.losable(key)]:
            label = f"Spend {thing(rules, key)} ({rules.ties[key].help:+})"
            value = turn.setting(setting)
            fields.append(
                Field(key=setting, label=label, kind="choice", value=value, options=(_NONE, *helpers))
            )
    if talents := [Option(item["id"], item["name"], item.get("about", "")) for item in me.items(TALENTS)]:
        label, value = f"Talent ({rules.characters.talent_bonus:+})", turn.setting("talent")
        fields.append(Field(key="talent", label=label, kind="choice", value=value, options=(_NONE, *talents)))
    fixed = turn.follow_up.flags if turn.follow_up else {}
    fields += [
        Field(key=key, label=capital(label), kind="flag", value=str(turn.flags[key]).lower())
        for key, label in move.flags.items()
        if key not in fixed
    ]
    return (
        *fields,
        Field(key="bonus", label="Other bonus", kind="number", value=turn.setting("bonus") or "0"),
    )


def _rely_on_sheet(turn: Turn, move: Move, stat: str) -> None:
    rules, scene, me, other = turn.rules, turn.scene, turn.me, turn.other

    def rely_on(who: str, key: str, why: str, value: object) -> None:
        scene.rely(who, key, "is", why, value, modifier=True)

    def rely_on_whether(key: str, yes: str, no: str) -> None:
        held = bool(me.get(key))
        scene.rely(me.who, key, "filled" if held else "empty", yes if held else no, modifier=True)

    for key in (stat, *(key for key, meter in rules.meters.items() if meter.next_roll)):
        amount = f"{me.number(key):+}" if me.number(key) or key == stat else "no"
        rely_on(me.who, key, f"{me.name} had {amount} {key}", me.number(key))
    for key in modifiers.conditions_on(rules, stat):
        rely_on_whether(
            key, f"{me.name} had {thing(rules, key)}", f"{me.name} didn't have {thing(rules, key)}"
        )
    for key in move.tie_bonus:
        if other:
            source = me.source_of(other, key) or key
            noun = f"{thing(rules, source)} of {me.name}"
            rely_on_whether(tie_key(other, source), f"{turn.them} was {noun}", f"{turn.them} was not {noun}")
    if move.stat in (OWN_STAT, THEIR_STAT):
        owner = me.about(other) if other and move.stat == THEIR_STAT and me.about(other).playbook else me
        if owner.playbook:
            why = f"{owner.name} was in {name_of(rules.playbooks, owner.playbook)}"
            rely_on(owner.who, rules.characters.playbook_word, why, owner.playbook)
