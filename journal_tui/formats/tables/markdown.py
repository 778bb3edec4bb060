"""Dice tables and lists in Markdown, each named by the heading above it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from msgspec.structs import replace

from journal_tui.formats.tables.blocks import BLOCK_ID, BlockReference, read_roller, reference_to
from journal_tui.formats.tables.drafts import Numbers, UncheckedTable, plain_draft
from journal_tui.formats.tables.grid import Cells, filled_rows, grid_draft, is_roll
from journal_tui.formats.tables.lists import list_draft, read_list
from journal_tui.formats.tables.ranges import dice_named

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w -]*:.*?\n)---[ \t]*(?=\n|$)", re.DOTALL)
_PROPERTY = re.compile(r"""^(\w+):[ \t]*["']?(.*?)["']?[ \t]*$""", re.MULTILINE)
_TABLE_LINK = re.compile(r"(?:datasworn:|id:)?(?:[\w.]*oracle_rollable:.+|\w+/oracles/.+)")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|]*\^[^\[\]|]+)(\|[^\[\]]*)?\]\]")


class _Block(NamedTuple):
    node: SyntaxTreeNode
    title: str
    id: str


def read_markdown(text: str, note: str, numbers: Numbers | None = None) -> list[UncheckedTable]:
    """Its tables, and lists with an `^id`; if it has none, its lists; if it has none of those, its lines."""
    properties: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        properties = dict(_PROPERTY.findall(front[1]))
        text = "\n" * front[0].count("\n") + text[front.end() :]
    # Without indented code, a table that is indented is still a table.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "html_block"])
    tokens = parser.parse(text)
    wanted = _turn_links_into_rolls(tokens, note)
    blocks, dice = list(_titled_blocks(SyntaxTreeNode(tokens))), dice_named(properties.get("dice", ""))
    has_table = any(block.node.type == "table" for block in blocks)
    drafts = []
    for node, title, block in blocks:
        own = BlockReference(note, block)
        if node.type == "table":
            drafts.append(_known_as(own, _table(node, title, dice or dice_named(title))))
            columns = (each for each in wanted if each.column and each[:2] == own[:2])
            drafts += [_known_as(each, _table(node, title, dice, each.column)) for each in columns]
        elif block or not has_table:
            drafts.append(_known_as(own, _list(node, title, dice, numbers)))
    drafts = drafts or [read_list(text, numbers)]
    if len(drafts) > 1:
        return drafts
    table = drafts[0].table
    title = properties.get("name") or properties.get("title") or table.title
    return [drafts[0]._replace(table=replace(table, title=title, about=properties.get("description", "")))]


def _known_as(reference: BlockReference, draft: UncheckedTable) -> UncheckedTable:
    return draft._replace(table=replace(draft.table, aliases=reference.aliases)) if reference.block else draft


def _titled_blocks(parent: SyntaxTreeNode, title: str = "") -> Iterator[_Block]:
    for block in parent.children:
        if block.type == "heading":
            title = _text(block)
        elif block.type == "blockquote":
            yield from _titled_blocks(block, title)
        elif block.type in ("table", "bullet_list", "ordered_list"):
            yield _Block(block, title, _id_of(block))


def _id_of(block: SyntaxTreeNode) -> str:
    """It ends the block's last line, or stands on a line after it, or after the callout around it."""
    if found := BLOCK_ID.search(_text(block.children[-1])):
        return found[1]
    after = block.next_sibling or (block.parent.next_sibling if block.parent else None)
    found = BLOCK_ID.match(_text(after)) if after and after.type == "paragraph" else None
    return found[1] if found else ""


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _table(table: SyntaxTreeNode, title: str, dice: str, column: str = "") -> UncheckedTable:
    """With a `column`, the other results are left out."""
    lines = [[_text(cell) for cell in row.children] for part in table.children for row in part.children]
    rows = filled_rows(
        [Cells(n, [BLOCK_ID.sub("", cell) for cell in cells]) for n, cells in enumerate(lines)]
    )
    has_header = bool(rows) and rows[0].number == 0 and not is_roll(rows[0].cells[0])
    if column and has_header:
        header = [cell.casefold() for cell in rows[0].cells]
        if column.casefold() not in header:
            return plain_draft([])
        kept = [at for at, cell in enumerate(header) if cell == column.casefold() or dice_named(cell)]
        rows = filled_rows([Cells(number, [cells[at] for at in kept]) for number, cells in rows])
        title = f"{title}: {column}" if title else column
    return grid_draft(rows.pop(0).cells if has_header else [], rows, title, dice)


def _list(block: SyntaxTreeNode, title: str, dice: str, numbers: Numbers | None) -> UncheckedTable:
    items = [
        (_line(item), f"{item.info}. " if item.info else "", BLOCK_ID.sub("", _text(item)))
        for item in block.children
    ]
    return list_draft([(line, number + text) for line, number, text in items if text], title, dice, numbers)


def _text(node: SyntaxTreeNode) -> str:
    return " ".join(" ".join(token.content for token in node.to_tokens() if token.type == "inline").split())


def _turn_links_into_rolls(tokens: list[Token], note: str) -> list[BlockReference]:
    """Leaves each line without styling, and a link to an oracle or a block, or `dice: 1d6`, as `[[a roll]]`.

    Returns the blocks that are rolled on.
    """
    wanted: dict[BlockReference | None, None] = {}

    def respelled(link: re.Match[str]) -> str:
        found = reference_to(link[1], note)
        return f"[[{found.name}{link[2] or ''}]]" if found else link[0]

    for line in (token for token in tokens if token.type == "inline"):
        text, linked = "", False
        for token in line.children or ():
            if token.type == "link_open" and _TABLE_LINK.fullmatch(target := str(token.attrs["href"])):
                text, linked = f"{text}[[{target.removeprefix('datasworn:').removeprefix('id:')}|", True
            elif token.type == "link_close" and linked:
                text, linked = f"{text}]]", False
            elif token.type == "code_inline" and (roller := read_roller(token.content, note)):
                text += roller[0]
                wanted[roller[1]] = None
            elif token.type in ("softbreak", "hardbreak") or re.fullmatch(r"<br\s*/?>", token.content):
                text += " "
            else:
                text += _WIKI_LINK.sub(respelled, token.content)
        line.content = text
    return list(filter(None, wanted))
