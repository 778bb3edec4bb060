"""Reads one TOML file, and knows the line of every key and list item in it, which tomllib doesn't tell."""

import json
import re
import tomllib
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from journal_tui.prose.text import clean_text
from journal_tui.rules.checking.problems import ANY_KEY, Keys, Mistake

MOST_SYNTAX_ERRORS = 20

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\#[^\n]*|[^\s\[\]{}=,.\#"']+|\S|\n''',
    re.DOTALL,
)
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_ASSIGNMENT = re.compile(r"(\s*[\w.-]+)\s*([=:])\s*(.*)")
_FENCE = re.compile(r"\s*(```+|~~~+)\s*\w*\s*")
_OWN, _VALUE = "\0line", "\0value"


class Source:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.mistakes: list[Mistake] = []
        self.data: dict[str, Any] | None = None
        """None if the file couldn't be read as TOML, even with its bad lines patched."""
        self._rows = text.split("\n")
        while self.data is None and len(self.mistakes) < MOST_SYNTAX_ERRORS:
            try:
                self.data = _cleaned(tomllib.loads("\n".join(self._rows)))
            except RecursionError:
                self.mistakes.append(Mistake(name, 1, "Its lists or tables are nested too deeply."))
                break
            except ValueError as error:
                if not (self._unfence() or self._note_and_patch(str(error))):
                    break

    def _unfence(self) -> bool:
        """Keeps only what is between Markdown's fences, if there are any, as in text pasted from a page."""
        fences = [at for at, row in enumerate(self._rows) if _FENCE.fullmatch(row)]
        for at, row in enumerate(self._rows if fences else ()):
            if at in fences or bisect(fences, at) % 2 == 0:
                self._rows[at] = ""
                if at not in fences and row.strip()[:1] not in "#" and not self.mistakes:
                    message = "This is outside the Markdown fence (```). Keep only the TOML inside it."
                    self.mistakes.append(Mistake(self.name, at + 1, message))
        return bool(fences)

    def _note_and_patch(self, error: str) -> bool:
        """Turns a bad value into text, so that the rest of the file can be checked. False if it can't."""
        place = _PLACE.search(error)
        line = int(place[1]) if place and place[1] else len("\n".join(self._rows).rstrip().split("\n"))
        if any(mistake.line == line for mistake in self.mistakes):
            return False
        cause, row = _PLACE.sub("", error), self._rows[line - 1]
        found = _ASSIGNMENT.fullmatch(row)
        message = f"This isn't valid TOML: {cause[:1].lower()}{cause[1:]}.{_advice(cause, found)}"
        self.mistakes.append(Mistake(self.name, line, message))
        if not found or "Unclosed" in cause or row.count("[") != row.count("]"):
            return False
        self._rows[line - 1] = (
            "" if "overwrite" in cause else f"{found[1]} = {json.dumps(found[3], ensure_ascii=False)}"
        )
        return True

    def locate(self, keys: Keys) -> tuple[int, int]:
        """How many of these keys the file has, and the line of the last of them."""
        depth, found = 0, [self._lines]
        while depth < len(keys) and (inner := [part for one in found for part in _parts(one, keys[depth])]):
            depth, found = depth + 1, inner
        return depth, _first_line(found[0]) if depth else 1

    @cached_property
    def _lines(self) -> dict[str, Any]:
        return tomllib.loads("".join(_numbered("\n".join(self._rows))))


def _advice(cause: str, assignment: re.Match[str] | None) -> str:
    if "overwrite" in cause or "twice" in cause:
        return " It is already defined above."
    if "Unclosed" in cause:
        return " A comma or a closing bracket is missing here or just above."
    if assignment is None:
        return ""
    if assignment[2] == ":":
        return " Write = in place of the colon."
    value = assignment[3]
    if value[:1] in ("“", "‘", "”"):
        return ' Use straight quotes, as in "text".'
    if value in ("True", "False", "TRUE", "FALSE"):
        return f" Did you mean {value.lower()}?"
    if value.count('"') % 2:
        return " A closing quote is missing."
    return f' Text needs quotes: did you mean "{value}"?' if value[:1].isalnum() else ""


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean_text(key): _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return clean_text(value) if isinstance(value, str) else value


def _numbered(text: str) -> Iterator[str]:
    """Valid TOML with each value's line in its place. A list starts with its own, and a table has `_OWN`."""
    own, line, before, in_heading = json.dumps(_OWN), 1, "\n", False
    brackets: list[str] = []
    for token in _TOKEN.findall(text + "\n"):
        if token.startswith("#") or (before == _VALUE and token not in (",", "]", "}", "\n")):
            continue
        if before == "=" or (brackets[-1:] == ["["] and before in ("[", ",") and token not in ("]", "\n")):
            yield {"[": f"[{line},", "{": f"{{{own} = {line}"}.get(token, str(line))
            before = token if token in ("[", "{") else _VALUE
            brackets += [] if before == _VALUE else [token]
        else:
            yield f", {token}" if before == "{" and token != "}" else token
            yield f"{own} = {line}\n" if in_heading and token == "\n" else ""
            in_heading = token != "\n" and (in_heading or token == "[")
            brackets = brackets[:-1] if token in ("]", "}") else brackets
            before = before if token == "\n" and brackets else token
        line += token.count("\n")


def _parts(lines: Any, key: str | int) -> list[Any]:
    if isinstance(lines, list):
        lines = dict(enumerate(lines[1:] if isinstance(lines[0], int) else lines))
    known = lines.items() if isinstance(lines, dict) else ()
    return [part for name, part in known if key in (name, ANY_KEY) and name != _OWN]


def _first_line(lines: Any) -> int:
    while not isinstance(lines, int):
        lines = lines[0] if isinstance(lines, list) else lines.get(_OWN) or next(iter(lines.values()))
    return lines
