"""The writer's own packs: starting one, checking one, and adding it to those that can be played."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from journal_tui.decoding import decode_text, plain_spaces
from journal_tui.errors import Refusal
from journal_tui.files import reason, write_atomically
from journal_tui.nested import merged
from journal_tui.paths import bundled
from journal_tui.rules.catalog import PACK_FORMAT, load_system
from journal_tui.rules.checking.packs import find_problems, format_problem, id_problem
from journal_tui.rules.checking.problems import Mistake, Problem
from journal_tui.rules.checking.source import Source
from journal_tui.rules.interface.arguments import hint
from journal_tui.storage.packs import (
    SHIPPED,
    added_folder,
    is_shipped,
    pack_paths,
    read_folder,
    read_pack,
    read_supplies,
)

LARGEST_FILE = 10_000_000
_RESERVED = ("arcane-academy", "boarbristle", "boogie-knights", "freeform")
"""The ids of our later packs may be a writer's own already, so those stay free."""


def write_starter(pack_id: str, folder: Path) -> Path:
    """Writes a small, commented, playable pack as `ID.toml`. It never overwrites."""
    _require_free(pack_id)
    title = pack_id.replace("-", " ").replace("_", " ").title()
    text = (bundled("data") / "starter-pack.toml").read_text(encoding="utf-8")
    path = folder / f"{pack_id}.toml"
    text = (
        text.replace('"my-game"', f'"{pack_id}"')
        .replace('"My Game"', f'"{title}"')
        .replace("FILE", path.name)
    )
    if path.exists():
        raise Refusal(f"“{path}” already exists, and was left as it is.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise Refusal(f"Could not write “{path}”: {reason(error)}.") from error
    return path


def install_pack(pack: dict[str, Any]) -> str:
    """Adds a checked pack, or replaces the added one with its id. Campaigns keep their own copies."""
    pack_id: str = pack.get("id", "")
    _require_free(pack_id)
    write_atomically(added_folder() / f"{pack_id}.json", msgspec.json.encode(pack))
    return pack_id


def check_pack(path: Path) -> tuple[dict[str, Any], list[Mistake]]:
    """A TOML file or a folder of them as one self-contained pack, with all of its mistakes."""
    sources = [_read(file) for file in _files(path)]
    mistakes = [mistake for source in sources for mistake in source.mistakes]
    pack: dict[str, Any] = {}
    for source in sources:
        if source.data is None:
            return {}, mistakes
        pack = merged(pack, source.data)
    if newer := format_problem(pack):
        raise Refusal(newer)
    try:
        pack = _extended(pack)
    except Refusal as refusal:
        problems = [Problem(("extends",), str(refusal))]
    else:
        problems = [*_remove(pack), *find_problems(pack, read_supplies())]
    unreadable = {mistake[:2] for mistake in mistakes}
    placed = (_place(problem, sources) for problem in problems)
    mistakes += [mistake for mistake in placed if mistake[:2] not in unreadable]
    return pack, sorted(dict.fromkeys(mistakes), key=lambda mistake: mistake[:2])


def _require_free(pack_id: str) -> None:
    if problem := id_problem(pack_id):
        raise Refusal(problem)
    if pack_id in _RESERVED:
        advice = f'pick another id, and to build on it write extends = "{pack_id}"'
        raise Refusal(f"“{pack_id}” is a game that comes with the app; {advice}.")


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(path.rglob("*.toml"))
    files = [file for file in found if not any(part.startswith(".") for part in file.relative_to(path).parts)]
    if not files:
        raise Refusal(f"There is no .toml file in “{path}”.")
    return files


def _read(file: Path) -> Source:
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Could not read “{file}”: {reason(error)}.") from error
    if len(data) > LARGEST_FILE:
        raise Refusal(f"“{file}” is too large to be a rule pack: the limit is {LARGEST_FILE // 10**6} MB.")
    return Source(str(file), plain_spaces(decode_text(data, str(file)).text))


def _extended(pack: dict[str, Any]) -> dict[str, Any]:
    if "extends" not in pack:
        return pack
    own = {key: value for key, value in pack.items() if key != "extends"}
    base_id, known = str(pack["extends"]).casefold(), pack_paths()
    if base_id not in known and not is_shipped(base_id):
        raise Refusal(f"There is no pack called “{pack['extends']}” to extend.{hint(base_id, known)}")
    if base_id == pack.get("id") and not is_shipped(SHIPPED + base_id):
        raise Refusal("A pack can't extend itself; give this one an id of its own.")
    base = read_pack(SHIPPED + base_id if base_id == pack.get("id") else base_id)
    earlier = bundled("data") / "format-1" / base_id.removeprefix(SHIPPED)
    if pack.get("format", 1) == 1 and earlier.is_dir():  # it was written for the keys that the game had then
        base = read_folder(earlier) | {"tables": base.get("tables", {})}
    if (base["format"], pack.get("format")) == (1, PACK_FORMAT):
        base = dict(load_system(base).pack)
        if base["format"] != PACK_FORMAT:
            raise Refusal(f"“{base_id}” can only be extended by a pack with format = 1.")
    return merged({key: value for key, value in base.items() if key not in ("id", "title")}, own)


def _remove(pack: dict[str, Any]) -> Iterator[Problem]:
    """Takes out what `remove` names, as in "moves.homework"."""
    names = pack.pop("remove", [])
    if not isinstance(names, list):
        yield Problem(("remove",), 'remove must be a list, as in ["moves.homework"].')
        return
    for index, name in enumerate(names):
        table: Any = pack
        keys = str(name).split(".")
        for depth, key in enumerate(keys, 1):
            if not isinstance(table, dict) or key not in table:
                meant = hint(key, table) if isinstance(table, dict) else ""
                yield Problem(("remove", index), f"There is no “{key}” to remove in “{name}”.{meant}")
                break
            table = table.pop(key) if depth == len(keys) else table[key]


def _place(problem: Problem, sources: list[Source]) -> Mistake:
    """In the file that has the most of its keys; among equals, the later one, which wins a merge."""
    candidates = reversed(sources) if problem.keys else sources
    (depth, line), source = max(
        ((part.locate(problem.keys), part) for part in candidates), key=lambda at: at[0][0]
    )
    inherited = depth < min(len(problem.keys), 2) and len(problem.keys) > 2
    where = f" (in {'.'.join(map(str, problem.keys))}, from the extended pack)" if inherited else ""
    return Mistake(source.name, line, problem.message + where)
