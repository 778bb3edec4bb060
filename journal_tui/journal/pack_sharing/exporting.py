"""A pack as a zip that `rules add` reads on any computer."""

import io
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomli_w

from journal_tui.errors import Refusal
from journal_tui.files import write_atomically
from journal_tui.formats.sources import read_bytes
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.pack_sharing.bundles import SET_ASIDE, Files, check_files, is_notice, is_toml, stated
from journal_tui.journal.pack_sharing.fetching import from_zip, own_files
from journal_tui.journal.refereeing.referee import load_game
from journal_tui.prose.phrases import listed
from journal_tui.rules.checking.packs import id_problem
from journal_tui.rules.interface.supplies import TABLE_PREFIX
from journal_tui.storage.packs import SHIPPED, added_folder, is_shipped, pack_paths, read_pack
from journal_tui.zips import Zip, is_zip

_LARGEST_KEPT = 200_000_000


class Export(NamedTuple):
    pack_id: str
    files: Files
    remarks: list[str]


def kept_path(pack_id: str) -> Path:
    """The files that an added pack was made from."""
    return added_folder() / f"{pack_id}.zip"


def written_files(pack_id: str) -> Files:
    """As its author wrote them. A pack that 1.0.0 added has none."""
    if is_shipped(pack_id):
        return own_files(pack_paths().get(pack_id) or pack_paths()[pack_id.removeprefix(SHIPPED)])
    with suppress(Refusal):
        kept = Zip(read_bytes(kept_path(pack_id)), pack_id, _LARGEST_KEPT)
        return {name.partition("/")[2]: kept.read(name) for name in kept.names}
    return {}


def base_of(files: Files) -> str:
    """The id of the pack that these files extend, or of the ruleset that they expand."""
    rules = (name for name in files if not is_notice(name))
    bases = (stated("extends" if is_toml(name) else "ruleset", name, files[name]) for name in rules)
    return next(filter(None, bases), "")


def export_pack(pack_id: str) -> Export:
    """The author's own files, comments and all, wherever they make the same pack for someone else."""
    pack, pack_id = read_pack(pack_id), pack_id.casefold()
    files = written_files(pack_id)
    base = base_of(files)
    if is_shipped(pack_id):
        return Export(
            pack_id.removeprefix(SHIPPED), files, ["To add a changed copy of it, give that an id of its own."]
        )
    if files and not any(map(is_toml, files)):
        return Export(pack_id, files, [f"Whoever adds it must add “{base}” first."] if base else [])
    if files and (not base or is_shipped(base)):
        with suppress(Refusal, KeyError):
            checked = check_files(from_zip(zipped(pack_id, files), pack_id)[pack_id].files)
            if not checked.mistakes and msgspec.json.encode(checked.pack) == msgspec.json.encode(pack):
                return Export(pack_id, files, [])
    aside = {name[:-5] + SET_ASIDE if is_toml(name) else name: data for name, data in files.items()}
    remarks = [f"It holds all that it takes from “{base}”, so it can be added without that."] if base else []
    return Export(pack_id, aside | _written_out(pack), remarks)


def export_campaign(campaign: Campaign, pack_id: str) -> Export:
    """The campaign's own copy of its game, with the fields, rolls, decks and tables that were added to it."""
    if problem := id_problem(pack_id):
        raise Refusal(problem)
    if is_shipped(pack_id):
        raise Refusal(f"“{pack_id}” is a game that comes with the app; give the new pack an id of its own.")
    pack: dict[str, Any] = campaign.settings[PACK]
    heading = {
        "id": pack_id,
        "title": pack["title"] + (f" ({campaign.name})" if pack_id != pack["id"] else ""),
    }
    remarks = []
    if campaign.own_rules:
        pack = _base(campaign) | heading
        if campaign.referee.open_game is None:
            remarks.append("This game can't be added to, so the pack is a companion for it.")
        for section, rules in campaign.own_rules.items():
            pack[section] = pack.get(section, {}) | rules
    keys = [key for key in campaign.settings if key.startswith(TABLE_PREFIX)]
    if own := {key.removeprefix(TABLE_PREFIX): campaign.settings[key] for key in keys}:
        pack = pack | {"tables": pack.get("tables", {}) | own}
    if others := listed(f"“{each['title']}”" for each in campaign.companions):
        remarks.append(f"It doesn't hold the companions: {others}.")
    return Export(pack_id, _written_out(pack | heading), remarks)


def _base(campaign: Campaign) -> dict[str, Any]:
    """What the writer's own rules build on, in format 2. A game of ours is only named, to keep it short."""
    held, start = campaign.settings[PACK], {"format": 2, "id": "", "title": ""}
    if campaign.referee.open_game is None:
        return start | {"companion": True}
    if is_shipped(held["id"]) and read_pack(held["id"]) == held and not held.get("companion"):
        return start | {"extends": held["id"]}
    return dict(load_game(held).pack) | ({"companion": False} if held.get("companion") else {})


def write_export(export: Export, out: Path) -> Path:
    """Into a folder, it is ID.zip. The only file that it replaces is a zip."""
    path = out / f"{export.pack_id}.zip" if out.is_dir() else out
    if path.is_file() and path.stat().st_size and not is_zip(read_bytes(path)):
        raise Refusal(f"“{path}” is there already and is not a zip, so it was left as it is.")
    write_atomically(path, zipped(export.pack_id, export.files))
    return path


def zipped(folder: str, files: Files) -> bytes:
    """The same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(f"{folder}/{name}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _written_out(pack: dict[str, Any]) -> Files:
    files = {f"{pack['id']}.toml": tomli_w.dumps(_for_toml(pack)).encode()}
    if mistakes := check_files(files).mistakes:
        why = mistakes[0].partition(": ")[2]
        raise Refusal(f"“{pack['title']}” can't be written as a pack that could be added again: {why}")
    return files


def _for_toml(value: Any, key: str = "") -> Any:
    """TOML has no null; a key that is left out means the same."""
    if not isinstance(value, dict):
        return [*map(_for_toml, value)] if isinstance(value, list) else value
    if key == "results" and any(isinstance(each, dict) for each in value.values()):
        # Plain values would be written before the tables, and results are tried in order.
        value = {name: each if isinstance(each, dict) else {"test": each} for name, each in value.items()}
    return {name: _for_toml(each, name) for name, each in value.items() if each is not None}
