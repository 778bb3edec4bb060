"""One character's sheet, read through the pack."""

from typing import Any, Final, Literal

import msgspec
from msgspec import Struct

from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.moves.pack import Effect, Rules, name_of
from journal_tui.story.changes import Item
from journal_tui.story.records import mention
from journal_tui.story.world import tie_key

Queue = Literal["next", "owed", "may"]
NEXT: Final = "next"
OWED: Final = "owed"
MAY: Final = "may"
GOALS, SPELLS, TALENTS, GIFTS, UNREADABLE = "goals", "spells", "talents", "gifts", "unreadable"
TAUGHT = "taught"
"""The aspect of a tie that says a spell was learned from that person."""


class FollowUp(Struct, frozen=True, omit_defaults=True):
    """A move that waits on a sheet. It carries its own pay-off, so it outlives an edit of the pack."""

    id: str
    move: str
    at: int = 0
    other: str | None = None
    asker: str | None = None
    """The other party of the move that led to it, whom the effects in `on` concern."""
    on: dict[str, list[Effect]] = {}
    flags: dict[str, bool] = {}
    spells: list[str] = []
    note: str = ""


class Character:
    def __init__(self, rules: Rules, table: GameState, who: str) -> None:
        self.rules = rules
        self.table = table
        self.who = who
        self.name = mention(who)

    def get(self, key: str) -> Any:
        return self.table.world.get(self.who, key)

    def number(self, key: str) -> int:
        return self.table.world.number(self.who, key)

    def items(self, key: str) -> list[Item]:
        return self.table.world.items(self.who, key)

    def about(self, other: str) -> "Character":
        return Character(self.rules, self.table, other)

    @property
    def playbook(self) -> str | None:
        key = self.get(self.rules.characters.playbook_word)
        return key if isinstance(key, str) and key in self.rules.playbooks else None

    @property
    def playbook_stat(self) -> str:
        return self.rules.playbooks[self.playbook].stat if self.playbook else ""

    def gifts(self) -> list[str]:
        """The playbooks whose gifts they have: their own, and any kept from before a change."""
        keys = dict.fromkeys([self.playbook or "", *(item["id"] for item in self.items(GIFTS))])
        return [key for key in keys if key in self.rules.playbooks and self.rules.playbooks[key].gift]

    def spells(self) -> dict[str, Item]:
        """By id. Player characters know every spell of a `known` kind."""
        rules = self.rules
        kinds = [key for key, kind in rules.spell_kinds.items() if kind.known and self.table.is_pc(self.who)]
        given = [spell_item(rules, key) for key, spell in rules.spells.items() if spell.kind in kinds]
        return {item["id"]: item for item in (*given, *self.items(SPELLS))}

    # Ties.

    def tie(self, other: str, key: str) -> int:
        return self.number(tie_key(other, key))

    def source_of(self, other: str, key: str) -> str | None:
        """The tie that makes this one hold: itself, or one that counts as it, such as a charm."""
        keys = [key, *self.stand_ins(key)]
        return next((found for found in keys if self.tie(other, found)), None)

    def stand_ins(self, key: str) -> list[str]:
        return [found for found, tie in self.rules.ties.items() if tie.counts_as == key]

    def tied(self) -> list[str]:
        """Everyone in the cast to whom they have any tie."""
        cast = self.table.cast
        return [who for who in self.table.world.ties(self.who) if who in cast and not cast[who].shelf]

    def holders(self, key: str) -> list[str]:
        return [other for other in self.tied() if self.source_of(other, key)]

    def losable(self, key: str, amount: int = 1) -> list[str]:
        """With whom the tie can be lost. One that is propped up by a charm or the like can't be."""
        props = self.stand_ins(key)
        return [
            other
            for other in self.tied()
            if self.tie(other, key) >= amount and not any(self.tie(other, prop) for prop in props)
        ]

    # Follow-ups.

    def stored(self, queue: str) -> list[FollowUp]:
        return [msgspec.convert(item, FollowUp) for item in self.items(queue)]

    def waiting(self, queue: str) -> list[FollowUp]:
        return [follow_up for follow_up in self.stored(queue) if not self.lapsed(follow_up)]

    def lapsed(self, follow_up: FollowUp) -> bool:
        move, other = self.rules.moves.get(follow_up.move), follow_up.other
        if move is None or (other and (other not in self.table.cast or self.table.cast[other].shelf)):
            return True
        if not move.other_tie:
            return False
        return not (self.source_of(other, move.other_tie) if other else self.holders(move.other_tie))

    def follow_up_for(self, move: str, other: str | None) -> tuple[Queue | Literal[""], FollowUp | None]:
        """What playing this move with this person would take up, and from which queue."""
        for first in self.waiting(NEXT)[:1]:
            if first.move == move:
                return NEXT, first
        for queue in (OWED, MAY):
            for follow_up in self.waiting(queue):
                if follow_up.move == move and (other is None or follow_up.other in (None, other)):
                    return queue, follow_up
        return "", None


def find_id(name: str, names: dict[str, str]) -> str | None:
    """The id that is meant, given either an id or the name that goes with it."""
    return next((key for key, known in names.items() if slug(name) in (slug(key), slug(known))), None)


def spell_item(rules: Rules, name: str, kind: str = "") -> Item:
    """One of the pack's spells, or else the writer's own."""
    key = find_id(name, {key: spell.name for key, spell in rules.spells.items()})
    if key is None:
        return {"id": slug(name), "name": name, "kind": kind}
    return {"id": key, "name": name_of(rules.spells, key), "kind": rules.spells[key].kind}


def talent_item(rules: Rules, name: str, about: str = "", tied: bool = True) -> Item:
    key = find_id(name, {key: talent.name for key, talent in rules.talents.items()})
    if key is None:
        return {"id": slug(name), "name": name, "about": about, "tied": tied}
    talent = rules.talents[key]
    return {"id": key, "name": name_of(rules.talents, key), "about": talent.about, "tied": talent.tied}


def goal_item(text: str) -> Item:
    return {"id": slug(text), "name": text}


def names_by_id(items: list[Item]) -> dict[str, str]:
    return {item["id"]: item["name"] for item in items}
