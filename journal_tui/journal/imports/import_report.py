"""What an import did, or would do."""

from collections import Counter
from typing import Literal, NamedTuple

from msgspec import Struct

from journal_tui.formats.reading.guesses import Guess, some_of
from journal_tui.formats.reading.intake import Encoded
from journal_tui.prose.phrases import counted

Fate = Literal["added", "updated", "skipped"]


class ChapterFate(NamedTuple):
    fate: Fate
    title: str
    words: int


class FoundChapter(NamedTuple):
    """As the files have it, before the writer has moved or joined any."""

    title: str
    words: int
    part: str
    opening: str
    file: str


class ImportReport(Struct):
    chapters: list[ChapterFate] = []
    pages: list[ChapterFate] = []
    offered: list[str] = []
    """The names of a vault's notes that would be pages, had those been asked for."""
    remarks: list[str] = []
    guesses: list[Guess] = []
    encodings: dict[str, list[Encoded]] = {}
    found: list[FoundChapter] = []
    groups: list[list[int]] = []
    """For each of `chapters`, the places in `found` of those that it is made of."""
    pictures: int = 0
    dry_run: bool = False

    @property
    def tally(self) -> str:
        pictures = counted(self.pictures, "picture") if self.pictures else ""
        done = "; ".join(
            filter(None, [_tallied(self.chapters, "chapter"), _tallied(self.pages, "page"), pictures])
        )
        return f"{done}." if done else ""

    @property
    def summary(self) -> str:
        done = self.tally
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
        guessed = [
            f"{'A guess' if guess.taken == guess.likely else 'As you said'}: {guess.reading.lower()}"
            f" ({guess.where}). {guess.flag} turns that round."
            for guess in self.guesses
        ]
        guessed += [
            f"{some_of([file.name for file in files])}: the encoding is a guess, {encoding}."
            " If it reads wrong, give --encoding."
            for encoding, files in self.encodings.items()
            if files[0].guessed
        ]
        return [line for line in [*self.listing, *guessed, *self.remarks, self.summary] if line]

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
