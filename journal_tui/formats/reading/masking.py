"""Setting code, notes and comments aside while the text around them is tidied."""

import re
from collections.abc import Callable

from journal_tui.prose.notes import NOTE_MARK, as_note

_KEPT = re.compile(
    r"(?=[`%<{])(?:(?<![^\n \t>])(`{3,})[^`\n]*\n.*?(?:^[ \t>]*\1`*[ \t]*$|\Z)"
    r"|%%.*?%%|(?<![\\`])(`++)[^\n]{1,2000}?(?<!`)\2(?!`)|(?<!\\)<!--(?P<comment>.*?)-->"
    r"|\{>>(?P<critic>[^{}]*?)<<\})",
    re.S | re.M,
)
_STAND_IN = re.compile("\0([0-9]+)\0")
"""Text on its way in has been cleared of zeros."""


class Mask:
    def __init__(self) -> None:
        self._kept: list[str] = []
        self.notes_made = 0

    def over_blocks(self, text: str) -> str:
        """Only what spans lines, so that the other lines keep their lengths."""
        return self._over(text, lambda found: self.keep(found[0]) if "\n" in found[0] else found[0])

    def over_all(self, text: str, comments_to_notes: bool) -> str:
        def hide(found: re.Match[str]) -> str:
            comment = found["critic"] if found["comment"] is None else found["comment"]
            return self.note(comment) if comments_to_notes and comment is not None else self.keep(found[0])

        return self._over(text, hide)

    def keep(self, text: str) -> str:
        self._kept.append(text)
        return f"\0{len(self._kept) - 1}\0"

    def note(self, words: str) -> str:
        self.notes_made += 1
        return self.keep(as_note(self._restored(words)))

    def lifted(self, text: str) -> str:
        if self.notes_made:  # a stray mark would pair with the first of a new note's
            text = re.sub("%(?=\0)", "&#37;", text.replace(NOTE_MARK, "%\\%"))
        return self._restored(text)

    def _restored(self, text: str) -> str:
        return (
            _STAND_IN.sub(lambda found: self._restored(self._kept[int(found[1])]), text)
            if self._kept
            else text
        )

    def _over(self, text: str, hide: Callable[[re.Match[str]], str]) -> str:
        if not any(sign in text for sign in ("`", NOTE_MARK, "<!--", "{>>")):
            return text
        # Each comment that is never closed would be followed to the end of the text.
        closed, end, rest = text.rpartition("-->")
        if "<!--" in rest:
            text = closed + end + rest.replace("<!--", self.keep("<!--"))
        return _KEPT.sub(hide, text)
