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
    remarks: list[str] = []
    dry_run: bool = False

    @property
    def summary(self) -> str:
        count = Counter(outcome.fate for outcome in self.chapters)
        words = sum(outcome.words for outcome in self.chapters if outcome.fate == "added")
        parts = [f"{counted(count['added'], 'chapter')} added ({counted(words, 'word')})"]
        parts += [f"{count['updated']} updated"] * bool(count["updated"])
        parts += [f"{count['skipped']} already there"] * bool(count["skipped"])
        done = f"{', '.join(parts)}." if self.chapters else ""
        if not self.dry_run:
            return done
        return (f"If you import: {done} " if done else "") + "Only a preview, so nothing has changed."

    @property
    def listing(self) -> list[str]:
        verbs = {"added": "Added", "updated": "Updated", "skipped": "Already there:"}
        return [f"{verbs[fate]} “{title}” ({counted(words, 'word')})" for fate, title, words in self.chapters]

    @property
    def lines(self) -> list[str]:
        return [line for line in [*self.listing, *self.remarks, self.summary] if line]
