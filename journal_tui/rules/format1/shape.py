"""The shape of a moves pack of format 1. docs/pack-format-1.md describes every key."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from journal_tui.rules.heading import PackHeading
from journal_tui.rules.interface.wording import from_id

Small = Annotated[int, Meta(ge=-1000, le=1000)]
Count = Annotated[int, Meta(ge=1, le=1000)]
Whom = Literal["ask", "other", "third", "same", "everyone", "playbook"]
Special = Literal[
    "take-effect",
    "spoil-object",
    "learn-spell",
    "learn-from-other",
    "learn-talent",
    "raise-stat",
    "choose-playbook",
    "change-playbook",
    "shrug-off",
    "add-goal",
    "complete-goal",
]

VERBS = ("gain", "lose", "spend", "next", "owe", "may", "play", "choose", "like", "say", "write", "special")
OWN_STAT, THEIR_STAT, ANY_STAT = "playbook", "their-playbook", "any"
WAIVE = "waive"


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="kebab", omit_defaults=True):
    pass


class Effect(Part, frozen=True, kw_only=True):
    """One of `VERBS`, and what qualifies it."""

    gain: str = ""
    lose: str = ""
    spend: str = ""
    next: str = ""
    owe: str = ""
    may: str = ""
    play: str = ""
    choose: list[str] = []
    like: str = ""
    say: str = ""
    write: str = ""
    special: Special | None = None

    when: str = ""
    when_other: str = ""
    amount: Count = 1
    who: Whom | None = None
    prompt: str = ""
    overflow: bool = True
    spare_new: bool = False
    otherwise: "list[Effect]" = []
    at: Small = 0
    on: "dict[str, list[Effect]]" = {}
    flags: dict[str, bool] = {}
    spells: list[str] = []
    kinds: list[str] = []
    note: str = ""

    @property
    def follow_up(self) -> str:
        return self.next or self.owe or self.may

    @property
    def subject(self) -> str:
        return self.gain or self.lose or self.spend


class Choice(Part, frozen=True, kw_only=True):
    label: str = ""
    effects: list[Effect] = []
    needs: str = ""
    unless: str = ""


class Outcome(Part, frozen=True, kw_only=True):
    text: str = ""
    effects: list[Effect] = []
    choose: list[str] = []
    options: dict[str, Choice] = {}
    picks: Annotated[int, Meta(ge=1, le=10)] = 1


class Move(Outcome, frozen=True, kw_only=True):
    """Its own effects and options come before the roll, if it has one."""

    name: str = ""
    about: str = ""
    aliases: list[str] = []
    stat: str = ""
    other: Literal["optional", "ask", "required"] = "optional"
    other_tie: str = ""
    tie_bonus: dict[str, Small] = {}
    cost: list[Effect] = []
    free_follow_up: bool = False
    flags: dict[str, str] = {}
    casts: bool = False
    gift: bool = False
    skip: list[str] = []
    anytime: bool = False
    minor: bool = False
    on: dict[str, Outcome] = {}
    after: list[Effect] = []


class RollRule(Part, frozen=True, kw_only=True):
    dice: Annotated[str, Meta(pattern=r"^([1-9]|10)[dD]([2-9]|[1-9][0-9]|100)$")] = "2d6"
    max_modifier: Small | None = None
    min_modifier: Small | None = None


class Band(Part, frozen=True, kw_only=True):
    name: str = ""
    at_least: Small | None = None
    effects: list[Effect] = []
    also: list[str] = []


class Stat(Part, frozen=True, kw_only=True):
    name: str = ""
    about: str = ""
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
    stats: list[str] = []
    described: bool = False
    cancellable: bool = False
    effects: list[Effect] = []
    overflow: list[str] = []


class Tie(Part, frozen=True, kw_only=True):
    name: str = ""
    plural: str = ""
    counted: bool = False
    help: Small = 0
    counts_as: str = ""
    hostile: bool = False
    cancellable: bool = False


class Playbook(Part, frozen=True, kw_only=True):
    name: str = ""
    about: str = ""
    stat: str = ""
    stats: dict[str, Small] = {}
    gift: Outcome | None = None


class SpellKind(Part, frozen=True, kw_only=True):
    known: bool = False
    starting: bool = False
    after: list[Effect] = []


class Spell(Part, frozen=True, kw_only=True):
    name: str = ""
    about: str = ""
    kind: str = ""
    target: bool = False
    object: bool = False
    effects: list[Effect] = []
    on: dict[str, Outcome] = {}


class Talent(Part, frozen=True, kw_only=True):
    name: str = ""
    about: str = ""
    tied: bool = False


class Characters(Part, frozen=True, kw_only=True):
    stat_word: str = "stat"
    playbook_word: str = "playbook"
    spread: list[Small] = []
    extras: Annotated[int, Meta(ge=0, le=20)] = 0
    talent_bonus: Small = 0


def _usual_results() -> dict[str, Band]:
    return {
        "strong": Band(name="strong hit", at_least=10),
        "weak": Band(name="weak hit", at_least=7),
        "miss": Band(name="miss"),
    }


class Rules(PackHeading, Part, frozen=True, kw_only=True, dict=True):
    roll: RollRule = field(default_factory=RollRule)
    results: dict[str, Band] = field(default_factory=_usual_results)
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
    moves: dict[str, Move] = {}

    def bands(self) -> list[str]:
        """The results' ids, best first. The last is the miss, and the others are hits."""
        floors = {key: band.at_least for key, band in self.results.items()}
        return sorted(floors, key=lambda key: (floors[key] is None, -(floors[key] or 0)))

    def listed(self, outcome: Outcome) -> dict[str, Choice]:
        """An outcome's options: those in `choose`, its own or shared, and then the rest of its own."""
        known = self.options | outcome.options
        return {key: known[key] for key in (*outcome.choose, *outcome.options) if key in known}

    def shared(self, keys: list[str]) -> dict[str, Choice]:
        return {key: self.options[key] for key in keys if key in self.options}

    def tie_name(self, key: str, count: int = 1) -> str:
        tie = self.ties[key]
        name = tie.name or key
        return name if count == 1 else tie.plural or f"{name}s"

    def reach(self, effects: list[Effect]) -> Iterator[Effect]:
        """These effects, and all that they may lead to within one action."""
        waiting, seen = list(effects), set()
        while waiting:
            effect = waiting.pop()
            if id(effect) not in seen:
                seen.add(id(effect))
                yield effect
                waiting += effect.otherwise
                for choice in self.shared([effect.like, *effect.choose]).values():
                    waiting += choice.effects
                if effect.play in self.moves:
                    waiting += self.effects_of(self.moves[effect.play])

    def effects_of(self, move: Move) -> list[Effect]:
        outcomes = [move, *move.on.values()]
        effects = [*move.cost, *move.after, *(effect for outcome in outcomes for effect in outcome.effects)]
        return effects + [
            effect
            for outcome in outcomes
            for choice in self.listed(outcome).values()
            for effect in choice.effects
        ]

    @cached_property
    def _parts(self) -> list[Part]:
        return list(_within(self))

    def every_option(self) -> Iterator[tuple[str, Choice]]:
        for part in self._parts:
            yield from part.options.items() if isinstance(part, Outcome | Rules) else ()

    def every_effect(self) -> Iterator[Effect]:
        return (part for part in self._parts if isinstance(part, Effect))


def _within(part: object) -> Iterator[Part]:
    if isinstance(part, Part):
        yield part
        part = [getattr(part, name) for name in part.__struct_fields__ if name != "tables"]
    for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        if inner and not isinstance(inner, str | int):
            yield from _within(inner)


Named = Stat | Meter | Condition | Playbook | Spell | Talent | Move


def name_of(parts: Mapping[str, Named], key: str) -> str:
    return (parts[key].name if key in parts else "") or from_id(key)


def label_of(key: str, choice: Choice) -> str:
    return choice.label or from_id(key)
