"""settings.toml, a statement at a time: a mistake costs only its line, and a save changes no other."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from journal_tui.decoding import decode_text, plain_spaces
from journal_tui.errors import Refusal, suggestion
from journal_tui.files import reason, write_atomically
from journal_tui.ui.editor.keys import EDITOR_COMMANDS
from journal_tui.ui.settings.choices import SETTINGS, options, read_key, read_value
from journal_tui.ui.settings.preferences import Preferences

KEYS = "keys"
_LONGEST_STATEMENT = 30  # lines
Name = tuple[str, ...]


class _Statement(NamedTuple):
    first: int
    end: int
    table: Name
    """The table that it stands in, or opens."""
    values: dict[Name, object] | None
    """Empty for a table's heading, and None if it isn't TOML."""


def read_settings(path: Path, usual_keys: Mapping[str, str]) -> Preferences:
    preferences = Preferences(usual_keys)
    try:
        _read_into(preferences, _lines(path), path.name)
    except Refusal as refusal:
        preferences.mistakes.append(str(refusal))
    return preferences


def save_settings(path: Path, changes: Mapping[Name, object]) -> None:
    """Sets each value, or with None removes it. Comments, mistakes and all else stay as they are."""
    lines = _lines(path)
    for name, value in changes.items():
        _change(lines, name, value)
    write_atomically(path, "\n".join([*lines, ""]).encode())


def _lines(path: Path) -> list[str]:
    try:
        text = decode_text(path.read_bytes(), path.name).text
    except FileNotFoundError:
        return _fresh_file()
    except OSError as error:
        raise Refusal(f"Could not read “{path}”: {reason(error)}.") from None
    return text.removesuffix("\n").split("\n") if text else []


def _fresh_file() -> list[str]:
    lines = [
        "# Settings of journal-tui. A line that starts with # is a comment, and shows the usual value.",
        "",
    ]
    for name, about in SETTINGS.items():
        allowed = f" One of: {', '.join(options(name))}." if options(name) else ""
        lines += [f"# {about.hint}{allowed}", f"# {name} = {_toml(getattr(Preferences, name))}", ""]
    return [*lines, f"[{KEYS}]", "# A key, a list of keys, or [] for none.", '# move = "ctrl+r"']


# Reading


def _parsed(source: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(plain_spaces(source))
    except (ValueError, RecursionError):
        return None


def _flat(table: dict[str, Any], above: Name) -> Iterator[tuple[Name, object]]:
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _flat(value, (*above, key))
        else:
            yield (*above, key), value


def _statements(lines: list[str]) -> Iterator[_Statement]:
    table: Name = ()
    first = 0
    while first < len(lines):
        may_go_on = re.search(r"=\s*(\[|\"\"\"|''')", lines[first])
        ends = range(first + 1, min(len(lines), first + (_LONGEST_STATEMENT if may_go_on else 1)) + 1)
        tries = ((end, _parsed("\n".join(lines[first:end]))) for end in ends)
        end, parsed = next((each for each in tries if each[1] is not None), (first + 1, None))
        if parsed and lines[first].lstrip().startswith("["):
            table = next(_flat(parsed, ()))[0]
            yield _Statement(first, end, table, {})
        elif parsed != {}:
            yield _Statement(first, end, table, dict(_flat(parsed, table)) if parsed else None)
        first = end


def _read_into(preferences: Preferences, lines: list[str], file: str) -> None:
    seen: dict[Name, int] = {}
    for first, _, _, values in _statements(lines):
        where = f"{file}, line {first + 1}:"
        if values is None:
            preferences.mistakes.append(f"{where} {_why_unreadable(lines[first])}")
        for name, value in (values or {}).items():
            try:
                if name in seen:
                    raise Refusal(f"{name[-1]} is set on line {seen[name]} already.")
                _take(preferences, name, value)
                seen[name] = first + 1
            except Refusal as refusal:
                preferences.mistakes.append(f"{where} {refusal}")


def _why_unreadable(line: str) -> str:
    if bare := re.fullmatch(r"\s*([\w-]+)\s*=\s*([\w+ -]*\w)\s*(#.*)?", line):
        if bare[2].casefold() in ("true", "false", "yes", "no", "on", "off"):
            return "Write true or false, in lower case."
        return f'Text needs quotes: {bare[1]} = "{bare[2]}".'
    return f"“{line.strip()[:40]}” is not valid TOML."


def _take(preferences: Preferences, name: Name, value: object) -> None:
    commands, last = [*preferences.usual_keys, *EDITOR_COMMANDS], name[-1]
    if len(name) == 1:
        if last in commands and last not in SETTINGS:
            raise Refusal(f"{last} belongs under [{KEYS}].")
        setattr(preferences, last, read_value(last, value))
    elif name[:-1] != (KEYS,):
        raise Refusal(f"There is no table called “{'.'.join(name[:-1])}”: the only one is [{KEYS}].")
    elif last in commands:
        preferences.rebound[last] = _keys(preferences, last, value)
    elif last in SETTINGS:
        raise Refusal(f"{last} belongs above [{KEYS}].")
    else:
        raise Refusal(f"There is no command called “{last}”.{suggestion(last, commands)}")


def _keys(preferences: Preferences, command: str, value: object) -> list[str]:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise Refusal(f"{command} must be a key in quotes, or a list of them.")
    keys = [read_key(str(text)) for text in texts if text]
    for other, taken in preferences.rebound.items():
        for key in set(keys) & set(taken):
            raise Refusal(f"{key} is given to {other} already.")
    return keys


# Writing


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _change(lines: list[str], name: Name, value: object) -> None:
    statements = list(_statements(lines))
    if name[0] == KEYS and any(_is_inline_table(lines[each.first]) for each in statements):
        raise Refusal(f"The file has its keys in braces. Put each on a line under [{KEYS}] first.")
    own = [each for each in statements if each.values and name in each.values]
    for each in reversed(own):
        start, comments = lines[each.first].partition("=")[0], _comments(lines[each.first : each.end])
        if each is own[0] and value is not None:
            comments[:1] = ["  ".join([f"{start}= {_toml(value)}", *comments[:1]])]
        lines[each.first : each.end] = comments
    if not own and value is not None:
        _add(lines, statements, name, _toml(value))


def _is_inline_table(line: str) -> bool:
    return re.match(rf"\s*{KEYS}\s*=\s*{{", line) is not None


def _comments(lines: list[str]) -> list[str]:
    if len(lines) > 1:
        return re.findall("#.*", "\n".join(lines))
    marks = (mark.start() for mark in re.finditer("#", lines[0]))
    return [lines[0][place:] for place in marks if _parsed(lines[0][:place])][:1]


def _add(lines: list[str], statements: list[_Statement], name: Name, value: str) -> None:
    line = f"{name[-1]} = {value}"
    if len(name) == 1:
        heading = next((index for index, text in enumerate(lines) if text.lstrip()[:1] == "["), len(lines))
        shown = [index + 1 for index, text in enumerate(lines[:heading]) if text.startswith(f"# {name[0]} =")]
        ends = [each.end for each in statements if each.first < heading]
        lines.insert((shown or ends or [heading])[-1], line)
    elif ends := [each.end for each in statements if each.table == (KEYS,)]:
        lines.insert(ends[-1], line)
    elif dotted := [each.end for each in statements if any(key[:-1] == (KEYS,) for key in each.values or ())]:
        lines.insert(dotted[-1], f"{KEYS}.{line}")
    else:
        lines += ["", f"[{KEYS}]", line]
