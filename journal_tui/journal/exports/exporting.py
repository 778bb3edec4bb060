"""Exporting a campaign: to bytes, to a file, or to a folder with a file for each chapter."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.errors import Refusal, StorageError
from journal_tui.files import safe_file_name
from journal_tui.formats.manuscript import Manuscript
from journal_tui.formats.registry import ARCHIVE, BOOK_FORMATS, FORMATS, find_format
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.exports.appendix import drops_brackets, with_links_as_words
from journal_tui.journal.exports.compiling import chosen_chapters, compile_manuscript, sheets_at
from journal_tui.journal.exports.export_files import File, chapter_files, picture_files, put_in
from journal_tui.journal.exports.export_ledger import key_for, memorize, recall
from journal_tui.journal.exports.export_options import ExportOptions
from journal_tui.journal.exports.illustrating import loose_footnotes, missing_pictures, with_pictures
from journal_tui.journal.folding import Spot
from journal_tui.journal.progress import Progress
from journal_tui.prose.phrases import counted
from journal_tui.prose.pictures import FOLDER
from journal_tui.storage import revisions
from journal_tui.storage.opening import is_part_of

_PREVIEW_CHAPTERS = 3
_PREVIEW_LENGTH = 20_000
_GATHERING_SHARE = 3
"""Gathering the chapters is about one part in so many of an export."""


class Exported(NamedTuple):
    message: str
    written: list[Path]
    warnings: list[str]


class _Rendered(NamedTuple):
    data: bytes
    book: Manuscript | None = None


def export(campaign: Campaign, options: ExportOptions, progress: Progress | None = None) -> Exported:
    """Writes to `options.out`, or else to `default_name` in the working folder."""
    options = options if options.out else replace(options, out=default_name(campaign, options))
    if options.follow and (_is_one_document(options) or find_format(options.format).binary):
        raise Refusal("Only chapters in a text format can follow the journal.")
    done = _write(campaign, options, progress, careful=True)
    out = f"{options.path.absolute()}{os.sep if options.to_folder else ''}"
    lasting = replace(options, out=out, force=False)
    with suppress(Refusal):
        memorize(key_for(campaign, "last"), replace(lasting, follow=False))
    if options.follow:
        memorize(key_for(campaign, "follow"), (lasting, campaign.row.version))
    return done._replace(warnings=[*done.warnings, *conflict_warnings(campaign, options)])


def conflict_warnings(campaign: Campaign, options: ExportOptions) -> list[str]:
    """An archive carries its conflicts as conflicts, so only what is for reading needs a warning."""
    from journal_tui.journal.merging import conflicts

    if options.format == ARCHIVE:
        return []
    return conflicts.warnings(
        campaign, [chapter.id for chapter in chosen_chapters(campaign, options).values()]
    )


def render(campaign: Campaign, options: ExportOptions) -> bytes:
    """The export as one file's contents."""
    return _rendered(campaign, options).data


def render_with_warnings(campaign: Campaign, options: ExportOptions) -> tuple[bytes, list[str]]:
    """For where there is no folder, such as standard output."""
    data, book = _rendered(campaign, options)
    homeless = ["Pictures are written beside a file: give --out."] if picture_files(book, options) else []
    return data, [*_flaws(book, options), *homeless, *conflict_warnings(campaign, options)]


def _rendered(campaign: Campaign, options: ExportOptions, progress: Progress | None = None) -> _Rendered:
    _check(options)
    if options.format == ARCHIVE:
        from journal_tui.journal.archives.archive import export_archive

        return _Rendered(export_archive(campaign))
    if options.sheets:
        last = [*chosen_chapters(campaign, replace(options, pov=None)).values()][-1]
        return _Rendered(sheets_markdown(campaign, last.id, options.pov, options.secrets).encode())
    book = _manuscript(campaign, options, progress)
    return _Rendered(find_format(options.format).render(book, options.style), book)


def _has_pictures(options: ExportOptions) -> bool:
    return options.pictures and find_format(options.format).pictures != "captions"


def _flaws(book: Manuscript | None, options: ExportOptions) -> list[str]:
    if book is None:
        return []
    return [*(missing_pictures(book) if _has_pictures(options) else ()), *loose_footnotes(book)]


def preview(campaign: Campaign, options: ExportOptions, one_enter: bool | None = None) -> str:
    """How the export begins. A format that isn't for reading as text is shown as plain text.

    `one_enter` tries out that setting.
    """
    _check(options)
    if options.format == ARCHIVE:
        chapters, words = campaign.read.totals()
        size = f"{counted(chapters, 'chapter')}, {counted(words, 'word')}"
        return f"All of “{campaign.name}”, secrets too: {size}."
    if options.sheets:
        return render(campaign, options).decode()
    is_book = options.format in BOOK_FORMATS
    book = _manuscript(campaign, replace(options, pictures=not is_book), None, opening=True)
    book = book if one_enter is None else replace(book, one_enter=one_enter)
    if is_book:
        from journal_tui.formats.plain import render_as_printed

        text = render_as_printed(book, options.style)
    else:
        text = FORMATS[options.format].render(book, options.style).decode()
    return text if len(text) <= _PREVIEW_LENGTH else f"{text[:_PREVIEW_LENGTH]}…"


