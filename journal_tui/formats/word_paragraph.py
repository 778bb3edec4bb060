"""One paragraph of a Word document, gathered a run at a time, as Markdown."""

import re

from journal_tui.formats.markdown import escape

_SCENE_BREAK = re.compile(r"[*#\-_ ]+")
_HEADING = re.compile(r"title|heading ([1-6])")
_LINE = re.compile(r"\S(.*\S)?")
_BLOCK_START = re.compile(r"^(?=>|#+ |[-+] )", re.M)


class Paragraph:
    def __init__(self) -> None:
        self.style = ""
        self.numbered = False
        self._plain: list[str] = []
        self._marked: list[str] = []
        self._look, self._look_from = ("", ""), 0

    def add(self, text: str, marks: str, address: str) -> None:
        if (marks, address) != self._look:
            self._end_look()
            self._look = marks, address
        self._plain.append(text)

    def markdown(self) -> str:
        style, plain = self.style, "".join(self._plain).strip()
        if not plain or style == "word count":
            return ""
        if _SCENE_BREAK.fullmatch(plain):
            return "* * *"
        if heading := _HEADING.fullmatch(style):
            level = min(6, int(heading[1] or 0) + 1)
            return f"{'#' * level} {escape(' '.join(plain.split()))}"
        self._end_look()
        text = _BLOCK_START.sub(r"\\", "".join(self._marked).strip("\n"))
        if "quote" in style or style == "roll":
            return "> " + text.replace("\n", "\n> ")
        return f"- {text}" if self.numbered or style.startswith("list") else text

    def _end_look(self) -> None:
        """Word cuts runs anywhere, so those that look alike are marked as one."""
        marks, address = self._look

        def wrap(words: re.Match[str]) -> str:
            text = f"{marks}{escape(words[0])}{marks[::-1]}"
            return f"[{text}]({address})" if address else text

        self._marked.append(_LINE.sub(wrap, "".join(self._plain[self._look_from :])))
        self._look_from = len(self._plain)
