"""BBCode, for forums."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from journal_tui.formats.manuscript import BookChapter, Card, Manuscript, Profile, Style
from journal_tui.formats.passages import web_address
from journal_tui.formats.text_writer import TextWriter

_TAGS = (
    r"\*|[biusp]|h[1-6r]|t[dhr]|[uo]l|li|br|abbr|align|attach\w*|bbvideo|center|code|color|dice|email|flash|font|"
    "heading|hide|highlight|html|icode|iframe|img|indent|ispoiler|justify|left|list|media|noparse|ooc|php|plain|"
    "pre|private|quote|right|roll|sblock|size|spoiler|strike|sub|sup|table|tt|url|user|video|youtube"
)
_TAG_START = re.compile(rf"\[(?=/?(?:{_TAGS})(?:\]|=| \w+=))", re.I)
_MARKS = {"strong": "b", "em": "i", "s": "s", "u": "u", "mark": "b"}
"""Forums share no tag for a highlight, nor for raised or lowered letters."""


def render(manuscript: Manuscript, style: Style) -> str:
    return _ForumWriter(manuscript, style).write()


class _ForumWriter(TextWriter):
    def __init__(self, manuscript: Manuscript, style: Style) -> None:
        super().__init__(manuscript, style)
        self._held: list[str] = []

    def escape(self, text: str) -> str:
        # Forums share no way to escape a tag, but none reads one that holds a zero-width space.
        return _TAG_START.sub("[\u200b", text)

    def marked(self, tag: str, inner: str) -> str:
        return f"[{_MARKS[tag]}]{inner}[/{_MARKS[tag]}]" if tag in _MARKS else inner

    def link(self, inner: str, token: Token) -> str:
        address = web_address(token).replace("[", "%5B").replace("]", "%5D")
        if address and token.type == "image":
            return f"[img]{address}[/img]"
        return f"[url={address}]{inner}[/url]" if address else inner

    def heading(self, inner: str, level: int) -> str:
        # Sizes are left out: 5 is large on one forum and unreadable on the next.
        underlined = f"[u]{inner}[/u]" if level <= self.manuscript.chapter_level else inner
        return f"[b]{underlined}[/b]"

    def scene_break(self) -> str:
        return "[center]* * *[/center]"

    def quote(self, inner: str) -> str:
        return f"[quote]{inner}[/quote]"

    def bullets(self, items: list[str]) -> str:
        return "\n".join(["[list]", *(f"[*]{item}" for item in items), "[/list]"])

    def code(self, text: str, language: str, block: bool) -> str:
        return f"[code]{self.escape(text)}[/code]" if block else self.escape(text)

    def card(self, card: Card) -> str:
        first, *rest = (self.escape(line.text) for line in card.lines)
        text = "\n".join([self.marked("strong" if rest else "em", first), *rest])
        if self.style.rolls == "end":
            self._held.append(f"({len(self._held) + 1}) {text}")
            return self.marked("em", f"(roll {len(self._held)})")
        return f"[spoiler=Roll]{text}[/spoiler]" if self.style.rolls == "spoiler" else self.quote(text)

    def closing(self, chapter: BookChapter) -> Iterator[str]:
        if self._held:
            yield self.marked("strong", "Rolls")
            yield from self._held
            self._held = []
        yield from super().closing(chapter)

    def sheets(self, sheets: list[Profile]) -> Iterator[str]:
        if self.style.rolls != "spoiler":
            yield from super().sheets(sheets)
            return
        text = "\n".join(line for sheet in sheets for line in self.profile(sheet) if line)
        yield f"[spoiler={self.wording.sheets}]{text}[/spoiler]"
