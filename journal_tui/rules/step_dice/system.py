"""The step-dice system, behind the rules interface."""

from collections.abc import Callable, Collection
from typing import Any

import msgspec

from journal_tui.rules.interface.arguments import Pairs, check_keys, slug
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack, System
from journal_tui.rules.interface.views import LooseEnd, Offer, SheetRow, TieRow, View
from journal_tui.rules.step_dice import clubs, contest, creation, editing, growth, panes, rolls, tracker
from journal_tui.rules.step_dice.contest import Contest
from journal_tui.rules.step_dice.offers import offers
from journal_tui.rules.step_dice.pack import Rules
from journal_tui.rules.step_dice.sheet import Sheet
from journal_tui.rules.step_dice.steps import notation, step_up
from journal_tui.story.changes import Fields
from journal_tui.story.rows import PersonKind

_PLAYS: dict[str, tuple[Callable[[Rules, Scene], Asking[None]], Collection[str]]] = {
    "unopposed": (rolls.play_unopposed, rolls.UNOPPOSED_KEYS),
    "simple": (rolls.play_simple, rolls.SIMPLE_KEYS),
    "extended": (rolls.play_extended, rolls.EXTENDED_KEYS),
    "join": (contest.play_join, ("joining", "side")),
    "yield": (contest.play_yield, ("yielding",)),
    "heal": (growth.play_heal, ("ability", "amount", "reason")),
    "improve": (growth.play_improve, ("ability", *creation.QUALITY_KEYS)),
    "end-adventure": (growth.play_end_adventure, ("xp",)),
    "npc": (creation.play_npc, ("name", "line")),
    "club": (clubs.play_club, clubs.KEYS),
}
_ALIASES = {"agent": "npc", "contest": "extended"}
_PEOPLE = ("pc", "npc")


class StepDiceSystem(System):
    view_name = "Contest"

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.rules = msgspec.convert(pack, Rules)

    def offers(self, table: GameState, actor: str | None, other: str | None) -> list[Offer]:
        return offers(self.rules, table, actor, other)

    def action_id(self, name: str) -> str | None:
        titles = {slug(text.title): action for action, text in self.rules.actions.items()}
        return slug(name) if slug(name) in _PLAYS else (_ALIASES | titles).get(slug(name))

    def setting_keys(self, action: str) -> Collection[str]:
        return _PLAYS[action][1]

    def play(self, scene: Scene) -> Asking[None]:
        return _PLAYS[scene.request.action][0](self.rules, scene)

    def rules_text(self, action: str) -> str:
        """The pack's wording, and then its numbers, so that an edited pack can't contradict itself."""
        rules = self.rules
        lines = [rules.actions[action].text]
        if action == "unopposed":
            lines.append(f"DNs: {rules.ladder}.")
        if action in ("unopposed", "simple", "extended"):
            damage = rules.damage
            lines.append(
                f"Damage is {damage.base}, plus 1 for each full {damage.margin} points of the margin."
            )
            levels = ", ".join(f"{level.name} -{level.penalty}" for level in rules.wounds.levels)
            lines.append(f"Wounds: {levels}; {rules.wounds.out} can't act.")
        if action == "improve":
            for sides in rules.steps:
                raised, price = step_up(rules, (sides,))
                lines.append(f"d{sides} to {notation(raised)}: {price} XP")
            lines.append("An added die climbs at the same prices.")
            lines.append(f"A new quality, at d{rules.steps[0]}: {rules.experience.new_quality} XP")
        return "\n".join(lines)

    def sheet(self, table: GameState, who: str) -> list[SheetRow]:
        if clubs.is_club(table, who):
            return panes.club_rows(self.rules, table, who)
        return panes.person_rows(Sheet(self.rules, table, who)) if table.cast[who].kind in _PEOPLE else []

    def ties(self, table: GameState, who: str) -> list[TieRow]:
        return panes.tie_rows(self.rules, table, who)

    def loose_ends(self, table: GameState) -> list[LooseEnd]:
        sheets = [Sheet(self.rules, table, who) for who in table.present("pc")]
        ends = [LooseEnd(sheet.who, "wound", sheet.hindrance) for sheet in sheets if sheet.out]
        if (fight := Contest(self.rules, table)).running:
            ends.append(
                LooseEnd(fight.standing(0)[0], "contest", tracker.status(fight), fight.standing(1)[0])
            )
        return ends

    def creation_form(self, kind: PersonKind, given: Pairs) -> list[Field]:
        if kind in _PEOPLE:
            return creation.form(self.rules, kind == "pc", given)
        return clubs.form(self.rules, dict(given)) if kind == "faction" else []

    def creation_status(self, kind: PersonKind, given: Pairs) -> str:
        return creation.status(self.rules, kind == "pc", given) if kind in _PEOPLE else ""

    def new_sheet(self, table: GameState, kind: PersonKind, given: Pairs) -> Fields:
        if kind in _PEOPLE:
            return creation.new_sheet(self.rules, kind == "pc", given)
        if kind == "faction":
            return clubs.new_sheet(given)
        check_keys(dict(given), (), f"A {kind}")
        return {}

    def edit_form(self, table: GameState, who: str, other: str | None) -> list[Field]:
        if other:
            return clubs.tie_form(table, who, other)
        if clubs.is_club(table, who):
            return clubs.form(self.rules, table.world.fields(who))
        return editing.form(Sheet(self.rules, table, who)) if table.cast[who].kind in _PEOPLE else []

    def adjust(self, scene: Scene) -> None:
        editing.adjust(self.rules, scene)

    def character_json(self, table: GameState, who: str) -> dict[str, Any]:
        if table.cast[who].kind in _PEOPLE:
            return panes.person_json(Sheet(self.rules, table, who))
        return {"sheet": panes.club_json(table, who) if clubs.is_club(table, who) else {}}

    def game_json(self, table: GameState) -> dict[str, Any]:
        return panes.game_json(self.rules, table)

    def view(self, table: GameState, width: int, height: int) -> View | None:
        return tracker.view(Contest(self.rules, table), width, height)

    def status(self, table: GameState) -> str:
        return tracker.status(Contest(self.rules, table))
