"""Healing, the end of an adventure, and spending experience."""

from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.questions import Choose, Number, Option, Text, Who
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.wording import names
from journal_tui.rules.step_dice.contest import Contest, end
from journal_tui.rules.step_dice.creation import QUALITY_KEYS, read_quality, split_trait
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
    rely_on_dice,
)
from journal_tui.rules.step_dice.steps import MOST_DICE, Sides, notation, step_up

NEW_QUALITY = "new-quality"
NEW_MUSIC = "new-music-quality"


def wounded(sheet: Sheet) -> list[str]:
    return [ability for ability in sheet.rules.ability_ids if sheet.left(ability) < sheet.most(ability)]


def play_heal(rules: Rules, scene: Scene) -> Asking[None]:
    who = scene.other or scene.actor
    named = scene.settings.get("ability")
    if not (named or scene.other or wounded(Sheet(rules, scene, who))):
        hurt = tuple(one for one in scene.present() if wounded(Sheet(rules, scene, one)))
        who = (yield from scene.who(Who(id="patient", prompt="Who recovers?", candidates=hurt))) or who
    sheet = Sheet(rules, scene, who)
    scene.title(f"{sheet.mention} · {rules.actions['heal'].title}")
    if named:
        ability = rules.read_ability(named)
    else:
        options = tuple(Option(one, one.capitalize(), sheet.health(one)) for one in wounded(sheet))
        if not options:
            raise Refusal(f"{sheet.name} has no wounds to heal.")
        question = Choose(
            id="ability", prompt="Which ability recovers?", options=options, default=sheet.worst
        )
        ability = yield from scene.choose(question)
    before, notes = sheet.left(ability), (f"{sheet.mention}'s {ability}: {sheet.health(ability)}",)
    amount = yield from scene.number(Number(id="amount", prompt="How many hit points?", low=1, notes=notes))
    reason = yield from scene.text(Text(id="reason", prompt="What does the healing?", optional=True))
    scene.rely(who, damage_key(ability), "at-least", f"{sheet.mention} was hurt in {ability}", 1)
    change_hit_points(scene, sheet, ability, amount)
    scene.title(f"{scene.record.title} · {ability} +{sheet.left(ability) - before}")
    if reason:
        scene.say(reason)
    scene.say(f"{ability.capitalize()} is now {sheet.health(ability)}")


def play_end_adventure(rules: Rules, scene: Scene) -> Asking[None]:
    heroes = scene.present("pc")
    if not heroes:
        raise Refusal("There are no heroes in the story to give XP to.")
    scene.title("The adventure ends")
    notes = (rules.actions["end-adventure"].text,)
    amount = yield from scene.number(Number(id=XP, prompt="How much XP for each hero?", low=0, notes=notes))
    scene.involve(*heroes)
    scene.title(f"The adventure ends · {amount} XP for {names(heroes)}")
    if Contest(rules, scene).running:
        end(scene, "no one wins")
    for who in heroes:
        scene.add(who, XP, amount, 0)
        sheet = Sheet(rules, scene, who)
        scene.say(f"{sheet.mention} has {sheet.xp} XP")


class Step(NamedTuple):
    """One improvement. A quality that has no dice is a new one."""

    trait: str | Quality
    old: Sides
    new: Sides
    price: int

    @property
    def label(self) -> str:
        name = self.trait.name if isinstance(self.trait, Quality) else self.trait.capitalize()
        change = f"{notation(self.old)} to" if self.old else "at"
        return f"{name} {change} {notation(self.new)}"


def _step(sheet: Sheet, trait: str | Quality) -> Step:
    old = trait.dice if isinstance(trait, Quality) else sheet.dice(trait)
    return Step(trait, old, *step_up(sheet.rules, old))


def improvements(sheet: Sheet) -> dict[str, Step]:
    """Every step that could be bought, by option id."""
    traits: dict[str, str | Quality] = {ability: ability for ability in sheet.rules.ability_ids}
    traits |= {quality_key(quality.id): quality for quality in sheet.qualities}
    traits[NEW_QUALITY] = Quality("", "A new quality", ())
    traits[NEW_MUSIC] = Quality("", "A new quality of music or dance", (), music=True)
    steps = {key: _step(sheet, trait) for key, trait in traits.items()}
    return {key: step for key, step in steps.items() if len(step.new) <= MOST_DICE}


