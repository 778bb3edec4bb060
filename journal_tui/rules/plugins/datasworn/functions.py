"""What data/sworn asks about that lies in Datasworn's links: how a move is rolled, and what aids it."""

from journal_tui.prose.phrases import capital
from journal_tui.rules.engine.expressions.scope import Function, Scope
from journal_tui.rules.engine.expressions.values import as_number, words
from journal_tui.rules.engine.obstacles import sheet_of
from journal_tui.rules.engine.rulebook import CatalogEntry
from journal_tui.rules.engine.sheets import NUMBERS, Item, Sheet, Slot
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.plugins.datasworn.book import Ability, Approach, Book, BookMove, Source
from journal_tui.rules.plugins.datasworn.links import plain


def _way(key: str, name: str, number: Slot | int, asset: str = "") -> CatalogEntry:
    """A stat, a meter or a fixed number that a roll can add."""
    return CatalogEntry(key, {"name": name, "title": capital(name), "value": number, "asset": asset})


def _way_of(slot: Slot) -> CatalogEntry:
    holder = slot.holder
    return _way(slot.key, slot.label, slot, holder.id) if holder else _way(slot.id, slot.label.lower(), slot)


def functions(book: Book) -> dict[str, Function]:
    def move(scope: Scope) -> BookMove:
        return book.moves.get(scope.lookup("move")) or BookMove(name="", key="", roll=scope.lookup("roll"))

    def ways(scope: Scope) -> list[CatalogEntry]:
        me, place = sheet_of(scope), (sheet_of(scope).id, f"ways/{scope.lookup('move')}")
        known = {} if me.reading.known is None else me.reading.known
        if place not in known:
            known[place] = _ways(book, me, move(scope)) or ([] if move(scope).approaches else _every_way(me))
        return list(known[place])

    def way_called(scope: Scope, name: str) -> CatalogEntry | None:
        listed = ways(scope)
        by_id = [way for way in (*listed, *_every_way(sheet_of(scope))) if slug(way.id) == slug(name)]
        meant = [way for way in listed if slug(name) in (slug(way.name), way.id.rpartition(".")[2])]
        return next(iter(by_id + meant), None)

    def aids(scope: Scope) -> list[CatalogEntry]:
        return [
            CatalogEntry(
                f"{asset.id}.{number}", {"name": asset.called, "about": " ".join(plain(aid.text).split())}
            )
            for asset, number, aid in _aids(book, sheet_of(scope), move(scope))
        ]

    def control(scope: Scope, key: str) -> Slot | None:
        found = _meters(sheet_of(scope), key, getattr(scope.lookup("in-play"), "id", ""))
        return found[0].as_named() if len(found) == 1 else None

    return {
        "ways": Function(0, 0, ways),
        "way-called": Function(1, 1, way_called),
        "aids": Function(0, 0, aids),
        "says": Function(1, 1, lambda scope, phrase: phrase in plain(move(scope).text)),
        "has-move": Function(1, 1, lambda scope, action: action in book.moves),
        "control": Function(1, 1, control),
        "controls": Function(1, 1, lambda scope, key: _meters(sheet_of(scope), key)),
        "setting": Function(1, 4, _setting),
        "other-name": Function(0, 0, lambda scope: sheet_of(scope).state.fill(words(scope.lookup("other")))),
    }


def _setting(scope: Scope, *keys: str) -> str:
    """The first of these settings that the request has."""
    scene = sheet_of(scope).state
    return next(filter(None, map(scene.settings.get, keys)), "") if isinstance(scene, Scene) else ""


def _meters(me: Sheet, key: str = "", asset: str = "") -> list[Slot]:
    """Those on assets; only that asset's, if it has one."""
    assets = me.part("assets").value
    slots = [each for item in assets for each in ([item.subslot(key)] if key else item.subslots())]
    meters = [slot for slot in slots if slot and slot.kind in NUMBERS]
    return [slot for slot in meters if slot.holder and slot.holder.id == asset] or meters


def _aids(book: Book, me: Sheet, move: BookMove) -> list[tuple[Item, int, Ability]]:
    """The marked abilities that bear on it, of the assets that are working."""
    return [
        (item, number, ability)
        for item in me.part("assets").value
        for number, ability in enumerate(book.asset(item.id).abilities, 1)
        if ability.bears_on((*move.ids, move.roll))
        and item.part(str(number)).value
        and not any(
            control.disables and (slot := item.subslot(key)) and slot.value
            for key, control in book.asset(item.id).controls.items()
        )
    ]


def _every_way(me: Sheet) -> list[CatalogEntry]:
    return [_way_of(slot) for slot in (*(me.part("stats") or ()), *(me.part("meters") or ()), *_meters(me))]


def _ways(book: Book, me: Sheet, move: BookMove) -> list[CatalogEntry]:
    """The move's own first, then those that assets add."""
    approaches = [(move.asset, approach) for approach in move.approaches]
    approaches += [(item.id, each) for item, _, aid in _aids(book, me, move) for each in aid.approaches]
    found: dict[str, CatalogEntry] = {}
    for asset, approach in approaches:
        for way in _by_method(approach, [way for each in approach.sources for way in _read(me, each, asset)]):
            way.about, way.facts["listed"] = approach.text, isinstance(way.value, Slot)
            first = found.setdefault(way.id, way)
            if first.about and way.about not in first.about:
                first.about += f"; {way.about}"
    return list(found.values())


def _by_method(approach: Approach, ways: list[CatalogEntry]) -> list[CatalogEntry]:
    if approach.method not in ("highest", "lowest") or not ways:
        return ways
    # With two companions, "heart or its health" is one way for each of them.
    own, found = [way for way in ways if not way.part("asset")], []
    for group in [[*own, way] for way in ways if way not in own] or [own]:
        best = (max if approach.method == "highest" else min)(group, key=as_number)
        asset = group[-1].part("asset")
        key = group[-1].id if asset else f"{approach.method}-of-{'-'.join(way.id for way in group)}"
        found.append(_way(key, best.name, best.value, asset))
    return found


def _read(me: Sheet, source: Source, asset: str) -> list[CatalogEntry]:
    if source.kind == "control":
        return list(map(_way_of, _meters(me, source.key, asset)))
    if source.kind == "fixed":
        return [_way(slug(source.key), source.key, source.value)]
    chosen = me.state.world.get(me.id, f"{asset}.{source.key}", "")
    key = str(chosen) if source.kind == "option" else source.key
    slot = me.slot(key)
    return [_way_of(slot)] if slot and slot.kind in NUMBERS else [_way(key, key, 0)] if key else []
