"""The steps that the engine lacks: quoting the book, following its links, and settling what is in doubt."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from journal_tui.rules.engine import choosing
from journal_tui.rules.engine.pack import Choice, Step
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.questions import Choose
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.plugins.datasworn.book import TABLE, Book
from journal_tui.rules.plugins.datasworn.functions import OFFERED
from journal_tui.rules.toolkit.oracles import roll_on_table

MOST_ADJUSTMENTS = 100


def _kept(turn: Turn, name: str, empty: Callable[[], Any]) -> Any:
    return turn.frame.names.setdefault(name, empty())


def quote(book: Book, turn: Turn, step: Step) -> None:
    """The book's words."""
    turn.prompts_last = False
    for line in filter(None, map(str.strip, turn.scope.text(step.note).split("\n"))):
        turn.scene.say(line, role="prompt")
    turn.begin()


def lead(book: Book, turn: Turn, step: Step) -> None:
    """Notes moves and tables to go on to, with the amount to suffer there. A stat picks its own table."""
    leads, rolled = _kept(turn, "_leads", dict), turn.scope.value("(legacy or way).id")
    known = [key for key in step.given if key in (*book.moves, "clock") or key.startswith(TABLE)]
    for key in [key for key in known if key.endswith(f"/{rolled}")] or known:
        leads[key] = turn.scope.number(step.given[key]) or leads.get(key, 0)


def leads(book: Book, turn: Turn, step: Step) -> None:
    """Replaces what the last move led on to with what this one does."""
    scene, used = turn.scene, _kept(turn, "_consulted", list)
    found = {key: amount for key, amount in _kept(turn, "_leads", dict).items() if key not in used}
    offered = [{"id": key, "amount": amount} for key, amount in found.items()]
    if offered != scene.world.items(scene.actor, OFFERED):
        scene.set(scene.actor, OFFERED, offered)
    if names := [book.lead_title(key) + (f" (-{amount})" if amount else "") for key, amount in found.items()]:
        scene.say(f"Leads to: {', '.join(names)}", role="prompt")


def consult(book: Book, turn: Turn, step: Step) -> Asking[None]:
    """Rolls the `oracle` that was picked from among the move's tables."""
    scene, oracle, several = turn.scene, turn.scope.lookup("oracle"), len(step.only["tables"]) > 1
    scene.settings = {**scene.settings, "table": oracle.part("table")}
    yield from roll_on_table(scene, turn.rules.supplies.tables(scene))
    assert scene.record.roll is not None
    face, result = scene.record.roll.total, scene.record.roll.result
    turn.title += [oracle.name, result] if several else [result]
    if several and turn.scope.lookup("group") == "fate" and (face % 11 == 0 or face == 100):
        scene.say("A match: an extreme result, or a twist.", role="prompt")
    _kept(turn, "_leads", dict).update({key: 0 for key, move in book.moves.items() if move.name in result})
    _kept(turn, "_consulted", list).extend(TABLE + key for key in step.only["tables"])


def doubt(book: Book, turn: Turn, step: Step) -> None:
    """A sentence for the writer to settle. Its numbered options are what it may, or is `likely` to, mean."""
    _kept(turn, "_doubts", list).append(step)


def adjust(book: Book, turn: Turn, step: Step) -> Asking[None]:
    """Offers what the doubtful sentences may mean, once each, and steps of one for what else they name."""
    doubts: list[Step] = turn.frame.names.pop("_doubts", [])
    meant: list[Choice] = []
    by_ones: dict[str, Choice] = {}
    for key, choice in (pair for each in doubts for pair in each.options.items()):
        if turn.scope.holds(choice.when):
            choice = replace(choice, when=True)
            name, _, way = key.rpartition("-")
            by_ones |= {name + ("+1" if way == "up" else "-1"): choice} if name else {}
            meant += [choice] if not name and choice not in meant else []
    likely = [
        replace(choice, when=True)
        for each in doubts
        if turn.scope.holds(each.given.get("likely"))
        for choice in each.options.values()
    ]
    ways = {f"apply-{number}": choice for number, choice in enumerate(meant, 1)}
    order = ["momentum", *book.meters, *book.asset_meters, "xp"]
    notes = tuple(turn.scope.text(each.note) for each in doubts)
    if any("segment" in note for note in notes):
        _kept(turn, "_leads", dict).setdefault("clock", 0)
    for _ in range(MOST_ADJUSTMENTS):
        rest = sorted(by_ones, key=lambda key: order.index(key[:-2]))
        offered = ways | {key: by_ones[key] for key in rest if by_ones[key] not in ways.values()}
        default = next((key for key, choice in ways.items() if choice in likely), None)
        question = Choose(
            id="adjust", prompt="Does any of this apply?", optional=True, notes=notes, default=default
        )
        picked = yield from choosing.pick(turn, question, offered)
        if not picked:
            break
        ways.pop(picked[0][0], None)
        yield from choosing.apply_picked(turn, picked)
