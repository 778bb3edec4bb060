"""Sheets and relationships, as the panes and the command line's JSON show them."""

from typing import Any

from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import SheetRow, TieRow, Tone
from journal_tui.rules.interface.wording import names
from journal_tui.rules.step_dice.clubs import (
    ALLY,
    FACTS,
    INFILTRATED,
    MEMBER,
    MOLE,
    RIVAL,
    is_club,
    moles,
    tied,
)
from journal_tui.rules.step_dice.contest import SIDES, Contest
from journal_tui.rules.step_dice.pack import Rules
from journal_tui.rules.step_dice.sheet import XP, Sheet, damage_key, quality_key
from journal_tui.rules.step_dice.steps import notation
from journal_tui.rules.step_dice.tracker import wound_tone

_GROUPS = {MEMBER: "members", ALLY: "allies", RIVAL: "rivals"}
_TONES: dict[str, Tone] = {MEMBER: "plain", ALLY: "good", RIVAL: "bad"}


def person_rows(sheet: Sheet) -> list[SheetRow]:
    rows = []
    for ability in sheet.rules.ability_ids:
        left, most = sheet.left(ability), sheet.most(ability)
        level = sheet.level(ability).name if left < most else "HP"
        rows.append(SheetRow(ability.capitalize(), notation(sheet.dice(ability)), ability))
        rows.append(
            SheetRow(f" {level}", f"{left}/{most}", damage_key(ability), (left, most), wound_tone(left, most))
        )
    rows.append(
        SheetRow("Wounds", sheet.condition, tone="bad" if sheet.penalty else "plain", key_figure=True)
    )
    if sheet.xp or sheet.table.is_pc(sheet.who):
        rows.append(SheetRow("XP", str(sheet.xp), XP, key_figure=True))
    if qualities := sheet.qualities:
        rows.append(SheetRow("Qualities"))
        rows += [SheetRow(one.label, notation(one.dice), quality_key(one.id)) for one in qualities]
    return rows + _secret_rows(sheet.rules, sheet.table, sheet.who, MOLE)


def club_rows(rules: Rules, table: GameState, club: str) -> list[SheetRow]:
    rows = [
        SheetRow(label, value, key) for key, label in FACTS.items() if (value := table.world.get(club, key))
    ]
    return rows + _secret_rows(rules, table, club, INFILTRATED)


def _secret_rows(rules: Rules, table: GameState, who: str, key: str) -> list[SheetRow]:
    return (
        [SheetRow("Secretly", f"{rules.villain}'s", key, tone="bad", secret=True)]
        if table.world.get(who, key)
        else []
    )


def tie_rows(rules: Rules, table: GameState, who: str) -> list[TieRow]:
    """A club's people and standing; an NPC's own clubs; for a hero, every club in the story."""
    owned = f"secretly {rules.villain}'s"
    if is_club(table, who):
        rows = [
            TieRow(other, aspect, tone)
            for aspect, tone in _TONES.items()
            for other in tied(table, who, aspect)
        ]
        return rows + [TieRow(mole, owned, "bad", secret=True) for mole in moles(table, who)]
    rows = []
    for club in table.present("faction"):
        member = who in tied(table, club, MEMBER)
        if not (member or table.is_pc(who)):
            continue
        parts = ["member" if member else "club"]
        for aspect, group in _GROUPS.items():
            if others := [other for other in tied(table, club, aspect) if other != who]:
                parts.append(f"{'with' if member and aspect == MEMBER else f'{group}:'} {names(others)}")
        rows.append(TieRow(club, "; ".join(parts), "good" if member else "plain"))
        if table.world.get(club, INFILTRATED):
            rows.append(TieRow(club, owned, "bad", secret=True))
        if secret := moles(table, club):
            rows.append(TieRow(club, f"{owned}: {names(secret)}", "bad", secret=True))
    return rows


def person_json(sheet: Sheet) -> dict[str, Any]:
    table, abilities = sheet.table, sheet.rules.ability_ids
    clubs = [club for club in table.present("faction") if sheet.who in tied(table, club, MEMBER)]
    return {
        "sheet": {
            **{ability: notation(sheet.dice(ability)) for ability in abilities},
            "hp": {ability: sheet.left(ability) for ability in abilities},
            "max-hp": {ability: sheet.most(ability) for ability in abilities},
            "wounds": {ability: sheet.level(ability).name for ability in abilities},
            "penalty": -sheet.penalty,
            "qualities": {quality.name: notation(quality.dice) for quality in sheet.qualities},
            "music": [quality.name for quality in sheet.qualities if quality.music],
            "xp": sheet.xp,
        },
        "next": ["extended"] if Contest(sheet.rules, table).bout(sheet.who) else [],
        "owed": [],
        "ties": {table.name(club): {MEMBER: True} for club in clubs},
    }


def club_json(table: GameState, club: str) -> dict[str, Any]:
    groups = {
        group: [table.name(who) for who in tied(table, club, aspect)] for aspect, group in _GROUPS.items()
    }
    return {key: table.world.get(club, key, "") for key in FACTS} | groups


def game_json(rules: Rules, table: GameState) -> dict[str, Any]:
    """Secrets are under their own key, and nowhere else."""
    contest, clubs = Contest(rules, table), table.present("faction")
    sides = [[table.name(who) for who in contest.members(side)] for side in SIDES]
    standing = [[table.name(who) for who in contest.standing(side)] for side in SIDES]
    return {
        "contest": {"round": contest.rounds, "sides": sides, "standing": standing}
        if contest.running
        else None,
        "clubs": {table.name(club): club_json(table, club) for club in clubs},
        "secrets": {
            INFILTRATED: [table.name(club) for club in clubs if table.world.get(club, INFILTRATED)],
            "moles": [table.name(who) for who in table.present() if table.world.get(who, MOLE)],
        },
    }
