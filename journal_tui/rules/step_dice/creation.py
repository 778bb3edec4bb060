"""Making heroes with points, and NPCs in one line."""

import re
from dataclasses import dataclass, field

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import Pairs, check_keys, read_number, slug
from journal_tui.rules.interface.questions import Field, Option, Text
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.step_dice.pack import Rules
from journal_tui.rules.step_dice.sheet import (
    MUSIC_MARK,
    QUALITIES,
    XP,
    Quality,
    Sheet,
    give_quality,
    quality_key,
)
from journal_tui.rules.step_dice.steps import Sides, notation, read_dice
from journal_tui.story.changes import Fields
from journal_tui.story.records import mention

QUALITY_KEYS = ("quality", "music-quality")
LINE_EXAMPLE = "kung-fu d8, cool d4, Crooked Cop d6"
_BLANK_QUALITY_ROWS = 2

_DICE_AT_END = re.compile(r"(?:(?:^|[\s:=])1?d[0-9]+|[:=]\s*[0-9]+)(?:\s*\+\s*\w+)*$|[:=]\w+$", re.IGNORECASE)
_MUSIC = re.compile(rf"{MUSIC_MARK}|\((?:music|dance)\)", re.IGNORECASE)


def split_trait(text: str) -> tuple[str, str]:
    """The name and the dice, if any, of "Rodeo Clown:d4" or "Rodeo Clown d4"."""
    text = clean_line(text)
    found = _DICE_AT_END.search(text)
    name, dice = (text[: found.start()], found[0].lstrip(" :=")) if found else (text, "")
    name = name.strip(' :="“”')
    if not slug(name):
        raise Refusal(f"“{text}” needs a name as well as dice, as in “Rodeo Clown d4”.")
    return name, dice


def read_quality(rules: Rules, text: str, music: bool = False) -> Quality:
    unmarked, marks = _MUSIC.subn(" ", text)
    name, dice = split_trait(unmarked)
    sides = read_dice(rules, name, dice) if dice else (rules.steps[0],)
    return Quality(slug(name), name, sides, music or bool(marks))


@dataclass
class Draft:
    """A sheet as the writer has given it so far."""

    rules: Rules
    abilities: dict[str, Sides] = field(default_factory=dict)
    qualities: list[Quality] = field(default_factory=list)
    xp: int = 0

    def take(self, key: str, value: str) -> None:
        rules = self.rules
        check_keys([key], [*rules.ability_ids, *QUALITY_KEYS, "line", XP], "A character")
        if not value.strip():
            return
        if key == "line":
            for part in filter(str.strip, re.split("[,;]", value)):
                self._take_part(part)
        elif key == XP:
            self.xp = read_number(XP, value, 0)
        elif key in QUALITY_KEYS:
            quality = read_quality(rules, value, key != "quality")
            if any(quality.id == known.id for known in self.qualities):
                raise Refusal(f"The quality “{quality.name}” is given twice.")
            self.qualities.append(quality)
        else:
            self.abilities[key] = read_dice(rules, key, value)

    def _take_part(self, part: str) -> None:
        name, dice = split_trait(part)
        if slug(name) not in self.rules.ability_ids:
            self.take("quality", part)
        elif dice:
            self.take(slug(name), dice)
        else:
            raise Refusal(f"{name} needs its dice, as in “{name} d8”.")

    @property
    def all_abilities(self) -> dict[str, Sides]:
        start = (self.rules.creation.ability_die,)
        return {ability: self.abilities.get(ability, start) for ability in self.rules.ability_ids}

    def summary(self) -> str:
        traits = [*self.all_abilities.items(), *((quality.label, quality.dice) for quality in self.qualities)]
        return ", ".join(f"{name} {notation(dice)}" for name, dice in traits)

    def fields(self) -> Fields:
        fields: Fields = {XP: self.xp} if self.xp else {}
        if self.abilities or self.qualities:
            fields |= {ability: notation(dice) for ability, dice in self.all_abilities.items()}
            fields[QUALITIES] = [quality.item for quality in self.qualities]
            fields |= {quality_key(quality.id): notation(quality.dice) for quality in self.qualities}
        return fields


def read_draft(rules: Rules, given: Pairs) -> Draft:
    draft = Draft(rules)
    for key, value in given:
        draft.take(slug(key), value)
    return draft


