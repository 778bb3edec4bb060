"""Gaining and upgrading assets, with experience or for free."""

from journal_tui.errors import Refusal
from journal_tui.rules.action_roll.links import plain
from journal_tui.rules.action_roll.turn import Turn, cap_momentum
from journal_tui.rules.interface.questions import Choose, Option, Text
from journal_tui.rules.interface.scene import Asking
from journal_tui.story.records import mention

NEW_ASSET_COST, UPGRADE_COST = 3, 2


def advance(turn: Turn) -> Asking[None]:
    scene, book, hero = turn.scene, turn.book, turn.hero
    free = turn.move.key == "gain-asset"
    if not free and hero.number("xp") < UPGRADE_COST:
        _pay(turn, UPGRADE_COST)
    if given := scene.settings.get("asset"):
        key = book.require_asset(given)
    else:
        options = tuple(_option(turn, key, free) for key in dict.fromkeys([*hero.assets, *book.asset_data]))
        if not (key := (yield from scene.choose(Choose(id="asset", prompt="Which asset?", options=options)))):
            raise Refusal("There is no asset to gain or upgrade.")
    asset, upgrade = book.asset(key), key in hero.assets
    turn.title(asset.name)
    if upgrade:
        scene.rely(turn.who, "assets", "has", turn.had(key), key)
    else:
        scene.put(turn.who, "assets", {"id": key})
        scene.say(f"New asset: {asset.name}")
        cap_momentum(book, scene, turn.who)
    if upgrade or (asset.abilities and not any(turn.hero.abilities(key))):
        yield from _mark_ability(turn, key)
    if not free:
        _pay(turn, UPGRADE_COST if upgrade else NEW_ASSET_COST)
    if not upgrade and "name" in asset.controls:
        question = Text(id="name", prompt=f"A name for your {asset.name}", optional=True)
        if name := (yield from scene.text(question)):
            scene.set(turn.who, f"{key}.name", name)
            scene.say(f"Named {name}")


def _mark_ability(turn: Turn, key: str) -> Asking[None]:
    asset = turn.book.asset(key)
    options = tuple(
        Option(str(number), f"Ability {number}", plain(ability.text))
        for number, ability in enumerate(asset.abilities, 1)
        if not turn.hero.has_ability(key, number)
    )
    if not options:
        raise Refusal(f"Every ability of {asset.name} is already marked.")
    number = yield from turn.scene.choose(Choose(id="ability", prompt="Which ability?", options=options))
    turn.scene.set(turn.who, f"{key}.{number}", True)
    turn.scene.say(f"{asset.name}: ability {number} marked")


def _pay(turn: Turn, cost: int) -> None:
    have = turn.hero.number("xp")
    if have < cost:
        turn.scene.refuse(f"That takes {cost} experience, and {mention(turn.who)} has {have}.")
        cost = have
    turn.scene.rely(turn.who, "xp", "at-least", f"{mention(turn.who)} had {cost} experience", cost)
    turn.change_experience(-cost)


def _option(turn: Turn, key: str, free: bool) -> Option:
    hero, asset = turn.hero, turn.book.asset(key)
    upgrade = key in hero.assets
    price = "" if free else f"{UPGRADE_COST if upgrade else NEW_ASSET_COST} experience"
    first = plain(asset.requirement or (asset.abilities[0].text if asset.abilities else ""))
    detail = " · ".join(filter(None, (price, asset.group, "" if upgrade else first.split("\n")[0])))
    full = upgrade and len(list(hero.abilities(key))) == len(asset.abilities)
    return Option(key, f"Upgrade {asset.name}" if upgrade else asset.name, detail, "it is complete" * full)
