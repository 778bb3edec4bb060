"""Finding and reading the files of an import."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from journal_tui.decoding import decode_text, is_utf_8
from journal_tui.errors import Refusal
from journal_tui.files import reason
from journal_tui.formats.reading.intake import Encoded, FileIntake, Intake
from journal_tui.formats.reading.ordering import natural_key
from journal_tui.formats.reading.picture_files import inside
from journal_tui.formats.reading.word.package import Allowance
from journal_tui.prose.text import clean_line, clean_text

LARGEST_IMPORT = 100_000_000
_STORY_FILES = (".md", ".markdown", ".txt", ".text", ".docx")
_OTHER_DOCUMENTS = (".doc", ".odt", ".rtf", ".pages")


class SourceFile(NamedTuple):
    path: Path
    name: str
    """Within the folder that was given, with forward slashes."""
    text: str


def read_sources(paths: Sequence[Path], intake: Intake) -> list[SourceFile]:
    """In natural order, since a shell hands over `*.md` with 10 before 2. Our exports may be of any size."""
    try:
        files = list({file.path: file for path in paths for file in _files(path, intake)}.values())
        sizes = {file: file.path.stat().st_size for file in files}
        _check_size(sum(size for file, size in sizes.items() if not intake.was_exported(file.path)))
        allowance = Allowance(sum(size for file, size in sizes.items() if file.is_word))
        if not in_chosen_order(paths):
            files.sort(key=lambda file: natural_key((file.folder / file.name).as_posix()))
        return [_read(file, intake, allowance, len(files) > 1) for file in files]
    except OSError as error:
        raise _unreadable(error) from error


def in_chosen_order(paths: Sequence[Path]) -> bool:
    """Whether the writer has put them so, and not a shell. Names that all have numbers go by those."""
    names = [path.as_posix() for path in paths]
    collations: list[Callable[[str], str]] = [
        str,
        str.casefold,
        lambda name: re.sub(r"[\W_]", "", name.casefold()),
    ]
    by_a_shell = sorted(paths) == list(paths) or any(sorted(names, key=key) == names for key in collations)
    return not by_a_shell and not all(re.search(r"\d", path.name) for path in paths)


def read_bytes(path: Path, size_allowed: bool = False) -> bytes:
    try:
        if not size_allowed:
            _check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(path.stat().st_size or LARGEST_IMPORT + 1)  # a pipe has no size
        if not path.stat().st_size:
            _check_size(len(data))
    except OSError as error:
        raise _unreadable(error) from error
    return data


def left_out(names: list[str], why: str) -> list[str]:
    more = f" and {len(names) - 10} more" if len(names) > 10 else ""
    return [f"Left out, as {why}: {', '.join(sorted(names)[:10])}{more}."] if names else []


def _check_size(size: int) -> None:
    if size > LARGEST_IMPORT:
        raise Refusal(f"That is too large to read: the limit is {LARGEST_IMPORT // 10**6} MB.")


def _unreadable(error: OSError) -> Refusal:
    return Refusal(f"Could not read “{error.filename}”: {reason(error)}.")


def _files(path: Path, intake: Intake) -> Iterator[FileIntake]:
    if not path.is_dir():
        # What a pipe resolves to can't be opened.
        whole = path.resolve() if path.is_file() else path.absolute()
        yield intake.open(whole, clean_line(path.name), path.parent.resolve())
        return
    top = path.resolve()
    found: dict[str, Path] = {}
    outside: list[str] = []
    for name in file_names(path, _raise):
        if (real := inside(top / name, top)) is None:
            outside.append(name)
        elif (top / name).suffix.lower() in _STORY_FILES and real.is_file():
            found[name] = real
        else:
            intake.unread[real] = name
    intake.remark(left_out(outside, "links that lead out of the folder"))
    if not found:
        links = ", only links that lead out of it" if outside else ""
        raise Refusal(f"There is no Markdown, text or Word file in “{path}”{links}.")
    yield from (intake.open(found[name], clean_line(name), top) for name in sorted(found, key=natural_key))


def file_names(top: Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[str]:
    """Of all in a folder and below it that aren't hidden, with forward slashes."""
    for folder, folders, names in os.walk(top, onerror=on_error):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        shown = (Path(folder, name) for name in names if not name.startswith((".", "~$")))
        linked = (Path(folder, name) for name in folders if Path(folder, name).is_symlink())
        yield from (file.relative_to(top).as_posix() for file in (*shown, *linked))


def _raise(error: OSError) -> None:
    raise error


def _read(file: FileIntake, intake: Intake, allowance: Allowance, among_others: bool) -> SourceFile:
    if file.name.lower().endswith(_OTHER_DOCUMENTS):
        raise Refusal(f"“{file.name}” can't be read as it is. Save it as Word (.docx), and import that.")
    data = read_bytes(file.path, size_allowed=True)
    if file.is_word:
        from journal_tui.formats.reading.word.reader import read_word

        return SourceFile(file.path, file.name, clean_text(read_word(data, file, allowance)))
    encoding = intake.encoding
    if among_others and encoding and b"\0" not in data and not data.isascii() and is_utf_8(data):
        encoding = None  # it was named for those that need it
    text, used, guessed = decode_text(data, file.name, encoding)
    if guessed or not used.lower().startswith("utf"):
        intake.encodings.setdefault(used, []).append(Encoded(file.name, _telling_line(data, used), guessed))
    return SourceFile(file.path, file.name, clean_text(text))


def _telling_line(data: bytes, encoding: str) -> bytes:
    high = None if encoding.startswith("utf") else re.search(rb"[\x80-\xff]", data)
    if high is None:
        return data[:80]
    start = max(data.rfind(b"\n", 0, high.start()), data.rfind(b" ", 0, max(0, high.start() - 12))) + 1
    return data[max(start, high.start() - 40) : high.start() + 80].splitlines()[0]