def sheets_markdown(campaign: Campaign, chapter: int, who: str | None = None, secrets: bool = False) -> str:
    from journal_tui.formats.markdown import render_sheets

    sheets = sheets_at(campaign, Spot(chapter), secrets, who)
    if not sheets:
        raise Refusal("No player character has entered the story by then.")
    return render_sheets(sheets)


def default_name(campaign: Campaign, options: ExportOptions) -> str:
    title = campaign.chapter(options.chapter).title if options.scope == "chapter" else campaign.name
    extension = ".json" if options.format == ARCHIVE else find_format(options.format).extension
    whose = f" - {campaign.name_of(options.pov)}" if options.pov else ""
    return f"{safe_file_name(title + whose)}{' sheets' if options.sheets else ''}{extension}"


def last_export(campaign: Campaign) -> ExportOptions | None:
    return recall(key_for(campaign, "last"), ExportOptions)


def following(campaign: Campaign) -> ExportOptions | None:
    saved = recall(key_for(campaign, "follow"), tuple[ExportOptions, int])
    return saved[0] if saved else None


def stop_following(campaign: Campaign) -> None:
    memorize(key_for(campaign, "follow"), None)


def follow(campaign: Campaign) -> list[str]:
    """Brings the folder that follows this campaign up to date, if any. Trouble comes back as warnings."""
    saved = recall(key_for(campaign, "follow"), tuple[ExportOptions, int])
    version = campaign.row.version
    if saved is None or saved[1] == version:
        return []
    options = saved[0]
    if not options.path.is_dir():
        return [f"The folder “{options.path}”, which follows this campaign, is missing."]
    try:
        warnings = _write(campaign, replace(options, follow=True), None, careful=False).warnings
        memorize(key_for(campaign, "follow"), (options, version))
        return [*warnings, *conflict_warnings(campaign, options)]
    except Refusal as refusal:
        return [f"The folder that follows this campaign is out of date. {refusal}"]


def _is_one_document(options: ExportOptions) -> bool:
    return options.format == ARCHIVE or options.sheets


def _check(options: ExportOptions) -> None:
    if options.format != ARCHIVE:
        find_format(options.format)
    elif options.scope in ("chapter", "through") or options.pov:
        raise Refusal("An archive always holds the whole campaign.")
    if options.format != "md" and (options.editable or options.sheets):
        raise Refusal(f"Only Markdown can {'be editable' if options.editable else 'hold just the sheets'}.")
    if options.editable and options.pages:
        raise Refusal("An editable export holds only chapters, so it can't have the notebook's pages.")
    if options.editable and options.portable:
        raise Refusal("An export can be editable or portable, but not both.")


def _manuscript(
    campaign: Campaign, options: ExportOptions, progress: Progress | None, opening: bool = False
) -> Manuscript:
    if options.editable and not (opening or options.follow):
        # If both the file and the journal then change a paragraph, this says what it was.
        with suppress(StorageError), campaign.edit():
            for chapter in chosen_chapters(campaign, options).values():
                revisions.cut(campaign.read, chapter.id, "exported for editing")
    with campaign.store.reading():
        campaign.refresh()
        chapters = chosen_chapters(campaign, options)
        cut_short = opening and len(chapters) > _PREVIEW_CHAPTERS
        if cut_short:
            chapters = dict(islice(chapters.items(), _PREVIEW_CHAPTERS))
        book = compile_manuscript(campaign, options, chapters, progress, to_the_end=not cut_short)
        book = with_pictures(campaign, book) if _has_pictures(options) else book
        return with_links_as_words(book) if drops_brackets(campaign, options) else book


def _write(campaign: Campaign, options: ExportOptions, progress: Progress | None, careful: bool) -> Exported:
    _check(options)
    path, owner = options.path, ""
    gathering = None if progress is None else lambda done, total: progress(done, _GATHERING_SHARE * total)
    book: Manuscript | None
    if options.to_folder and not _is_one_document(options):
        owner = f"{campaign.row.uid} {options.format}"
        folder, files, book = path, [], _manuscript(campaign, options, gathering)
        for file in chapter_files(book, options):
            files.append(file)
            if progress:
                progress(
                    len(book.chapters) + (_GATHERING_SHARE - 1) * len(files),
                    _GATHERING_SHARE * (len(book.chapters) + 1),
                )
    else:
        path = path / default_name(campaign, options) if options.to_folder else path
        if is_part_of(campaign.store.path, path):
            raise Refusal(f"“{path}” is the journal itself.")
        data, book = _rendered(campaign, options, gathering)
        folder, files = path.parent, [File(path.name, data)]
    is_pipe = not owner and path.exists() and not path.is_file()
    pictures = [] if is_pipe else picture_files(book, options)
    what = counted(len(files), "file") if owner else "the archive" if options.format == ARCHIVE else ""
    if progress:
        progress(99, 100)  # the last chance to stop with nothing written
    written, warnings = put_in(folder, [*pictures, *files], owner, options, careful)
    warnings += _flaws(book, options) if careful else []
    if progress:
        progress(1, 1)
    beside = f", with {counted(len(pictures), 'picture')} in {folder / FOLDER}" if pictures else ""
    return Exported(" ".join(filter(None, ["Exported", what, f"to {path}{beside}"])), written, warnings)
