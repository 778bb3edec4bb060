"""Taking in rules from a file, and saying what they are."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from journal_tui.decoding import decode_text, json_flaw
from journal_tui.errors import Refusal
from journal_tui.formats.sources import read_bytes
from journal_tui.rules.interface.system import Pack
from journal_tui.storage import pack_files
from journal_tui.storage.packs import pack_paths, read_pack

YAML_ADVICE = (
    "A pack is written in TOML. For Datasworn, add the JSON file that its build tool makes from the YAML."
)


class Checked(NamedTuple):
    pack: dict[str, Any]
    mistakes: list[str]


def is_yaml(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def check(path: Path) -> Checked:
    """A pack's TOML file or folder, or a Datasworn file."""
    if path.is_file() and is_yaml(path.name):
        raise Refusal(f"“{path}” is YAML. {YAML_ADVICE}")
    if path.is_dir() or not _is_json(path):
        pack, mistakes = pack_files.check_pack(path)
        return Checked(pack, [str(mistake) for mistake in mistakes])
    from journal_tui.formats.datasworn.reader import is_datasworn, read_datasworn

    text = decode_text(read_bytes(path), path.name).text
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(f"“{path}” can't be read: {json_flaw(text)}.") from None
    if not is_datasworn(data):
        raise Refusal(f"“{path}” is neither a rule pack in TOML nor a Datasworn file.")
    return Checked(read_datasworn(data, lambda key: read_pack(key) if key in pack_paths() else None), [])


def describe(pack: Pack) -> list[str]:
    """What it is, who made it and on what terms."""
    about = [pack["about"]] if pack.get("about") else []
    return [f"{pack.get('title')} ({pack.get('id')})", *about, *credits(pack)]


def credits(pack: Pack) -> list[str]:
    return [f"{key.capitalize()}: {pack[key]}" for key in ("credit", "licence") if pack.get(key)]


def differences(old: Pack, new: Pack) -> list[str]:
    """What taking up `new` would change, a line for each part of the pack."""
    lines = []
    for part in {**old, **new}:
        was, now = old.get(part, {}), new.get(part, {})
        if was == now:
            continue
        if not (isinstance(was, dict) and isinstance(now, dict)):
            lines.append(f"Changed: {part}")
            continue
        fates = {
            "New": [key for key in now if key not in was],
            "Changed": [key for key in now if key in was and was[key] != now[key]],
            "Removed": [key for key in was if key not in now],
        }
        lines += [f"{fate} in {part}: {_some(keys)}" for fate, keys in fates.items() if keys]
    return lines


def _is_json(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in (".json", ".toml"):
        return suffix == ".json"
    return decode_text(read_bytes(path), path.name).text.lstrip().startswith("{")


def _some(keys: list[str], most: int = 8) -> str:
    return ", ".join(keys[:most]) + (f" and {len(keys) - most} more" if len(keys) > most else "")
