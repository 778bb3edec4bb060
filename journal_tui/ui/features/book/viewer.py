"""A picture in the terminal, two pixels to a cell, or in the desktop's own viewer."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import PurePosixPath
from threading import Thread

from journal_tui.files import write_atomically
from journal_tui.formats.pictures import Picture, small_copy
from journal_tui.paths import data_folder
from journal_tui.ui.drawing.rows import StyledRow
from journal_tui.ui.shell.dialogs.base import Dialog, Hints

REPLACE = "f2"

_LARGEST = 280, 160
_SHADES = " ░▒▓█"


class Viewer(Dialog[str]):
    """Its result is the key that closed it."""

    def __init__(self, title: str, picture: Picture, in_color: bool, replaceable: bool = False) -> None:
        self._image, (across, down) = small_copy(picture, _LARGEST)
        super().__init__(f"{title} · {across}×{down}", "full")
        self._in_color = in_color
        self._keys = {"enter": "open at full size"} | ({REPLACE: "choose another"} if replaceable else {})
        self._drawn: dict[tuple[int, int], list[StyledRow]] = {}

    def height(self, width: int) -> int:
        return _LARGEST[1] // 2

    def hints(self) -> Hints:
        return list(self._keys.items())

    def key(self, key: str, character: str | None) -> bool:
        if key in self._keys:
            self.close(key)
        return key in self._keys

    def draw(self, width: int, height: int) -> list[StyledRow]:
        if (width, height) not in self._drawn:
            scale = min(width / self._image.width, 2 * height / self._image.height)
            across, down = max(1, int(self._image.width * scale)), max(1, int(self._image.height * scale / 2))
            margin = " " * ((width - across) // 2), ""
            rows = self._colored(across, down) if self._in_color else self._shaded(across, down)
            above: list[StyledRow] = [[]] * ((height - down) // 2)
            self._drawn = {(width, height): [*above, *([margin, *row] for row in rows)]}
        return self._drawn[width, height]

    def _colored(self, across: int, down: int) -> list[StyledRow]:
        digits = self._image.resize((across, 2 * down)).tobytes().hex(" ", 3).split()
        return [
            [("▀", f"#{digits[at]}/#{digits[at + across]}") for at in range(start, start + across)]
            for start in range(0, len(digits), 2 * across)
        ]

    def _shaded(self, across: int, down: int) -> list[StyledRow]:
        levels = self._image.convert("L").resize((across, down)).tobytes()
        cells = "".join(_SHADES[level * len(_SHADES) // 256] for level in levels)
        return [[(cells[start : start + across], "")] for start in range(0, len(cells), across)]


def open_outside(picture: Picture) -> str:
    """Says what happened. Only the last picture opened is left lying about."""
    path = data_folder() / "opened" / PurePosixPath(picture.address).name
    for old in path.parent.glob("*"):
        with suppress(OSError):
            old.unlink()
    write_atomically(path, picture.data, private=True)
    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(path)
            return "Opened in your picture viewer."
        has_desktop = (
            sys.platform == "darwin" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        )
        if has_desktop and (opener := shutil.which("open" if sys.platform == "darwin" else "xdg-open")):
            quiet = subprocess.DEVNULL
            viewer = subprocess.Popen(
                [opener, path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
            )
            Thread(target=viewer.wait, daemon=True).start()
            return "Opened in your picture viewer."
    return f"There is no desktop to show it on. A copy is at {path}"
