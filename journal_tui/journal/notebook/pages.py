"""Pages. Each is kept as a chapter is, with passages and revisions, but has no place in the story.

A member of the cast is a page with more fields. Their text has the same uid as they do, and gets its row
with its first word.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import asdict, replace

from journal_tui.errors import Refusal, suggestion
from journal_tui.journal import entries
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import PASSAGE_BREAK
from journal_tui.journal.folding import Spot
from journal_tui.journal.names import distinct, read_name
from journal_tui.prose.text import name_key
from journal_tui.storage import headings
from journal_tui.storage.headings import PageHeading
from journal_tui.story.rows import Chapter, Person, Shelf


class Page(NamedTuple):
    key: str
    """Its uid."""
    title: str
    tags: tuple[str, ...]
    words: int = 0
    row: int | None = None
    """The id of the row that its passages belong to."""
    person: Person | None = None


def every_page(campaign: Campaign) -> list[Page]:
    """The cast's first."""
    found = {heading.uid: heading for heading in headings.pages(campaign.read)}
    pages = (_page(campaign, key, found.get(key)) for key in campaign.cast | found)
    return [page for page in pages if page is not None]


def page_at(campaign: Campaign, key: str) -> Page | None:
    """None if it has been deleted."""
    return _page(campaign, key, next(iter(headings.pages(campaign.read, key)), None))


def page_in(campaign: Campaign, row: int) -> Page | None:
    """The page that a passage's `chapter` stands for, if it does."""
    found = campaign.chapter(row)
    return page_at(campaign, found.uid) if found.kind == "page" else None


def require(campaign: Campaign, key: str) -> Page:
    if (page := page_at(campaign, key)) is None:
        raise Refusal("That page is no longer in the notebook.")
    return page


def _page(campaign: Campaign, key: str, heading: PageHeading | None) -> Page | None:
    person = campaign.cast.get(key)
    if person is not None and person.shelf == Shelf.LIVE:
        words, row = (heading.words, heading.id) if heading else (0, None)
        return Page(key, person.name, person.tags, words, row, person)
    if heading is None or (person is not None and person.shelf == Shelf.TRASH):
        return None
    # Another copy may have written about someone whose arrival was undone here. The words stay in sight.
    shown = heading.words or not heading.about
    return Page(key, heading.title, heading.tags, heading.words, heading.id) if shown else None


def titled(campaign: Campaign, title: str) -> Page | None:
    wanted = name_key(title)
    return next(
        (page for page in written_first(every_page(campaign)) if name_key(page.title) == wanted), None
    )


def written_first(pages: Iterable[Page]) -> list[Page]:
    """Two may come to have one title, by a move or a merge. Then it means the one with words."""
    return sorted(pages, key=lambda page: not page.words)


def missing(campaign: Campaign, title: str) -> Refusal:
    hint = suggestion(title, (page.title for page in every_page(campaign)))
    return Refusal(f"“{campaign.name}” has no page “{title}”.{hint}")


def free_title(campaign: Campaign, title: str, own: str = "") -> str:
    title = read_name(title, "A page")
    wanted, others = name_key(title), (page for page in every_page(campaign) if page.key != own)
    if other := next((page for page in others if name_key(page.title) == wanted), None):
        raise Refusal(f"There is a page called “{other.title}” already.")
    return title


def text_of(campaign: Campaign, key: str) -> str:
    """Also of a page in the trash."""
    row = campaign.read.page(key)
    return text_in(campaign, row.id if row and row.shelf != Shelf.GONE else None)


def text_in(campaign: Campaign, row: int | None) -> str:
    bodies = (entry.body for entry in campaign.read.entries(row)) if row else ()
    return PASSAGE_BREAK.join(filter(None, bodies))


