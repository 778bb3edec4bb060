"""Editing a sheet by hand."""

from journal_tui.rules.interface.arguments import check_keys, read_flag, read_number, slug
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.step_dice import clubs
from journal_tui.rules.step_dice.creation import QUALITY_KEYS, read_draft, read_quality
from journal_tui.rules.step_dice.pack import Rules
from journal_tui.rules.step_dice.sheet import (
    QUALITIES,
    XP,
    Quality,
    Sheet,
    change_hit_points,
    damage_key,
    give_quality,
    quality_key,
)
from journal_tui.rules.step_dice.steps import notation, read_dice
from journal_tui.story.records import mention


def form(sheet: Sheet) -> list[Field]:
    fields = []
    for ability in sheet.rules.ability_ids:
        label = ability.capitalize()
        fields.append(Field(key=ability, label=label, value=notation(sheet.dice(ability))))
        fields.append(
            Field(key=f"hp-{ability}", label=f"{label} HP", kind="number", value=str(sheet.left(ability)))
        )
    fields += [
        Field(key=quality_key(one.id), label=one.label, value=notation(one.dice), hint="empty removes it")
        for one in sheet.qualities
    ]
    return [
        *fields,
        Field(key="quality", label="New quality", hint="Rodeo Clown d4"),
        Field(key="music-quality", label="New music or dance", hint="Banjo Player d6"),
        Field(key=XP, label="XP", kind="number", value=str(sheet.xp)),
        clubs.secret_field(sheet.rules, clubs.MOLE, bool(sheet.table.world.get(sheet.who, clubs.MOLE))),
    ]


def adjust(rules: Rules, scene: Scene) -> None:
    who = scene.actor
    if scene.other:
        clubs.adjust_tie(rules, scene, who, scene.other)
    elif clubs.is_club(scene, who):
        check_keys(scene.settings, [key for key in clubs.KEYS if key != "name"], "A club")
        for key, value in scene.settings.items():
            clubs.change(rules, scene, who, key, value)
    else:
        _adjust_person(scene, Sheet(rules, scene, who))
    clubs.title_changes(scene, f"{mention(who)} · edited by hand")


def _adjust_person(scene: Scene, sheet: Sheet) -> None:
    rules = sheet.rules
    hit_points = {
        spelling.format(ability): ability
        for ability in rules.ability_ids
        for spelling in ("hp-{}", "hp.{}", "{}-hp")
    }
    known = [field.key for field in form(sheet)]
    check_keys(
        [key for key in scene.settings if key not in hit_points],
        [*known, "remove-quality", "line"],
        "A sheet",
    )
    # Dice first, as they set the most that hit points can be.
    for key, value in sorted(scene.settings.items(), key=lambda pair: pair[0] in hit_points):
        if key in hit_points:
            _set_hit_points(scene, sheet, hit_points[key], key, value)
        elif key in rules.ability_ids:
            _set_ability(scene, sheet, key, value)
        elif key == XP:
            if amount := read_number(key, value, 0) - sheet.xp:
                scene.say(f"XP {sheet.xp} to {sheet.xp + amount}")
                scene.add(sheet.who, XP, amount, 0)
        elif key == clubs.MOLE:
            clubs.set_secret(rules, scene, sheet.who, key, read_flag(key, value))
        elif key == "line":
            draft = read_draft(rules, [(key, value)])
            for ability, dice in draft.abilities.items():
                _set_ability(scene, sheet, ability, notation(dice))
            for quality in draft.qualities:
                _set_quality(scene, sheet, quality)
        else:
            _edit_quality(scene, sheet, key, value)


def _set_ability(scene: Scene, sheet: Sheet, ability: str, value: str) -> None:
    old, new = sheet.dice(ability), read_dice(sheet.rules, ability, value)
    if new == old:
        return
    scene.set(sheet.who, ability, notation(new))
    if scene.world.number(sheet.who, damage_key(ability)) > sum(new):
        change_hit_points(scene, sheet, ability, 0)
    scene.say(f"{ability.capitalize()} {notation(old)} to {notation(new)}: {sheet.health(ability)}")


def _set_hit_points(scene: Scene, sheet: Sheet, ability: str, key: str, value: str) -> None:
    old = sheet.left(ability)
    if amount := read_number(key, value, 0, sheet.most(ability)) - old:
        change_hit_points(scene, sheet, ability, amount)
        scene.say(f"{ability.capitalize()} hit points {old} to {sheet.health(ability)}")


def _edit_quality(scene: Scene, sheet: Sheet, key: str, value: str) -> None:
    if key in QUALITY_KEYS:
        if value.strip():
            _set_quality(scene, sheet, read_quality(sheet.rules, value, music=key != "quality"))
        return
    removing = key == "remove-quality"
    quality = sheet.require_quality(value if removing else key.removeprefix(quality_key("")))
    if removing or slug(value) in ("", "none"):
        scene.drop(sheet.who, QUALITIES, quality.id)
        scene.say(f"No longer {quality.name}")
    else:
        _set_quality(scene, sheet, quality._replace(dice=read_dice(sheet.rules, quality.name, value)))


def _set_quality(scene: Scene, sheet: Sheet, quality: Quality) -> None:
    old = sheet.find_quality(quality.name)
    if old:
        quality = old._replace(dice=quality.dice, music=old.music or quality.music)
    if quality != old:
        give_quality(scene, sheet.who, quality)
        scene.say(f"{quality.label} {f'{notation(old.dice)} to' if old else 'at'} {notation(quality.dice)}")
