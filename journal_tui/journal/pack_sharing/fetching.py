"""Reading what the writer points at: a file or folder of their own, a zip, or a git repository."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from journal_tui.errors import Refusal
from journal_tui.files import safe_file_name
from journal_tui.formats.sources import read_bytes
from journal_tui.git import check_address, is_git_address, run_git, without_password
from journal_tui.journal.pack_sharing import bundles
from journal_tui.journal.pack_sharing.bundles import LARGEST_BUNDLE, Bundle, Files
from journal_tui.journal.play import packs
from journal_tui.journal.progress import Progress
from journal_tui.prose.phrases import counted
from journal_tui.prose.text import clean_line
from journal_tui.zips import Zip, is_zip

LARGEST_CLONE = 200_000_000


_ESCAPES = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
_FORGE_PAGE = re.compile(r"(https?://[^/]+/[^/]+/.+?)(?:/-)?/(?:tree|src/branch|src/tag)/([^/]+)/?(.*)")
_FETCH_OPTIONS = ("--depth=1", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--keep", "--progress")
_LINK_MODE = b"120000"


class Arrival(NamedTuple):
    """A pack that has been checked, and not yet added."""

    pack: dict[str, Any]
    mistakes: list[str]
    files: Files
    remarks: list[str]
    shared: bool
    """It came in a zip or a repository, so it may be a stranger's."""


class SeveralPacks(Refusal):
    def __init__(self, origin: str, found: dict[str, Bundle]) -> None:
        super().__init__(f"“{origin}” holds several packs; pick one with --id: {', '.join(found)}.")
        self.found = found


def fetch(place: str, pack_id: str | None = None, progress: Progress = lambda done, total: None) -> Arrival:
    origin = without_password(place)
    if is_git_address(place):
        found = _from_git(place, progress)
    elif _is_zip_file(Path(place)):
        found = from_zip(read_bytes(Path(place)), origin)
    elif Path(place).is_fifo():
        found = _from_pipe(read_bytes(Path(place)), origin)
    else:
        checked = packs.check(Path(place))
        if pack_id and not checked.mistakes and pack_id.casefold() != checked.pack["id"]:
            raise Refusal(f"“{origin}” is the pack “{checked.pack['id']}”, not “{pack_id}”.")
        return Arrival(checked.pack, checked.mistakes, own_files(Path(place)), [], shared=False)
    if pack_id and pack_id.casefold() not in found:
        raise Refusal(f"There is no pack “{pack_id}” in “{origin}”, which holds {', '.join(found)}.")
    if not pack_id and len(found) > 1:
        raise SeveralPacks(origin, found)
    return unpack(found[pack_id.casefold() if pack_id else next(iter(found))])


def unpack(bundle: Bundle) -> Arrival:
    checked = bundles.check_files(bundle.files)
    return Arrival(checked.pack, checked.mistakes, bundle.files, bundle.remarks, shared=True)


def fetch_sound(place: str, pack_id: str | None = None) -> Arrival:
    """The pack, or a refusal that lists every mistake in it."""
    arrival = fetch(place, pack_id)
    if mistakes := arrival.mistakes:
        count = f"{counted(len(mistakes), 'mistake')} in “{without_password(place)}”."
        raise Refusal("\n".join([*mistakes, *arrival.remarks, count]))
    return arrival


def own_files(path: Path) -> Files:
    """Those of a pack on this computer."""
    if path.is_file():
        data = read_bytes(path)
        kind = ".json" if bundles.stated("datasworn_version", "", data) else ".toml"
        return {safe_file_name(path.stem) + kind: data}
    files = {file.relative_to(path).as_posix(): file for file in sorted(path.rglob("*"))}
    return {
        clean_line(name): read_bytes(file)
        for name, file in files.items()
        if not bundles.is_hidden(name)
        and file.is_file()
        and (name.endswith(".toml") or (bundles.is_notice(name) and not file.is_symlink()))
    }


def from_zip(data: bytes, origin: str) -> dict[str, Bundle]:
    archive = Zip(data, origin, LARGEST_BUNDLE)
    archive.check_names()
    _refuse_strays(origin, archive.names, filter(archive.is_link, archive.names))
    parts = {re.sub(r"(?<![^/])\.?/", "", name): name for name in archive.names}
    return bundles.find_bundles(
        origin, parts, lambda names: {name: archive.read(parts[name]) for name in names}
    )


def _from_pipe(data: bytes, origin: str) -> dict[str, Bundle]:
    """It can be read only once, and has no name to say what it holds."""
    if is_zip(data[:4]):
        return from_zip(data, origin)
    name = "pack.json" if bundles.stated("datasworn_version", "", data) else "pack.toml"
    return bundles.find_bundles(origin, [name], lambda names: dict.fromkeys(names, data))


