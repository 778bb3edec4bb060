"""Where pictures are used, those that an export needs, and what it should warn of."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.formats.manuscript import Manuscript
from journal_tui.journal import pictures
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.exports.export_options import publishing
from journal_tui.journal.notebook.writings import every_writing
from journal_tui.prose.footnotes import undefined_marks
from journal_tui.prose.notes import without_notes
from journal_tui.prose.phrases import counted
from journal_tui.prose.pictures import ADDRESS, find_pictures


class Use(NamedTuple):
    address: str
    where: str
    caption: str = ""


def pictures_in_use(campaign: Campaign) -> Iterator[Use]:
    book = publishing(campaign)
    if book.cover:
        yield Use(book.cover, "cover")
    texts = [(writing.text, writing.where) for writing in every_writing(campaign)]
    for text, where in [(book.dedication, "dedication"), *texts, (book.authors_note, "author's note")]:
        yield from (Use(each.address, where, each.plain_caption) for each in find_pictures(text))


def with_pictures(campaign: Campaign, book: Manuscript) -> Manuscript:
    """Only those that readers are shown: one in a note or a secret stays in the journal."""
    found = {address: pictures.find(campaign, address) for address in _addresses(book)}
    return replace(book, pictures={address: picture for address, picture in found.items() if picture})


def missing_pictures(book: Manuscript) -> list[str]:
    missing = [address for address in _addresses(book) if address not in book.pictures]
    if not missing:
        return []
    what = f"{counted(len(missing), 'picture')} ({', '.join(missing[:3])}{', …' if missing[3:] else ''})"
    return [f"Left out {what} that this campaign doesn't have. If it is shared, sync it and export again."]


def loose_footnotes(book: Manuscript) -> Iterator[str]:
    for chapter in book.chapters:
        if marks := undefined_marks(chapter.passages):
            yield f"“{chapter.title}” has no footnote for {', '.join(marks[:5])}, so that stays as typed."


def _addresses(book: Manuscript) -> list[str]:
    in_text = (found[0] for text in book.texts() for found in ADDRESS.finditer(without_notes(text)))
    return [*filter(None, dict.fromkeys([book.cover, *in_text, *(person.portrait for person in book.cast)]))]
