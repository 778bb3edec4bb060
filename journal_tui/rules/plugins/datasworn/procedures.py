"""What a move does around its roll. Datasworn has this only as prose, so the known moves are named here."""

from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.plugins.datasworn.book import Book, Move
from journal_tui.rules.plugins.datasworn.effects import COSTS, Teller, do
from journal_tui.rules.plugins.datasworn.links import Data, quoted
from journal_tui.rules.plugins.datasworn.outcomes import read_loosely, read_outcome

_FIRST = {
    **dict.fromkeys(
        ("swear-an-iron-vow", "enter-the-fray", "begin-the-scene", "discover-a-site"), do("begin")
    ),
    **dict.fromkeys(("undertake-a-journey", "undertake-an-expedition"), do("travel", another=True)),
    **dict.fromkeys(("reach-a-milestone", "mark-progress"), do("milestone")),
    **dict.fromkeys(("forsake-your-vow", "face-defeat", "end-progress"), do("give-up")),
    **dict.fromkeys(
        ("companion-endure-harm", "companion-takes-a-hit"), do("asset-suffers", meter="'health'")
    ),
    **{action: do("pay", meter=quoted(meter)) for action, meter in COSTS.items()},
    "withstand-damage": do("asset-suffers", meter="'integrity'"),
    "endure-harm": do("endure", meter="'health'"),
    "endure-stress": do("endure", meter="'spirit'"),
    "start-progress": do("begin"),
    "develop-your-relationship": do("develop"),
    "advance": do("advance", free=False),
    "gain-asset": do("advance", free=True),
}
_ALL_THERE_IS = ("begin", "milestone", "pay", "advance")
"""After these, the text of a move with no roll has nothing more to apply."""


def procedure(book: Book, move: Move) -> Data:
    """The move's `effects`, `on` and `after`."""
    teller, first = Teller(book, move), _FIRST.get(move.key, {})
    before: list[Data] = [{"let": {"may-accept": True}}] if "you choose to" in move.text else []
    before += [first] if first else []
    after: list[Data] = []
    if move.roll == "action":
        before.append({"when": "not done", "do": "before-action"})
        after += [do("open-the-fight")] if move.key == "enter-the-fray" else []
    elif move.roll == "progress":
        before.append(do("before-progress"))
        after += [do("after-progress")] if move.outcomes else []
    elif move.roll == "legacy":
        every = any(approach.method == "all" for approach in move.approaches)
        before += [{"let": {"rolls": True}}, *([] if every else [do("choose-legacy")])]
    elif first.get("do") == "begin":
        before += teller.follow(move.text)
        before += [{"special": "lead", "with": {"clock": 0}}] if "clock" in move.text else []
    elif move.ids and first.get("do") not in _ALL_THERE_IS:
        before += _without_a_roll(teller)
    after += [do("pass-initiative")] if move.roll in ("action", "progress") else []
    if first.get("do") == "give-up" and "equal to the rank" in move.text:
        after.append(
            {"when": "given-up", "special": "lead", "with": {"endure-stress": "given-up.rank.level"}}
        )
    on = {result: {"effects": _outcome(teller, result, text)} for result, text in move.outcomes.items()}
    return {
        "effects": before,
        "on": on if move.roll != "none" else {},
        "after": [*after, {"special": "leads"}],
    }


def _outcome(teller: Teller, result: str, text: str) -> list[Data]:
    if teller.move.key == "make-a-connection":
        return [*teller.quote(text), *teller.follow(text), *([] if result == "miss" else [do("connect")])]
    return teller.outcome(read_outcome(text, teller.book.impacts, teller.book.meters))


def _without_a_roll(teller: Teller) -> list[Data]:
    """First its tables, if it has any, as Pay the Price does."""
    book, move = teller.book, teller.move
    outcome = read_loosely(move.text, book.impacts, book.meters)
    steps = teller.outcome(outcome._replace(picks=(), wanted=0) if move.group == "fate" else outcome)
    keys = [key for oracle in move.oracles for key in book.tables(oracle)]
    if not keys:
        return steps
    labels = {key: book.table_title(key).rpartition(": ")[2] for key in keys}
    tables = {slug(label): {"name": label, "table": key} for key, label in labels.items()}
    tables = tables if len(keys) > 1 else {"roll": {"name": "Roll on the table", "table": keys[0]}}
    ask = {
        "prompt": move.name.replace("{", "(").replace("}", ")"),
        "options": tables | {"decide": {"name": "Decide without rolling"}},
        "default": "decide" if "you may roll" in move.text else list(tables)[len(tables) // 2],
    }
    return [
        {"when": "setting('odds')", "ask": {"oracle": ask | {"id": "odds"}}}
        | {"else": [{"ask": {"oracle": ask | {"id": "table"}}}]},
        {"when": "oracle.table", "special": "consult", "only": {"tables": keys}},
        {"when": "not (oracle.table and group = 'fate')", "effects": steps},
    ]
