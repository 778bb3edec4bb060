"""The shape of a pack of format 1 with `system = "step-dice"`."""

from typing import Annotated

from msgspec import Meta, Struct

from journal_tui.rules.heading import PackHeading

_ROLLS = ("unopposed", "simple", "extended")
ACTIONS = (*_ROLLS, "join", "yield", "heal", "improve", "end-adventure", "npc", "club")

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]


class _Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Ability(_Part, frozen=True):
    id: Annotated[str, Meta(pattern="^[a-z][a-z-]*$")]
    about: str = ""


class Difficulty(_Part, frozen=True):
    name: str
    number: Positive


class Creation(_Part, frozen=True):
    ability_die: int
    ability_points: Count
    quality_points: Count
    drops: Count
    music_qualities: Count


class Damage(_Part, frozen=True):
    base: Count
    margin: Positive


class WoundLevel(_Part, frozen=True):
    name: str
    over: tuple[Count, Positive] = (0, 1)
    penalty: Count = 0


class Wounds(_Part, frozen=True):
    unhurt: str
    out: str
    levels: Annotated[list[WoundLevel], Meta(min_length=1)]


class Experience(_Part, frozen=True):
    step_divisor: Positive
    new_quality: Count
    added_die: Count


class Rulings(_Part, frozen=True):
    usual_dn: Count = 9
    ability_alone: bool = True
    reroll_ties: bool = True
    worst_penalty_only: bool = True
    raise_gives_hit_points: bool = True
    npc_matches_ability: bool = True


class KnownClub(_Part, frozen=True):
    name: str
    leader: str = ""
    about: str = ""


class ActionText(_Part, frozen=True):
    title: str
    summary: str = ""
    text: str = ""


class Rules(PackHeading, _Part, frozen=True, kw_only=True):
    steps: Annotated[list[Annotated[int, Meta(ge=2, le=100)]], Meta(min_length=1)]
    villain: str
    abilities: Annotated[list[Ability], Meta(min_length=1)]
    difficulties: Annotated[list[Difficulty], Meta(min_length=1)]
    creation: Creation
    damage: Damage
    wounds: Wounds
    experience: Experience
    rulings: Rulings = Rulings()
    clubs: list[KnownClub] = []
    actions: dict[str, ActionText]

    def __post_init__(self) -> None:
        if self.steps != sorted(set(self.steps)):
            raise ValueError("`steps` must go from the smallest die to the largest")
        if self.creation.ability_die not in self.steps:
            raise ValueError("`creation.ability_die` must be one of `steps`")
        if len({ability.id for ability in self.abilities}) < len(self.abilities):
            raise ValueError("two `abilities` have the same id")
        if odd := sorted(set(ACTIONS) ^ set(self.actions)):
            raise ValueError(f"`actions` must be exactly {', '.join(ACTIONS)}; look at `{odd[0]}`")
