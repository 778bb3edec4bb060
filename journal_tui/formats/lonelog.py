"""Lonelog, Roberto Bisceglie's notation for solo play, in its Markdown form."""

from collections.abc import Iterator

from msgspec.structs import replace

from journal_tui.formats.manuscript import BookChapter, Card, Manuscript, Profile, ShownRecord, Style
from journal_tui.formats.markdown import MarkdownWriter, fenced
from journal_tui.formats.passages import heading_shift

_QUESTIONS = ("oracle", "table", "ask-the-oracle")
_TAG_SAFE = str.maketrans("[]|", "()/")


def render(manuscript: Manuscript, style: Style) -> str:
    return _LonelogWriter(manuscript, replace(style, front_matter=True, portable=True)).write()


class _LonelogWriter(MarkdownWriter):
    def facts(self) -> list[tuple[str, object]]:
        book = self.manuscript
        return [("title", book.title), ("ruleset", book.ruleset), ("player", book.author)]

    def chapter(self, chapter: BookChapter) -> Iterator[str]:
        if chapter.back_matter:
            yield from super().chapter(chapter)
            return
        yield self.heading(f"Session {chapter.number}", 2)
        yield self.heading(f"S{chapter.number} *{self.escape(chapter.title)}*", 3)
        yield from self.body(chapter.blocks, heading_shift(chapter.blocks, 3))
        yield from self.closing(chapter)

    @property
    def _slugs(self) -> dict[str, str]:
        return {
            chapter.anchor: f"session-{chapter.number}" + (f"-{chapter.piece}" if chapter.piece else "")
            for chapter in self.manuscript.chapters
        }

    def card(self, card: Card) -> str:
        return fenced("\n".join(line for play in card.plays for line in _notation(play)))

    def sheets(self, sheets: list[Profile]) -> Iterator[str]:
        tags = ([sheet.name, *(" ".join(row).strip() for row in sheet.rows)] for sheet in sheets)
        yield fenced("\n".join(f"[PC:{'|'.join(cell.translate(_TAG_SAFE) for cell in tag)}]" for tag in tags))


def _notation(play: ShownRecord) -> list[str]:
    title, *rest = play.lines
    dice = [line.text for line in rest if line.role == "dice"]
    effects = [f"=> {line.text}" for line in rest if line.role != "dice"]
    if not play.result and not dice and title.level == "full":
        return [f"=> {title.text}", *effects]
    action, _, outcome = title.text.rpartition(" · ") if play.result else ("", "", "")
    if not action or (play.action not in _QUESTIONS and play.result.casefold() not in outcome.casefold()):
        action, outcome = title.text, play.result
    rolls = [f"d: {text}" for text in dice]
    if outcome and rolls:
        rolls[-1] = f"{rolls[-1].removesuffix(f' · {outcome}')} -> {outcome}"
    elif outcome:
        rolls = [f"-> {outcome}"]
    return [f"{'?' if play.action in _QUESTIONS else '@'} {action}", *rolls, *effects]
