"""A sheet as the panes and the command line's JSON show it."""

from typing import Any

from journal_tui.prose.phrases import capital
from journal_tui.rules.interface.views import LooseEnd, SheetRow, TieRow, Tone
from journal_tui.rules.moves.character import GOALS, MAY, NEXT, OWED, SPELLS, TALENTS, Character
from journal_tui.rules.moves.pack import name_of
from journal_tui.rules.moves.wording import follow_up_words, thing
from journal_tui.story.records import mention


def sheet(me: Character) -> list[SheetRow]:
    rules, word = me.rules, me.rules.characters.playbook_word
    rows = [SheetRow(capital(word), name_of(rules.playbooks, me.playbook), word)] if me.playbook else []
    if me.table.is_pc(me.who):
        for key in rules.stats:
            star = " ★" if key == me.playbook_stat else ""
            rows.append(SheetRow(name_of(rules.stats, key), f"{me.number(key):+}{star}", key))
        rows += _meters(me) + _conditions(me)
        for queue in (NEXT, OWED):
            tone: Tone = "accent" if queue == NEXT else "plain"
            rows += [
                SheetRow(capital(queue), follow_up_words(rules, follow_up), queue, tone=tone)
                for follow_up in me.waiting(queue)
            ]
        rows += [SheetRow("Goal", item["name"], GOALS) for item in me.items(GOALS)]
        rows += [SheetRow("Talent", item["name"], TALENTS) for item in me.items(TALENTS)]
        gifts = [gift.text for key in me.gifts() if (gift := rules.playbooks[key].gift) and gift.text]
        rows += [SheetRow("Gift", text, word) for text in gifts]
    learned = [item["name"] for item in me.items(SPELLS)]
    if given := len(me.spells()) - len(learned):
        kinds = " and ".join(key for key, kind in rules.spell_kinds.items() if kind.known)
        rows.append(SheetRow("Spells", f"{given} {kinds}", SPELLS))
    return rows + [SheetRow("Spell", name, SPELLS) for name in learned]


def _meters(me: Character) -> list[SheetRow]:
    rows = []
    for key, meter in me.rules.meters.items():
        name, value, pips = capital(name_of(me.rules.meters, key)), me.number(key), meter.pips or meter.max
        if not meter.next_roll:
            bar = (max(0, min(value, pips)), pips) if pips and pips > 0 else None
            rows.append(SheetRow(name, str(value), key, bar, key_figure=True))
        elif value:
            rows.append(
                SheetRow(name, f"{value:+}", key, tone="good" if value > 0 else "bad", key_figure=True)
            )
    return rows


def _conditions(me: Character) -> list[SheetRow]:
    rows = []
    for key, condition in me.rules.conditions.items():
        name, held = name_of(me.rules.conditions, key), me.get(key)
        if held:
            words = [
                held if isinstance(held, str) else "",
                f"({condition.modifier:+})" * bool(condition.modifier),
            ]
            value = " ".join(filter(None, words)) or "yes"
            rows.append(SheetRow(name, value, key, tone="bad", key_figure=True))
        elif condition.described:
            rows.append(SheetRow(name, "none", key, tone="quiet"))
    return rows


def ties(me: Character) -> list[TieRow]:
    rules, rows = me.rules, []
    for other in me.tied():
        held = {key: count for key in rules.ties if (count := me.tie(other, key))}
        words = [
            f"{count} {rules.tie_name(key, count)}" if rules.ties[key].counted else rules.tie_name(key)
            for key, count in held.items()
        ]
        hostile = {rules.ties[key].hostile for key in held}
        if words:
            tone: Tone = "accent" if len(hostile) > 1 else "bad" if True in hostile else "good"
            rows.append(TieRow(other, ", ".join(words), tone))
    return rows


def loose_ends(me: Character) -> list[LooseEnd]:
    rules = me.rules
    ends = [
        LooseEnd(me.who, f"{queue} move", follow_up_words(rules, follow_up), follow_up.other)
        for queue in (NEXT, OWED)
        for follow_up in me.waiting(queue)
    ]
    ends += [LooseEnd(me.who, "goal", item["name"]) for item in me.items(GOALS)]
    for key in rules.conditions:
        if held := me.get(key):
            name = name_of(rules.conditions, key)
            ends.append(LooseEnd(me.who, name.lower(), held if isinstance(held, str) else name))
    for key, tie in rules.ties.items():
        for other in me.losable(key) if tie.counted or tie.hostile or tie.counts_as else ():
            noun = thing(rules, key, me.tie(other, key))
            text = f"{mention(other)} owes {noun}" if tie.counted else f"{mention(other)} is {noun}"
            ends.append(LooseEnd(me.who, rules.tie_name(key), text, other))
    return ends


def as_json(me: Character) -> dict[str, Any]:
    rules, table = me.rules, me.table
    fields: dict[str, Any] = {rules.characters.playbook_word: me.playbook} if rules.playbooks else {}
    fields |= {SPELLS: list(me.spells())} if rules.spells else {}
    if table.is_pc(me.who):
        fields |= {key: me.number(key) for key in (*rules.stats, *rules.meters)}
        for key, condition in rules.conditions.items():
            fields[key] = (me.get(key) or None) if condition.described else bool(me.get(key))
        fields |= {key: [item["name"] for item in me.items(key)] for key in (GOALS, TALENTS)}
        fields |= {"gifts": me.gifts()} if me.gifts() else {}
    # A tie that has ended is still listed, so that a script can see it go.
    ever = dict.fromkeys(key.split("/")[1] for key in table.world.fields(me.who) if key.startswith("tie/"))
    people = [other for other in ever if other in table.cast and not table.cast[other].shelf]
    return {
        "sheet": fields,
        **{queue: [follow_up.move for follow_up in me.waiting(queue)] for queue in (NEXT, OWED, MAY)},
        "ties": {table.name(other): _tie_json(me, other) for other in people},
    }


def _tie_json(me: Character, other: str) -> dict[str, int | bool]:
    return {
        key: me.tie(other, key) if tie.counted else bool(me.source_of(other, key))
        for key, tie in me.rules.ties.items()
        if not tie.counts_as or me.tie(other, key)
    }
