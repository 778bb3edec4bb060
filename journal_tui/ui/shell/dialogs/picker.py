"""A list to pick from, searchable as you type, with a preview of the highlighted item."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from journal_tui.ui.drawing.rows import (
    StyledRow,
    at_most,
    fit,
    rule,
    side_by_side,
    spread,
    with_look,
    wrapped,
)
from journal_tui.ui.shell.dialogs.base import Dialog, Placement
from journal_tui.ui.shell.dialogs.line_edit import LineEdit
from journal_tui.ui.shell.dialogs.matching import ListItem, matching, plain
from journal_tui.ui.shell.dialogs.stray_words import is_prose, is_sentence

__all__ = ["ListItem", "Picked", "Picker", "matching"]

T = TypeVar("T")

_SIDE_PREVIEW_FROM = 100
_WIDEST_LIST = 76
_FEWEST_ROWS = 5
"""What the list keeps, above a preview that would fill the whole dialog."""


class Picked(NamedTuple, Generic[T]):
    value: T | None
    """None if the list was empty, which only a key from `keys` can give."""
    key: str


class Picker(Dialog[Picked[T]]):
    """`items` is a list, or a function from the typed query to one.

    Typing always filters, so none of `keys` may be a letter. Without `search`, the query has no line
    until something is typed, and until then 1 to 9 pick.
    """

    def __init__(
        self,
        title: str,
        items: Sequence[ListItem[T]] | Callable[[str], Sequence[ListItem[T]]],
        *,
        search: str | None = "Type to search",
        query: str = "",
        start: T | None = None,
        keys: Mapping[str, str] | None = None,
        enter: str = "pick",
        header: str | Callable[[int], Sequence[StyledRow]] = "",
        preview: Callable[[T, int], Sequence[StyledRow]] | None = None,
        preview_rows: int = 2,
        empty: str = "Nothing matches.",
        numbered: bool = True,
        forgiving: bool = False,
        placement: Placement = "center",
        width: int = 72,
    ) -> None:
        super().__init__(title, placement, width)
        self.query = LineEdit(query, replaceable=False)
        self._offered_query = query
        self.header = header
        self.keys = dict(keys or {})
        self.shortcuts: dict[str, int] = {}
        """Keys that pick an item, by its place in the list."""
        self.items: Sequence[ListItem[T]] = []
        self.index = 0
        self._search, self._enter, self._empty = search, enter, empty
        self._preview, self._preview_rows = preview, preview_rows
        self._forgiving = forgiving
        self._numbered = numbered and search is None
        self._top, self._list_area = 0, (0, 0, 1)
        self.fill(items, start)

    @property
    def current(self) -> ListItem[T] | None:
        return self.items[self.index] if self.items else None

    def fill(
        self, items: Sequence[ListItem[T]] | Callable[[str], Sequence[ListItem[T]]], start: T | None = None
    ) -> None:
        """New contents. The highlight goes to `start`, or stays where it was."""
        self._fixed = not callable(items)
        self._source = items if callable(items) else partial(self._filtered, items)
        self.items = self._source(self.query.text)
        self._longest = len(self._source("")) if self.query.text else len(self.items)
        self._has_notes = self._preview is not None or any(item.detail or item.blocked for item in self.items)
        wanted = (
            index for index, item in enumerate(() if start is None else self.items) if item.value == start
        )
        self.index = next(wanted, max(0, min(self.index, len(self.items) - 1)))

    def refill(self, items: Sequence[ListItem[T]] | Callable[[str], Sequence[ListItem[T]]]) -> None:
        """The highlight stays on its item, if that is still there."""
        self.fill(items, self.current.value if self.current else None)

    def hints(self) -> list[tuple[str, str]]:
        keys = [(key, action) for key, action in self.keys.items() if not self._types(key)]
        return [*([("enter", self._enter)] if self.items else []), *keys]

    def stray_words(self) -> str:
        typed, item = self.query.text.removeprefix(self._offered_query), self.current
        unwanted = item is None or (item.blocked and is_sentence(typed))
        return typed if unwanted and typed.strip() else ""

    def unsaved_text(self) -> str:
        typed = self.query.text.removeprefix(self._offered_query)
        if self._fixed and not self.interrupts and self._is_a_label(typed):
            return ""
        # A list that takes new names offers whatever is typed, which is no sign that it was a search.
        echoed = [plain(item.label) for item in self.items] == [" ".join(typed.split())]
        if is_sentence(typed) or ((self.interrupts or echoed) and is_prose(typed)):
            return typed
        words = self.stray_words()
        return words if self.interrupts or is_prose(words) else ""

    def _is_a_label(self, typed: str) -> bool:
        return any(typed.strip().casefold() in plain(item.label).casefold() for item in self.items)

    def height(self, width: int) -> int:
        if self._bare:
            return len(self._head(width)) + len(wrapped(self._empty, width))
        rows = max(self._longest, 3 if self._search else 1)
        notes = self._preview_rows + 1 if self._has_notes else 0
        body = max(rows, notes) if self._beside(width) else rows + notes
        return len(self._head(width)) + body

    def draw(self, width: int, height: int) -> list[StyledRow]:
        head = self._head(width)
        head = head[-max(1, height // 2, len(head) + height - self.height(width)) :]
        room = height - len(head)
        if self._bare:
            return [*head, *self._list(width, len(head), room)]
        if self._beside(width):
            left = self._list_width(width)
            listed = self._list(left, len(head), room)
            beside = at_most(self._notes(width - left - 3), room, width - left - 3)
            return [*head, *side_by_side(listed, beside, left, room)]
        kept = min(self._longest, _FEWEST_ROWS) if self._preview_rows > room else self._longest
        notes = min(self._preview_rows + 1, max(room // 2, room - kept)) if self._has_notes else 0
        listed = self._list(width, len(head), room - notes)
        return [*head, *listed, *at_most([rule(width), *self._notes(width)], notes, width)]

    def key(self, key: str, character: str | None) -> bool:
        page, last = self._list_area[2], len(self.items) - 1
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "ctrl+home": -last, "ctrl+end": last}
        if not self.query.text:
            steps |= {"home": -last, "end": last}
        if key in self.keys and not self._types(key):
            self.close(Picked(self.current.value if self.current else None, key))
        elif key in ("up", "down") and self.items:
            self.index = (self.index + steps[key]) % len(self.items)
        elif key in steps:
            self.index = max(0, min(self.index + steps[key], last))
        elif key == "enter" and self.stray_words():
            if is_prose(self.query.text) and not self.query.text.endswith(" "):
                self.query.cursor = len(self.query.text)
                self.query.insert(" ")  # the next paragraph must not run into this one
        elif key == "enter":
            self._pick(self.index)
        elif self._numbered and not self.query.text and key.isdecimal() and 0 < int(key) <= len(self.items):
            self._pick(int(key) - 1)
        elif key in self.shortcuts and not self.query.text:
            self._pick(self.shortcuts[key])
        else:
            return self._edit_query(lambda: self.query.key(key, character))
        return True

    def paste(self, text: str) -> None:
        self._edit_query(lambda: self.query.insert(text))

    def click(self, x: int, y: int) -> None:
        top, width, height = self._list_area
        index = self._top + y - top
        if y == top - 1 and self.query.text:
            self.query.click(x - 2)
        elif x < width and 0 <= y - top < height and index < len(self.items):
            self._pick(index)

    def scroll(self, rows: int) -> None:
        self.index = max(0, min(self.index + rows, len(self.items) - 1))

    def _filtered(self, items: Sequence[ListItem[T]], query: str) -> Sequence[ListItem[T]]:
        return matching(items, query, self._forgiving) if query else items

    def _types(self, key: str) -> bool:
        """Whether a key of `keys` is needed for the query just now."""
        erasing = key in ("delete", "backspace") and self.query.cursor < len(self.query.text)
        return erasing or (key == "space" and bool(self.query.text))

    def _edit_query(self, edit: Callable[[], bool | None]) -> bool:
        before, taken = self.query.text, edit()
        if self.query.text != before:
            self.items, self.index = self._source(self.query.text), 0
        return bool(taken)

    def _pick(self, index: int) -> None:
        if self.items:
            self.index = index
            if not self.items[index].blocked:
                self.close(Picked(self.items[index].value, "enter"))

    @property
    def _bare(self) -> bool:
        """There is nothing to list or to preview, even with no query."""
        return not (self.items or self._longest or self.query.text)

    def _beside(self, width: int) -> bool:
        return self._preview is not None and width >= _SIDE_PREVIEW_FROM

    def _list_width(self, width: int) -> int:
        """Beside the preview."""
        return min(width * 8 // 15, _WIDEST_LIST)

    def _head(self, width: int) -> list[StyledRow]:
        header = self.header
        rows = list(header(width)) if callable(header) else wrapped(header, width) if header else []
        if self._search is not None or self.query.text:
            rows.append([("> ", "key"), *self.query.draw(width - 2, placeholder=self._search or "")])
        return rows

    def _list(self, width: int, top: int, height: int) -> list[StyledRow]:
        self._list_area = (top, width, max(1, height))
        self._top = max(0, min(self._top, self.index, len(self.items) - height), self.index - height + 1)
        shown = range(self._top, min(len(self.items), self._top + height))
        empty = "Nothing matches." if self._search is None and self.query.text else self._empty
        rows = [self._item_row(index, width, shown) for index in shown] or wrapped(empty, width, "quiet")
        return [*rows, *[[]] * height][:height]

    def _item_row(self, index: int, width: int, shown: range) -> StyledRow:
        item = self.items[index]
        more_above, more_below = index == shown[0] > 0, index == shown[-1] < len(self.items) - 1
        mark = "› " if index == self.index else "↑ " if more_above else "↓ " if more_below else "  "
        digit = f"{index + 1} " if index < 9 and not self.query.text else "  "
        number = [(digit, "key")] if self._numbered else []
        right = ([(item.right, "quiet")] if item.right else []) if isinstance(item.right, str) else item.right
        body = spread([*number, *item.row], right, width - 2)
        row = fit(
            [
                (mark, "key" if index == self.index else "quiet"),
                *(with_look(body, "quiet") if item.blocked else body),
            ],
            width,
        )
        return with_look(row, "selected") if index == self.index else row

    def _notes(self, width: int) -> list[StyledRow]:
        item = self.current
        if item is None:
            return []
        rows = wrapped(f"Not now: {item.blocked}", width, "warning") if item.blocked else []
        if self._preview is not None:
            return [*rows, *self._preview(item.value, width)]
        return rows + wrapped(item.detail, width) if item.detail else rows
