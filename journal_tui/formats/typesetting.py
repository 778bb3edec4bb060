"""Typography for what a manuscript holds as plain words. Its prose is set as it is tokenized."""

from functools import cache, partial

from msgspec.structs import replace

from journal_tui.formats.manuscript import BookChapter, Card, Manuscript, Printed, Profile, Style
from journal_tui.prose.typography import typeset


def with_typography(book: Manuscript, style: Style) -> Manuscript:
    if not style.typography:
        return book
    line = cache(partial(typeset, language=book.language))

    def block(old: Printed) -> Printed:
        if not isinstance(old, Card):
            return old
        plays = [
            replace(
                play, lines=[o if o.role == "dice" else replace(o, text=line(o.text)) for o in play.lines]
            )
            for play in old.plays
        ]
        return replace(old, plays=plays)

    def profile(old: Profile) -> Profile:
        return replace(
            old, name=line(old.name), rows=[(line(label), line(value)) for label, value in old.rows]
        )

    def chapter(old: BookChapter) -> BookChapter:
        return replace(
            old,
            title=line(old.title),
            part=line(old.part),
            blocks=[*map(block, old.blocks)],
            sheets=[*map(profile, old.sheets)],
            choices=[replace(choice, title=line(choice.title)) for choice in old.choices],
        )

    return replace(
        book,
        title=line(book.title),
        subtitle=line(book.subtitle),
        author=line(book.author),
        chapters=[*map(chapter, book.chapters)],
        listed=[*map(chapter, book.listed)],
        cast=[*map(profile, book.cast)],
    )
