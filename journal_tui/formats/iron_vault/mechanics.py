"""The plugin's mechanics as read-only cards. They say what happened, and change no sheet."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from journal_tui.formats.iron_vault.kdl import Node
from journal_tui.formats.iron_vault.notes import without_links
from journal_tui.formats.iron_vault.scores import (
    BEST_SCORE,
    FULL_TRACK,
    RANKS,
    TICKS_PER_BOX,
    boxes_text,
    result_of,
)
from journal_tui.prose.phrases import capital
from journal_tui.prose.text import clean_line
from journal_tui.rules.plugins.datasworn.book import RESULTS
from journal_tui.story.records import Line, Record, Request, Role, Roll

_ASIDES = ("-", "//", "burn", "reroll", "outcome")
"""Outside a move, these still belong to the card before them."""


def read_nodes(nodes: list[Node]) -> list[Record]:
    cards: list[_Card] = []
    for actor, node in _by_actor(nodes):
        if not cards or node.name not in _ASIDES or _is_question(node):
            cards.append(_Card(actor))
        cards[-1].read(node)
    return [card.record() for card in cards if card.lines or card.heading]


def is_remark(node: Node) -> bool:
    return node.name in ("-", "//") and not node.children and not node.properties


def _is_question(node: Node) -> bool:
    """The plugin wraps a roll in the words that prompted it."""
    return node.name == "-" and any(not is_remark(child) for child in node.children)


def _by_actor(nodes: list[Node]) -> list[tuple[str, Node]]:
    found = []
    for node in nodes:
        if node.name == "actor" and node.children and len(node.arguments) + len(node.properties) == 1:
            [name] = [*node.arguments, *node.properties.values()]
            found += [(without_links(str(name)), child) for child in node.children]
        else:
            found.append(("", node))
    return found


class _Values(dict[str, Any]):
    """A node's values by name. Those that aren't read are shown after its line."""

    def __init__(self, node: Node, order: str) -> None:
        names = [name for name in order.split() if name not in node.properties]
        arguments = list(node.arguments)
        if names[:1] == ["stat-name"] and not (arguments and isinstance(arguments[0], str)):
            del names[0]
        super().__init__(node.properties | dict(zip(names, arguments, strict=False)))
        self.unnamed = arguments[len(names) :]

    def number(self, name: str, default: int | None = None) -> int:
        value = self.pop(name, default)
        if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,9}", value):
            return int(value)  # the plugin writes a reroll's dice in quotes
        if not isinstance(value, int):
            raise KeyError(name)
        return value

    def ticks(self, name: str) -> int:
        if name in self:
            return self.number(name)
        return self.number(f"{name}-boxes", 0) * TICKS_PER_BOX + self.number(f"{name}-ticks", 0)

    @property
    def unread(self) -> str:
        left = [*map(str, self.unnamed), *(f"{name} {value}" for name, value in self.items())]
        return f" ({', '.join(left)})" if left else ""


@dataclass
class _Card:
    actor: str
    heading: str = ""
    lines: list[Line] = field(default_factory=list)
    roll: Roll | None = None
    result: str = ""
    drawn: list[str] = field(default_factory=list)
    """The results of its oracles."""

    def read(self, node: Node, depth: int = 0) -> None:
        order, reader = _NODES.get(node.name, ("", None))
        values, replaced = _Values(node, order), ""
        if node.name == "oracle" and values.pop("replaced", None) is True and (curse := _curse(node)):
            replaced, values["result"] = f"Replaced by the curse: {values.get('result')}", curse
        try:
            text = reader(self, values) + values.unread if reader else node.source
        except KeyError:
            text = node.source
        role: Role = "dice" if node.name in ("roll", "progress-roll", "reroll") else "text"
        parts = [part for part in without_links(text).split("\n") if part.strip()]
        grouping = node.name in ("move", "oracle-group") or _is_question(node)
        if grouping and not (self.heading or self.lines):
            self.heading, depth = " ".join(parts), -1
        else:
            hidden = node.name == "//" and bool(self.heading or self.lines)  # as the plugin hides it
            self.lines += [Line("  " * depth + part.strip(), role=role, secret=hidden) for part in parts]
        drawn = len(self.drawn)
        for child in node.children:
            self.read(child, depth + 1)
        if replaced:
            del self.drawn[drawn:]
            self.lines.append(Line(clean_line(without_links(replaced)), secret=True))

    def record(self) -> Record:
        lines, heading = self.lines, self.heading
        if not heading:
            heading, lines = ("Roll", lines) if self.roll else (lines[0].text, lines[1:])
            more = [each for each in self.drawn[1:] if each not in heading]  # as after “Roll twice”
            heading += f": {', '.join(more)}" if more and not self.roll else ""
        elif self.drawn and not self.roll:
            heading += (" · " if heading.endswith("?") else ": ") + ", ".join(self.drawn)
        match = " with a match" if self.roll and self.roll.dice[-1] == self.roll.dice[-2] else ""
        result = RESULTS[self.roll.result] + match if self.roll else ""
        title = " · ".join(filter(None, (self.actor, heading, self.result or result)))
        return Record(
            Request("imported"), [Line(title, "brief", "title"), *lines], roll=self.roll, fixed=True
        )

    def rolled(self, dice: list[int], modifier: int, score: int | None = None) -> str:
        score = min(dice[0] + modifier, BEST_SCORE) if score is None else score
        self.roll = Roll(dice, [6, 10, 10][-len(dice) :], score, result_of(score, dice[-2:]), modifier)
        return f"{score} vs [{dice[-2]}][{dice[-1]}]"


def _curse(oracle: Node) -> str:
    """The result on the cursed table, which is the last to be rolled."""
    rolls = [_Values(child, "name roll result") for child in oracle.children if child.name == "oracle"]
    return str(rolls[-1].get("result", "")) if rolls else ""


def _move(card: _Card, values: _Values) -> str:
    known = str(values.pop("id", "")).rpartition("/")[2].rpartition(".")[2]
    return str(values.pop("name", "") or known.replace("_", " ").title() or "Move")


def _roll(card: _Card, values: _Values) -> str:
    die, stat, adds = values.number("action"), values.number("stat"), values.number("adds", 0)
    sums = f"[{die}] {stat:+} {values.pop('stat-name', '')}".rstrip() + (f" {adds:+} adds" if adds else "")
    dice = [die, values.number("vs1"), values.number("vs2")]
    score = values.number("score") if "score" in values else None
    return f"{sums} = {card.rolled(dice, stat + adds, score)}"


def _progress_roll(card: _Card, values: _Values) -> str:
    if isinstance(values.get("name"), int) and "vs2" not in values:
        values.update(score=values.pop("name"), vs1=values["score"], vs2=values["vs1"])
    dice = [values.number("vs1"), values.number("vs2")]
    return f"{values.pop('name', 'progress')} {card.rolled(dice, 0, values.number('score'))}"


def _reroll(card: _Card, values: _Values) -> str:
    if "stat" in values:  # inline, it repeats the whole roll
        dice = [values.number(name) for name in ("action", "vs1", "vs2")]
        card.rolled(dice, values.number("stat") + values.number("adds", 0))
    if (roll := card.roll) is None:
        raise KeyError("roll")
    names = ("action", "vs1", "vs2")[-len(roll.dice) :]
    dice = [values.number(name, face) for name, face in zip(names, roll.dice, strict=True)]
    if len(dice) == 2:
        return f"Rerolled: {card.rolled(dice, 0, roll.total)}"
    return f"Rerolled: [{dice[0]}] {roll.modifier:+} = {card.rolled(dice, roll.modifier)}"


def _burn(card: _Card, values: _Values) -> str:
    momentum, reset = values.number("from"), values.number("to")
    if card.roll:
        card.rolled(card.roll.dice, card.roll.modifier, momentum)
    return f"Burned momentum: {momentum} → {reset}"


def _outcome(card: _Card, values: _Values) -> str:
    card.result = str(values.pop("outcome")).replace("-", " ").replace("_", " ")
    return f"Counts as a {card.result}"


def _progress(card: _Card, values: _Values) -> str:
    before, rank = values.ticks("from"), str(values.pop("rank", "") or values.pop("level")).casefold()
    after = min(before + RANKS[rank] * values.number("steps", 1), FULL_TRACK)
    return f"{values.pop('name')} ({rank}): {boxes_text(before)} → {boxes_text(after)}"


def _track(card: _Card, values: _Values) -> str:
    if "status" in values:
        return _status("Track")(card, values)
    return f"{values.pop('name')}: {boxes_text(values.ticks('from'))} → {boxes_text(values.ticks('to'))}"


def _clock(card: _Card, values: _Values) -> str:
    if "status" in values:
        return _status("Clock")(card, values)
    size = f" of {values.pop('out-of')}" if "out-of" in values else ""
    return f"Clock {values.pop('name')}: {values.pop('from')} → {values.pop('to')}{size}"


def _oracle(card: _Card, values: _Values) -> str:
    name, face, result = values.pop("name"), values.pop("roll"), str(values.pop("result"))
    card.drawn.append(clean_line(without_links(result)))
    cursed = f", cursed die {values.pop('cursed')}" if "cursed" in values else ""
    return f"{name}: {result} [{face}{cursed}]"


def _rolls(card: _Card, values: _Values) -> str:
    faces, values.unnamed = values.unnamed, []
    return f"{values.pop('dice')}: {''.join(f'[{face}]' for face in faces)}"


_Reader = Callable[[_Card, _Values], str]


def _status(what: str) -> _Reader:
    return lambda _, values: f"{what} {values.pop('status')}: {values.pop('name')}"


def _shift(what: str = "") -> _Reader:
    def read(_: _Card, values: _Values) -> str:
        ends = (values.pop("from", ""), values.pop("to"))
        return f"{what or capital(str(values.pop('name')))}: {' → '.join(str(e) for e in ends if e != '')}"

    return read


_NODES: dict[str, tuple[str, _Reader | None]] = {
    "move": ("name", _move),
    "-": ("text", lambda _, values: str(values.pop("text"))),
    "//": ("text", lambda _, values: str(values.pop("text"))),
    "add": ("amount from", lambda _, values: f"Add {values.number('amount'):+} {values.pop('from', '')}"),
    "roll": ("stat-name action stat adds vs1 vs2", _roll),
    "progress-roll": ("name score vs1 vs2", _progress_roll),
    "reroll": ("", _reroll),
    "burn": ("from to", _burn),
    "outcome": ("outcome", _outcome),
    "meter": ("name from to", _shift()),
    "xp": ("from to", _shift("Experience")),
    "initiative": ("from to", _shift("Initiative")),
    "position": ("from to", _shift("Position")),
    "progress": ("name", _progress),
    "track": ("name", _track),
    "clock": ("name from to out-of", _clock),
    "oracle": ("name roll result cursed replaced", _oracle),
    "oracle-group": ("name", lambda _, values: str(values.pop("name"))),
    "asset": ("name status ability", _status("Asset")),
    "impact": ("name marked", lambda _, v: f"{'Marked' if v.pop('marked') else 'Cleared'} {v.pop('name')}"),
    "entity": ("kind name", lambda _, values: f"{values.pop('kind')} created: {values.pop('name')}"),
    "die-roll": ("reason result", lambda _, values: f"{values.pop('reason')}: [{values.pop('result')}]"),
    "rolls": ("", _rolls),
    "dice-expr": ("expr result", lambda _, values: f"{values.pop('expr')} = {values.pop('result')}"),
}
