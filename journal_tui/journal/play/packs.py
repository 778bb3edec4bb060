"""Taking in rules from a file, and changing those of a running campaign."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from journal_tui.decoding import decode_text, json_flaw
from journal_tui.errors import Refusal
from journal_tui.formats.sources import read_bytes
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.play.referee import Referee
from journal_tui.prose.phrases import counted
from journal_tui.rules.catalog import system_of
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.system import Pack
from journal_tui.storage import pack_files
from journal_tui.storage.packs import pack_paths, read_pack

_OWN_MOVES = "own moves"
"""The ids of the moves that were added to this campaign through the form."""


class Checked(NamedTuple):
    pack: dict[str, Any]
    mistakes: list[str]


def check(path: Path) -> Checked:
    """A pack's TOML file or folder, or a Datasworn file."""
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


def sound_pack(path: Path) -> dict[str, Any]:
    """The pack, or a refusal that lists every mistake in it."""
    pack, mistakes = check(path)
    if mistakes:
        raise Refusal("\n".join([*mistakes, f"{counted(len(mistakes), 'mistake')} in “{path}”."]))
    return pack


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


def successor(campaign: Campaign, pack_id: str | None = None) -> Pack:
    """The added or shipped pack as the campaign would take it up, with the campaign's own moves kept."""
    from journal_tui.rules.checking.packs import find_problems

    old = campaign.settings[PACK]
    new = read_pack(pack_id or old["id"])
    if system_of(new) != system_of(old):
        raise Refusal(
            f"“{new['title']}” is another kind of game than “{old['title']}”, so the sheets wouldn't fit;"
            " start a new campaign for it."
        )
    own = [key for key in campaign.settings.get(_OWN_MOVES, ()) if key in old.get("moves", ())]
    if kept := {key: old["moves"][key] for key in own if key not in new.get("moves", ())}:
        new["moves"] = new.get("moves", {}) | kept
        for problem in find_problems(new):
            raise Refusal(f"A move added to this campaign doesn't fit “{new['title']}”: {problem.message}")
    return new


def take_up(campaign: Campaign, pack: Pack) -> None:
    """What has been played stays as it is."""
    Referee(pack)
    with campaign.edit(f"taking up the rules “{pack['title']}”") as edit:
        campaign.set_setting(PACK, pack)
        edit.update(campaign.row, rules=pack["id"])


def add_move(campaign: Campaign, answers: Pairs) -> str:
    """From the answers to `move_form`. Returns its name."""
    from journal_tui.rules.format1.new_move import with_move

    name = dict(answers).get("name", "").strip()
    with campaign.edit(f"adding the move “{name}”"):
        pack = with_move(campaign.settings[PACK], answers)
        campaign.set_setting(PACK, pack)
        campaign.set_setting(_OWN_MOVES, [*campaign.settings.get(_OWN_MOVES, ()), [*pack["moves"]][-1]])
    return name


def _is_json(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in (".json", ".toml"):
        return suffix == ".json"
    return decode_text(read_bytes(path), path.name).text.lstrip().startswith("{")


def _some(keys: list[str], most: int = 8) -> str:
    return ", ".join(keys[:most]) + (f" and {len(keys) - most} more" if len(keys) > most else "")
