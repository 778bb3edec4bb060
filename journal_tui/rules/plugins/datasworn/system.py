"""The engine on a game from Datasworn, with its texts and links, and the keys and JSON of version 1.0."""

from collections.abc import Collection
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.rules.engine.pack import MoveRule, Step
from journal_tui.rules.engine.sheets import Sheet
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.interface.views import LooseEnd, Offer, SheetRow
from journal_tui.rules.plugins.datasworn.book import ANYONE, RESULTS, TABLE, Book
from journal_tui.rules.plugins.datasworn.functions import OFFERED, functions
from journal_tui.rules.plugins.datasworn.links import plain, targets
from journal_tui.story.changes import Fields
from journal_tui.story.records import mention
from journal_tui.story.rows import PersonKind

ASSET = "asset:"
"""Before an asset's key: the action that shows its card."""

_SPECIALS = ("quote", "lead", "leads", "consult", "doubt", "adjust")
_ASSET_KEYS = ("asset", "asset-1", "asset-2", "asset-3", "asset-4", "discard")
_NAME_A_TRACK = ("undertake-a-journey", "undertake-an-expedition", "make-a-connection")
_LONGEST_NAME = 5
_SETTINGS = {
    "any": ("choice", "cost", "track", "vow", "name", "rank", "harm"),
    "suffer": ("amount", "stress", "damage"),
    "action": ("stat", "bonus", "adds", "burn", "on-hit", "result", "value", "resist"),
    "progress": ("progress",),
    "legacy": ("stat",),
    "none": ("asset", "ability", "kind", "times", "table", "odds"),
}


