"""How an entry reads as a card."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from journal_tui.prose.blocks import CardFace, CardLine, CardRole
from journal_tui.story.records import Record, fill_mentions
from journal_tui.story.upshots import SUGGESTS, grade_of, upshot, with_upshot

_ROLES: dict[str, CardRole] = {"title": "title", "prompt": "prompt"}


class Surroundings(NamedTuple):
    overtaken: bool = False
    """The story has gone on to another card, or another chapter."""
    written_under: bool = False


def card_face(
    record: Record,
    name_of: Callable[[str], str],
    around: Surroundings,
    waiting: str = "",
    broken: Sequence[str] = (),
    maker: str = "",
) -> CardFace:
    """`waiting` says how to go on with an open move. `maker` is another writer, whose card it is."""

    def fill(text: str) -> str:
        return fill_mentions(text, lambda who: record.newcomers.get(who) or name_of(who))

    title = fill(record.title) + (f" · by {maker}" if maker else "")
    lines = [CardLine(title, "title")]
    for line in record.lines[1:]:
        spent = around.written_under if line.role == "prompt" else line.text.startswith(SUGGESTS)
        lines.append(CardLine(fill(line.text), _ROLES.get(line.role, "detail"), around.overtaken and spent))
    if waiting:
        lines.append(CardLine(waiting, "prompt"))
    lines += [CardLine(fill_mentions(reason, name_of), "problem") for reason in broken]
    folded = with_upshot(title, fill(upshot(record)))
    return CardFace(tuple(lines), bool(waiting), bool(broken), record.group, folded, grade_of(record))
