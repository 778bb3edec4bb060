"""New characters: the form, and the check that a starting sheet is legal."""

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital, indefinite
from journal_tui.rules.interface.arguments import Pairs, check_keys, read_choice, read_flag, read_number, slug
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.rules.moves.character import GOALS, SPELLS, TALENTS, goal_item, spell_item, talent_item
from journal_tui.rules.moves.pack import Rules, name_of
from journal_tui.rules.moves.specials import TALENT_KEYS
from journal_tui.story.changes import Fields
from journal_tui.story.rows import PersonKind

NONE = "none"


def split_list(text: str, commas: bool = True) -> list[str]:
    parts = (part.strip() for part in (text.replace(",", ";") if commas else text).split(";"))
    return [part for part in parts if part and part.casefold() != NONE]


def read_playbook(rules: Rules, value: str) -> str | None:
    if slug(value) in ("", NONE):
        return None
    named = [key for key, book in rules.playbooks.items() if slug(book.name) == slug(value)]
    return named[0] if named else read_choice(rules.characters.playbook_word, value, rules.playbooks)


def playbook_field(rules: Rules, value: str | None, required: bool) -> list[Field]:
    word = rules.characters.playbook_word
    options = [
        Option(key, name_of(rules.playbooks, key), book.about) for key, book in rules.playbooks.items()
    ]
    options = options if required else [Option(NONE, "None"), *options]
    field = Field(key=word, label=capital(word), kind="choice", value=value or NONE, options=tuple(options))
    return [field] if rules.playbooks else []


def _place(rules: Rules, playbook: str | None, wanted: list[tuple[str, int]]) -> dict[str, int]:
    """The typical spread, with each wanted score swapped into place."""
    spread = rules.characters.spread
    typical = rules.playbooks[playbook].stats if playbook else {}
    scores = dict.fromkeys(rules.stats, 0) | (typical or dict(zip(rules.stats, spread, strict=False)))
    settled: list[str] = []
    for key, score in wanted:
        donors = [other for other in scores if scores[other] == score]
        if spread and donors and key not in donors:
            donor = min(donors, key=lambda other: other in settled)
            scores[donor], scores[key] = scores[key], score
        elif not spread:
            scores[key] = score
        settled.append(key)
    return scores


def _starting_spells(rules: Rules) -> list[str]:
    kinds = [key for key, kind in rules.spell_kinds.items() if kind.starting]
    return [key for key, spell in rules.spells.items() if spell.kind in kinds]


def form(rules: Rules, kind: PersonKind, given: Pairs) -> list[Field]:
    values, characters = dict(given), rules.characters
    chosen = slug(values.get(characters.playbook_word, ""))
    playbook = chosen if chosen in rules.playbooks else None
    if kind != "pc":
        spells = Field(key="spells", label="Known spells", value=values.get("spells", ""), hint="With commas")
        fields = playbook_field(rules, playbook, required=False) + ([spells] if rules.spells else [])
        return fields if kind == "npc" else []
    playbook = playbook or next(iter(rules.playbooks), None)
    wanted = [(key, int(value)) for key, value in given if key in rules.stats and _is_number(value)]
    fields = playbook_field(rules, playbook, required=True)
    for key, score in _place(rules, playbook, wanted).items():
        stat = rules.stats[key]
        scores = sorted(set(characters.spread or range(stat.min, stat.max + 1)), reverse=True)
        options = tuple(Option(str(option), f"{option:+}") for option in scores)
        label = name_of(rules.stats, key)
        fields.append(
            Field(key=key, label=label, kind="choice", value=str(score), options=options, hint=stat.about)
        )
    fields += _extra_fields(rules, values) if characters.extras else []
    return [*fields, Field(key="goal", label="Goal", value=values.get("goal", ""), hint="Optional")]


def _is_number(text: str) -> bool:
    return len(text) < 6 and text.strip().removeprefix("+" if "+" in text else "-").isdecimal()


