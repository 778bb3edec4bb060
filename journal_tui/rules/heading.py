"""The keys that a pack has whatever its system."""

from typing import Any

from msgspec import Struct


class PackHeading(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A system's type for its whole pack extends this one."""

    format: int
    id: str
    title: str
    system: str = "moves"
    about: str = ""
    credit: str = ""
    licence: str = ""
    tables: dict[str, Any] = {}
