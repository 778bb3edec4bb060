"""The files of an export: their names, and putting them in a folder without harm to what is there."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.files import safe_file_name
from journal_tui.formats.manuscript import BookChapter, Manuscript
from journal_tui.formats.registry import find_format
from journal_tui.journal.exports.export_ledger import InTheWay, Ledger
from journal_tui.journal.exports.export_options import ExportOptions


class File(NamedTuple):
    name: str
    data: bytes
    chapter: str = ""
    is_picture: bool = False


def picture_files(book: Manuscript | None, options: ExportOptions) -> list[File]:
    beside = book.pictures if book and find_format(options.format).pictures == "beside" else {}
    return [File(address, picture.data, address, is_picture=True) for address, picture in beside.items()]


def put_in(
    folder: Path, files: list[File], owner: str, options: ExportOptions, careful: bool
) -> tuple[list[Path], list[str]]:
    """Returns those that had to be written, and warnings.

    If `careful`, nothing is written while any file is in the way; otherwise that file is passed over.
    """
    ledger = Ledger(folder)
    objections = {
        f.name: why for f in files if not options.force and (why := ledger.objection(f.name, f.data))
    }
    if careful and objections:
        raise InTheWay(list(objections.values()))
    warnings = [f"{why}, so it was left as it is." for why in objections.values()]
    written = []
    try:
        stale = _stale(ledger, files, owner, options)
        for file in (file for file in files if file.name not in objections):
            if ledger.write(file.name, file.data, _owner_of(ledger, file, owner), file.chapter):
                written.append(folder / file.name)
        for name in stale:
            warnings += _retire(ledger, name, files)
    finally:
        ledger.save()
    return written, warnings


def _owner_of(ledger: Ledger, file: File, exporter: str) -> str:
    """A picture that two exports share is neither's to remove."""
    known = ledger.files.get(file.name)
    return "" if file.is_picture and known and known.owner != exporter else exporter


def _stale(ledger: Ledger, files: list[File], owner: str, options: ExportOptions) -> list[str]:
    """Our files that this export replaces. One of a part of the story replaces only its own chapters'."""
    names, chapters = {file.name for file in files}, {file.chapter for file in files}
    part = options.scope == "chapter" or (not options.follow and (options.scope == "through" or options.pov))
    return [
        name
        for name, known in ledger.files.items()
        if owner and known.owner == owner and name not in names
        if not part or known.chapter in chapters
    ]


def _retire(ledger: Ledger, name: str, files: list[File]) -> list[str]:
    old = ledger.folder / name
    twins = (ledger.folder / file.name for file in files if file.name.casefold() == name.casefold())
    if old.exists() and any(twin.exists() and twin.samefile(old) for twin in twins):
        del ledger.files[name]  # where letter case doesn't count, the old name is the new file
    elif why := ledger.objection(name):
        return [f"{why}, so it stays, though it is out of date."]
    else:
        ledger.remove(name)
    return []


def chapter_files(book: Manuscript, options: ExportOptions) -> Iterator[File]:
    chosen, style = find_format(options.format), options.style
    width = max(3, len(str(book.chapters[-1].number + 1)))

    def name(number: int, title: str, piece: int = 0) -> str:
        return (
            f"{number:0{width}}{f'.{piece + 1}' if piece else ''} {safe_file_name(title)}{chosen.extension}"
        )

    def alone(chapter: BookChapter) -> bytes:
        return chosen.render(replace(book, chapters=[chapter], cast=[], excerpt=True, files=files), style)

    files = {chapter.anchor: name(chapter.number, chapter.title, chapter.piece) for chapter in book.chapters}
    for chapter in book.chapters:
        yield File(files[chapter.anchor], alone(chapter), chapter.uid)
    if any(chapter.part for chapter in book.chapters) and not style.front_matter:
        style = replace(style, contents=True)  # nothing else in the folder would show its parts
    has_front = style.contents or book.cast or book.subtitle or book.dedication or book.front_cover
    if has_front and not (style.editable or book.excerpt or chosen.binary):
        front = replace(book, chapters=[], listed=book.chapters, files=files)
        yield File(name(0, book.title), chosen.render(front, style))
