"""Making chapters' entries say what a merge has come to, with as few rows changed as it takes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from fractional_indexing import generate_n_keys_between
from msgspec.structs import replace

from journal_tui.journal import entries as writing
from journal_tui.prose.matching import is_distinct, longest_rise
from journal_tui.prose.paragraphs import BREAK, Paragraph
from journal_tui.prose.text import clean_text
from journal_tui.prose.words import count_words
from journal_tui.storage import whole
from journal_tui.storage.edit import Edit
from journal_tui.story.rows import Entry, Shelf


@dataclass
class _Passage:
    after: str
    """The uid of the card above it, if any."""
    pieces: list[str] = field(default_factory=list)
    size: int = 0
    row: Entry | None = None
    first: bool = True
    last: bool = True
    """Of the passages between two cards."""


def lay_out(edit: Edit, stored: dict[int, list[Entry]], wanted: dict[int, list[Paragraph | Entry]]) -> None:
    """`stored` is what the chapters hold now. A card in `wanted` that has no id yet is inserted."""
    spare = {entry.id: entry for entries in stored.values() for entry in entries if entry.kind == "prose"}
    lines = [(line, entry) for entry in spare.values() for line in entry.body.split("\n") if line.strip()]
    counts = Counter(line for line, _ in lines)
    owners = {line: entry for line, entry in lines if counts[line] == 1}
    plans = {chapter: list(_plan(parts, owners, spare)) for chapter, parts in wanted.items()}
    for chapter, plan in plans.items():
        _place(edit, chapter, list(_rows(edit, chapter, plan, _by_card_above(stored[chapter], spare), spare)))
    standing = {t for parts in wanted.values() for p in parts if isinstance(p, Paragraph) for t in p.texts}
    for entry in spare.values():
        lost = is_distinct(entry.body) and standing.isdisjoint(entry.body.split("\n"))
        edit.update(entry, shelf=Shelf.TRASH if lost else Shelf.GONE)


def _plan(
    parts: list[Paragraph | Entry], owners: dict[str, Entry], spare: dict[int, Entry]
) -> Iterator[_Passage | Entry]:
    """A passage keeps its row, and its seam with the next, so that an undone card can return between them."""
    passage = _Passage("")
    for part in parts:
        if isinstance(part, Entry):
            yield from (passage, part)
            passage = _Passage(part.uid)
            continue
        owner, text = owners.get(part.text), part.spelled
        owner = owner if owner and owner.id in spare else None
        too_long = passage.size + len(text) > writing.LONGEST_PASSAGE
        if passage.pieces and part.gap in (None, BREAK) and (too_long or (owner and passage.row)):
            passage.last = False
            yield passage
            passage = _Passage(passage.after, first=False)
        if owner and not passage.row:
            passage.row = spare.pop(owner.id)
        passage.pieces += [part.gap or BREAK, text] if passage.pieces else [text]
        passage.size += len(text) + len(BREAK)
    yield passage


def _by_card_above(entries: list[Entry], spare: dict[int, Entry]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    after = ""
    for entry in entries:
        if entry.kind != "prose":
            after = entry.uid
        elif entry.id in spare:
            found.setdefault(after, entry)
    return found


def _rows(
    edit: Edit, chapter: int, plan: list[_Passage | Entry], beside: dict[str, Entry], spare: dict[int, Entry]
) -> Iterator[Entry]:
    for each in plan:
        if isinstance(each, Entry):
            yield each
            continue
        text, row = clean_text("".join(each.pieces)), each.row
        if row is None and (near := beside.get(each.after)) and near.id in spare:
            row = spare.pop(near.id) if text or not near.body.strip() else None
        if row and not text:
            yield row  # the empty line that the writer is about to type on
        elif row:
            yield writing.set_prose(edit, row, _with_margins(text, row.body, each))
        elif text:
            yield Entry(chapter=chapter, position="", kind="prose", body=text, words=count_words(text))


def _with_margins(text: str, old: str, passage: _Passage) -> str:
    """Blank lines at the ends of a run are this copy's own affair."""
    if not old.strip():
        return text
    head, tail = old[: len(old) - len(old.lstrip())], old[len(old.rstrip()) :]
    head = head[: head.rfind("\n") + 1] if passage.first else ""
    tail = tail[tail.index("\n") :] if passage.last and "\n" in tail else ""
    return f"{head}{text}{tail}"


def _place(edit: Edit, chapter: int, rows: list[Entry]) -> None:
    here = [row for row in rows if row.id and row.chapter == chapter]
    staying = {here[index].id for index in longest_rise([row.position for row in here])}
    taken = whole.positions(edit.reader, chapter)
    waiting: list[Entry] = []
    last = None
    for row in [*rows, None]:
        if row is not None and row.id not in staying:
            waiting.append(row)
            continue
        if waiting:
            # After any shelved entries, as if they had been typed there.
            limit = row.position if row else None
            start = max((key for key in taken if limit is None or key < limit), default=last)
            for each, key in zip(waiting, generate_n_keys_between(start, limit, len(waiting)), strict=True):
                if each.id:
                    edit.update(each, chapter=chapter, position=key)
                else:
                    edit.insert(replace(each, chapter=chapter, position=key))
        waiting, last = [], row.position if row else None