def _extra_fields(rules: Rules, values: dict[str, str]) -> list[Field]:
    fields = []
    if spells := _starting_spells(rules):
        options = [Option(key, name_of(rules.spells, key), rules.spells[key].about) for key in spells]
        value = values.get("spell") or NONE
        choices = (Option(NONE, "None"), *options)
        fields.append(Field(key="spell", label="Extra spell", kind="choice", value=value, options=choices))
    if rules.characters.talent_bonus:
        talent = values.get("talent", "")
        hint = ", or ".join([*(name_of(rules.talents, key) for key in rules.talents), "name your own"])
        fields.append(
            Field(key="talent", label="Or a talent" if spells else "Talent", value=talent, hint=hint)
        )
        if talent.strip() and talent_item(rules, talent)["id"] not in rules.talents:
            label = f"Gives {rules.characters.talent_bonus:+} when"
            fields.append(Field(key="case", label=label, value=values.get("case", "")))
            hint = "It can then be given up to cancel a cost"
            tied = values.get("tied", "true")
            fields.append(Field(key="tied", label="Object or spell", kind="flag", value=tied, hint=hint))
    return fields


def status(rules: Rules, kind: PersonKind, given: Pairs) -> str:
    if kind != "pc" or not rules.characters.spread:
        return ""
    try:
        _numbers(rules, None, given)
    except Refusal as refusal:
        return str(refusal)
    return f"Place {_spread_words(rules)} in any order; changing one swaps it with another."


def _spread_words(rules: Rules) -> str:
    return ", ".join(f"{score:+}" if score else "0" for score in rules.characters.spread)


def new_sheet(rules: Rules, kind: PersonKind, given: Pairs) -> Fields:
    word = rules.characters.playbook_word
    keys = ([word] if rules.playbooks else []) + (["spell", "spells"] if rules.spells else [])
    if kind == "pc":
        keys += [*rules.stats, *rules.meters, "goal"]
        keys += [*TALENT_KEYS, "case", "tied"] if rules.characters.talent_bonus else []
    check_keys((key for key, _ in given), keys, "A player character" if kind == "pc" else "An NPC")
    playbook = read_playbook(rules, dict(given).get(word, ""))
    names = [name for key, value in given if key in ("spell", "spells") for name in split_list(value)]
    spells = list({item["id"]: item for item in (spell_item(rules, name) for name in names)}.values())
    sheet: Fields = {word: playbook} if playbook else {}
    sheet |= {SPELLS: spells} if spells else {}
    if kind != "pc":
        return sheet
    if rules.playbooks and not playbook:
        raise Refusal(
            f"A player character needs {indefinite(word)}: set {word} to one of {', '.join(rules.playbooks)}."
        )
    return _check_extras(rules, sheet | _numbers(rules, playbook, given) | _lists(rules, given))


def _numbers(rules: Rules, playbook: str | None, given: Pairs) -> Fields:
    values, spread = dict(given), rules.characters.spread
    wanted = {
        key: read_number(key, values[key], *((None, None) if spread else (stat.min, stat.max)))
        for key, stat in rules.stats.items()
        if key in values
    }
    scores = _place(rules, playbook, list(wanted.items()))
    if any(scores[key] != score for key, score in wanted.items()):
        asked = ", ".join(f"{key} {score:+}" for key, score in wanted.items())
        word = rules.characters.stat_word
        raise Refusal(
            f"Each {word} takes one of {_spread_words(rules)}, each used once; {asked} doesn't fit."
        )
    return scores | {
        key: read_number(key, values[key], meter.min, meter.max) if key in values else meter.start
        for key, meter in rules.meters.items()
    }


def _lists(rules: Rules, given: Pairs) -> Fields:
    values = dict(given)
    case, tied = values.get("case", ""), read_flag("tied", values.get("tied", "true"))
    names = [name for key, value in given if key in TALENT_KEYS for name in split_list(value, commas=False)]
    goals = dict.fromkeys(value.strip() for key, value in given if key == "goal" and value.strip())
    talents = [talent_item(rules, name, case, tied) for name in names]
    return {key: items for key, items in ((TALENTS, talents), (GOALS, list(map(goal_item, goals)))) if items}


def _check_extras(rules: Rules, sheet: Fields) -> Fields:
    known = [key for key, kind in rules.spell_kinds.items() if kind.known]
    spells = [item for item in sheet.get(SPELLS, []) if item["kind"] not in known]
    allowed, most = _starting_spells(rules), rules.characters.extras
    for item in spells:
        if item["id"] not in allowed:
            choices = f"; the starting spells are {', '.join(allowed)}" if allowed else ""
            raise Refusal(f"A new character can't start with {item['name']}{choices}.")
    if (count := len(spells) + len(sheet.get(TALENTS, []))) > most:
        raise Refusal(f"A new character starts with at most {most} extra spell or talent, not {count}.")
    return sheet | ({SPELLS: spells} if SPELLS in sheet else {})
