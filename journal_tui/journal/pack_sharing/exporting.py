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
from journal_tui.rules.checking.packs import id_problem
from journal_tui.rules.interface.supplies import TABLE_PREFIX
from journal_tui.storage.packs import added_folder, pack_paths, read_pack
from journal_tui.zips import Zip, is_zip

_LARGEST_KEPT = 200_000_000


class Export(NamedTuple):
    pack_id: str
    files: Files
    remarks: list[str]


def is_shipped(pack_id: str) -> bool:
    return pack_id in (paths := pack_paths()) and paths[pack_id].is_dir()


def kept_path(pack_id: str) -> Path:
    """The files that an added pack was made from."""
    return added_folder() / f"{pack_id}.zip"


def written_files(pack_id: str) -> Files:
    """As its author wrote them. A pack that 1.0.0 added has none."""
    if is_shipped(pack_id):
        return own_files(pack_paths()[pack_id])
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
        return Export(pack_id, files, ["To add a changed copy of it, give that an id of its own."])
    if files and not any(map(is_toml, files)):
        return Export(pack_id, files, [f"Whoever adds it must add “{base}” first."] * bool(base))
    if files and (not base or is_shipped(base)):
        with suppress(Refusal, KeyError):
            checked = check_files(from_zip(zipped(pack_id, files), pack_id)[pack_id].files)
            if not checked.mistakes and msgspec.json.encode(checked.pack) == msgspec.json.encode(pack):
                return Export(pack_id, files, [])
    aside = {name[:-5] + SET_ASIDE if is_toml(name) else name: data for name, data in files.items()}
    remarks = [f"It holds all that it takes from “{base}”, so it can be added without that."] * bool(base)
    return Export(pack_id, aside | _written_out(pack), remarks)


def export_campaign(campaign: Campaign, pack_id: str) -> Export:
    """The campaign's own copy of its rules, with the moves and tables that were added to it."""
    if problem := id_problem(pack_id):
        raise Refusal(problem)
    if is_shipped(pack_id):
        raise Refusal(f"“{pack_id}” is a game that comes with the app; give the new pack an id of its own.")
    pack = dict(campaign.settings[PACK])
    if pack_id != pack["id"]:
        pack |= {"id": pack_id, "title": f"{pack['title']} ({campaign.name})"}
    keys = [key for key in campaign.settings if key.startswith(TABLE_PREFIX)]
    if own := {key.removeprefix(TABLE_PREFIX): campaign.settings[key] for key in keys}:
        pack["tables"] = pack.get("tables", {}) | own
    return Export(pack_id, _written_out(pack), [])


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
    files = {f"{pack['id']}.toml": tomli_w.dumps(_without_nulls(pack)).encode()}
    if mistakes := check_files(files).mistakes:
        why = mistakes[0].partition(": ")[2]
        raise Refusal(f"“{pack['title']}” can't be written as a pack that could be added again: {why}")
    return files


def _without_nulls(value: Any) -> Any:
    """TOML has no null; a key that is left out means the same."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [*map(_without_nulls, value)] if isinstance(value, list) else value
