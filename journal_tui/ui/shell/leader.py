"""The leader, which makes the next press stand for a key that the terminal keeps."""

from collections.abc import Collection, Sequence

from textual import events

from journal_tui.ui.editor.keys import with_shift
from journal_tui.ui.shell.dialogs.base import Hints
from journal_tui.ui.shell.second_keys import ADD_SHIFT, LIST_THEM, STANDS_FOR, presses_for

_MODIFIERS_ALONE = ("left_", "right_shift", "right_control", "right_alt", "iso_level", "caps_lock")
"""Under the kitty protocol, reaching for a capital is a press too."""


class Leader:
    def __init__(self, kept: Collection[str]) -> None:
        self.keys: Sequence[str] = ()
        self._kept = kept
        self._waiting = self._shifted = False

    def as_pressed(self, key: str) -> str:
        """The key, or the presses that stand for it if this terminal keeps it."""
        presses = presses_for(key) if self.keys and key in self._kept else ()
        return " ".join((self.keys[0], *presses)) if presses else key

    def hints(self) -> Hints:
        if not self._waiting:
            return []
        rules = [("letter", "with Ctrl"), ("digit", "F1 to F10"), (ADD_SHIFT, "add Shift")]
        return [
            *([("shift", "added")] if self._shifted else rules),
            (LIST_THEM, "the rest"),
            ("escape", "cancel"),
        ]

    def translate(self, event: events.Key | events.Paste) -> events.Key | events.Paste | None:
        """None if the press is used up. One that stands for nothing is itself, so no letter is lost."""
        if not isinstance(event, events.Key):
            self._waiting = False
            return event
        if not self._waiting:
            self._waiting, self._shifted = event.key in self.keys, False
            return None if self._waiting else event
        if event.character is None and event.key.rpartition("+")[2].startswith(_MODIFIERS_ALONE):
            return None
        if event.key == ADD_SHIFT and not self._shifted:
            self._shifted = True
            return None
        self._waiting = False
        second = event.character if event.is_printable and event.character else event.key
        if second == LIST_THEM:
            return events.Key(self.keys[0], None)  # whose command is the list
        if key := STANDS_FOR.get(second):
            return events.Key(with_shift(key) if self._shifted else key, None)
        return None if event.key == "escape" else event
