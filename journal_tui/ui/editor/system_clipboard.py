"""The desktop's clipboard, through whichever of the usual programs is there."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from threading import Thread
from typing import NamedTuple

_PATIENCE = 1.0 if sys.platform == "win32" else 0.3  # seconds that a paste may hold up the keys


class _Tool(NamedTuple):
    needs: str  # a variable that must be set, if any
    copy: tuple[str, ...]
    paste: tuple[str, ...]
    copy_encoding: str = "utf-8"


_WINDOWS_PASTE = "[Console]::OutputEncoding=[Text.Encoding]::UTF8;[Console]::Write((Get-Clipboard -Raw))"
_TOOLS = (
    _Tool("", ("pbcopy",), ("pbpaste",)),
    _Tool("WAYLAND_DISPLAY", ("wl-copy",), ("wl-paste", "--no-newline", "--type", "text")),
    _Tool("DISPLAY", ("xclip", "-selection", "clipboard"), ("xclip", "-selection", "clipboard", "-o")),
    _Tool("DISPLAY", ("xsel", "--clipboard", "--input"), ("xsel", "--clipboard", "--output")),
    _Tool("", ("clip.exe",), ("powershell.exe", "-NoProfile", "-Command", _WINDOWS_PASTE), "utf-16"),
)


class SystemClipboard:
    def __init__(self) -> None:
        usable = (tool for tool in _TOOLS if not tool.needs or os.environ.get(tool.needs))
        self._tool = next((tool for tool in usable if shutil.which(tool.copy[0])), None)
        self._copying: Thread | None = None
        self._stale = ""  # what the desktop still held when a copy failed to reach it

    def write(self, text: str) -> None:
        """Copy in the background."""
        if self._tool:
            self._copying = Thread(target=self._copy, args=(self._tool, text), daemon=True)
            self._copying.start()

    def read(self) -> str:
        """What the desktop holds, or "" if it can't say at once or is behind our last copy."""
        if self._copying:
            self._copying.join(_PATIENCE)
        if self._tool is None or (self._copying and self._copying.is_alive()):
            return ""
        text = self._paste(self._tool)
        return "" if text == self._stale else text

    def _copy(self, tool: _Tool, text: str) -> None:
        quiet, data = subprocess.DEVNULL, text.encode(tool.copy_encoding, "replace")
        try:
            subprocess.run(tool.copy, input=data, stdout=quiet, stderr=quiet, timeout=5, check=True)
            self._stale = ""
        except (OSError, subprocess.SubprocessError):
            self._stale = self._paste(tool)

    @staticmethod
    def _paste(tool: _Tool) -> str:
        with suppress(OSError, subprocess.SubprocessError):
            done = subprocess.run(
                tool.paste, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE, check=True
            )
            return done.stdout.decode("utf-8", "replace")
        return ""
