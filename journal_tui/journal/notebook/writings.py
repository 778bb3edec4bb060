"""Everything that the writer has worded, be it a passage or a field, and changing words in any of it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.notebook import replacing
from journal_tui.journal.notebook.pages import every_page, free_title
from journal_tui.prose.splices import Splice, apply
from journal_tui.story.rows import Chapter, Entry, Person

_OF_A_CHAPTER = {"title": "title", "part": "part", "synopsis": "synopsis", "beats": "beats", "notes": "plan"}


class Writing(NamedTuple):
    row: Entry | Chapter | Person
    field: str
    text: str
    where: str
    fact: str = ""
    """Which one, if the field is someone's facts."""


def every_writing(campaign: Campaign) -> Iterator[Writing]:
    """The story in reading order, and then the notebook. Nothing from the trash."""
    read = campaign.read
    passages: dict[int | None, list[Entry]] = {}
    for entry in sorted(read.entries_of_kind("prose"), key=lambda entry: entry.position):
        passages.setdefault(entry.chapter, []).append(entry)
    rows = {row.id: row for row in (*read.chapters(), *read.pages())}
    for chapter in (rows[key] for key, _ in campaign.tree.walk()):
        for field, word in _OF_A_CHAPTER.items():
            if text := getattr(chapter, field):
                yield Writing(chapter, field, text, f"{word}: {chapter.title}")
        yield from (Writing(each, "body", each.body, chapter.title) for each in passages.get(chapter.id, ()))
    for page in every_page(campaign):
        where = f"page: {page.title}"
        if person := page.person:
            yield from (Writing(person, "facts", text, where, label) for label, text in person.facts.items())
            yield Writing(person, "secrets", person.secrets, f"secrets: {page.title}")
        elif page.row:
            yield Writing(rows[page.row], "title", page.title, f"title: {page.title}")
        yield from (Writing(each, "body", each.body, where) for each in passages.get(page.row, ()))


def rewrite(campaign: Campaign, changes: Sequence[tuple[Writing, Splice]]) -> None:
    """Inside an edit. If anything has changed since it was read, it refuses."""
    in_prose, in_fields = [], dict[tuple[str, str, str, str], tuple[Writing, list[Splice]]]()
    for writing, splice in changes:
        if isinstance(row := writing.row, Entry):
            in_prose.append((replacing.Match(row, splice.start, splice.end), splice.text))
        else:
            key = type(row).__name__, row.uid, writing.field, writing.fact
            in_fields.setdefault(key, (writing, []))[1].append(splice)
    replacing.replace_each(campaign, in_prose)
    for writing, splices in in_fields.values():
        _set(campaign, writing, apply(writing.text, sorted(splices))[0])


def _set(campaign: Campaign, writing: Writing, text: str) -> None:
    with campaign.edit() as edit:
        row: Any = campaign.read.get(type(writing.row), writing.row.id)
        stored = getattr(row, writing.field)
        if (stored.get(writing.fact) if writing.fact else stored) != writing.text:
            raise Refusal("The text has changed since it was searched, so nothing was replaced.")
        if writing.field == "title" and row.kind == "page":
            text = free_title(campaign, text, row.uid)
        edit.update(row, True, **{writing.field: stored | {writing.fact: text} if writing.fact else text})
