"""One person's dice, hit points and wounds, and the changes that play makes to them.

A sheet stores damage, not hit points, so a raised ability gains its added points by itself.
"""

from typing import NamedTuple

from journal_tui.errors import Refusal, suggestion
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.step_dice.pack import Rules, WoundLevel
from journal_tui.rules.step_dice.steps import Sides, notation, stored_dice
from journal_tui.story.changes import Item
from journal_tui.story.records import mention

XP = "xp"
QUALITIES = "qualities"
MUSIC_MARK = "♪"


def damage_key(ability: str) -> str:
    return f"damage/{ability}"


def quality_key(quality_id: str) -> str:
    return f"quality/{quality_id}"


class Quality(NamedTuple):
    id: str
    name: str
    dice: Sides
    music: bool = False

    @property
    def item(self) -> Item:
        return {"id": self.id, "name": self.name, "music": self.music}

    @property
    def label(self) -> str:
        return f"{self.name} {MUSIC_MARK}" if self.music else self.name


class Sheet:
    """Reads the table afresh each time, so it follows an action's changes."""

    def __init__(self, rules: Rules, table: GameState, who: str) -> None:
        self.rules = rules
        self.table = table
        self.who = who
        self.name = table.name(who)
        self.mention = mention(who)

    @property
    def blank(self) -> bool:
        """Made in passing, and never given any dice."""
        fields = self.table.world.fields(self.who)
        return not any(fields.get(key) for key in (*self.rules.ability_ids, QUALITIES))

    @property
    def xp(self) -> int:
        return self.table.world.number(self.who, XP)

    def dice(self, ability: str) -> Sides:
        stored = self.table.world.get(self.who, ability)
        return stored_dice(stored) if stored else (self.rules.creation.ability_die,)

    def most(self, ability: str) -> int:
        return sum(self.dice(ability))

    def left(self, ability: str) -> int:
        return max(0, self.most(ability) - self.table.world.number(self.who, damage_key(ability)))

    def level(self, ability: str) -> WoundLevel:
        return self.rules.wounds.level(self.left(ability), self.most(ability))

    def health(self, ability: str) -> str:
        return f"{self.left(ability)}/{self.most(ability)}, {self.level(ability).name}"

    @property
    def worst(self) -> str:
        """The ability that is in the worst state."""
        return min(self.rules.ability_ids, key=lambda ability: self.left(ability) / self.most(ability))

    @property
    def out(self) -> bool:
        return self.left(self.worst) == 0

    @property
    def penalty(self) -> int:
        penalties = [self.level(ability).penalty for ability in self.rules.ability_ids]
        return max(penalties) if self.rules.rulings.worst_penalty_only else sum(penalties)

    @property
    def condition(self) -> str:
        name = self.level(self.worst).name
        return f"{name} -{self.penalty}" if self.penalty and not self.out else name

    @property
    def hindrance(self) -> str:
        """Why they can't act, if they can't."""
        if not self.out:
            return ""
        return f"{self.mention} is {self.rules.wounds.out} in {self.worst}, and can't act until healed."

    @property
    def qualities(self) -> list[Quality]:
        world, smallest = self.table.world, notation((self.rules.steps[0],))
        return [
            Quality(
                item["id"],
                item["name"],
                stored_dice(world.get(self.who, quality_key(item["id"]), smallest)),
                item["music"],
            )
            for item in world.items(self.who, QUALITIES)
        ]

    def find_quality(self, name: str) -> Quality | None:
        return next((quality for quality in self.qualities if quality.id == slug(name)), None)

    def require_quality(self, name: str) -> Quality:
        if found := self.find_quality(name):
            return found
        hint = suggestion(name, [quality.name for quality in self.qualities])
        raise Refusal(f"{self.name} has no quality called “{name}”.{hint}")


def change_hit_points(scene: Scene, sheet: Sheet, ability: str, amount: int) -> None:
    scene.add(sheet.who, damage_key(ability), -amount, 0, sheet.most(ability))


def give_quality(scene: Scene, who: str, quality: Quality) -> None:
    if quality.item not in scene.world.items(who, QUALITIES):
        scene.put(who, QUALITIES, quality.item)
    scene.set(who, quality_key(quality.id), notation(quality.dice))


def rely_on_dice(scene: Scene, sheet: Sheet, trait: str | Quality, modifier: bool = True) -> None:
    """Notes that an ability or a quality had the dice that it has now."""
    if isinstance(trait, Quality):
        scene.rely(sheet.who, QUALITIES, "has", f"{sheet.mention} had the quality {trait.name}", trait.id)
        key, name, dice = quality_key(trait.id), trait.name, trait.dice
    else:
        key, name, dice = trait, trait, sheet.dice(trait)
    why = f"{sheet.mention} had {name} at {notation(dice)}"
    scene.rely(sheet.who, key, "is", why, scene.world.get(sheet.who, key), modifier)


def rely_on_wounds(scene: Scene, sheet: Sheet) -> None:
    """Notes that they could act, and the range of damage in which their penalty is what it is now."""
    wounds, worst = sheet.rules.wounds, sheet.worst
    for ability in sheet.rules.ability_ids:
        key, most = damage_key(ability), sheet.most(ability)
        scene.rely(sheet.who, key, "at-most", f"{sheet.mention} was not {wounds.out} in {ability}", most - 1)
        counts = ability == worst or not sheet.rules.rulings.worst_penalty_only
        level = sheet.level(ability if counts else worst)
        penalties = [wounds.level(most - damage, most).penalty for damage in range(most + 1)]
        most_damage = sum(penalty <= level.penalty for penalty in penalties) - 1
        why = f"{sheet.mention} was {'no worse than ' if level.penalty else ''}{level.name} in {ability}"
        scene.rely(sheet.who, key, "at-most", why, most_damage, modifier=True)
        if counts and level.penalty:
            why = f"{sheet.mention} was {level.name} in {ability}"
            scene.rely(sheet.who, key, "at-least", why, penalties.index(level.penalty), modifier=True)
