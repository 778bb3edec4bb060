"""Which rules and expansions a campaign's playset takes in."""

import re
from typing import NamedTuple

_BASES = ("starforged", "classic")
_BASE_OF = {"delve": "classic", "sundered_isles": "starforged"}
"""The expansions that make a game of their own."""
_THE_PLUGINS_OWN = ("starforgedsupp", "sundered_isles_supp", "campaign")
_INCLUDE = re.compile(r"@include\((\w+)\)")
_GLOB = re.compile(r"(?P<kind>[\w.*]+):(?P<package>\w+)(?P<path>\S*)\s*(?P<filter>\[.*)?")


class Playset(NamedTuple):
    whole: tuple[str, ...] = ()
    """Datasworn's ids: the ruleset first, and then its expansions."""
    in_part: tuple[str, ...] = ()
    """Those of which it takes only some assets or oracles."""


def read_playset(key: str, lines: list[str]) -> Playset:
    """From one of the plugin's own keys, such as `classic_delve__lodestar`, or from lines of globs."""
    whole: list[str] = []
    in_part: list[str] = []
    for line in [f"@include({key})", *lines]:
        if included := _INCLUDE.fullmatch(line.strip()):
            names = included[1].replace("classic_delve", "classic__delve").split("__")
            whole += [name for name in names if name != "si_assets" and not name.startswith("assets_")]
            in_part += ["sundered_isles"] if "si_assets" in names else []
        elif glob := _GLOB.fullmatch(line.strip()):
            is_whole = glob["kind"] in ("*", "move") and glob["path"] == "/**" and not glob["filter"]
            (whole if is_whole else in_part).append(glob["package"])
    playset = playset_of(whole)
    others = (name for name in in_part if name not in (*playset.whole, *_THE_PLUGINS_OWN))
    return playset._replace(in_part=tuple(dict.fromkeys(others)))


def playset_of(packages: list[str]) -> Playset:
    named = [*(_BASE_OF[name] for name in packages if name in _BASE_OF), *packages]
    kept = [name for name in dict.fromkeys(named) if name not in _THE_PLUGINS_OWN]
    return Playset(tuple(sorted(kept, key=lambda name: (name not in _BASES, name not in _BASE_OF))))
