"""Datasworn's moves and assets, as the action-roll system's."""

from collections.abc import Iterator

from journal_tui.formats.datasworn.text import Data, full_credit, id_of, ids_in, name_of, rules_text, walk
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.plugins.datasworn.book import Ability, Approach, Asset, BookMove, Control, Source
from journal_tui.rules.plugins.datasworn.links import canonical, plain

_OUTCOMES = {"strong_hit": "strong", "weak_hit": "weak", "miss": "miss"}
_ROLLS = {"action_roll": "action", "progress_roll": "progress", "special_track": "legacy"}
_TRACKS = {"discover-a-site": "delve", "delve-the-depths": "delve", "enter-the-fray": "combat"}
_TRACKS |= {"undertake-an-expedition": "expedition", "snipe-minor-foe": "combat"}
"""For moves whose category may not hold the progress move that would tell."""


def read_move(key: str, node: Data, package: Data, group: str = "", track: str = "") -> Data:
    """The fields of a `Move`."""
    trigger, oracles = node.get("trigger") or {}, node.get("oracles") or ()
    outcomes = node.get("outcomes") or {}
    return {
        "name": name_of(node, key),
        "key": key,
        "ids": (canonical(id_of(node, key)), *ids_in(node.get("replaces"))),
        "group": group,
        "roll": _ROLLS.get(node.get("roll_type", ""), "none"),
        "trigger": clean_line(plain(rules_text(trigger.get("text")))),
        "text": rules_text(node.get("text")),
        "approaches": _approaches(trigger),
        "outcomes": {
            ours: rules_text(outcomes[its]["text"]) for its, ours in _OUTCOMES.items() if its in outcomes
        },
        "track": _track_of(node) or _TRACKS.get(key, track),
        "oracles": tuple(
            ids_in(
                [id_of(table) for table in oracles.values()] if isinstance(oracles, dict) else list(oracles)
            )
        ),
        "credit": full_credit(node, package),
    }


def read_moves(package: Data) -> Iterator[BookMove]:
    for key, node, path in walk(package.get("moves")):
        tracks = filter(None, map(_track_of, path[-1]["contents"].values()))
        yield BookMove(**read_move(key, node, package, path[-1]["key"], next(tracks, "")))


def asset_moves(asset_key: str, node: Data, package: Data) -> Iterator[BookMove]:
    for number, ability in enumerate(node.get("abilities") or (), 1):
        for key, move in (ability.get("moves") or {}).items():
            fields = read_move(slug(key), {"_source": node.get("_source"), **move}, package, asset_key)
            fields["text"] = fields["text"] or rules_text(ability.get("text"))
            yield BookMove(**fields, asset=asset_key, ability=number)


def read_asset(key: str, node: Data, package: Data) -> Asset:
    controls = _controls(node, 0)
    for number, ability in enumerate(node.get("abilities") or (), 1):
        controls = controls | _controls(ability, number) | controls
    return Asset(
        name=name_of(node, key),
        ids=(canonical(id_of(node, key)), *ids_in(node.get("replaces"))),
        group=clean_line(node.get("category") or ""),
        requirement=rules_text(node.get("requirement")),
        abilities=tuple(map(_ability, node.get("abilities") or ())),
        controls=controls,
        impact=bool(node.get("count_as_impact")),
        credit=full_credit(node, package),
    )


def _track_of(move: Data) -> str:
    return clean_line((move.get("tracks") or {}).get("category") or "").casefold()


def _approaches(trigger: Data) -> tuple[Approach, ...]:
    found = []
    for condition in trigger.get("conditions") or ():
        if sources := tuple(filter(None, map(_source, condition.get("roll_options") or ()))):
            text = clean_line(plain(rules_text(condition.get("text"))))
            found.append(
                Approach(text=text, method=condition.get("method") or "player_choice", sources=sources)
            )
    return tuple(found)


def _source(option: Data) -> Source | None:
    match using := option["using"]:
        case "stat" | "condition_meter":
            return Source(key=slug(option[using]))
        case "asset_control" | "attached_asset_control":
            return Source(kind="control", key=slug(option["control"]))
        case "asset_option" | "attached_asset_option":
            return Source(kind="option", key=slug(option["option"]))
        case "custom":
            return Source(kind="fixed", key=clean_line(option["label"]), value=option["value"])
        case "progress_track":
            return None
    return Source(kind="legacy", key=legacy_key(using))


def legacy_key(key: str) -> str:
    """A ruleset's `bonds` is `bonds_track` in its moves."""
    return slug(key).removesuffix("-track")


def _ability(node: Data) -> Ability:
    enhancements = [part for part in node.get("enhance_moves") or () if part.get("enhances")]
    any_move = [part.get("roll_type") for part in node.get("enhance_moves") or () if not part.get("enhances")]
    controls = (node.get("enhance_asset") or {}).get("controls") or {}
    name = f"{clean_line(node['name'])}: " if node.get("name") else ""
    ways = [way for part in enhancements for way in _approaches(part.get("trigger") or {})]
    return Ability(
        text=name + rules_text(node.get("text")),
        enabled=bool(node.get("enabled")),
        enhances=(
            *(pattern for part in enhancements for pattern in ids_in(part["enhances"])),
            *(_ROLLS[kind] for kind in any_move if kind in _ROLLS),
        ),
        approaches=tuple(ways) if len(enhancements) == 1 else (),
        raises={slug(key): control["max"] for key, control in controls.items() if control.get("max")},
    )


def _controls(holder: Data, ability: int) -> dict[str, Control]:
    found = {}
    for key, node in {**(holder.get("options") or {}), **(holder.get("controls") or {})}.items():
        found[slug(key)] = _control(clean_line(node.get("label") or key), node, ability)
        found |= _controls(node, ability)
    return found


def _control(label: str, node: Data, ability: int) -> Control:
    kind, value = node.get("field_type"), node.get("value")
    if kind in ("condition_meter", "clock", "counter"):
        return Control(label=label, kind="number", start=value or 0, high=node.get("max"), ability=ability)
    if kind in ("checkbox", "card_flip"):
        impact, disables = (True,) if node.get("is_impact") else (), bool(node.get("disables_asset"))
        return Control(
            label=label, kind="flag", start=bool(value), impact=impact, disables=disables, ability=ability
        )
    choices: Data = {}
    for key, choice in (node.get("choices") or {}).items():
        choices |= choice["choices"] if choice.get("choice_type") == "choice_group" else {key: choice}
    heavy = (
        key for key, choice in choices.items() if (choice.get("enhance_asset") or {}).get("count_as_impact")
    )
    return Control(
        label=label,
        kind="choice" if choices else "text",
        start=slug(value or "") if choices else clean_line(str(value or "")),
        choices=tuple(map(slug, choices)),
        impact=tuple(map(slug, heavy)),
        ability=ability,
    )
