"""What all packs have in common, whatever their format and system."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

Data = dict[str, Any]


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="kebab", omit_defaults=True):
    """A table of a pack's TOML."""


class PackHeading(Part, frozen=True, kw_only=True):
    """A system's type for its whole pack extends this one."""

    format: int
    id: str
    title: str
    system: str = "moves"
    about: str = ""
    credit: str = ""
    licence: str = ""
    tables: Data = {}


def heading_of(pack: Mapping[str, Any], version: int = 2) -> Data:
    """To start a translation of it into the format of this version."""
    return {key: pack[key] for key in PackHeading.__struct_fields__ if key in pack} | {"format": version}
