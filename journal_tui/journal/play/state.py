"""The state at the end of a chapter, as plain data: what `show --json` prints."""

from itertools import chain
from typing import Any

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.playing import open_entry
from journal_tui.journal.play.sheets import state_at
from journal_tui.story.records import BOOKKEEPING, Record
from journal_tui.story.rows import Chapter


def state(campaign: Campaign, chapter: Chapter) -> dict[str, Any]:
    game, state = campaign.referee.game, state_at(campaign, Spot(chapter.id))
    waiting = open_entry(campaign)
    also = {"also": ids} if (ids := [pack["id"] for pack in campaign.companions]) else {}
    return (
        {
            "rules": campaign.row.rules,
            "chapter": {
                "id": chapter.id,
                "title": chapter.title,
                "parent": campaign.tree.parents[chapter.id],
                "words": chapter.words,
                "pov": [campaign.name_of(who) for who in chapter.viewpoints],
            },
            "characters": {
                state.name(who): {"kind": state.cast[who].kind, "next": [], "owed": [], "ties": {}}
                | game.character_json(state, who)
                for who in state.present()
            },
            "last": _move_json(campaign, waiting.record)
            if waiting and waiting.record.roll and waiting.chapter == chapter.id
            else _last_move(campaign, chapter.id),
            "open": campaign.referee.short_name(waiting.record.request.action) if waiting else None,
        }
        | also
        | campaign.referee.game_json(state)
    )


def _last_move(campaign: Campaign, chapter: int) -> dict[str, Any] | None:
    for earlier in chain([Spot(chapter)], campaign.folding.way(chapter)):
        for placed in reversed(campaign.folding.records_before(earlier)):
            if placed.record.request.action not in BOOKKEEPING:
                return _move_json(campaign, placed.record)
    return None


def _move_json(campaign: Campaign, record: Record) -> dict[str, Any]:
    return move_json(record) | {"action": campaign.referee.short_name(record.request.action)}


def move_json(record: Record) -> dict[str, Any]:
    roll = record.roll
    return {
        "action": record.request.action,
        "dice": roll.dice if roll else [],
        "modifier": roll.modifier if roll else None,
        "total": roll.total if roll else None,
        "result": roll.result if roll else None,
    }
