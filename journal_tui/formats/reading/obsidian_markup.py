"""Obsidian's additions to Markdown, in the dialect."""

import re
from pathlib import PurePosixPath
from urllib.parse import quote

from journal_tui.formats.pictures import PICTURE_SUFFIXES
from journal_tui.formats.reading.masking import Mask
from journal_tui.prose.links import written
from journal_tui.prose.pictures import spell_picture

_LINK = re.compile(r"(?<!\\)(!?)\[\[([^\[\]|\n\0]+?)(?:\\?\|([^\[\]\n\0]*))?\]\]")
_NOT_A_CAPTION = re.compile(r"\s*(?:\d+(?:x\d+)?|left|right|center|iv-embed)\s*")
_BLOCK_ID = re.compile(r"(?<!\S)\^(?=\d*[A-Za-z]|\d{4})[A-Za-z0-9-]+(?=[ \t]*$)", re.M)
_CALLOUT = re.compile(r"^((?:> ?)+)\[!([\w-]+)(?:\|[^\]\n]*)?\][+-]?[ \t]*(.*)", re.M)
_FIELD = re.compile(
    r"^[^\W\d][\w -]{0,40}:: .*|\[[^\W\d][\w -]{0,40}:: (?:[^\[\]\n]|\[\[[^\[\]\n]*\]\])*\]", re.M
)
_TAG_LINE = re.compile(r"^#[^\W\d][\w/-]*(?:[ \t]+#[^\W\d][\w/-]*)*[ \t]*$", re.M)
_OTHER_PICTURES = (".svg", ".avif", ".heic")


def from_obsidian(text: str, mask: Mask) -> str:
    if "[[" in text:
        text = _LINK.sub(_link, text)
    if " ^" in text or "\n^" in text:
        text = _BLOCK_ID.sub(lambda found: mask.note(found[0]), text)
    return _CALLOUT.sub(_callout, text) if "[!" in text else text


def properties_as_notes(text: str, mask: Mask) -> str:
    """Lines of tags, and Dataview's fields, are about a chapter and no part of it."""
    for sign, pattern in ((":: ", _FIELD), ("#", _TAG_LINE)):
        if sign in text:
            text = pattern.sub(lambda found: mask.note(found[0]), text)
    return text


def without_size(caption: str) -> str:
    return "|".join(part for part in caption.split("|") if not _NOT_A_CAPTION.fullmatch(part))


def _link(found: re.Match[str]) -> str:
    embedded, words = bool(found[1]), found[3] or ""
    path, _, place = found[2].partition("#")
    if embedded and path.strip().lower().endswith((*PICTURE_SUFFIXES, *_OTHER_PICTURES)):
        return spell_picture(without_size(words), quote(path.strip()))
    if path.endswith(" ") and place:  # “Room #5” is a name
        path, place = found[2], ""
    name, place = path.removesuffix(".md"), "" if place.startswith("^") else place.rpartition("#")[2]
    target = f"{name}#{place}" if name and place else name or place
    words = without_size(words) if embedded else words
    if not words and "/" in name and " /" not in name:  # its folders tell which page, but aren't for readers
        words = PurePosixPath(name).name
    # An exclamation mark straight after a word ends that word's sentence.
    exclaimed = embedded and found.string[found.start() - 1 : found.start()].isalnum()
    unchanged = (target, words) == (found[2], found[3] or "") and "\\|" not in found[0]
    if not target or (unchanged and (exclaimed or not embedded)):
        return found[0]
    return ("!" if exclaimed else "") + written(target, words)


def _callout(found: re.Match[str]) -> str:
    title = found[3].strip() or found[2].replace("-", " ").capitalize()
    return f"{found[1]}{title}" if "*" in title or "\0" in title else f"{found[1]}**{title}**"