class DataswornSystem(Engine):
    def __init__(self, pack: Pack) -> None:
        self.book = Book(pack)
        if "catalogs" not in pack:
            from journal_tui.rules.plugins.datasworn.compiling import compile_pack

            pack = compile_pack(pack, whole=False)
        super().__init__(pack)
        self.rules.functions = {**self.rules.functions, **functions(self.book)}
        self.rules.specials = {name: partial(self._special, name) for name in _SPECIALS}
        self.rules.setters = dict.fromkeys(ANYONE, dict.fromkeys(_ASSET_KEYS, self._set_asset))
        self.rules.has_follow_ups = False

    def _special(self, name: str, turn: Any, step: Step) -> Asking[None]:
        from journal_tui.rules.plugins.datasworn import specials

        yield from getattr(specials, name)(self.book, turn, step) or ()

    def offers(self, table: GameState, actor: str | None, other: str | None) -> list[Offer]:
        """What the last move leads on to comes first, and each asset's card last."""
        found = {offer.action: offer for offer in super().offers(table, actor, other)}
        for action, move in self.book.actions.items():
            if (offer := found.get(action)) and move.asset and not actor:
                del found[action]
            elif offer:
                twin = action != move.key and "(" not in move.name
                found[action] = replace(
                    offer,
                    title=f"{move.name} ({move.group.replace('-', ' ')})" if twin else move.name,
                    odds=tuple((RESULTS[result], chance) for result, chance in offer.odds),
                    blocked=offer.blocked if actor else "",
                    other=None,
                )
        first = []
        for lead in table.world.items(actor or "", OFFERED):
            offer = found.pop(lead["id"], None) or self._lead(lead["id"])
            title = f"{offer.title} (-{lead['amount']})" if lead["amount"] else offer.title
            first.append(replace(offer, standing="may", title=title))
        assets = (self._lead(ASSET + item["id"]) for item in table.world.items(actor or "", "assets"))
        return [*first, *found.values(), *(replace(offer, standing="more") for offer in assets)]

    def _lead(self, lead: str) -> Offer:
        """For a move, a table, an asset or one of the toolkit's actions."""
        title, move = self.book.lead_title(lead), self.book.moves.get(lead)
        if lead.startswith(TABLE):
            return Offer(action="table", title=title, settings={"table": lead.removeprefix(TABLE)})
        if lead.startswith(ASSET):
            name = self.book.asset(lead.removeprefix(ASSET)).name
            return Offer(action=lead, title=f"{name} (asset)", summary="Call on its abilities.")
        return Offer(action=lead, title=title, summary=move.trigger if move else "")

    def action_id(self, name: str) -> str | None:
        if name.startswith(ASSET):
            key = self.book.find_asset(name) or self.book.find_asset(name.removeprefix(ASSET))
            return key and ASSET + key
        return self.book.find_move(name) or super().action_id(name)

    def setting_keys(self, action: str) -> Collection[str]:
        if (move := self.book.actions.get(action)) is None:
            return super().setting_keys(action) if action in self.rules.moves else ()
        return (
            *_SETTINGS[move.roll],
            *(_SETTINGS["suffer"] if move.group == "suffer" else ()),
            *_SETTINGS["any"],
        )

    def typed_settings(self, action: str, words: str) -> dict[str, str]:
        """A track's name, where the move would ask for it only later. A sentence is left to be asked for."""
        named = action in _NAME_A_TRACK and len(words.split()) <= _LONGEST_NAME
        return {"name": words} if named else {}

    def switches(self, action: str) -> Collection[str]:
        return () if action in self.book.actions else super().switches(action)

    def play(self, scene: Scene) -> Asking[None]:
        action = scene.request.action
        if action.startswith(ASSET):
            return self._show_asset(scene, action.removeprefix(ASSET))
        if action in self.book.actions and not self.rules.moves[action].after:  # it has yet to be compiled
            from journal_tui.rules.plugins.datasworn.compiling import compile_move

            self.rules.moves[action] = msgspec.convert(compile_move(self.book, action), MoveRule)
        if scene.settings.get("asset") and action in ("advance", "gain-asset"):
            scene.settings["asset"] = self.book.require_asset(scene.settings["asset"])
        yield from super().play(scene)

    def _show_asset(self, scene: Scene, key: str) -> None:
        asset = self.book.asset(key)
        scene.title(f"{mention(scene.actor)} · {asset.name}")
        for number, ability in enumerate(asset.abilities, 1):
            if scene.world.get(scene.actor, f"{key}.{number}", ability.enabled):
                scene.say(plain(ability.text).replace("\n", " "), role="prompt")

    def rules_text(self, action: str) -> str:
        text, credit = self._text(action)
        told = text and "\n\n".join(filter(None, (plain(text), credit or self.book.credit)))
        return told or super().rules_text(action)

    def links(self, action: str) -> list[Offer]:
        book, named = self.book, targets(self._text(action)[0])
        found = book.linked([*named, *(book.moves[action].oracles if action in book.moves else ())])
        found += [ASSET + key for key in map(book.find_asset, named) if key]
        return [self._lead(lead) for lead in found if lead != action]

    def _text(self, action: str) -> tuple[str, str]:
        """With its links, and its credit if that isn't the pack's."""
        if action.startswith(ASSET):
            asset = self.book.asset(action.removeprefix(ASSET))
            abilities = (f"{number}. {ability.text}" for number, ability in enumerate(asset.abilities, 1))
            return "\n\n".join(filter(None, (asset.group, asset.requirement, *abilities))), asset.credit
        move = self.book.actions.get(action)
        return (move.text or move.trigger, move.credit) if move else ("", "")

    # Anyone can have a sheet, but only a player character is given one unasked.

    def _has_sheet(self, table: GameState, who: str) -> bool:
        return table.is_pc(who) or any(key in table.world.fields(who) for key in self.book.stats)

    def sheet(self, table: GameState, who: str) -> list[SheetRow]:
        credits = [
            SheetRow("", self.pack[key], tone="quiet") for key in ("credit", "licence") if self.pack.get(key)
        ]
        return super().sheet(table, who) + credits if self._has_sheet(table, who) else []

    def loose_ends(self, table: GameState) -> list[LooseEnd]:
        return [
            LooseEnd(
                who,
                track.part("kind").value,
                f"{track.name} ({track.slot.sheet.scope(it=track).value('standing')})",
            )
            for who in table.present()
            if table.world.items(who, "progress")
            for track in self.sheet_of(table, who).part("progress").value
            if not track.part("bonded").value
        ]

    def creation_form(self, kind: PersonKind, given: Pairs) -> list[Field]:
        return super().creation_form(kind, given) if kind == "pc" else []

    def new_sheet(self, table: GameState, kind: PersonKind, given: Pairs) -> Fields:
        filled = [("asset" if key == "assets" else key, text) for key, text in given if text.strip()]
        return super().new_sheet(table, kind, filled) if given or kind == "pc" else {}

    def adjust(self, scene: Scene) -> None:
        if scene.other:
            raise Refusal("These rules keep no numbers on a tie; a connection is a progress track.")
        super().adjust(scene)

    def _set_asset(self, scene: Scene, me: Sheet, key: str, text: str) -> None:
        """An asset may be named by its Datasworn id too."""
        from journal_tui.rules.engine.editing import enter

        book, assets = self.book, me.part("assets")
        if key == "discard":
            enter(scene, me, [("remove-asset", book.find_asset(text) or text)], [assets], "")
            return
        names = [text] if book.find_asset(text) else [name.strip() for name in text.split(",")]
        keys = [book.require_asset(name) for name in names if name not in ("", "none")]
        enter(scene, me, [("assets", "; ".join([*(item.id for item in assets.value), *keys]))], [assets], "")

    def character_json(self, table: GameState, who: str) -> dict[str, Any]:
        leads = [lead["id"] for lead in table.world.items(who, OFFERED)]
        if not self._has_sheet(table, who):
            return {"sheet": {}, "may": leads}
        me, sheet = self.sheet_of(table, who), super().character_json(table, who)["sheet"]
        sheet["assets"] = {
            asset.id: {"abilities": [int(s.id) for s in asset.subslots() if s.id.isdecimal() and s.value]}
            | {
                s.id: _or_blank(s.value)
                for s in asset.subslots()
                if s.id in self.book.asset(asset.id).controls
            }
            for asset in me.part("assets").value
        }
        sheet["progress"] = [
            track.data | {"ticks": track.value, "score": min(track.value // 4, 10)}
            for track in me.part("progress").value
        ]
        return {"sheet": sheet, "may": leads}


def _or_blank(value: Any) -> Any:
    return "" if value is None else getattr(value, "id", value)
