"""What an import did, or would do."""

from collections import Counter
from typing import Literal, NamedTuple

from msgspec import Struct

from journal_tui.prose.phrases import counted

Fate = Literal["added", "updated", "skipped"]


class ChapterFate(NamedTuple):
    fate: Fate
    title: str
    words: int


class ImportReport(Struct):
    chapters: list[ChapterFate] = []
    pages: list[ChapterFate] = []
    offered: list[str] = []
    """The names of a vault's notes that would be pages, had those been asked for."""
    remarks: list[str] = []
    dry_run: bool = False

    @property
    def summary(self) -> str:
        done = "; ".join(filter(None, [_tallied(self.chapters, "chapter"), _tallied(self.pages, "page")]))
        done = f"{done}." if done else ""
        if not self.dry_run:
            return done
        return (f"If you import: {done} " if done else "") + "Only a preview, so nothing has changed."

    @property
    def listing(self) -> list[str]:
        verbs = {"added": "Added", "updated": "Updated", "skipped": "Already there:"}
        return [
            f"{verbs[fate]} {kind}“{title}” ({counted(words, 'word')})"
            for kind, fates in (("", self.chapters), ("the page ", self.pages))
            for fate, title, words in fates
        ]

    @property
    def lines(self) -> list[str]:
        return [line for line in [*self.listing, *self.remarks, self.summary] if line]

    def offer(self, how: str) -> str:
        if not self.offered:
            return ""
        some = ", ".join(self.offered[:3]) + ("…" if len(self.offered) > 3 else "")
        return (
            f"{how} would take {counted(len(self.offered), 'note')} in this vault as notebook pages: {some}"
        )


def _tallied(fates: list[ChapterFate], noun: str) -> str:
    count = Counter(each.fate for each in fates)
    words = sum(each.words for each in fates if each.fate == "added")
    parts = [f"{counted(count['added'], noun)} added ({counted(words, 'word')})"]
    parts += [f"{count['updated']} updated"] if count["updated"] else []
    parts += [f"{count['skipped']} already there"] if count["skipped"] else []
    return ", ".join(parts) if fates else ""
