"""Dice in a line of the writer's own, such as "kung-fu d8, cool d4, Crooked Cop d6"."""

import re
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line
from journal_tui.rules.engine import editing, entering
from journal_tui.rules.engine.expressions.values import words
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.rulebook import CatalogEntry, Rulebook, named
from journal_tui.rules.engine.sheets import Sheet
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.engine.wording import thing_words
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.questions import Text
from journal_tui.rules.interface.scene import Asking, Scene

LINE, MUSIC = "line", "music-quality"
ABILITIES, QUALITIES = "abilities", "qualities"
EXAMPLE = "kung-fu d8, cool d4, Crooked Cop d6"

_DICE_AT_END = re.compile(r"(?:(?:^|[\s:=])1?d[0-9]+|[:=]\s*[0-9]+)(?:\s*\+\s*\w+)*$|[:=]\w+$", re.IGNORECASE)
_MUSIC_MARK = re.compile(r"♪|\((?:music|dance)\)", re.IGNORECASE)


class Trait(NamedTuple):
    name: str
    dice: str
    """Empty if none were typed."""
    music: bool


def read_trait(rules: Rulebook, text: str) -> Trait:
    """Such as "Rodeo Clown:d4" or "Banjo ♪ d6"."""
    unmarked, marks = _MUSIC_MARK.subn(" ", text)
    text = clean_line(unmarked)
    found = _DICE_AT_END.search(text)
    name, dice = (text[: found.start()], found[0].lstrip(" :=")) if found else (text, "")
    name = name.strip(' :="“”')
    if not slug(name):
        raise Refusal(f"“{text}” needs a name as well as dice, as in “Rodeo Clown d4”.")
    return Trait(name, dice and entering.read_die(name, dice, _ladder(rules)), bool(marks))


def _ladder(rules: Rulebook) -> list[str]:
    return rules.fields[QUALITIES].fields["dice"].ladder


def read_line(rules: Rulebook, line: str) -> list[Trait]:
    traits = [read_trait(rules, part) for part in re.split("[,;]", line) if part.strip()]
    for at, (name, dice, _) in enumerate(traits):
        if slug(name) not in rules.groups[ABILITIES]:
            if slug(name) in [slug(earlier.name) for earlier in traits[:at]]:
                raise Refusal(f"The quality “{name}” is given twice.")
        elif not dice:
            raise Refusal(f"{name} needs its dice, as in “{name} d8”.")
    return traits


def is_blank(me: Sheet) -> bool:
    """Made in passing, and never given any dice."""
    return not any(me.state.world.get(me.id, key) for key in (*me.rules.groups[ABILITIES], QUALITIES))


def summary(me: Sheet) -> str:
    traits = [(slot.id, slot) for slot in me.part(ABILITIES)]
    traits += [(item.name, item) for item in me.part(QUALITIES).value]
    return ", ".join(f"{name} {thing_words(trait)}" for name, trait in traits)


def pairs(me: Sheet) -> list[CatalogEntry]:
    """Each ability with each quality, and last each alone."""
    abilities, qualities = me.part(ABILITIES), me.part(QUALITIES)
    both = [(ability, quality) for ability in abilities for quality in qualities.value] if abilities else []
    return [
        CatalogEntry(
            f"{ability.id}+{quality.id}" if quality else ability.id,
            {
                "name": f"{ability.name} + {quality.name}" if quality else f"{ability.name} alone",
                "ability": ability,
                "quality": quality,
            },
        )
        for ability, quality in [*both, *((ability, None) for ability in abilities)]
    ]


def set_traits(scene: Scene, me: Sheet, key: str, text: str) -> None:
    """The keys `line`, `quality` and `music-quality`, for a new sheet or an edit by hand."""
    traits = (
        read_line(me.rules, text) if key == LINE else [read_trait(me.rules, text)] if text.strip() else []
    )
    for trait in traits:
        if key == LINE and slug(trait.name) in me.rules.groups[ABILITIES]:
            editing.enter(scene, me, [(slug(trait.name), trait.dice)], me.slots(), "A sheet")
        elif scene.request.action == "enter" and named(me.part(QUALITIES).value, trait.name):
            raise Refusal(f"The quality “{trait.name}” is given twice.")
        else:
            scene.say(_give_quality(scene, me, trait._replace(music=trait.music or key == MUSIC)))


