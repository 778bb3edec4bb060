"""The ways in which a character can make an action roll, with the number that each one adds."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from journal_tui.rules.action_roll.book import Ability, Approach, Move, Source
from journal_tui.rules.action_roll.hero import Hero
from journal_tui.rules.interface.arguments import slug


class Stat(NamedTuple):
    id: str
    label: str
    value: int
    field: str = ""
    asset: str = ""
    when: str = ""


class Aid(NamedTuple):
    asset: str
    ability: Ability


def aids(hero: Hero) -> list[Aid]:
    """The marked abilities that bear on particular moves."""
    working = (asset for asset in hero.assets if not hero.is_disabled(asset))
    return [
        Aid(asset, ability) for asset in working for _, ability in hero.abilities(asset) if ability.enhances
    ]


def aids_for(move: Move, known: list[Aid]) -> list[Aid]:
    return [
        aid
        for aid in known
        if any(fnmatchcase(given, pattern) for pattern in aid.ability.enhances for given in move.ids)
    ]


def stats_for(hero: Hero, move: Move, helping: list[Aid]) -> list[Stat]:
    """The move's own ways first, then those that assets add."""
    ways = [(move.asset, approach) for approach in move.approaches]
    ways += [(aid.asset, approach) for aid in helping for approach in aid.ability.approaches]
    found: dict[str, Stat] = {}
    for asset, approach in ways:
        for stat in _stats(hero, approach, asset):
            first = found.setdefault(stat.id, stat)
            if stat.when and first.when and stat.when not in first.when:
                found[stat.id] = first._replace(when=f"{first.when}; {stat.when}")
    return list(found.values())


def every_stat(hero: Hero) -> list[Stat]:
    own = [Stat(key, key, hero.number(key), key) for key in (*hero.book.stats, *hero.book.meters)]
    meters = [held for held in hero.controls() if held.control.kind == "number"]
    return own + [Stat(held.field, hero.label(held), held.value, held.field, held.asset) for held in meters]


def _stats(hero: Hero, approach: Approach, asset: str) -> list[Stat]:
    stats = [stat for source in approach.sources for stat in _read(hero, source, asset)]
    if approach.method in ("highest", "lowest") and stats:
        best = max if approach.method == "highest" else min
        # With two companions, "heart or its health" is one way for each of them.
        own = [stat for stat in stats if not stat.asset]
        groups = [[*own, stat] for stat in stats if stat.asset] or [own]
        stats = [
            best(group, key=lambda stat: stat.value)._replace(
                asset=group[-1].asset, id=_name(approach, group)
            )
            for group in groups
        ]
    return [stat._replace(when=approach.text) for stat in stats]


def _name(approach: Approach, group: list[Stat]) -> str:
    return group[-1].id if group[-1].asset else f"{approach.method}-of-{'-'.join(stat.id for stat in group)}"


def _read(hero: Hero, source: Source, asset: str) -> list[Stat]:
    match source.kind:
        case "control":
            meters = hero.asset_meters(source.key)
            meters = [held for held in meters if held.asset == asset] or meters
            return [Stat(held.field, hero.label(held), held.value, held.field, held.asset) for held in meters]
        case "option":
            key = str(hero.fields.get(f"{asset}.{source.key}") or "")
            return [Stat(key, key, hero.number(key), key)] if key else []
        case "fixed":
            return [Stat(slug(source.key), source.key, source.value)]
    return [Stat(source.key, source.key.replace("-", " "), hero.number(source.key), source.key)]