def _is_zip_file(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return is_zip(file.read(4)) or path.suffix.lower() == ".zip"
    return False


def _refuse_strays(origin: str, names: Iterable[str], links: Iterable[str]) -> None:
    if stray := next(filter(_ESCAPES.search, names), None):
        raise Refusal(f"“{origin}” holds “{clean_line(stray)}”, which would lie outside the pack's folder.")
    if link := next((name for name in links if not bundles.is_hidden(name)), None):
        raise Refusal(f"“{origin}” holds a link, “{clean_line(link)}”; a shared pack may hold only files.")


def _from_git(place: str, progress: Progress) -> dict[str, Bundle]:
    """The files are read from git's own store. Nothing is checked out, so no link, hook or filter acts."""
    origin = without_password(place)
    address, branch, folder = _read_address(place)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        repository = Path(scratch)

        def watch(percent: int) -> None:
            progress(percent, 100)
            if _size(repository) > LARGEST_CLONE:
                raise Refusal(f"It is larger than the limit of {LARGEST_CLONE // 10**6} MB.")

        def git(*arguments: str, given: bytes = b"") -> bytes:
            return run_git(repository, "--git-dir=.", *arguments, given=given, watch=watch)

        try:
            git("init", "--bare", "--quiet", "--template=")
            branch = branch or _usual_branch(git("ls-remote", "--", address))
            git("fetch", *_FETCH_OPTIONS, "--", address, branch)
            watch(99)
            listing = git("ls-tree", "-r", "-l", "-z", "FETCH_HEAD")
        except Refusal as refusal:
            raise Refusal(f"Could not fetch “{origin}”. {refusal}") from None
        return _bundles_in(git, listing, folder, origin)


def _bundles_in(git: Callable[..., bytes], listing: bytes, folder: str, origin: str) -> dict[str, Bundle]:
    blobs, links, left = {}, [], LARGEST_BUNDLE
    for entry in listing.split(b"\0")[:-1]:
        facts, _, path = entry.partition(b"\t")
        mode, kind, digest, size = facts.split()
        name = path.decode(errors="replace").replace("\\", "/")
        if kind == b"blob" and (name.startswith(folder) or ("/" not in name and bundles.is_notice(name))):
            blobs[name] = digest, int(size)
            links += [name] if mode == _LINK_MODE else []
    _refuse_strays(origin, blobs, links)

    def read(names: list[str]) -> Files:
        nonlocal left
        left -= sum(blobs[name][1] for name in names)
        if left < 0:
            raise Refusal(f"“{origin}” unpacks to more than the limit of {LARGEST_BUNDLE // 10**6} MB.")
        wanted = b"".join(blobs[name][0] + b"\n" for name in names)
        printed, files, at = git("cat-file", "--batch", given=wanted), {}, 0
        for name in names:  # each is a line that describes it, its bytes, and a newline
            start = printed.index(b"\n", at) + 1
            at = start + blobs[name][1] + 1
            files[name] = printed[start : at - 1]
        return files

    return bundles.find_bundles(origin, blobs, read)


def _read_address(place: str) -> tuple[str, str, str]:
    """The repository, the branch or tag, and the folder in it."""
    if os.path.lexists(place):
        return str(Path(place).absolute()), "", ""
    check_address(place)
    address, _, branch = place.partition("#")
    folder = ""
    if address.startswith("http"):
        address = address.partition("?")[0]
        if address.lower().endswith((".zip", ".toml", ".json")):
            raise Refusal(
                "That is the address of a file, not of a repository; download it, and add the file."
            )
        if page := _FORGE_PAGE.fullmatch(address):
            address, branch, folder = page[1], unquote(page[2]), unquote(page[3]).strip("/")
    if branch and not re.fullmatch(r"\w[\w./@+-]*", branch):
        raise Refusal(f"“{clean_line(branch)}” can't be the name of a branch or tag.")
    return address, branch, folder and f"{folder}/"


def _usual_branch(listing: bytes) -> str:
    """A bare repository's HEAD often names a branch that no one ever pushed."""
    refs = [line.partition("\t")[2] for line in listing.decode(errors="replace").splitlines()]
    branches = [ref for ref in refs if ref.startswith("refs/heads/")]
    for usual in ("HEAD", "refs/heads/main", "refs/heads/master", *(branches if len(branches) == 1 else [])):
        if usual in refs:
            return usual
    raise Refusal("Name a branch, as in URL#BRANCH." if branches else "The repository is empty.")


def _size(folder: Path) -> int:
    size = 0
    with suppress(OSError):  # git renames its files as it goes
        for file in folder.rglob("*"):
            size += file.stat().st_size
    return size
