"""Compares plain data with a msgspec type. msgspec stops at the first misfit; this finds them all."""

import re
from difflib import get_close_matches
from typing import Any

from msgspec import inspect

from journal_tui.rules.checking.problems import Keys, Problem, dotted, hint

_UNFIT = object()


def fit(data: Any, shape: Any) -> tuple[Any, list[Problem]]:
    """The data with each misfit mended or left out, so that checking can go on, and the misfits."""
    problems: list[Problem] = []
    return _fit(data, inspect.type_info(shape), (), problems), problems


def _fit(value: Any, shape: inspect.Type, keys: Keys, problems: list[Problem]) -> Any:
    if isinstance(shape, inspect.UnionType):
        shape = next(part for part in shape.types if not isinstance(part, inspect.NoneType))
    if complaint := _complaint(value, shape):
        problems.append(Problem(keys, f"{dotted(keys)} {complaint}"))
        return {} if isinstance(shape, inspect.StructType) else _UNFIT
    if isinstance(shape, inspect.StructType):
        return _fit_struct(value, shape, keys, problems)
    if isinstance(shape, inspect.DictType):
        fitted = {key: _fit(item, shape.value_type, (*keys, key), problems) for key, item in value.items()}
        return {key: item for key, item in fitted.items() if item is not _UNFIT}
    if isinstance(shape, inspect.ListType):
        items = (_fit(item, shape.item_type, (*keys, index), problems) for index, item in enumerate(value))
        return [item for item in items if item is not _UNFIT]
    return value


def _fit_struct(value: dict[str, Any], shape: inspect.StructType, keys: Keys, problems: list[Problem]) -> Any:
    fields = {field.encode_name: field.type for field in shape.fields}
    fitted = {}
    for key, item in value.items():
        if key in fields:
            fitted[key] = _fit(item, fields[key], (*keys, key), problems)
            continue
        place = f"in {dotted(keys)}" if keys else "at the top of a pack"
        problems.append(Problem((*keys, key), f"“{key}” is not a key {place}.{hint(key, fields)}"))
        for meant in get_close_matches(key.casefold(), set(fields) - set(value), n=1):
            fitted[meant] = _fit(item, fields[meant], keys, [])
    return {key: item for key, item in fitted.items() if item is not _UNFIT}


def _complaint(value: Any, shape: inspect.Type) -> str:
    shown = _shown(value)
    match shape:
        case inspect.StructType() | inspect.DictType() if not isinstance(value, dict):
            return f"must be a table, as in {{ key = value }}, not {shown}."
        case inspect.ListType() if not isinstance(value, list):
            return f"must be a list, not {shown}. Put it in square brackets."
        case inspect.BoolType() if not isinstance(value, bool):
            return f"must be true or false, not {shown}."
        case inspect.IntType() if type(value) is not int:
            quoted = isinstance(value, str) and value.lstrip("+-").isdecimal()
            return f"must be a whole number, not {shown}.{' Leave out the quotes.' * quoted}"
        case inspect.IntType(ge=int(low), le=int(high)) if not low <= value <= high:
            return f"must be from {low} to {high}, not {value}."
        case inspect.StrType() if not isinstance(value, str):
            return f"must be text in quotes, not {shown}."
        case inspect.StrType(pattern=str(pattern)) if not re.search(pattern, value):
            return f"can't be {shown}. Write 1 to 10 dice of 2 to 100 sides, as in “2d6”."
        case inspect.LiteralType() if value not in shape.values:
            return f"can't be {shown}.{hint(str(value), list(map(str, shape.values)))}"
    return ""


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return f"“{value[:40]}”"
    return (
        "a table" if isinstance(value, dict) else "a list" if isinstance(value, list) else str(value).lower()
    )