def add(campaign: Campaign, title: str, tags: Iterable[str] = ()) -> Page:
    with campaign.edit(f"adding the page “{read_name(title, 'A page')}”") as edit:
        row = edit.insert(Chapter(kind="page", title=free_title(campaign, title), tags=read_tags(tags)))
    return Page(row.uid, row.title, row.tags, 0, row.id)


def add_with_text(campaign: Campaign, title: str, text: str, tags: Iterable[str], append: bool) -> Page:
    """The name of someone in the cast means their page. Text is never replaced."""
    with campaign.edit(f"adding the page “{title}”") as edit:
        known = titled(campaign, title)
        if known and not append and text_in(campaign, known.row).strip():
            raise Refusal(f"There is a page called “{known.title}” already. --append adds to it.")
        made = known or add(campaign, title, tags)
        if known:
            edit.label = f"the edit to the tags of “{known.title}”"
            if tags:
                set_tags(campaign, known, [*known.tags, *tags])
        if text.strip():
            write(campaign, made.key, text)
    return made


def enter_cast(campaign: Campaign, person: Person) -> Person:
    """Stores someone new. A page that has their name becomes theirs."""
    with campaign.edit() as edit:
        page = titled(campaign, person.name)
        if page is None or page.person is not None:
            return edit.insert(person)
        edit.update(row_for(campaign, page.key), about=page.key)
        person = replace(person, uid=page.key, tags=distinct([*page.tags, *person.tags]))
        if (undone := campaign.cast.get(page.key)) is None:
            return edit.insert(person)
        fields = {name: value for name, value in asdict(person).items() if name not in ("id", "version")}
        return edit.update(undone, **fields)


def give_to(campaign: Campaign, page: Page, person: Person) -> None:
    """Joins a page to that of a namesake, such as one whom a move has brought into the cast."""
    with campaign.edit(f"joining the pages called “{page.title}”") as edit:
        extend(campaign, person.uid, text_in(campaign, page.row))
        edit.update(person, tags=distinct([*person.tags, *page.tags]))
        edit.update(row_for(campaign, page.key), shelf=Shelf.TRASH)


def row_for(campaign: Campaign, key: str) -> Chapter:
    """The row to write in, which for one of the cast may have to be made."""
    with campaign.edit() as edit:
        if row := campaign.read.page(key):
            person = campaign.cast.get(row.about)
            title = person.name if person and not person.shelf else row.title
            return edit.update(row, undoable=False, shelf=Shelf.LIVE, title=title)
        return edit.insert(row_about(campaign.cast[key]), undoable=False)


def row_about(person: Person) -> Chapter:
    return Chapter(uid=person.uid, kind="page", about=person.uid, title=person.name)


def write(campaign: Campaign, key: str, text: str) -> None:
    """Appends a passage. Like typing, it isn't on the undo stack."""
    with campaign.edit() as edit:
        entries.add_prose(edit, Spot(row_for(campaign, key).id), entries.read_passage(text))


def extend(campaign: Campaign, key: str, text: str) -> None:
    """Appends as a part of some larger action, so that undoing that takes the words back."""
    if text:
        with campaign.edit() as edit:
            row = row_for(campaign, key).id
            last = campaign.read.entries(row)[-1:] or [entries.add_prose(edit, Spot(row), "")]
            entries.set_prose(edit, last[0], PASSAGE_BREAK.join(filter(None, (last[0].body, text))))


def read_tags(tags: Iterable[str]) -> tuple[str, ...]:
    return distinct(tag.strip().removeprefix("#") for tag in tags)


def set_tags(campaign: Campaign, page: Page, tags: Iterable[str]) -> None:
    with campaign.edit(f"the edit to the tags of “{page.title}”") as edit:
        edit.update(page.person or row_for(campaign, page.key), tags=read_tags(tags))


def trash(campaign: Campaign, page: Page) -> None:
    """For a page that is nobody's."""
    with campaign.edit(f"deleting the page “{page.title}”") as edit:
        edit.update(row_for(campaign, page.key), shelf=Shelf.TRASH)
