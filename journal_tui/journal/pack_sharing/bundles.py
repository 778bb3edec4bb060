"""Finding the packs among the files of a zip or a repository, and checking one."""

import re
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from journal_tui.decoding import decode_text, plain_spaces
from journal_tui.errors import Refusal
from journal_tui.formats.sources import left_out
from journal_tui.journal.play import packs
from journal_tui.prose.text import clean_line
from journal_tui.storage.pack_files import LARGEST_FILE

Files = dict[str, bytes]
"""By name, with `/` between folders. The names are the sender's, so none is ever made a path."""

LARGEST_BUNDLE = 30_000_000
MOST_FILES = 1000
SET_ASIDE = ".toml.txt"
"""Ends the name of a TOML file that travels with a pack but is no part of it."""

_NOTICE = re.compile(r"(readme|licen[cs]e|copying|credits|notice|authors)[\w-]*(\.md|\.txt|\.rst)?")
_OTHER_PROGRAMS = re.compile(r"(pyproject|cargo|book|netlify|hugo|ruff|taplo|typos|mise|pixi|reuse)\.toml")
_FIRST_TABLE = re.compile(r"^[ \t]*\[+[^\n,]*\]+[ \t\r]*(#.*)?$", re.MULTILINE)


class Bundle(NamedTuple):
    """One pack's files, with the README and licence that came with them."""

    files: Files
    remarks: list[str]


def is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != "." for part in name.split("/"))


def is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


def is_notice(name: str) -> bool:
    return name.endswith(SET_ASIDE) or bool(_NOTICE.fullmatch(PurePosixPath(name).name.lower()))


def stated(key: str, name: str, data: bytes) -> str:
    """A key of a file's heading. It is found even in a file whose mistakes keep it from being parsed."""
    try:
        text = plain_spaces(decode_text(data, name).text)
    except Refusal:
        return ""
    if not is_toml(name):
        found = re.search(rf'"{key}"\s*:\s*"([^"]+)"', text)
    else:
        top = _FIRST_TABLE.split(text[:20_000], maxsplit=1)[0]
        found = re.search(rf"""^[ \t]*["']?{key}["']?[ \t]*=[ \t]*["'“]([^"'”\n]+)""", top, re.MULTILINE)
    return clean_line(found[1]).casefold() if found else ""


def find_bundles(origin: str, names: Iterable[str], read: Callable[[list[str]], Files]) -> dict[str, Bundle]:
    """By id. A pack is all the TOML in and under the folder whose file gives its id."""
    names = sorted((name for name in names if not is_hidden(name)), key=lambda name: name.split("/"))

    def read_some(wanted: Callable[[str], object]) -> Files:
        if len(chosen := list(filter(wanted, names))) > MOST_FILES:
            raise Refusal(f"“{origin}” holds too many files to be a pack: the limit is {MOST_FILES:,}.")
        return read(chosen)

    toml = read_some(lambda name: is_toml(name) and not _OTHER_PROGRAMS.fullmatch(_last(name).lower()))
    if sum(map(len, toml.values())) > LARGEST_FILE:
        raise Refusal(f"“{origin}” holds too much TOML: the limit is {LARGEST_FILE // 10**6} MB.")
    found = _toml_packs(origin, toml) or _datasworn(read_some(lambda name: name.lower().endswith(".json")))
    if not found and not toml:
        inner = next((name for name in names if name.lower().endswith(".zip")), None)
        advice = f" It holds “{clean_line(inner)}”; unpack that, and add it." if inner else ""
        advice = advice or (f" {packs.YAML_ADVICE}" if any(map(packs.is_yaml, names)) else "")
        raise Refusal(f"There is no pack's TOML and no Datasworn file in “{origin}”.{advice}")
    found = found or {"": toml}
    unused = [clean_line(name) for name in toml if not any(name in files for files in found.values())]
    remarks = left_out(unused, "they are outside the pack's folder")
    notices = read_some(is_notice)
    return {key: Bundle(_with_notices(files, notices), remarks) for key, files in found.items()}


def check_files(files: Files) -> packs.Checked:
    """They are written to a scratch folder under numbers, which keep their order, and checked there."""
    rules = sorted((name for name in files if not is_notice(name)), key=lambda name: name.split("/"))
    with tempfile.TemporaryDirectory() as scratch:
        paths = {
            name: Path(scratch, f"{n:04}{PurePosixPath(name).suffix.lower()}") for n, name in enumerate(rules)
        }
        for name, path in paths.items():
            path.write_bytes(files[name])
        names = {str(path): name for name, path in paths.items()}
        names |= {path.name: name for name, path in paths.items()}

        def renamed(text: str) -> str:
            return re.sub("|".join(map(re.escape, names)), lambda found: clean_line(names[found[0]]), text)

        try:
            checked = packs.check(paths[rules[0]] if len(rules) == 1 else Path(scratch))
        except Refusal as refusal:
            raise Refusal(renamed(str(refusal))) from None
        return checked._replace(mistakes=[*map(renamed, checked.mistakes)])


def _toml_packs(origin: str, toml: Files) -> dict[str, Files]:
    ids = {name: key for name, data in toml.items() if (key := stated("id", name, data))}
    found: dict[str, Files] = {}
    for heading, key in ids.items():
        folder = _folder(heading)
        rivals = [_folder(name) for name in ids if ids[name] != key and name.startswith(folder)]
        if folder in rivals:
            own = [heading]
        else:
            own = [name for name in toml if name.startswith(folder) and not name.startswith(tuple(rivals))]
        if key in found and heading not in found[key] and not found[key].keys() <= {*own}:
            first = clean_line(next(name for name in ids if ids[name] == key))
            raise Refusal(f"“{origin}” holds the pack “{key}” twice: {first} and {clean_line(heading)}.")
        if heading not in found.get(key, ()):
            found[key] = {name: toml[name] for name in own}
    return found


def _datasworn(files: Files) -> dict[str, Files]:
    """Of several with one id, the one nearest the top."""
    found: dict[str, Files] = {}
    for name in sorted(files, key=lambda name: name.count("/")):
        if stated("datasworn_version", name, files[name]):
            found.setdefault(stated("_id", name, files[name]), {name: files[name]})
    return found


def _with_notices(files: Files, notices: Files) -> Files:
    """Named from the pack's own folder, without those that wrap it. The nearest notice of a name wins."""
    top = min(map(_folder, files), key=len)
    while not all(name.startswith(top) for name in files):
        top = _folder(top.rstrip("/"))
    above = sorted((name for name in notices if top.startswith(_folder(name))), key=len)
    inside = {name: data for name, data in (notices | files).items() if name.startswith(top)}
    return {_last(name): notices[name] for name in above} | {
        name.removeprefix(top): data for name, data in inside.items()
    }


def _folder(name: str) -> str:
    return name[: name.rfind("/") + 1]


def _last(name: str) -> str:
    return name.rpartition("/")[2]