class Budget:
    """A hero's points. Those from a dropped ability are spare: they cover either kind of spending."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.limits = draft.rules.creation
        start = self._rank((self.limits.ability_die,))
        moves = [self._rank(dice) - start for dice in draft.all_abilities.values()]
        self.drops = [-move for move in moves if move < 0]
        self.on_abilities = sum(move for move in moves if move > 0)
        self.on_qualities = sum(self._rank(quality.dice) for quality in draft.qualities)
        self.spare = min(len(self.drops), self.limits.drops)
        self.ability_left = self._cover(self.limits.ability_points - self.on_abilities)
        self.quality_left = self._cover(self.limits.quality_points - self.on_qualities)

    def _rank(self, dice: Sides) -> int:
        steps = self.draft.rules.steps
        return (len(dice) - 1) * len(steps) + steps.index(dice[-1]) + 1

    def _cover(self, left: int) -> int:
        used = min(self.spare, max(0, -left))
        self.spare -= used
        return left + used

    def problem(self) -> str:
        """What makes the hero illegal, if anything. Points may go unspent."""
        draft, limits = self.draft, self.limits
        traits = [*draft.abilities.values(), *(quality.dice for quality in draft.qualities)]
        if any(len(dice) > 1 for dice in traits):
            return f"A new hero's dice stop at d{draft.rules.steps[-1]}."
        if len(self.drops) > limits.drops:
            return f"Only {limits.drops} of the abilities may drop below d{limits.ability_die}."
        if any(drop > 1 for drop in self.drops):
            return "An ability may drop by only one step."
        for what, spent, left in (
            ("abilities", self.on_abilities, self.ability_left),
            ("qualities", self.on_qualities, self.quality_left),
        ):
            if left < 0:
                return f"The {what} cost {spent} points, and the hero has only {spent + left} for them."
        if sum(quality.music for quality in draft.qualities) < limits.music_qualities:
            return (
                f"A hero needs at least {limits.music_qualities} quality of music or dance (music-quality)."
            )
        return ""

    def status(self) -> str:
        spare = f", {self.spare} for either" if self.spare else ""
        return f"Points left: {self.ability_left} for abilities, {self.quality_left} for qualities{spare}."


def new_sheet(rules: Rules, hero: bool, given: Pairs) -> Fields:
    draft = read_draft(rules, given)
    if hero and (problem := Budget(draft).problem()):
        raise Refusal(problem)
    return draft.fields()


def status(rules: Rules, hero: bool, given: Pairs) -> str:
    draft, mistake = Draft(rules), ""
    for key, value in given:
        try:
            draft.take(slug(key), value)
        except Refusal as refusal:
            mistake = mistake or str(refusal)
    if not hero:
        return mistake or draft.summary()
    budget = Budget(draft)
    return f"{budget.status()} {mistake or budget.problem()}".strip()


def form(rules: Rules, hero: bool, given: Pairs) -> list[Field]:
    values = dict(given)
    if not hero:
        return [Field(key="line", label="Dice", value=values.get("line", ""), hint=LINE_EXAMPLE)]
    dice = tuple(Option(f"d{sides}", f"d{sides}") for sides in rules.steps)
    fields = [
        Field(
            key=ability.id,
            label=ability.id.capitalize(),
            kind="choice",
            value=values.get(ability.id) or f"d{rules.creation.ability_die}",
            options=dice,
            hint=ability.about,
        )
        for ability in rules.abilities
    ]
    for key, label, hint, least in (
        ("music-quality", "Music or dance", "Such as “Banjo Player d6”. With no die, it is d4.", 1),
        (
            "quality",
            "Quality",
            "Such as “Rodeo Clown d4”. Two or three in all is usual.",
            _BLANK_QUALITY_ROWS,
        ),
    ):
        rows = [value for name, value in given if name == key]
        rows += [""] * (least - len(rows))
        if key == "quality" and all(map(str.strip, rows)):
            rows.append("")
        fields += [Field(key=key, label=label, value=value, hint=hint) for value in rows]
    return fields


def meet(scene: Scene, sheet: Sheet) -> Asking[None]:
    """Gives dice to someone who has none yet. A slip in the line is asked again, and the move goes on."""
    draft = None
    if "line" in scene.settings:
        draft = read_draft(sheet.rules, [("line", scene.settings["line"])])
    notes: tuple[str, ...] = (
        f"For example: {LINE_EXAMPLE}",
        f"An ability that you leave out is d{sheet.rules.creation.ability_die}.",
    )
    while draft is None:
        prompt = f"What dice does {sheet.mention} have?"
        line = yield from scene.text(Text(id="line", prompt=prompt, optional=True, notes=notes))
        try:
            draft = read_draft(sheet.rules, [("line", line)])
        except Refusal as refusal:
            notes = (str(refusal), f"You typed: {line}")
    _equip(scene, sheet.who, draft)


def play_npc(rules: Rules, scene: Scene) -> Asking[None]:
    """Takes "Name: dice" in one answer, or `name` and `line` apart."""
    notes = (f"For example: Officer Krupp: {LINE_EXAMPLE}",)
    while True:
        typed = yield from scene.text(Text(id="name", prompt="Who, and with what dice?", notes=notes))
        name, _, line = (part.strip() for part in typed.partition(":"))
        try:
            draft = read_draft(rules, [("line", line), ("line", scene.settings.get("line", ""))])
            _check_newcomer(rules, scene, name)
            break
        except Refusal as refusal:
            if "name" in scene.settings:
                raise
            notes = (f"{refusal} You typed: {typed}",)
    who = scene.find(name) or scene.introduce(name)
    scene.involve(who)
    scene.title(f"{mention(who)} enters the story", "full")
    _equip(scene, who, draft)


def _check_newcomer(rules: Rules, scene: Scene, name: str) -> None:
    if not name:
        raise Refusal("An NPC needs a name.")
    known = scene.find(name)
    if known and (scene.cast[known].kind != "npc" or not Sheet(rules, scene, known).blank):
        raise Refusal(f"{scene.name(known)} is already in this campaign.")


def _equip(scene: Scene, who: str, draft: Draft) -> None:
    for ability, dice in draft.all_abilities.items():
        scene.set(who, ability, notation(dice))
    for quality in draft.qualities:
        give_quality(scene, who, quality)
    scene.say(f"{mention(who)}: {draft.summary()}")
