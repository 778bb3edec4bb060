"""Compares plain data with a msgspec type. msgspec stops at the first misfit; this finds them all."""

import re
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from journal_tui.rules.checking.problems import Keys, Problem, dotted
from journal_tui.rules.engine.pack import EntryRule
from journal_tui.rules.engine.rulebook import ENTRY_KEYS
from journal_tui.rules.interface.arguments import hint

DEEPEST = 60

_UNFIT = object()
_HOLDS: list[tuple[Any, type, str]] = [
    (inspect.StructType | inspect.DictType, dict, "a table, as in { key = value }"),
    (inspect.ListType, list, "a list"),
    (inspect.BoolType, bool, "true or false"),
    (inspect.IntType, int, "a whole number"),
    (inspect.StrType | inspect.LiteralType, str, "text in quotes"),
]


class Use(NamedTuple):
    """A value whose annotation says what it means, such as an expression or the id of a move."""

    keys: Keys
    means: str
    value: Any
    holder: dict[str, Any]
    """The table of the pack in which it stands."""


@cache
def _type_info(shape: Any) -> inspect.Type:
    """Slow, and wanted again for each entry of a catalog."""
    return inspect.type_info(shape)


class Fitted:
    """`data` has each misfit mended or left out, so that checking can go on."""

    def __init__(self, data: Any, shape: Any) -> None:
        self.problems: list[Problem] = []
        self.uses: list[Use] = []
        self.tables: list[tuple[Keys, type, dict[str, Any]]] = []
        """Each struct that was met, with its type and its data."""
        self.data = self._fit(data, _type_info(shape), (), {})

    def and_unexplained(self, more: list[Problem]) -> list[Problem]:
        """The misfits, and those of the other problems that don't follow from one."""
        explained = {keys for problem in self.problems for keys in (problem.keys, problem.keys[:-1])}
        return self.problems + [problem for problem in more if problem.keys not in explained]

    def _fit(self, value: Any, shape: inspect.Type, keys: Keys, holder: dict[str, Any]) -> Any:
        options = [
            part for part in getattr(shape, "types", [shape]) if not isinstance(part, inspect.NoneType)
        ]
        shape = next((part for part in options if _holds(part, value)), options[0])
        bare = _bare(shape)
        complaint = "is nested too deeply." if len(keys) > DEEPEST else _complaint(value, bare, options)
        if complaint:
            self.problems.append(Problem(keys, f"{dotted(keys)} {complaint}"))
            return {} if isinstance(bare, inspect.StructType) else _UNFIT
        if isinstance(shape, inspect.Metadata) and shape.extra:
            self.uses.append(Use(keys, shape.extra["means"], value, holder))
            if shape.extra["means"] == "entry":  # any key that isn't a rule is a fact
                rules = {key: item for key, item in value.items() if key in ENTRY_KEYS}
                facts = {key: item for key, item in value.items() if key not in rules}
                return self._fit(facts, bare, keys, holder) | self._fit(
                    rules, _type_info(EntryRule), keys, {}
                )
        if isinstance(bare, inspect.StructType):
            return self._fit_struct(value, bare, keys)
        if isinstance(bare, inspect.DictType):
            for key in value:
                self._fit(key, bare.key_type, (*keys, key), holder)
            fitted = {
                key: self._fit(item, bare.value_type, (*keys, key), holder) for key, item in value.items()
            }
            return {key: item for key, item in fitted.items() if item is not _UNFIT}
        if isinstance(bare, inspect.ListType):
            items = (self._fit(item, bare.item_type, (*keys, at), holder) for at, item in enumerate(value))
            return [item for item in items if item is not _UNFIT]
        return value

    def _fit_struct(self, value: dict[str, Any], shape: inspect.StructType, keys: Keys) -> Any:
        fields = {field.encode_name: field.type for field in shape.fields}
        unused = [key for key in fields if key not in value]
        fitted: dict[str, Any] = {}
        for key, item in value.items():
            before = len(self.problems)
            meant = [key] if key in fields else get_close_matches(key.casefold(), unused, n=1)
            if meant and (fit := self._fit(item, fields[meant[0]], (*keys, key), fitted)) is not _UNFIT:
                fitted[meant[0]] = fit
            if key not in fields:  # it was checked as the key that was meant, but only the slip is named
                place = f"in {dotted(keys)}" if keys else "at the top of a pack"
                self.problems[before:] = [
                    Problem((*keys, key), f"“{key}” is not a key {place}.{hint(key, fields)}")
                ]
        self.tables.append((keys, shape.cls, fitted))
        return fitted


def _bare(shape: inspect.Type) -> inspect.Type:
    return shape.type if isinstance(shape, inspect.Metadata) else shape


def _holds(shape: inspect.Type, value: Any) -> bool:
    return all(type(value) is python for kind, python, _ in _HOLDS if isinstance(_bare(shape), kind))


def _complaint(value: Any, shape: inspect.Type, options: list[inspect.Type]) -> str:
    shown = _shown(value)
    if not _holds(shape, value):
        wanted = dict.fromkeys(
            words for part in options for kind, _, words in _HOLDS if isinstance(_bare(part), kind)
        )
        quoted = isinstance(value, str) and value.lstrip("+-").isdecimal() and "a whole number" in wanted
        advice = " Leave out the quotes." if quoted else ""
        advice += " Put it in square brackets." if [*wanted] == ["a list"] else ""
        return f"must be {' or '.join(wanted)}, not {shown}.{advice}"
    match shape:
        case inspect.IntType(ge=int(low), le=int(high)) if not low <= value <= high:
            return f"must be from {low} to {high}, not {value}."
        case inspect.IntType() if abs(value) > 10**9:
            return "is too large."
        case inspect.StrType(pattern=str(pattern)) if not re.search(pattern, value):
            return f"can't be {shown}. Write 1 to 10 dice of 2 to 100 sides, as in “2d6”."
        case inspect.LiteralType() if value not in shape.values:
            return f"can't be {shown}.{hint(str(value), [str(each) for each in shape.values if each])}"
        case inspect.AnyType() if not isinstance(value, str | int | list | dict):
            return f"can't be {shown}: a pack holds whole numbers, text, true or false, lists and tables."
    return ""


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return f"“{value[:40]}”"
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return str(value).lower()
