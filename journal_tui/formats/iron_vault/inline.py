"""The plugin's inline mechanics, such as `iv-meter:Momentum|2|3`, as the nodes that a block would have."""

import re
from collections.abc import Callable

from journal_tui.formats.iron_vault.kdl import Node, Value

_ADD = re.compile(r"(-?\d{1,9})(?:\(([^)]*)\))?")
_CONSEQUENCES = ("meter", "burn", "reroll", "initiative", "position", "track", "clock")


class _Parts:
    """What stands between the bars. Those that are written `key=value` are found by their keys."""

    def __init__(self, text: str) -> None:
        self.listed = [part.strip() for part in text.split("|")]

    def named(self, order: str) -> dict[str, Value]:
        """A name that starts with # wants a number, and `_` is passed over. Raises ValueError."""
        names = order.split()
        return {
            name.lstrip("#"): int(part[:10]) if name[0] == "#" else part
            for name, part in zip(names, self.listed[: len(names)], strict=True)
            if name != "_"
        }

    def option(self, key: str) -> str:
        return next((part[len(key) + 1 :] for part in self.listed[3:] if part.startswith(f"{key}=")), "")


def read_inline(code: str) -> Node | None:
    """`code` is what stands between the backticks. None if it isn't whole, or is of a kind unknown to us."""
    kind, _, text = code.removeprefix("iv-").partition(":")
    try:
        node = _KINDS[kind](_Parts(text.replace("\\|", "|")))
    except (KeyError, ValueError):
        return None
    node.source = code
    return node


def grouped(nodes: list[Node]) -> list[Node]:
    """What is written straight after a move is what came of it."""
    top: list[Node] = []
    for node in nodes:
        follows = bool(top) and top[-1].name == "move" and node.name in _CONSEQUENCES
        (top[-1].children if follows else top).append(node)
    return top


def spoken(node: Node) -> str:
    """What it stands for in the middle of a sentence: an oracle's result, or a new name."""
    said = {"oracle": "result", "dice-expr": "result", "entity": "name"}.get(node.name)
    return str(node.properties[said]) if said else ""


def _node(kind: str, values: dict[str, Value], *children: Node) -> Node:
    return Node(kind, properties=values, children=list(children))


def _plain(kind: str, order: str, **more: Value) -> Callable[[_Parts], Node]:
    return lambda parts: _node(kind, parts.named(order) | more)


def _action(parts: _Parts, order: str) -> Node:
    roll = parts.named(f"{order} stat-name #action #stat #adds #vs1 #vs2")
    move = _node("move", {"name": roll.pop("name", "Roll")})
    for amount, reason in _ADD.findall(parts.option("adds")):
        move.children += [_node("add", {"amount": int(amount), "from": reason})] if reason else []
    move.children.append(_node("roll", roll))
    if burn := parts.option("burn"):
        move.children.append(_node("burn", _Parts(burn.replace(":", "|")).named("#from #to")))
    return move


def _progress_move(parts: _Parts) -> Node:
    if "".join(parts.listed[1:4]).isdecimal() and not "".join(parts.listed[4:5]).isdecimal():
        parts.listed.insert(0, "Progress roll")  # early versions named no move
    roll = parts.named("move name #score #vs1 #vs2")
    return _node("move", {"name": roll.pop("move")}, _node("progress-roll", roll))


def _oracle(parts: _Parts) -> Node:
    values = parts.named("name #roll result")
    return _node("oracle", values | ({"cursed": cursed} if (cursed := parts.option("cursed")) else {}))


def _clock(parts: _Parts) -> Node:
    """Early versions left out the clock's size."""
    sized = "".join(parts.listed[5:6]).isdecimal()
    clock = _node("clock", parts.named("name _ #from #to _ #out-of" if sized else "name _ #from #to _"))
    if odds := parts.option("odds"):
        clock.children.append(_node("oracle", _Parts(odds.replace(":", "|")).named("name #roll result")))
    return clock


def _reroll(parts: _Parts) -> Node:
    values = parts.named("die _ #new _ #stat #adds #vs1 #vs2 #action")
    die, new = str(values.pop("die")), values.pop("new")
    if die not in ("action", "vs1", "vs2"):
        raise ValueError(die)
    return _node("reroll", values | {die: new})


def _initiative(parts: _Parts) -> Node:
    label, before, after = [*parts.listed, "", ""][:3]
    return _node(
        "position" if label.casefold() == "position" else "initiative", {"from": before, "to": after}
    )


_KINDS: dict[str, Callable[[_Parts], Node]] = {
    "move": lambda parts: _action(parts, "name"),
    "action-roll": lambda parts: _action(parts, ""),
    "progress": _progress_move,
    "noroll": _plain("move", "name"),
    "reroll": _reroll,
    "oracle": _oracle,
    "dice": _plain("dice-expr", "expr #result"),
    "meter": _plain("meter", "name #from #to"),
    "burn": _plain("burn", "#from #to"),
    "initiative": _initiative,
    "track-create": _plain("track", "name", status="added"),
    "track-advance": _plain("track", "name _ #from #to"),
    "track-complete": _plain("track", "name", status="completed"),
    "track-reopen": _plain("track", "name", status="reopened"),
    "clock-create": _plain("clock", "name", status="added"),
    "clock-advance": _clock,
    "clock-resolve": _plain("clock", "name", status="resolved"),
    "entity-create": _plain("entity", "kind name"),
}
