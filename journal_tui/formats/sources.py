"""Finding and reading the files of an import."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from journal_tui.decoding import decode_text
from journal_tui.errors import Refusal
from journal_tui.files import reason
from journal_tui.formats.word_xml import Allowance
from journal_tui.prose.text import clean_line, clean_text

LARGEST_IMPORT = 100_000_000
_STORY_FILES = (".md", ".markdown", ".txt", ".text", ".docx")


class Source(NamedTuple):
    path: Path
    name: str
    """Within the folder that was given, with forward slashes."""
    text: str


def natural_key(name: str) -> list[list[tuple[int, str]]]:
    """Sorts 2 before 10, folder by folder, whatever the letter case and the extension."""
    steps = re.sub(r"\.[A-Za-z]+$", "", name).casefold().split("/")
    return [
        [(int(number or -1), words.strip(" _-")) for number, words in re.findall(r"(\d*)(\D*)", step)]
        for step in steps
    ]


def read_sources(
    paths: Sequence[Path],
    encoding: str | None,
    remarks: list[str],
    is_export: Callable[[Path], bool] = lambda file: False,
) -> list[Source]:
    """In natural order, since a shell hands over `*.md` with 10 before 2. Our exports may be of any size."""
    try:
        found = {file.resolve(): (file, name) for path in paths for file, name in _files(path, remarks)}
        sizes = {file: file.stat().st_size for file, _ in found.values()}
        if sum(sizes.values()) > LARGEST_IMPORT:
            _check_size(sum(size for file, size in sizes.items() if not is_export(file)))
        allowance = Allowance(sum(file.stat().st_size for file, _ in found.values() if _is_word(file)))
        files = list(found.values())
        # Names with no numbers in them, given in an order of the writer's own, stay in it.
        if all(re.search(r"\d", path.name) for path in paths) or sorted(paths) == list(paths):
            files.sort(key=lambda file: natural_key(file[0].as_posix()))
        return [_read(file, clean_line(name), encoding, allowance, remarks) for file, name in files]
    except OSError as error:
        raise _unreadable(error) from error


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


def _files(path: Path, remarks: list[str]) -> Iterator[tuple[Path, str]]:
    if not path.is_dir():
        yield path, path.name
        return
    found: list[str] = []
    others: list[str] = []
    for name in file_names(path, _raise):
        wanted = (path / name).suffix.lower() in _STORY_FILES and (path / name).is_file()
        (found if wanted else others).append(name)
    if not found:
        raise Refusal(f"There is no Markdown, text or Word file in “{path}”.")
    remarks += left_out(others, "not Markdown, text or Word")
    yield from ((path / name, name) for name in sorted(found, key=natural_key))


def file_names(top: Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[str]:
    """Of all in a folder and below it that aren't hidden, with forward slashes."""
    for folder, folders, names in os.walk(top, onerror=on_error):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        shown = (Path(folder, name) for name in names if not name.startswith((".", "~$")))
        yield from (file.relative_to(top).as_posix() for file in shown)


def _raise(error: OSError) -> None:
    raise error


def _is_word(path: Path) -> bool:
    return path.suffix.lower() == ".docx"


def _read(path: Path, name: str, encoding: str | None, allowance: Allowance, remarks: list[str]) -> Source:
    data = read_bytes(path, size_allowed=True)
    if _is_word(path):
        from journal_tui.formats.word_reader import read_word

        text, lost = read_word(data, name, allowance)
        remarks += [f"{name}: {remark}." for remark in lost]
    else:
        text, used, guessed = decode_text(data, name, encoding)
        if guessed:
            remarks.append(f"{name}: the encoding is a guess, {used}. If it reads wrong, give --encoding.")
    return Source(path.resolve(), name, clean_text(text))
