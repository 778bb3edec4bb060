"""The shape of a moves pack of format 1. docs/pack-format-1.md describes every key."""
# ruff: noqa: RUF012 (msgspec copies a default for each struct)

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from journal_tui.rules.engine.pack import MoveId, means
from journal_tui.rules.heading import PackHeading, Part

Small = Annotated[int, Meta(ge=-1000, le=1000)]
Subject = Annotated[str, means("meter, stat, condition or tie")]
Fact = Annotated[str, means("result, condition, meter, tie or flag")]
SharedId = Annotated[str, means("shared option")]
ResultId = Annotated[str, means("result")]
StatId = Annotated[str, means("stat")]
TieId = Annotated[str, means("tie")]
KindId = Annotated[str, means("kind of spell")]

VERBS = ("gain", "lose", "spend", "next", "owe", "may", "play", "choose", "like", "say", "write", "special")
OWN_STAT, THEIR_STAT, ANY_STAT = "playbook", "their-playbook", "any"


class Effect(Part, frozen=True, kw_only=True):
    """One of `VERBS`, and what qualifies it."""

    gain: Subject = ""
    lose: Subject = ""
    spend: Subject = ""
    next: MoveId = ""
    owe: MoveId = ""
    may: MoveId = ""
    play: MoveId = ""
    choose: list[SharedId] = []
    like: SharedId = ""
    say: str = ""
    write: str = ""
    special: Annotated[str, means("special")] = ""

    when: Fact = ""
    when_other: TieId = ""
    amount: Annotated[int, Meta(ge=1, le=1000)] = 1
    who: Literal["ask", "other", "third", "same", "everyone", "playbook"] | None = None
    prompt: str = ""
    overflow: bool = True
    spare_new: bool = False
    otherwise: "list[Effect]" = []
    at: Small = 0
    on: dict[Annotated[str, means("result or pay-off")], list["Effect"]] = {}
    flags: dict[Annotated[str, means("flag of that move")], bool] = {}
    spells: list[Annotated[str, means("spell")]] = []
    kinds: list[KindId] = []
    note: str = ""


class Choice(Part, frozen=True, kw_only=True):
    label: str = ""
    effects: list[Effect] = []
    needs: Fact = ""
    unless: Fact = ""


class OutcomeRule(Part, frozen=True, kw_only=True):
    text: str = ""
    effects: list[Effect] = []
    choose: list[Annotated[str, means("option")]] = []
    options: dict[str, Choice] = {}
    picks: Annotated[int, Meta(ge=1, le=10)] = 1


class MoveRule(OutcomeRule, frozen=True, kw_only=True):
    name: str = ""
    about: str = ""
    aliases: list[str] = []
    stat: StatId = ""
    other: Literal["optional", "ask", "required"] = "optional"
    other_tie: TieId = ""
    tie_bonus: dict[TieId, Small] = {}
    cost: list[Effect] = []
    free_follow_up: bool = False
    flags: dict[str, str] = {}
    casts: bool = False
    gift: bool = False
    skip: list[SharedId] = []
    anytime: bool = False
    minor: bool = False
    on: dict[ResultId, OutcomeRule] = {}
    after: list[Effect] = []


class RollRule(Part, frozen=True, kw_only=True):
    dice: Annotated[str, Meta(pattern=r"^([1-9]|10)[dD]([2-9]|[1-9][0-9]|100)$")] = "2d6"
    max_modifier: Small | None = None
    min_modifier: Small | None = None


class Band(Part, frozen=True, kw_only=True):
    name: str = ""
    at_least: Small | None = None
    effects: list[Effect] = []
    also: list[SharedId] = []


class Named(Part, frozen=True, kw_only=True):
    name: str = ""
    about: str = ""


class Stat(Named, frozen=True, kw_only=True):
    min: Small = -3
    max: Small = 3


class Meter(Part, frozen=True, kw_only=True):
    name: str = ""
    start: Small = 0
    min: Small = 0
    max: Small | None = None
    pips: Annotated[int, Meta(ge=0, le=20)] = 0
    next_roll: bool = False


class Condition(Part, frozen=True, kw_only=True):
    name: str = ""
    modifier: Small = 0
    stats: list[StatId] = []
    described: bool = False
    cancellable: bool = False
    effects: list[Effect] = []
    overflow: list[SharedId] = []


class Tie(Part, frozen=True, kw_only=True):
    name: str = ""
    plural: str = ""
    counted: bool = False
    help: Small = 0
    counts_as: Annotated[str, means("other tie")] = ""
    hostile: bool = False
    cancellable: bool = False


class Playbook(Named, frozen=True, kw_only=True):
    stat: StatId = ""
    stats: dict[StatId, Small] = {}
    gift: OutcomeRule | None = None


class SpellKind(Part, frozen=True, kw_only=True):
    known: bool = False
    starting: bool = False
    after: list[Effect] = []


class Spell(Named, frozen=True, kw_only=True):
    kind: KindId = ""
    target: bool = False
    object: bool = False
    effects: list[Effect] = []
    on: dict[ResultId, OutcomeRule] = {}


class Talent(Named, frozen=True, kw_only=True):
    tied: bool = False


class Characters(Part, frozen=True, kw_only=True):
    stat_word: str = "stat"
    playbook_word: str = "playbook"
    spread: list[Small] = []
    extras: Annotated[int, Meta(ge=0, le=20)] = 0
    talent_bonus: Small = 0


_USUAL_RESULTS = {
    "strong": Band(name="strong hit", at_least=10),
    "weak": Band(name="weak hit", at_least=7),
    "miss": Band(name="miss"),
}


class Rules(PackHeading, frozen=True, kw_only=True):
    roll: RollRule = RollRule()
    results: dict[str, Band] = field(default_factory=_USUAL_RESULTS.copy)
    characters: Characters = field(default_factory=Characters)
    stats: dict[str, Stat] = {}
    meters: dict[str, Meter] = {}
    conditions: dict[str, Condition] = {}
    ties: dict[str, Tie] = {}
    playbooks: dict[str, Playbook] = {}
    spell_kinds: dict[str, SpellKind] = {}
    spells: dict[str, Spell] = {}
    talents: dict[str, Talent] = {}
    options: dict[str, Choice] = {}
    moves: dict[str, MoveRule] = {}

    def bands(self) -> list[str]:
        """The results' ids, best first. The last is the miss, and the others are hits."""
        floors = {key: band.at_least for key, band in self.results.items()}
        return sorted(floors, key=lambda key: (floors[key] is None, -(floors[key] or 0)))

    def reach(self, start: Any, later: bool = False) -> Iterator[Part]:
        """All the parts that these hold or lead to within one action; with `later`, in follow-ups too."""
        waiting, seen = [start], set()
        while waiting:
            part = waiting.pop()
            if isinstance(part, list | dict):
                waiting += part.values() if isinstance(part, dict) else part
            elif isinstance(part, Part) and id(part) not in seen:
                seen.add(id(part))
                yield part
                if isinstance(part, Effect):
                    waiting += [part.otherwise, later and part.on, self.moves.get(part.play)]
                    waiting += map(self.options.get, [part.like, *part.choose])
                else:
                    waiting += [getattr(part, name) for name in part.__struct_fields__ if name != "tables"]
                if isinstance(part, OutcomeRule):
                    waiting += [self.options.get(key) for key in part.choose if key not in part.options]
