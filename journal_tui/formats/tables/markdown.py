"""Dice tables and lists in Markdown, each named by the heading above it."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from msgspec.structs import replace

from journal_tui.formats.tables.drafts import UncheckedTable
from journal_tui.formats.tables.grid import Cells, filled_rows, grid_draft, is_roll
from journal_tui.formats.tables.lists import list_draft, read_list
from journal_tui.formats.tables.ranges import dice_named

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w -]*:.*?\n)---[ \t]*(?=\n|$)", re.DOTALL)
_PROPERTY = re.compile(r"""^(\w+):[ \t]*["']?(.*?)["']?[ \t]*$""", re.MULTILINE)
_TABLE_LINK = re.compile(r"(?:datasworn:|id:)?(?:[\w.]*oracle_rollable:.+|\w+/oracles/.+)")
_BLOCK_ID = re.compile(r"\^[\w-]+")


def read_markdown(text: str) -> list[UncheckedTable]:
    """Its tables; if it has none, its lists; if it has none of those, its lines."""
    properties: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        properties = dict(_PROPERTY.findall(front[1]))
        text = "\n" * front[0].count("\n") + text[front.end() :]
    # Without indented code, a table that is indented is still a table.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "html_block"])
    blocks = list(_titled_blocks(SyntaxTreeNode(parser.parse(text))))
    dice = dice_named(properties.get("dice", ""))
    drafts = [
        _table(block, title, dice or dice_named(title)) for title, block in blocks if block.type == "table"
    ]
    drafts = drafts or [_list(block, title, dice) for title, block in blocks] or [read_list(text)]
    if len(drafts) > 1:
        return drafts
    table = drafts[0].table
    title = properties.get("name") or properties.get("title") or table.title
    return [drafts[0]._replace(table=replace(table, title=title, about=properties.get("description", "")))]


def _titled_blocks(parent: SyntaxTreeNode, title: str = "") -> Iterator[tuple[str, SyntaxTreeNode]]:
    for block in parent.children:
        if block.type == "heading":
            title = _text(block)
        elif block.type == "blockquote":
            yield from _titled_blocks(block, title)
        elif block.type in ("table", "bullet_list", "ordered_list"):
            yield title, block


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _table(table: SyntaxTreeNode, title: str, dice: str) -> UncheckedTable:
    lines = [[_text(cell) for cell in row.children] for part in table.children for row in part.children]
    rows = [
        Cells(number, cells) for number, cells in enumerate(lines) if not _BLOCK_ID.fullmatch("".join(cells))
    ]
    rows = filled_rows(rows)
    has_header = bool(rows) and rows[0].number == 0 and not is_roll(rows[0].cells[0])
    return grid_draft(rows.pop(0).cells if has_header else [], rows, title, dice)


def _list(block: SyntaxTreeNode, title: str, dice: str) -> UncheckedTable:
    items = [(_line(item), f"{item.info}. " if item.info else "", _text(item)) for item in block.children]
    return list_draft([(line, number + text) for line, number, text in items if text], title, dice)


def _text(node: SyntaxTreeNode) -> str:
    inlines = [token.children or [] for token in node.to_tokens() if token.type == "inline"]
    return " ".join(" ".join(map(_inline_text, inlines)).split())


def _inline_text(tokens: list[Token]) -> str:
    """Without styling. A link to an oracle, or `dice: 1d6`, becomes a roll of its own."""
    text, linked = "", False
    for token in tokens:
        if token.type == "link_open" and _TABLE_LINK.fullmatch(target := str(token.attrs["href"])):
            text, linked = f"{text}[[{target.removeprefix('datasworn:').removeprefix('id:')}|", True
        elif token.type == "link_close" and linked:
            text, linked = f"{text}]]", False
        elif token.type == "code_inline" and token.content.startswith("dice:"):
            text += f"[[{token.content.removeprefix('dice:').strip(' []')}]]"
        elif token.type in ("softbreak", "hardbreak") or re.fullmatch(r"<br\s*/?>", token.content):
            text += " "
        else:
            text += token.content
    return text
