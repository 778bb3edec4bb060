"""Reads a file of random tables, whichever kind it is."""

import re
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.decoding import decode_text
from journal_tui.dice.coverage import table_problems
from journal_tui.dice.tables import RandomTable
from journal_tui.errors import Refusal
from journal_tui.formats.tables.drafts import Numbers, UncheckedTable
from journal_tui.formats.tables.foundry import read_foundry
from journal_tui.formats.tables.lists import read_list
from journal_tui.formats.tables.markdown import read_markdown
from journal_tui.formats.tables.spreadsheet import read_spreadsheet
from journal_tui.prose.text import clean_line, clean_text

LARGEST_FILE = 20_000_000
_MOST_PROBLEMS = 8
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_DATASWORN = re.compile(r"""^[ \t{]*["']?datasworn_version["']?\s*:""", re.MULTILINE)
_FENCED = re.compile(r"```\w*(\n.*\n)```", re.DOTALL)
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)(?=.*-)[ \t>|:-]+$", re.MULTILINE)


class TableReading(NamedTuple):
    """One way to read a file."""

    tables: list[RandomTable]
    """Each has a title of its own, and is whole."""
    numbers: Numbers | None = None
    """How numbers that could be either were taken."""
    encoding: str = ""
    """If it was guessed."""


class Ambiguous(Refusal):
    """A list has a gap if its numbers are rolls, which they may not be."""


def read_tables(path: Path, encoding: str | None = None, numbers: Numbers | None = None) -> TableReading:
    """A gap or an overlap is refused, by row."""
    decoded = decode_text(_read_bytes(path), path.name, encoding)
    if _DATASWORN.search(text := clean_text(decoded.text)):
        raise Refusal(f"“{path.name}” is a Datasworn file: add it as rules, and its oracles come with it.")
    try:
        drafts = _drafts(text, path, numbers)
    except Refusal as refusal:
        raise Refusal(f"“{path.name}” can't be read as a table: {refusal}") from None
    drafts = [draft for draft in drafts if draft.table.rows]
    if not drafts:
        raise Refusal(f"“{path.name}” holds no table: it has no rows.")
    tables = _titled([draft.table for draft in drafts], clean_line(path.stem))
    problems = [
        f"{problem} in “{table.title}”" if len(tables) > 1 else problem
        for draft, table in zip(drafts, tables, strict=True)
        for problem in table_problems(table, draft.numbers, draft.spare_rows)
    ]
    guess = next((draft.guess for draft in drafts if draft.guess), None)
    if problems:
        more = f"; and {len(problems) - _MOST_PROBLEMS} more" if len(problems) > _MOST_PROBLEMS else ""
        kind = Ambiguous if guess == "rolls" else Refusal
        raise kind(f"In “{path.name}”, {'; '.join(problems[:_MOST_PROBLEMS])}{more}.")
    return TableReading(tables, guess, decoded.encoding if decoded.guessed else "")


def other_reading(path: Path, first: TableReading, encoding: str | None = None) -> TableReading | None:
    """With the numbers taken the other way, if that makes a whole table too."""
    try:
        return first.numbers and read_tables(path, encoding, "text" if first.numbers == "rolls" else "rolls")
    except Refusal:
        return None


def _read_bytes(path: Path) -> bytes:
    if path.suffix.casefold() in _WORKBOOKS:
        raise Refusal(f"“{path.name}” is a workbook; save the sheet as CSV, and add that.")
    try:
        if path.is_dir():
            raise Refusal(f"“{path}” is a folder; name a file in it.")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)  # a pipe has no size to go by
    except OSError as error:
        raise Refusal(f"“{path}” can't be read: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise Refusal(f"“{path.name}” is too large for a table: the limit is {LARGEST_FILE // 10**6} MB.")
    return data


def _drafts(text: str, path: Path, numbers: Numbers | None) -> list[UncheckedTable]:
    suffix = path.suffix.casefold()
    if fenced := _FENCED.fullmatch(text.strip()):
        text = fenced[1]
    if not text.strip():
        return []
    if suffix == ".json" or _JSON_START.match(text):
        return read_foundry(text)
    if suffix in (".csv", ".tsv", ".tab"):
        return [read_spreadsheet(text, path.stem)]
    if suffix in (".md", ".markdown") or _MARKDOWN_RULE.search(text):
        return read_markdown(text, clean_line(path.stem), numbers)
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if 2 * sum("\t" in line for line in lines) > len(lines):
        return [read_spreadsheet(text, path.stem)]
    return [read_list(text, numbers)]


def _titled(tables: list[RandomTable], file_name: str) -> list[RandomTable]:
    """A file's only table also answers to the file's name."""
    titled: dict[str, RandomTable] = {}
    for table in tables:
        title = wanted = clean_line(table.title) or file_name
        copies = 1
        while title.casefold() in titled:
            copies += 1
            title = f"{wanted} {copies}"
        also_file_name = len(tables) == 1 and title.casefold() != file_name.casefold()
        aliases = [*table.aliases, file_name] if also_file_name else table.aliases
        titled[title.casefold()] = replace(table, title=title, aliases=aliases)
    return list(titled.values())
