"""Rolls on the tables of a move that has no roll of its own, such as Pay the Price."""

from journal_tui.dice.tables import TableSet
from journal_tui.rules.action_roll.turn import TABLE, Turn
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.toolkit.oracles import roll_on_table

_OWN = "decide"


def consult(turn: Turn) -> Asking[list[str]]:
    """Returns the leads that the roll has used up: none, if the writer decides without it."""
    scene, book = turn.scene, turn.book
    keys = [key for oracle in turn.move.oracles for key in book.tables(oracle)]
    if not keys:
        return []
    labels = {key: book.table_title(key).rpartition(": ")[2] for key in keys}
    tables = {"roll": keys[0]} if len(keys) == 1 else {slug(labels[key]): key for key in keys}
    options = [
        Option(name, labels[key] if len(keys) > 1 else "Roll on the table") for name, key in tables.items()
    ]
    question = Choose(
        id="odds" if "odds" in scene.settings else "table",
        prompt=turn.move.name,
        options=(*options, Option(_OWN, "Decide without rolling")),
        default=_OWN if "you may roll" in turn.move.text else options[len(options) // 2].id,
        assume=True,
    )
    if (answer := (yield from scene.choose(question))) == _OWN:
        return []
    key = tables[answer]
    scene.settings = {**scene.settings, "table": key}
    yield from roll_on_table(scene, TableSet(book.pack["tables"]))
    assert scene.record.roll is not None
    face, result = scene.record.roll.total, scene.record.roll.result
    turn.title(*([labels[key]] if len(keys) > 1 else []), result)
    if len(keys) > 1 and turn.move.group == "fate" and (face % 11 == 0 or face == 100):
        scene.say("A match: an extreme result, or a twist.", role="prompt")
    turn.leads |= {action: 0 for action, move in book.moves.items() if move.name in result}
    return [TABLE + key for key in keys]
