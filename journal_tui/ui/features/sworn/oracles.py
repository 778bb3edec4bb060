"""Every table of the campaign as a tree, to roll on."""

from journal_tui.dice.tables import LINK
from journal_tui.journal.finding.finding_tables import table_offer, tables_with_words
from journal_tui.journal.sworn.library import SwornExtras
from journal_tui.prose.phrases import counted
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, fit, wrapped
from journal_tui.ui.features.play.moves import play_offer
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_WHOLE, _BESIDE = "ctrl+g", "tab"
_OTHERS = "others"
"""The branch for tables that are in no Datasworn collection."""


class _Tree:
    def __init__(self, library: SwornExtras) -> None:
        self.library, self.tables, self.opened = library, library.tables, set[str]()
        shelved = {key for shelf in library.shelves.values() for key in shelf.tables}
        self._others = {key: self.tables.title(key) for key in self.tables if key not in shelved}

    def is_branch(self, key: str) -> bool:
        return key == _OTHERS or key in self.library.shelves

    def items(self, typed: str) -> list[ListItem[str]]:
        if typed.strip():
            return [ListItem(key, self.tables.title(key)) for key in tables_with_words(self.tables, typed)]
        if not self.library.shelves:
            return self._leaves(self._others, 0)
        others = [self._branch(_OTHERS, "Other tables", 0)]
        return (
            self._within("", 0) + others + (self._leaves(self._others, 1) if _OTHERS in self.opened else [])
        )

    def _within(self, parent: str, depth: int) -> list[ListItem[str]]:
        found = []
        for known, shelf in self.library.within(parent).items():
            found.append(self._branch(known, shelf.name, depth))
            if known in self.opened:
                found += self._leaves(shelf.tables, depth + 1) + self._within(known, depth + 1)
        return found

    def _branch(self, key: str, name: str, depth: int) -> ListItem[str]:
        return ListItem(
            key, [(f"{'  ' * depth}{'▾' if key in self.opened else '▸'} ", "key"), (name, "bold")]
        )

    def _leaves(self, tables: dict[str, str], depth: int) -> list[ListItem[str]]:
        return [ListItem(key, f"{'  ' * depth}  {name}") for key, name in tables.items()]

    def preview(self, key: str, width: int) -> list[StyledRow]:
        if self.is_branch(key):
            shelf = self.library.shelves.get(key)
            names = (
                [*shelf.tables.values(), *(each.name for each in self.library.within(key).values())]
                if shelf
                else []
            )
            about = wrapped(shelf.about, width) if shelf and shelf.about else []
            return about + wrapped(", ".join(names) or counted(len(self._others), "table"), width, "quiet")
        table = self.tables[key]
        rows = (
            fit([(f"{row.low:>3}  ", "quiet"), (LINK.sub(lambda link: link[2] or "…", row.text), "")], width)
            for row in table.ranged_rows()[:40]
        )
        return [*(wrapped(table.about, width) if table.about else []), *rows]


async def browse(desk: Desk) -> None:
    tree = _Tree(SwornExtras(desk.campaign))
    picker = Picker(
        "Oracles",
        tree.items,
        search="Any words of a table or its collection",
        enter="open, or roll",
        keys={_BESIDE: "beside the text"}
        | ({_WHOLE: "roll the whole collection"} if tree.library.shelves else {}),
        preview=tree.preview,
        preview_rows=5,
        placement="full",
    )
    while (picked := await desk.show(picker)) and (key := picked.value):
        shelves = tree.library.shelves
        if picked.key == _WHOLE:
            whole = (
                key
                if key in shelves
                else next((known for known in shelves if key in shelves[known].tables), None)
            )
            if whole and await desk.shell.perform("generate", whole):
                return
        elif tree.is_branch(key):
            tree.opened ^= {key}
            picker.fill(tree.items, key)
        elif picked.key == _BESIDE:
            await desk.shell.perform("choose_reference", "table", key, True)
            return
        else:
            await play_offer(desk, table_offer(desk.campaign.referee, tree.tables, key))
            return
