"""What mechanics.toml asks about that lies in Datasworn's links: how a move is rolled, and what aids it."""

from fnmatch import fnmatchcase

from journal_tui.prose.phrases import capital
from journal_tui.rules.engine.expressions.scope import Function, Scope
from journal_tui.rules.engine.expressions.values import Thing, Value, words
from journal_tui.rules.engine.obstacles import sheet_of
from journal_tui.rules.engine.sheets import NUMBERS, Item, Sheet, Slot
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.plugins.datasworn.book import Ability, Approach, Book, Move, Source
from journal_tui.rules.plugins.datasworn.links import plain

OFFERED = "offered"
"""The field that holds what the last move leads on to."""


class Way(Thing):
    """A stat, a meter or a fixed number that a roll can add."""

    def __init__(self, key: str, name: str, number: Slot | int, asset: str = "") -> None:
        self.id, self.name, self.number, self.asset, self.listed = key, name, number, asset, False

    @classmethod
    def of(cls, slot: Slot) -> "Way":
        if slot.holder:
            return cls(slot.key, slot.label, slot, slot.holder.id)
        return cls(slot.id, slot.label.lower(), slot)

    @property
    def value(self) -> int:
        return int(self.number.value if isinstance(self.number, Slot) else self.number)

    def part(self, key: str) -> Value:
        if key == "title":
            return capital(self.name)
        return getattr(self, key) if key in ("asset", "listed") else super().part(key)


def functions(book: Book) -> dict[str, Function]:
    def move(scope: Scope) -> Move:
        return book.actions[scope.lookup("move")]

    def ways(scope: Scope) -> list[Way]:
        me = sheet_of(scope)
        known, place = (
            {} if me.reading.known is None else me.reading.known,
            (me.id, f"ways/{scope.lookup('move')}"),
        )
        if place not in known:
            known[place] = _ways(book, me, move(scope)) or ([] if move(scope).approaches else _every_way(me))
        return list(known[place])

    def way_called(scope: Scope, name: str) -> Way | None:
        listed = ways(scope)
        by_id = [way for way in (*listed, *_every_way(sheet_of(scope))) if slug(way.id) == slug(name)]
        meant = [way for way in listed if slug(name) in (slug(way.name), way.id.rpartition(".")[2])]
        return next(iter(by_id + meant), None)

    def reminders(scope: Scope) -> str:
        aids = _aids(book, sheet_of(scope), move(scope))
        return "\n".join(f"{asset.called}: {' '.join(plain(aid.text).split())}" for asset, aid in aids)

    def control(scope: Scope, key: str) -> Slot | None:
        found = _meters(sheet_of(scope), key, getattr(scope.lookup("in-play"), "id", ""))
        return found[0].as_named() if len(found) == 1 else None

    return {
        "ways": Function(0, 0, ways),
        "way-called": Function(1, 1, way_called),
        "reminders": Function(0, 0, reminders),
        "control": Function(1, 1, control),
        "controls": Function(1, 1, lambda scope, key: _meters(sheet_of(scope), key)),
        "setting": Function(1, 4, _setting),
        "owed": Function(0, 0, _owed),
        "other-name": Function(0, 0, lambda scope: sheet_of(scope).state.fill(words(scope.lookup("other")))),
    }


def _setting(scope: Scope, *keys: str) -> str:
    """The first of these settings that the request has."""
    scene = sheet_of(scope).state
    return next(filter(None, map(scene.settings.get, keys)), "") if isinstance(scene, Scene) else ""


def _owed(scope: Scope) -> int:
    """How much the last move said to suffer in this one."""
    me = sheet_of(scope)
    leads = me.state.world.items(me.id, OFFERED)
    return sum(lead["amount"] for lead in leads if lead["id"] == scope.lookup("move"))


def _assets(me: Sheet) -> list[Item]:
    return list(me.part("assets").value)


def _meters(me: Sheet, key: str = "", asset: str = "") -> list[Slot]:
    """Those on assets; only that asset's, if it has one."""
    slots = [each for item in _assets(me) for each in ([item.subslot(key)] if key else item.subslots())]
    meters = [slot for slot in slots if slot and slot.kind in NUMBERS]
    return [slot for slot in meters if slot.holder and slot.holder.id == asset] or meters


def _aids(book: Book, me: Sheet, move: Move) -> list[tuple[Item, Ability]]:
    """The marked abilities that bear on it, of the assets that are working."""
    return [
        (item, ability)
        for item in _assets(me)
        for number, ability in enumerate(book.asset(item.id).abilities, 1)
        if any(fnmatchcase(given, pattern) for pattern in ability.enhances for given in move.ids)
        and item.part(str(number)).value
        and not any(
            control.disables and (slot := item.subslot(key)) and slot.value
            for key, control in book.asset(item.id).controls.items()
        )
    ]


def _every_way(me: Sheet) -> list[Way]:
    return [Way.of(slot) for slot in (*(me.part("stats") or ()), *(me.part("meters") or ()), *_meters(me))]


def _ways(book: Book, me: Sheet, move: Move) -> list[Way]:
    """The move's own first, then those that assets add."""
    approaches = [(move.asset, approach) for approach in move.approaches]
    approaches += [(item.id, approach) for item, aid in _aids(book, me, move) for approach in aid.approaches]
    found: dict[str, Way] = {}
    for asset, approach in approaches:
        for way in _by_method(approach, [way for each in approach.sources for way in _read(me, each, asset)]):
            way.about, way.listed = approach.text, isinstance(way.number, Slot)
            first = found.setdefault(way.id, way)
            if first.about and way.about not in first.about:
                first.about += f"; {way.about}"
    return list(found.values())


def _by_method(approach: Approach, ways: list[Way]) -> list[Way]:
    if approach.method not in ("highest", "lowest") or not ways:
        return ways
    # With two companions, "heart or its health" is one way for each of them.
    own, found = [way for way in ways if not way.asset], []
    for group in [[*own, way] for way in ways if way.asset] or [own]:
        best, last = (max if approach.method == "highest" else min)(group, key=lambda w: w.value), group[-1]
        key = last.id if last.asset else f"{approach.method}-of-{'-'.join(way.id for way in group)}"
        found.append(Way(key, best.name, best.number, last.asset))
    return found


def _read(me: Sheet, source: Source, asset: str) -> list[Way]:
    if source.kind == "control":
        return list(map(Way.of, _meters(me, source.key, asset)))
    if source.kind == "fixed":
        return [Way(slug(source.key), source.key, source.value)]
    key = (
        str(me.state.world.get(me.id, f"{asset}.{source.key}", "")) if source.kind == "option" else source.key
    )
    slot = me.slot(key)
    return [Way.of(slot)] if slot and slot.kind in NUMBERS else [Way(key, key, 0)] if key else []
