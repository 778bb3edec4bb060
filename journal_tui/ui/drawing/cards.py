"""How an entry reads as a card."""

from collections.abc import Callable, Sequence

from journal_tui.prose.blocks import CardFace, CardLine, CardRole
from journal_tui.story.records import Record, fill_mentions

_ROLES: dict[str, CardRole] = {"title": "title", "prompt": "prompt"}


def card_face(
    record: Record,
    name_of: Callable[[str], str],
    waiting: str = "",
    broken: Sequence[str] = (),
    maker: str = "",
) -> CardFace:
    """`waiting` says how to go on with an open move. `maker` is another writer, whose card it is."""

    def name(who: str) -> str:
        return record.newcomers.get(who) or name_of(who)

    lines = [
        CardLine(fill_mentions(line.text, name), _ROLES.get(line.role, "detail")) for line in record.lines
    ] or [CardLine(record.title, "title")]
    if maker:
        lines[0] = lines[0]._replace(text=f"{lines[0].text} · by {maker}")
    if waiting:
        lines.append(CardLine(waiting, "prompt"))
    lines += [CardLine(fill_mentions(reason, name_of), "problem") for reason in broken]
    return CardFace(tuple(lines), bool(waiting), bool(broken), record.group)