def _give_quality(scene: Scene, me: Sheet, trait: Trait) -> str:
    qualities, dice = me.part(QUALITIES), trait.dice or _ladder(me.rules)[0]
    known = named(qualities.value, trait.name)
    given = {"dice": entering.Typed(trait.name, dice)}
    if trait.music and not (known and known.part("music").value):
        given["music"] = entering.Typed(trait.name, "true")
    item = entering.put_item(scene, qualities, known.name if known else trait.name, given)
    return f"{item.name} at {thing_words(item)}"


def _equip(turn: Turn, who: str, traits: list[Trait]) -> None:
    scene, me = turn.scene, turn.reading.sheet(who)
    dice = {slug(trait.name): trait.dice for trait in traits}
    with turn.unwatched():
        for ability in me.part(ABILITIES):
            scene.set(who, ability.key, dice.get(ability.id) or ability.start())
        for trait in traits:
            if slug(trait.name) not in me.rules.groups[ABILITIES]:
                _give_quality(scene, me, trait)
        scene.say(f"{me.name}: {summary(me)}")


def meet(turn: Turn, them: Sheet) -> Asking[None]:
    """Gives dice to someone who has none yet. A slip in the line is asked again, and the move goes on."""
    scene = turn.scene
    traits = read_line(turn.rules, scene.settings[LINE]) if LINE in scene.settings else None
    notes = f"For example: {EXAMPLE}", f"An ability that you leave out is {them.part(ABILITIES)[0].start()}."
    while traits is None:
        question = Text(id=LINE, prompt=f"What dice does {them.name} have?", optional=True, notes=notes)
        line = (yield question) or ""
        try:
            traits = read_line(turn.rules, line)
        except Refusal as refusal:
            notes = str(refusal), f"You typed: {line}"
    _equip(turn, them.id, traits)


def add_npc(turn: Turn, step: Step) -> Asking[None]:
    """Takes "Name: dice" in one answer, or `name` and `line` apart: as settings, or from the step."""
    scene, note = turn.scene, f"For example: Officer Krupp: {EXAMPLE}"
    given = ": ".join(words(turn.scope.value(step.given[key])) for key in ("name", LINE) if key in step.given)
    while True:
        typed = given or (yield Text(id="name", prompt="Who, and with what dice?", notes=(note,)))
        name, _, line = (part.strip() for part in typed.partition(":"))
        try:
            traits = read_line(turn.rules, f"{line},{turn.setting(LINE)}")
            if not name:
                raise Refusal("An NPC needs a name.")
            known = scene.find(name)
            if known and (scene.cast[known].kind != "npc" or not is_blank(turn.reading.sheet(known))):
                raise Refusal(f"{scene.name(known)} is already in this campaign.")
            break
        except Refusal as refusal:
            if given or "name" in scene.settings:
                raise
            note = f"{refusal} You typed: {typed}"
    who = known or scene.introduce(name)
    scene.involve(who)
    turn.set_title(f"{turn.reading.sheet(who).name} enters the story")
    _equip(turn, who, traits)


def read_quality(turn: Turn, step: Step) -> None:
    """Names a quality that is to be improved. It has `dice` if it is on the sheet."""
    trait = read_trait(turn.rules, words(turn.scope.value(step.given.get("typed"))))
    item, first = named(turn.me.part(QUALITIES).value, trait.name), _ladder(turn.rules)[0]
    known = item and item.part("dice").as_named()
    now, then = (known.value, known.part("next")) if known else ("", first)
    if trait.dice not in ("", now, then):
        raise Refusal(f"A quality goes up one step at a time, and the next for {trait.name} is {then}.")
    music = trait.music or turn.scope.holds(step.given.get("music"))
    facts = {"name": trait.name, "music": music, "dice": known, "value": first}
    turn.bind(step.call, CatalogEntry(slug(trait.name), facts))
