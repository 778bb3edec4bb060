"""Pictures, footnotes, paragraphs and the title page."""

from functools import partial

from journal_tui.ui.shell.command import Command

_Staying = partial(Command, in_reference=True)

COMMANDS = (
    _Staying(
        "attach_picture", "Attach a picture", "book.pictures:attach", "", "A map or a drawing, at the cursor"
    ),
    _Staying(
        "insert_footnote", "Insert a footnote", "book.footnotes:insert", "", "Readers see it, unlike a note"
    ),
    Command(
        "one_enter",
        "One Enter starts a paragraph",
        "book.paragraphs:toggle",
        "",
        "On or off, for this campaign",
    ),
    Command("title_page", "Title page and cover", "book.title_page:edit", "", "Author, subtitle, dedication"),
    _Staying(
        "authors_note", "Author's note", "book.title_page:write_note", "", "It follows the story in a book"
    ),
)

LISTENERS = ("book.starting:start",)
