"""What every format needs to know about a passage of prose."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from markdown_it.token import Token

from journal_tui.prose.dialect import new_parser
from journal_tui.prose.notes import NOTE, NOTE_MARK

_BLOCKS_ONLY = new_parser().disable("inline")
_MAY_HAVE_STRUCTURE = re.compile(r"#[ \t]|```")
_WEB_ADDRESS = re.compile(r"https?://[\w-]+(\.[\w-]+)*(:\d{1,5})?([/?][^#]*)?(#[^#]*)?|mailto:\S+@\S+", re.I)
_BLANK_START = re.compile(r"\A(?:[ \t]*\n)+")
_GAP = "\0"
_NOTE_LINES = re.compile(r"(\n*)^[ \t]*\0[\0 \t]*$(?:\n+[ \t]*\0[\0 \t]*$)*(\n*)", re.M)


class Heading(NamedTuple):
    line: int
    level: int
    text: str
    nested: bool


def block_tokens(text: str) -> list[Token]:
    """None if there can be no heading or fence. Most prose is spared the parser."""
    return _BLOCKS_ONLY.parse(text) if _MAY_HAVE_STRUCTURE.search(text) else []


def headings(tokens: list[Token]) -> list[Heading]:
    return [
        Heading(token.map[0], int(token.tag[1]), tokens[index + 1].content, token.level > 0)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.map
    ]


def heading_shift(blocks: Iterable[object], title_level: int) -> int:
    """How far a chapter's headings must go down to rank below its title."""
    levels = [
        found.level for block in blocks if isinstance(block, str) for found in headings(block_tokens(block))
    ]
    return max(0, title_level + 1 - min(levels, default=6))


def shift_headings(text: str, shift: int) -> str:
    found = headings(block_tokens(text)) if shift else []
    if not found:
        return text
    lines = text.split("\n")
    for heading in found:
        level = max(1, min(6, heading.level + shift))
        lines[heading.line] = lines[heading.line].replace("#" * heading.level, "#" * level, 1)
    return "\n".join(lines)


def close_fence(text: str) -> str:
    """An unclosed code fence would swallow the rest of the book."""
    last = block_tokens(text)[-1:] if "```" in text else []
    if last and last[0].type == "fence" and last[0].map:
        start, end = last[0].map
        closing = text.rstrip().rpartition("\n")[2].strip()
        if end - start < 2 or closing.strip("`") or len(closing) < len(last[0].markup):
            return f"{text}\n{last[0].markup}"
    return text


def trimmed(text: str) -> str:
    """Without blank lines at either end. Indentation is the writer's, and stays."""
    end = text.find("\n", len(text.rstrip()))
    return _BLANK_START.sub("", text if end < 0 else text[:end]) if text.strip() else ""


def cut_notes(text: str) -> str:
    """Without its notes, and without the holes that they would leave."""
    if NOTE_MARK not in text:
        return text
    text = _NOTE_LINES.sub(lambda found: max(found[1], found[2]), NOTE.sub(_GAP, text))
    return re.sub(r"(?<= )\0+ | \0+$", "", text, flags=re.M).replace(_GAP, "")


def web_address(token: Token) -> str:
    """Where a link or picture points, if a reader anywhere could follow it."""
    address = str(token.attrs.get("href") or token.attrs.get("src") or "")
    return address if _WEB_ADDRESS.fullmatch(address) else ""


def caption(picture: Token) -> str:
    return plain_words(picture.children or []) or "picture"


def plain_words(tokens: list[Token]) -> str:
    return "".join(caption(token) if token.type == "image" else token.content for token in tokens)
