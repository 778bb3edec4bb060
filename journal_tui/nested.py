"""Plain data with tables inside tables, as TOML and JSON give it."""

from typing import Any


def merged(base: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; any other value in `more` replaces the one in `base`."""
    result = dict(base)
    for key, value in more.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both_tables else value
    return result
