"""A form with a file's path in it, which Tab completes, and room for a preview."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from pathlib import Path
from typing import TypeVar

from journal_tui.errors import Refusal
from journal_tui.journal.exports.export_ledger import memorize, recall
from journal_tui.rules.interface.questions import Field
from journal_tui.ui.drawing.rows import StyledRow, fit, side_by_side, wrapped
from journal_tui.ui.shell.dialogs.form import Form

T = TypeVar("T")

PATH = "path"
"""The key of the field that is completed."""

_BESIDE_FROM = 100
_FORM_WIDTH = 58
_PREVIEW_ROWS = 26
_MOST_NAMES = 5000


def path_field(label: str, value: str = "", hint: str = "") -> Field:
    return Field(key=PATH, label=label, value=value, hint=f"{hint} Tab completes the path.".strip())


def read_path(typed: str) -> Path:
    """As typed, or as a terminal pastes a file dropped on it: in quotes, or with its spaces escaped."""
    if len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "'\"":
        typed = typed[1:-1]
    elif os.sep == "/":
        typed = typed.replace("\\ ", " ")
    if not typed:
        raise Refusal("Type the path of a file.")
    return _expanded(typed)


def _expanded(typed: str) -> Path:
    try:
        return Path(typed).expanduser()
    except RuntimeError:  # "~draft" names no user
        return Path(typed)


def short_path(path: Path) -> str:
    """From the working folder or from `~`, where it is in one of them."""
    path = path.absolute()
    if path.parent == Path.cwd():
        return f".{os.sep}{path.name}"
    home = _expanded("~")
    return str("~" / path.relative_to(home) if path.is_relative_to(home) else path)


def remembered(purpose: str, path: Path | None = None) -> str:
    """The path last used for this purpose on this computer. Given one, it is that from now on."""
    if path is not None:
        with suppress(Refusal):
            memorize(f"path {purpose}", str(path.absolute()))
    last = recall(f"path {purpose}", str)
    return short_path(Path(last)) if last else ""


def completions(typed: str) -> list[str]:
    """The names that the last part of a path may be the start of. A folder's ends in a slash."""
    folder, start = os.path.split(typed)
    try:
        with os.scandir(_expanded(folder)) as entries:
            names = [entry.name + os.sep * entry.is_dir() for entry in islice(entries, _MOST_NAMES)]
    except (OSError, ValueError):
        return []
    names = sorted(name for name in names if name.isprintable() and (start or not name.startswith(".")))
    exact = [name for name in names if name.startswith(start)]
    return exact or [name for name in names if name.casefold().startswith(start.casefold())]


class PathForm(Form[T]):
    _previewer: Callable[[Form[T]], str] | None = None
    _previewed: tuple[object, Sequence[StyledRow]] = (None, ())
    _preview_top = 0
    _names = ""

    def with_preview(self, previewer: Callable[[Form[T]], str]) -> "PathForm[T]":
        """It is asked again whenever a field other than the path changes."""
        self._previewer, self.width = previewer, 130
        return self

    def hints(self) -> list[tuple[str, str]]:
        enter, *hints = super().hints()
        if self._tab_completes():
            hints = [("tab", "complete"), *(("↑↓", h[1]) if h[0] == "tab" else h for h in hints)]
        return [enter, *hints, *([("pagedown", "read on")] if self._previewer else [])]

    def height(self, width: int) -> int:
        return _PREVIEW_ROWS if self._previewer else super().height(width)

    def draw(self, width: int, height: int) -> list[StyledRow]:
        if self._previewer is None:
            return super().draw(width, height)
        if width >= _BESIDE_FROM:
            form = super().draw(_FORM_WIDTH, height)
            return side_by_side(form, self._preview(width - _FORM_WIDTH - 3), _FORM_WIDTH, height)
        used = min(super().height(width), height)
        form = [*super().draw(width, used), *[[]] * used][:used]
        heading = [("── ", "faint"), ("Preview", "quiet"), (" " + "─" * (width - 11), "faint")]
        return [*form, heading, *self._preview(width)][:height]

    def key(self, key: str, character: str | None) -> bool:
        self._names = ""
        if key in ("pageup", "pagedown") and self._previewer:
            self._preview_top += 6 if key == "pagedown" else -6
            return True
        return (key == "tab" and self._complete()) or super().key(key, character)

    def _tab_completes(self) -> bool:
        return self._field.key == PATH

    def _complete(self) -> bool:
        """Says whether there was anything to complete. A suggested path is passed over."""
        typed = self._line.text
        names = completions(typed) if self._tab_completes() and not self._line.selected else []
        start = os.path.split(typed)[1]
        if not names or start in names:
            return False
        shared = "".join(
            same[0] for same in takewhile(lambda column: len(set(column)) == 1, zip(*names, strict=False))
        )
        if len(shared) >= len(start):
            self._set(typed.removesuffix(start) + shared)
            self._line.text = self._value(self._slot)
            self._line.cursor = len(self._line.text)
        self._names = "  ".join(names[:40]) if len(names) > 1 else ""
        return True

    def _notes(self, width: int) -> list[StyledRow]:
        if not self._names:
            return super()._notes(width)
        first, *rest = wrapped(self._names, width, "accent")
        return [
            [],
            first,
            *([fit([span for row in rest for span in (*row, ("  ", ""))], width)] if rest else []),
        ]

    def _preview(self, width: int) -> Sequence[StyledRow]:
        assert self._previewer is not None
        state = width, [pair for pair in self.values if pair[0] != PATH]
        if state != self._previewed[0]:
            try:
                rows = wrapped(self._previewer(self), width)
            except Refusal as refusal:
                rows = wrapped(str(refusal), width, "warning")
            self._previewed, self._preview_top = (state, rows), 0
        rows = list(self._previewed[1])
        self._preview_top = max(0, min(self._preview_top, len(rows) - 3))
        return rows[self._preview_top :]


class FolderForm(PathForm[T]):
    """Once the path is a folder's, Tab goes on, or the next answer would become a folder inside it."""

    def _tab_completes(self) -> bool:
        return super()._tab_completes() and not os.path.isdir(_expanded(self._line.text))  # noqa: PTH112
