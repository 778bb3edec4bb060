"""Obsidian's `^ids`, by which its Dice Roller names a table or a list, and the links to them."""

import re
from typing import NamedTuple
from urllib.parse import unquote

BLOCK_ID = re.compile(r"(?:^|\s)\^([\w-]+)$")
_ROLLER = re.compile(r"dice(?:[+-]|-mod)?:\s*(.*)", re.DOTALL)
_LINK = re.compile(
    r"(?:(?P<times>[0-9]{1,2})\s*d?\s*)?"
    r"(?:\[\[(?P<wiki>[^\[\]|]+)(?:\|[^\[\]]*)?\]\]|\[[^\[\]]*\]\(<?(?P<path>[^<>]+?)>?\))"
    r"(?:\s*\|(?P<column>[^|]+))?(?:\|.*)?"
)
_FLAGS = re.compile(r"\|(?:no(?:dice|form|render|avg)|form|render|avg|none|text\(.*\))(?=\||$)")
_MOST_TIMES = 20


class BlockReference(NamedTuple):
    note: str
    block: str
    column: str = ""

    @property
    def name(self) -> str:
        """One spelling for all the ways to write it."""
        return f"{self.note}^{self.block}" + (f"/{self.column}" if self.column else "")

    @property
    def aliases(self) -> list[str]:
        return [self.name] if self.column else [self.name, f"^{self.block}", self.block]


def reference_to(target: str, own_note: str, column: str = "") -> BlockReference | None:
    """From `Folder/Note.md#^id`, `Note^id` or `#^id`."""
    path, caret, block = unquote(target).rpartition("^")
    note = path.rstrip("#").rpartition("/")[2].strip().removesuffix(".md")
    return (
        BlockReference(note or own_note, block.strip(), column.strip()) if caret and block.strip() else None
    )


def read_roller(code: str, own_note: str) -> tuple[str, BlockReference | None] | None:
    """What `dice: ...` is in a row of ours, and the block that it rolls on. None for any other code."""
    if (roller := _ROLLER.fullmatch(code)) is None:
        return None
    wanted = _FLAGS.sub("", roller[1]).strip()
    if (link := _LINK.fullmatch(wanted)) is None:
        return f"[[{wanted.strip(' []')}]]", None
    target = link["wiki"] or link["path"]
    found = reference_to(target, own_note, link["column"] or "")
    name = found.name if found else unquote(target).rpartition("/")[2].removesuffix(".md")
    return ", ".join([f"[[{name}]]"] * max(1, min(int(link["times"] or 1), _MOST_TIMES))), found
