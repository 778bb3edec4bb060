"""Links that are defined elsewhere in a file, and the pictures that it points to."""

import base64
import binascii
import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from journal_tui.formats.escaping import link_address
from journal_tui.formats.reading.intake import FileIntake
from journal_tui.formats.reading.obsidian_markup import without_size
from journal_tui.prose.pictures import ADDRESS, spell_picture

NOWHERE = "missing"
"""The address of a picture that was inside its file, and could not be kept."""

_WORDS = r"((?:\\.|[^\[\]\\\n]|\[[^\[\]\n]*\])*+)"
_TITLE = r"""(?:[ \t]+(?:"([^"\n]*)"|'([^'\n]*)'))?"""
_DEFINITION = re.compile(
    rf"^ {{0,3}}\[([^\^\[\]\n][^\[\]\n]*)\]:[ \t]*<?([^\s<>]*[/.#:][^\s<>]*[\w/=#])>?{_TITLE}[ \t]*$\n?", re.M
)
_REFERENCE = re.compile(rf"(?<![\\\[])\[{_WORDS}\](?:\[([^\[\]\n]*)\])?(?![(:])")
_PICTURE = re.compile(
    rf"(?<!\\)!\[{_WORDS}\]\([ \t]*(?:<([^<>\n]*)>|((?:[^\s()]++|\([^()\n]*\)| (?![\"'=)]))++))"
    rf"(?: =\d*x\d*)?{_TITLE}[ \t]*\)(?:\{{[^{{}}\n]*=[^{{}}\n]*\}})?"
)
_DATA = re.compile(r"data:[^,]*;base64,", re.I)


def with_links_in_place(text: str) -> str:
    """The dialect has no `[name]: address` lines. One that nothing uses stays."""
    if "]:" not in text:
        return text
    addresses = {found[1].casefold(): found[2] for found in reversed(list(_DEFINITION.finditer(text)))}
    used = set()

    def link(found: re.Match[str]) -> str:
        name = (found[2] or found[1]).casefold()
        if name not in addresses:
            return f"[{_REFERENCE.sub(link, found[1])}]{found[0][len(found[1]) + 2 :]}"
        used.add(name)
        address = addresses[name].replace("(", "%28").replace(")", "%29")
        return f"[{_REFERENCE.sub(link, found[1])}]({address})"

    text = _REFERENCE.sub(link, text) if addresses else text
    return _DEFINITION.sub(lambda found: "" if found[1].casefold() in used else found[0], text)


def with_pictures_taken(text: str, file: FileIntake) -> str:
    return _PICTURE.sub(lambda found: _picture(found, file), text) if "![" in text else text


def _picture(found: re.Match[str], file: FileIntake) -> str:
    given = re.sub(r"\\([()])", r"\1", (found[2] or found[3] or "").strip())
    caption = without_size(found[1]) if "|" in found[1] else found[1]
    title = found[4] or found[5] or ""
    if data := _DATA.match(given):
        address, name = file.picture(_decoded(given[data.end() :]), caption or "a picture"), "picture"
    else:
        address, name = file.picture_at(given), PurePosixPath(unquote(given).replace("\\", "/")).name
    if address == given or (not address and file.is_export):
        return found[0]
    if ADDRESS.fullmatch(address):
        return f"![{caption}]({address})" if caption else spell_picture(title, address)
    address = NOWHERE if data else link_address(given)
    return f"![{caption}]({address})" if caption else spell_picture(title or name, address)


def _decoded(letters: str) -> bytes:
    try:
        return base64.b64decode(unquote(letters) + "==")
    except (binascii.Error, ValueError):
        return b""
