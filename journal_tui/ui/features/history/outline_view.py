"""The outline as a list or a corkboard to pick from.

A chapter's scenes join the list only as it comes into view, so a long story opens as fast as a short one.
"""

from collections.abc import Mapping, Sequence
from typing import Any, overload

from journal_tui.journal.history.continuity import Problem
from journal_tui.journal.history.outline import says
from journal_tui.journal.history.scenes import scenes_of, stand_out
from journal_tui.prose.phrases import counted
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.features.history.corkboard import Corkboard
from journal_tui.ui.features.history.outline_rows import CHAPTER, PART, Node, OutlineRows
from journal_tui.ui.shell.dialogs.base import Placement
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_PREVIEW_ROWS = 5
_BESIDE_FROM = 130
"""Narrower than this, the rows need the width for their synopses."""


class _Nodes(Sequence[ListItem[Node]]):
    def __init__(self, nodes: list[Node], rows: OutlineRows) -> None:
        self.nodes, self._rows = nodes, rows
        self.unfolded: set[int] = set()

    def __len__(self) -> int:
        return len(self.nodes)

    @overload
    def __getitem__(self, index: int) -> ListItem[Node]: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[ListItem[Node]]: ...
    def __getitem__(self, index: Any) -> Any:
        found = self.nodes[index]
        return _Nodes(found, self._rows) if isinstance(index, slice) else self._rows.item(found)