def shortfall(sheet: Sheet) -> str:
    """Why nothing can be bought, if nothing can."""
    step = min(improvements(sheet).values(), key=lambda step: step.price)
    if step.price <= sheet.xp:
        return ""
    return f"{sheet.mention} has {sheet.xp} XP, and the cheapest step, {step.label}, costs {step.price}."


def play_improve(rules: Rules, scene: Scene) -> Asking[None]:
    sheet = Sheet(rules, scene, scene.actor)
    heading = f"{sheet.mention} · {rules.actions['improve'].title}"
    scene.title(heading)
    given = [(key, value) for key in ("ability", *QUALITY_KEYS) if slug(value := scene.settings.get(key, ""))]
    if len(given) > 1:
        raise Refusal("Improve one ability or one quality at a time.")
    step = _named_step(sheet, *given[0]) if given else (yield from _ask_step(scene, sheet))
    if len(step.new) > MOST_DICE:
        raise Refusal(f"{notation(step.old)} is as high as dice go.")
    if step.price > sheet.xp:
        scene.refuse(f"{step.label} costs {step.price} XP, and {sheet.mention} has {sheet.xp}.")
    scene.rely(sheet.who, XP, "at-least", f"{sheet.mention} had {step.price} XP to spend", step.price)
    scene.add(sheet.who, XP, -step.price, 0)
    scene.title(f"{heading} · {step.label}")
    scene.say(f"{step.price} XP spent, {sheet.xp} left")
    _raise(scene, sheet, step)


def _raise(scene: Scene, sheet: Sheet, step: Step) -> None:
    trait = step.trait
    if step.old:
        rely_on_dice(scene, sheet, trait, modifier=False)
    if isinstance(trait, Quality):
        if not step.old:
            scene.rely(
                sheet.who, QUALITIES, "lacks", f"{sheet.mention} did not yet have {trait.name}", trait.id
            )
        give_quality(scene, sheet.who, trait._replace(dice=step.new))
        return
    scene.set(sheet.who, trait, notation(step.new))
    if not sheet.rules.rulings.raise_gives_hit_points:
        change_hit_points(scene, sheet, trait, sum(step.old) - sum(step.new))
    scene.say(f"{trait.capitalize()} is now {sheet.health(trait)}")


def _named_step(sheet: Sheet, key: str, value: str) -> Step:
    if key == "ability":
        return _step(sheet, sheet.rules.read_ability(value))
    wanted = read_quality(sheet.rules, value, music=key != "quality")
    step = _step(sheet, sheet.find_quality(wanted.name) or wanted._replace(dice=()))
    if split_trait(value)[1] and wanted.dice not in (step.old, step.new):
        raise Refusal(f"A quality goes up one step at a time, and the next is {step.label}.")
    return step


def _ask_step(scene: Scene, sheet: Sheet) -> Asking[Step]:
    override, steps = scene.request.override, improvements(sheet)
    if not override and (reason := shortfall(sheet)):
        scene.refuse(reason)
    options = [
        Option(
            key,
            step.label,
            f"{step.price} XP",
            "" if override or step.price <= sheet.xp else f"costs {step.price} XP",
        )
        for key, step in steps.items()
    ]
    # Without a way out, the only step that the hero can afford would be bought unasked.
    options.append(Option("nothing", "Nothing for now"))
    prompt = f"{sheet.mention} has {sheet.xp} XP. Improve what?"
    picked = yield from scene.choose(Choose(id="step", prompt=prompt, options=tuple(options)))
    if picked not in steps:
        raise Refusal("Nothing was improved.")
    if picked not in (NEW_QUALITY, NEW_MUSIC):
        return steps[picked]
    key = "music-quality" if picked == NEW_MUSIC else "quality"
    name = yield from scene.text(Text(id=key, prompt="What is the new quality, in a short phrase?"))
    return _named_step(sheet, key, name)
