"""The chapter tree as a list to pick from. Only the rows in view are ever built."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, overload

from journal_tui.journal.history.continuity import Problem
from journal_tui.journal.history.outline import Outline
from journal_tui.journal.notebook.plans import progress, read_beats
from journal_tui.prose.links import as_words
from journal_tui.prose.phrases import counted
from journal_tui.story.records import fill_mentions
from journal_tui.story.rows import Chapter
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import Styled, StyledRow, fit, row_width, wrapped
from journal_tui.ui.shell.dialogs.base import Placement
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_DEEPEST = 6
_WIDEST_DETAILS = 30
_SYNOPSIS_AT = 36
_STANDINGS = {"posted": "posted", "changed": "changed since posted"}


class _Lazy(Sequence[ListItem[int]]):
    def __init__(self, chapters: list[int], build: Callable[[int], ListItem[int]]) -> None:
        self.chapters, self._build = chapters, build

    def __len__(self) -> int:
        return len(self.chapters)

    @overload
    def __getitem__(self, index: int) -> ListItem[int]: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[ListItem[int]]: ...
    def __getitem__(self, index: Any) -> Any:
        found = self.chapters[index]
        return _Lazy(found, self._build) if isinstance(index, slice) else self._build(found)


class ChapterPicker(Picker[int]):
    """Call `show` before it is first shown, and whenever the chapters have changed."""

    outline: Outline

    def __init__(
        self,
        desk: Desk,
        title: str,
        *,
        keys: Mapping[str, str] | None = None,
        enter: str = "pick",
        placement: Placement = "center",
    ) -> None:
        super().__init__(
            title,
            [],
            search="Type to search titles, synopses and points of view",
            keys=keys,
            enter=enter,
            preview=self._about,
            preview_rows=4,
            empty="No chapter matches.",
            placement=placement,
            width=76,
        )
        self._desk, self._heading = desk, title
        self._problems: Sequence[Problem] = ()
        self._counts: Counter[int] = Counter()

    def show(self, pov: str | None = None, start: int | None = None) -> None:
        campaign = self._desk.campaign
        self.outline = outline = Outline(campaign)
        self._chapter = cache(campaign.chapter)
        self._standing = cache(self._read_standing)
        chapters, words = outline.totals(pov)
        heading = self._heading if pov is None else f"{campaign.name_of(pov)}'s storyline"
        self.title = f"{heading} · {counted(chapters, 'chapter')} · {counted(words, 'word')}"
        self.fill(lambda query: _Lazy(outline.chapters(query, pov), self._item))
        if isinstance(self.items, _Lazy) and start is not None and start in self.items.chapters:
            self.index = self.items.chapters.index(start)

    def mark_problems(self, problems: Sequence[Problem]) -> None:
        self._problems, self._counts = problems, Counter(problem.chapter for problem in problems)
        self.redraw()

    def _beside(self, width: int) -> bool:
        return False  # the rows need the width, for their synopses

    def _item(self, key: int) -> ListItem[int]:
        chapter, outline = self._chapter(key), self.outline
        depth = min(outline.depths[key], _DEEPEST)
        limbs = "│ " * (depth - 1) + "├╴" if outline.starts_branch(key) else "│ " * depth
        here = key == self._desk.chapter.id
        label: list[Styled] = [
            (limbs, "quiet"),
            (f"{outline.numbers[key]}. ", "quiet"),
            ("↶ " * (chapter.as_of is not None), "accent"),
            (chapter.title, "title" if here else "bold"),
            (" (here)" * here, "quiet"),
        ]
        if chapter.synopsis:
            label.append((" " * max(2, _SYNOPSIS_AT - row_width(label)) + chapter.synopsis, "quiet"))
        standing = self._standing(key)
        status = chapter.status or ("planned" if chapter.planned and not chapter.words else "")
        posted = "posted*" if standing == "changed" else standing
        facts = (self._names(chapter), status, progress(chapter), posted)
        details: StyledRow = [(" · ".join(filter(None, facts)), "accent")]
        right = [
            (f" !{self._counts[key]} " if self._counts[key] else " ", "bad bold"),
            *fit(details, min(row_width(details), _WIDEST_DETAILS)),
            (f" {chapter.words:>6,}", "quiet"),
        ]
        return ListItem(key, label, right)

    def _about(self, key: int, width: int) -> list[StyledRow]:
        chapter, campaign = self._chapter(key), self._desk.campaign
        facts = [
            counted(chapter.words, "word"),
            self._names(chapter),
            chapter.status,
            "on a branch" * bool(self.outline.depths[key]),
            self._flashback(chapter),
            _STANDINGS.get(self._standing(key), ""),
            f"{counted(self._counts[key], 'problem')}" * bool(self._counts[key]),
        ]
        rows = wrapped(" · ".join(filter(None, facts)), width, "accent")
        rows += wrapped(chapter.synopsis, width) if chapter.synopsis else []
        if beats := " · ".join(
            f"[{'x' if done else ' '}] {text}" for text, done in read_beats(chapter.beats)
        ):
            rows += wrapped(as_words(beats), width, "quiet")
        for problem in [each for each in self._problems if each.chapter == key][:10]:
            text = fill_mentions(f"! {problem.title}: {' '.join(problem.reasons)}", campaign.name_of)
            rows += wrapped(text, width, "bad", indent=2)
        return rows

    def _flashback(self, chapter: Chapter) -> str:
        if chapter.as_of is None:
            return ""
        source = self.outline.tree.source(chapter.id)
        return "flashback as of " + ("the start" if source is None else f"“{self._chapter(source).title}”")

    def _names(self, chapter: Chapter) -> str:
        return ", ".join(map(self._desk.campaign.name_of, chapter.viewpoints))

    def _read_standing(self, key: int) -> str:
        if not self._chapter(key).meta:
            return ""
        from journal_tui.journal.exports.posting import standing

        return standing(self._desk.campaign, self._chapter(key))


async def pick_chapter(
    desk: Desk, title: str, start: int | None, other: tuple[str, str] = ("", "")
) -> int | None:
    """A chapter's id; or 0 for `other`, a key and what it picks."""
    picker = ChapterPicker(desk, title, keys=dict([other]))
    picker.show(start=start)
    picked = await desk.show(picker)
    return None if picked is None else picked.value if picked.key == "enter" else 0
