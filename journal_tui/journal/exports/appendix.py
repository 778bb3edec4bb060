"""The notebook in an export: its pages as an appendix, and links to them as plain words."""

from collections.abc import Container

from msgspec.structs import replace

from journal_tui.formats.escaping import escape
from journal_tui.formats.manuscript import Manuscript
from journal_tui.formats.passages import close_fence, heading_shift, shift_headings, trimmed
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.exports.export_options import ExportOptions
from journal_tui.journal.notebook.pages import every_page, text_in
from journal_tui.prose.links import as_words
from journal_tui.prose.terms import folded

_SECRET = ("secret", "secrets")
"""Tags that keep a page from readers."""


def appendix_of(campaign: Campaign, options: ExportOptions, in_cast_list: Container[str]) -> list[str]:
    """A passage for each page that has words, by title. Text that the cast list has isn't repeated."""
    passages = []
    for page in sorted(every_page(campaign), key=lambda page: folded(page.title)):
        hidden = not options.secrets and any(tag.casefold() in _SECRET for tag in page.tags)
        if page.words and not hidden and not (options.notes and page.title in in_cast_list):
            text = close_fence(trimmed(text_in(campaign, page.row)))
            passages.append(f"# {escape(page.title)}\n\n{shift_headings(text, heading_shift([text], 1))}")
    return passages


def drops_brackets(campaign: Campaign, options: ExportOptions) -> bool:
    """The other formats always show a link as its words, and plain Markdown has the prose as typed.

    Until the notebook has a page of its own, links are taken to be for the writer's other tools.
    """
    as_typed = options.format == "md" and not options.portable
    wanted = as_typed and not (options.editable or options.keep_links)
    return wanted and any(page.person is None for page in every_page(campaign))


def with_links_as_words(book: Manuscript) -> Manuscript:
    chapters = [each.with_passages([*map(as_words, each.passages)]) for each in book.chapters]
    return replace(
        book, chapters=chapters, cast=[replace(each, about=as_words(each.about)) for each in book.cast]
    )
