"""The steps that the engine lacks: quoting the book, following its links, and settling what is in doubt."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from journal_tui.rules.engine import choosing
from journal_tui.rules.engine.expressions.values import as_list
from journal_tui.rules.engine.pack import Choice, Step
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.questions import Choose
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.plugins.datasworn.book import OFFERED, TABLE, Book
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
    """Notes moves and tables to go on `to`, with the `amount` to suffer. A stat picks its own table."""
    leads, rolled = _kept(turn, "_leads", dict), turn.scope.value("(legacy or way).id")
    wanted = as_list(turn.scope.value(step.given["to"]))
    known = [key for key in wanted if key in book.moves or key.startswith(TABLE)]
    for key in [key for key in known if key.endswith(f"/{rolled}")] or known:
        leads[key] = turn.scope.number(step.given.get("amount")) or leads.get(key, 0)


def leads(book: Book, turn: Turn, step: Step) -> None:
    """Replaces what the last move led on to with what this one does."""
    scene, used = turn.scene, [TABLE + key for key in turn.scope.value("if(row, tables, [])")]
    used += [scene.request.action] if turn.scope.holds("row") else []  # its link was to its own table
    found = {key: amount for key, amount in _kept(turn, "_leads", dict).items() if key not in used}
    offered = [{"id": key, "amount": amount} for key, amount in found.items()]
    if offered != scene.world.items(scene.actor, OFFERED):
        scene.set(scene.actor, OFFERED, offered)
    if names := [book.lead_title(key) + (f" (-{amount})" if amount else "") for key, amount in found.items()]:
        scene.say(f"Leads to: {', '.join(names)}", role="prompt")


def consult(book: Book, turn: Turn, step: Step) -> Asking[None]:
    """Rolls the `oracle` that was picked from among the move's tables."""
    scene, oracle = turn.scene, turn.scope.lookup("oracle")
    scene.settings = {**scene.settings, "table": oracle.part("table")}
    yield from roll_on_table(scene, turn.rules.supplies.tables(scene))
    assert scene.record.roll is not None
    face, row = scene.record.roll.total, scene.record.roll.result
    turn.frame.names |= {"face": face, "row": row}
    turn.title += [row] if oracle.id == "roll" else [oracle.name, row]
    if turn.scope.holds("oracle-match"):
        scene.say("A match: an extreme result, or a twist.", role="prompt")
    _kept(turn, "_leads", dict).update({key: 0 for key, move in book.moves.items() if move.name in row})


def meet(book: Book, turn: Turn, step: Step) -> None:
    """Brings the one whom its note names into the story."""
    name = turn.scope.text(step.note)
    turn.scene.involve(turn.scene.find(name) or turn.scene.introduce(name))


def put_off(book: Book, turn: Turn, step: Step) -> None:
    """Keeps its `gift` for the `catch-up` with the same note."""
    _kept(turn, f"_{step.note}", list).extend(step.options["gift"].effects)


def catch_up(book: Book, turn: Turn, step: Step) -> Asking[None]:
    yield from turn.run(turn.frame.names.pop(f"_{step.note}", []))


def doubt(book: Book, turn: Turn, step: Step) -> None:
    """A sentence for the writer to settle. Its numbered options are what it may mean."""
    _kept(turn, "_doubts", list).append(step)


def adjust(book: Book, turn: Turn, step: Step) -> Asking[None]:
    """Offers what the doubtful sentences may mean, once each, and steps of one for what else they name."""
    doubts: list[Step] = turn.frame.names.pop("_doubts", [])
    meant: list[Choice] = []
    by_ones: dict[str, Choice] = {}
    for each in doubts:
        for key, option in each.options.items():
            if turn.scope.holds(option.when):
                choice, (name, _, way) = replace(option, when=True), key.rpartition("-")
                by_ones |= {name + ("+1" if way == "up" else "-1"): choice} if name else {}
                meant += [choice] if not name and choice not in meant else []
    ways = {f"apply-{number}": choice for number, choice in enumerate(meant, 1)}
    order = sorted(by_ones, key=lambda key: [*book.every_meter, "xp"].index(key[:-2]))
    notes = tuple(turn.scope.text(each.note) for each in doubts)
    for _ in range(MOST_ADJUSTMENTS):
        offered = ways | {key: by_ones[key] for key in order if by_ones[key] not in ways.values()}
        question = Choose(id="adjust", prompt="Does any of this apply?", optional=True, notes=notes)
        picked = yield from choosing.pick(turn, question, offered)
        if not picked:
            break
        ways.pop(picked[0][0], None)
        yield from choosing.apply_picked(turn, picked)
