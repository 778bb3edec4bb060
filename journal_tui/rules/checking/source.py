"""Reads one TOML file, and knows the line of every key and list item in it, which tomllib doesn't tell."""

import json
import re
import tomllib
from collections import Counter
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
                if not self._note_and_patch(str(error)):
                    break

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
        for length in range(len(keys), 0, -1):
            wanted = keys[:length]
            if wanted in self._lines:
                return length, self._lines[wanted]
            for known, line in self._lines.items() if ANY_KEY in wanted else ():
                if len(known) == length and all(
                    a in (b, ANY_KEY) for a, b in zip(wanted, known, strict=True)
                ):
                    return length, line
        return 0, 1

    @cached_property
    def _lines(self) -> dict[Keys, int]:
        return _Scanner("\n".join(self._rows)).scan()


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


class _Scanner:
    """Walks text that is known to be valid TOML."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Keys, int] = {}
        self.tokens: list[tuple[str, int]] = []
        line = 1
        for token in _TOKEN.findall(text + "\n"):
            if not token.startswith("#"):
                self.tokens.append((token, line))
            line += token.count("\n")
        self.tokens.reverse()

    @property
    def ahead(self) -> str:
        return self.tokens[-1][0] if self.tokens else "\n"

    def scan(self) -> dict[Keys, int]:
        table: Keys = ()
        repeats: Counter[Keys] = Counter()
        while self.tokens:
            token, line = self.tokens[-1]
            if token == "[":
                self.tokens.pop()
                listed = self.ahead == "[" and bool(self.tokens.pop())
                *parents, last = self._key("]")
                table = ()
                for key in parents:
                    table = (*table, key)
                    table += (repeats[table] - 1,) if repeats[table] else ()
                table = (*table, last)
                if listed:
                    self.tokens.pop()
                    repeats[table] += 1
                    table += (repeats[table] - 1,)
                self._mark(table, line)
                self.lines[table] = line
            elif token == "\n":
                self.tokens.pop()
            else:
                self._pair(table)
        return self.lines

    def _mark(self, keys: Keys, line: int) -> None:
        for length in range(1, len(keys) + 1):
            self.lines.setdefault(keys[:length], line)

    def _key(self, end: str) -> list[str]:
        keys = []
        while (token := self.tokens.pop()[0]) != end:
            if token != ".":
                keys.append(tomllib.loads(f"key = {token}")["key"] if token[0] in "\"'" else token)
        return keys

    def _pair(self, table: Keys) -> None:
        line = self.tokens[-1][1]
        keys = (*table, *self._key("="))
        self._mark(keys, line)
        self._value(keys)

    def _value(self, keys: Keys) -> None:
        if self.ahead not in ("[", "{"):
            while self.ahead not in (",", "]", "}", "\n"):
                self.tokens.pop()
            return
        is_list, index = self.tokens.pop()[0] == "[", 0
        while self.ahead not in ("]", "}"):
            if self.ahead in (",", "\n"):
                self.tokens.pop()
            elif is_list:
                self._mark((*keys, index), self.tokens[-1][1])
                self._value((*keys, index))
                index += 1
            else:
                self._pair(keys)
        self.tokens.pop()
