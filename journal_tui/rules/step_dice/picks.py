"""What each side rolls, the exact chance of it, and the questions that settle it."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.rules.interface.arguments import read_number, slug
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.step_dice import odds
from journal_tui.rules.step_dice.sheet import Quality, Sheet
from journal_tui.rules.step_dice.steps import Sides, notation
from journal_tui.story.records import Modifier

AUTO = "auto"
ALONE = "none"
THEIR = "their-"


class Pool(NamedTuple):
    """One side's roll."""

    sheet: Sheet
    ability: str
    quality: Quality | None
    modifiers: tuple[Modifier, ...]

    @property
    def dice(self) -> Sides:
        return self.sheet.dice(self.ability) + (self.quality.dice if self.quality else ())

    @property
    def modifier(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def formula(self) -> str:
        return notation(self.dice) + (f"{self.modifier:+}" if self.modifier else "")

    @property
    def traits(self) -> str:
        return f"{self.ability} + {self.quality.name}" if self.quality else self.ability

    def working(self, dice: str) -> str:
        reasons = "".join(f" {modifier.amount:+} {modifier.reason}" for modifier in self.modifiers)
        return f"{dice} {self.traits}{reasons}"

    def total(self, faces: list[int]) -> int:
        return sum(faces) + self.modifier


def chances(mine: Pool, against: Pool | int, reroll_ties: bool = False) -> tuple[Fraction, Fraction]:
    """Of success, and of a tie."""
    if isinstance(against, int):
        return odds.reach(mine.dice, mine.modifier, against), Fraction(0)
    win, tie = odds.oppose(mine.dice, mine.modifier, against.dice, against.modifier)
    return (win / (1 - tie), Fraction(0)) if reroll_ties else (win, tie)


class Picker:
    """One side of an action. Settings that name its ability or quality are checked at once."""

    def __init__(self, sheet: Sheet, settings: Mapping[str, str], prefix: str = "") -> None:
        self.sheet = sheet
        self.prefix = prefix
        ability, quality = settings.get(f"{prefix}ability", ""), settings.get(f"{prefix}quality")
        self.left_to_us = slug(ability) == AUTO
        self.ability = sheet.rules.read_ability(ability) if ability and not self.left_to_us else None
        self.quality_named = quality is not None
        self.quality = self._read_quality(quality or "") if self.quality_named else self._best_quality()
        bonus = read_number("bonus", settings.get(f"{prefix}bonus") or "0", -100, 100)
        reasons = ((-sheet.penalty, sheet.level(sheet.worst).name), (bonus, "bonus"))
        self.modifiers = tuple(Modifier(amount, reason) for amount, reason in reasons if amount)

    def likely(self, facing: Pool | None = None) -> Pool:
        """What is settled so far, and our own pick for the rest: in kind against `facing`, else the best."""
        sheet = self.sheet
        matched = facing.ability if facing and sheet.rules.rulings.npc_matches_ability else None
        ability = self.ability or matched or max(sheet.rules.ability_ids, key=sheet.most)
        return Pool(sheet, ability, self.quality, self.modifiers)

    def ask(self, scene: Scene, chance: Callable[[Pool], str], facing: Pool | None = None) -> Asking[Pool]:
        if self.ability is None and not self.left_to_us:
            picked = yield from scene.choose(self.ability_question(chance, facing))
            self.left_to_us = picked == AUTO
            self.ability = None if self.left_to_us else picked
        pool = self.likely(facing)
        if self.left_to_us or self.quality_named or pool.quality is None:
            return pool
        picked = yield from scene.choose(self.quality_question(chance, pool))
        return pool._replace(quality=self._read_quality(picked))

    def ability_question(self, chance: Callable[[Pool], str], facing: Pool | None = None) -> Choose:
        sheet, likely = self.sheet, self.likely(facing)
        is_npc = not sheet.table.is_pc(sheet.who)
        options = [_option(AUTO, f"Pick for them: {likely.traits}", likely, chance)] if is_npc else []
        options += [
            _option(ability, ability.capitalize(), likely._replace(ability=ability), chance)
            for ability in sheet.rules.ability_ids
        ]
        return Choose(
            id=f"{self.prefix}ability",
            prompt=f"Which ability does {sheet.mention} use?",
            options=tuple(options),
            default=AUTO if is_npc else likely.ability,
            assume=is_npc,
            notes=(f"Chances are with {likely.quality.name}.",) if likely.quality else (),
        )

    def quality_question(self, chance: Callable[[Pool], str], pool: Pool) -> Choose:
        sheet = self.sheet
        options = [
            _option(quality.id, quality.name, pool._replace(quality=quality), chance)
            for quality in sheet.qualities
        ]
        if sheet.rules.rulings.ability_alone and not sheet.find_quality(ALONE):
            options.append(_option(ALONE, "No quality", pool._replace(quality=None), chance))
        return Choose(
            id=f"{self.prefix}quality",
            prompt=f"Which quality does {sheet.mention} add to {pool.ability}?",
            options=tuple(options),
            default=pool.quality.id if pool.quality else None,
            optional=sheet.rules.rulings.ability_alone,
        )

    def _best_quality(self) -> Quality | None:
        return max(self.sheet.qualities, key=lambda quality: sum(quality.dice), default=None)

    def _read_quality(self, name: str) -> Quality | None:
        sheet = self.sheet
        if sheet.find_quality(name) or slug(name) not in ("", ALONE, AUTO):
            return sheet.require_quality(name)
        if slug(name) == AUTO:
            return self._best_quality()
        if sheet.qualities and not sheet.rules.rulings.ability_alone:
            raise Refusal(f"{sheet.name} must name a quality for the roll.")
        return None


def _option(option_id: str, label: str, pool: Pool, chance: Callable[[Pool], str]) -> Option:
    return Option(option_id, label, f"{pool.formula} · {chance(pool)}")