class OutlineView(Picker[Node]):
    """Call `show` before it is first shown, and whenever the chapters or `scenes` have changed."""

    rows: OutlineRows
    items: _Nodes

    def __init__(
        self,
        desk: Desk,
        title: str,
        *,
        keys: Mapping[str, str] | None = None,
        enter: str = "pick",
        placement: Placement = "center",
        scenes: bool = False,
    ) -> None:
        super().__init__(
            title,
            [],
            search="Type to search titles, summaries and points of view",
            keys=keys,
            enter=enter,
            preview=lambda node, width: self.rows.preview(node, width, self._preview_height),
            preview_rows=_PREVIEW_ROWS,
            empty="Nothing matches.",
            placement=placement,
            width=108,
        )
        self.scenes = scenes
        """Whether to list them all. A search shows those that it finds either way."""
        self.board = False
        self._desk, self._heading, self._corkboard = desk, title, Corkboard()
        self._room, self._preview_height = (76, 0), _PREVIEW_ROWS
        self._wanted = Node(0)
        self._pov: str | None = None
        self._problems: Sequence[Problem] = ()

    def show(self, pov: str | None = None, start: Node | None = None) -> None:
        campaign = self._desk.campaign
        above, self._pov = self.index - self._top, pov
        self.rows, self._wanted = OutlineRows(self._desk), start or Node(0)
        self.rows.mark_problems(self._problems)
        chapters, words = self.rows.outline.totals(pov)
        heading = self._heading if pov is None else f"{campaign.name_of(pov)}'s storyline"
        self.title = f"{heading} · {counted(chapters, 'chapter')} · {counted(words, 'word')}"
        self.fill(lambda query: self._matching(query, pov))
        if start is not None and Node(start.chapter) in (nodes := self.items.nodes):
            self.index = at = nodes.index(Node(start.chapter))
            scenes = self._unfold_at(at)
            if start in nodes[max(at - 1, 0) : at + 1 + scenes]:
                self.index = nodes.index(start, max(at - 1, 0))
            elif start.scene >= 0:
                self.index += scenes
        under_a_heading = start is not None and start.chapter in self.rows.outline.parts
        self._top = self.index - (max(above, 1) if under_a_heading else above)

    def follow(self) -> None:
        """After a change from elsewhere. The highlight stays on its chapter or scene."""
        node = self.items.nodes[self.index] if self.items else None
        if node is not None and node.scene >= 0 and node.chapter in self._desk.campaign.tree:
            name = self.rows.scenes(node.chapter)[node.scene].name
            alike = [each.index for each in scenes_of(self._desk.campaign, node.chapter) if each.name == name]
            if alike and node.scene not in alike:
                node = Node(node.chapter, alike[0])
        elif node is not None and node.chapter not in self._desk.campaign.tree:
            node = self._nearest_left()
        self.show(self._pov, node)

    def _nearest_left(self) -> Node | None:
        nodes, tree = self.items.nodes, self._desk.campaign.tree
        around = (*nodes[self.index :], *reversed(nodes[: self.index]))
        return next((Node(each.chapter) for each in around if each.chapter in tree), None)

    def mark_problems(self, problems: Sequence[Problem]) -> None:
        self._problems = problems
        self.rows.mark_problems(problems)
        self.redraw()

    def height(self, width: int) -> int:
        self._unfold(20)
        return max(super().height(width), len(self.items) + _PREVIEW_ROWS + 2)

    def draw(self, width: int, height: int) -> list[StyledRow]:
        if not self._room[1]:  # what follows the highlight is as much wanted as what comes before
            self._top = self.index - height // 4
        self._room = width, height - 1
        self._preview_rows = _PREVIEW_ROWS if height < 28 else height // 3
        self._preview_height = height - 1 if self._beside(width) else self._preview_rows
        self._unfold_in_view()
        if not self.board:
            return super().draw(width, height)
        if not self.items:
            return [*self._head(width), *wrapped(self._empty, width, "quiet")]
        return [*self._head(width), *self._corkboard.draw(self.rows, self.index, *self._room)]

    def key(self, key: str, character: str | None) -> bool:
        self._unfold_in_view()
        rows = {"up": -1, "down": 1, "pageup": -2, "pagedown": 2}
        cards = {} if self.query.text else {"left": -1, "right": 1}
        if self.board and self.items and key in rows:
            self.index = self._corkboard.step(self.index, rows[key])
        elif self.board and key in cards:
            super().scroll(cards[key])
        else:
            query, taken = self.query.text, super().key(key, character)
            if self.query.text != query:
                self._highlight_best()
            return taken
        return True

    def paste(self, text: str) -> None:
        super().paste(text)
        self._highlight_best()

    def click(self, x: int, y: int) -> None:
        if not self.board or not y:
            super().click(x, y)
        elif self.items and (index := self._corkboard.card_at(x, y - 1)) is not None:
            self._pick(index)

    def scroll(self, rows: int) -> None:
        if self.board:
            self.key("down" if rows > 0 else "up", None)
        else:
            super().scroll(rows)

    def _beside(self, width: int) -> bool:
        return width >= _BESIDE_FROM

    def _list_width(self, width: int) -> int:
        return width * 5 // 8

    def _matching(self, query: str, pov: str | None) -> _Nodes:
        outline, nodes = self.rows.outline, []
        for chapter in outline.chapters(query, pov):
            if chapter in outline.parts and says(outline.parts[chapter], query):
                nodes.append(Node(chapter, PART))
            nodes.append(Node(chapter))
        return _Nodes(nodes, self.rows)

    def _highlight_best(self) -> None:
        """A scene, if it is what brought its chapter into the list."""
        nodes, query = self.items.nodes, self.query.text
        if (
            nodes
            and self._unfold_at(0)
            and query
            and not self.rows.outline.is_called(nodes[0].chapter, query)
        ):
            self.index = 1

    def _unfold_in_view(self) -> None:
        self._unfold(self._corkboard.capacity if self.board else self._room[1])
        if self.board:
            self._corkboard.arrange(self.items.nodes, *self._room)

    def _unfold(self, reach: int) -> None:
        at = self.index
        while at < min(len(self.items), self.index + reach + 1):
            self._unfold_at(at)
            at += 1
        at = self.index - 1
        while at >= max(0, self.index - reach):
            added = self._unfold_at(at)
            self.index += added
            self._top += added
            at -= 1

    def _unfold_at(self, at: int) -> int:
        """Says how many scenes have joined the list."""
        chapter, scene = self.items.nodes[at]
        if scene != CHAPTER or chapter in self.items.unfolded:
            return 0
        self.items.unfolded.add(chapter)
        query = self.query.text
        if query and not self.rows.outline.is_called(chapter, query):
            scenes = [
                each for each in self.rows.scenes(chapter) if says(f"{each.title} {each.summary}", query)
            ]
        else:
            scenes = self.rows.scenes(chapter) if self.scenes else []
            scenes = scenes if stand_out(scenes) or self._wanted == Node(chapter, 0) else []
        self.items.nodes[at + 1 : at + 1] = [Node(chapter, each.index) for each in scenes]
        return len(scenes)


async def pick_chapter(
    desk: Desk, title: str, start: int | None, other: tuple[str, str] = ("", "")
) -> int | None:
    """A chapter's id; or 0 for `other`, a key and what it picks."""
    view = OutlineView(desk, title, keys=dict([other]))
    view.show(start=None if start is None else Node(start))
    picked = await desk.show(view, view.follow)
    if picked is None:
        return None
    return picked.value.chapter if picked.key == "enter" and picked.value else 0
