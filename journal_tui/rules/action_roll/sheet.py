"""A character's sheet, for the side pane and as JSON."""

from typing import Any

from journal_tui.rules.action_roll.editing import slots
from journal_tui.rules.action_roll.hero import FULL_TRACK, Hero, boxes_text
from journal_tui.rules.action_roll.tracks import Track
from journal_tui.rules.interface.views import SheetRow


def sheet_rows(hero: Hero, tracks: list[Track]) -> list[SheetRow]:
    book, momentum = hero.book, hero.number("momentum")
    rows = [SheetRow(key.capitalize(), f"{hero.number(key):+}", key) for key in book.stats]
    rows.append(
        SheetRow(
            "Momentum", f"{momentum:+}", "momentum", tone="bad" if momentum < 0 else "plain", key_figure=True
        )
    )
    rows.append(SheetRow(f"  max {hero.most_momentum}", f"reset {hero.reset}", tone="quiet"))
    for key, meter in book.meters.items():
        level = hero.number(key)
        pips = (level, meter.high)
        rows.append(
            SheetRow(
                meter.label.capitalize(), str(level), key, pips, "plain" if level else "bad", key_figure=True
            )
        )
    if forward := hero.number("forward"):
        rows.append(SheetRow("Next move", f"{forward:+}", "forward", tone="good"))
    if position := hero.fields.get("position"):
        rows.append(SheetRow("Fight", position, "position", tone="accent", key_figure=True))
    rows += [SheetRow("Impact", name, tone="bad") for name in hero.impacts]
    rows.append(SheetRow("Experience", str(hero.number("xp")), "xp"))
    for key, legacy in book.legacies.items():
        cleared, ticks = divmod(hero.number(key), FULL_TRACK) if legacy.earns else (0, hero.number(key))
        rows.append(SheetRow(legacy.label.capitalize(), "10+ " * bool(cleared) + boxes_text(ticks), key))
    for track in tracks:
        rows.append(SheetRow(track.kind.capitalize(), track.name, track.field, tone="accent"))
        rows.append(
            SheetRow(f"  {track.rank}", "bonded" if track.bonded else boxes_text(track.ticks), track.field)
        )
    rows += _asset_rows(hero)
    return rows + [
        SheetRow("", book.pack[key], tone="quiet") for key in ("credit", "licence") if book.pack.get(key)
    ]


def sheet_json(hero: Hero, tracks: list[Track]) -> dict[str, Any]:
    own = {key: slot.value for key, slot in slots(hero).items() if "." not in key}
    assets = {
        key: {
            "abilities": [number for number, _ in hero.abilities(key)],
            **{held.key: held.value for held in hero.controls(key)},
        }
        for key in hero.assets
    }
    return own | {
        "momentum-max": hero.most_momentum,
        "momentum-reset": hero.reset,
        "impacts": hero.impacts,
        "assets": assets,
        "progress": [track.item | {"ticks": track.ticks, "score": track.score} for track in tracks],
    }


def _asset_rows(hero: Hero) -> list[SheetRow]:
    rows = [SheetRow("Assets")] if hero.assets else []
    for key in hero.assets:
        asset = hero.book.asset(key)
        marks = "".join("●" if hero.has_ability(key, n) else "○" for n in range(1, len(asset.abilities) + 1))
        rows.append(SheetRow(asset.name, marks or "●", f"{key}.1"))
        for held in hero.controls(key):
            label = f"  {held.control.label}"
            if held.control.kind == "number":
                rows.append(
                    SheetRow(
                        label, str(held.value), held.field, (held.value, held.high) if held.high else None
                    )
                )
            elif held.value is True:
                rows.append(SheetRow(label, "yes", held.field, tone="bad"))
            elif held.value:
                rows.append(SheetRow(label, held.value, held.field))
    return rows
