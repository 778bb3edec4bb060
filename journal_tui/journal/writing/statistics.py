"""What a line of chapters adds up to: words, who appears where, and how the dice fell."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from math import sqrt

from msgspec.structs import replace

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.history.lines import early_ends, entries_before
from journal_tui.journal.notebook.recognising import Recogniser
from journal_tui.prose.notes import without_notes
from journal_tui.story.records import Record, Roll
from journal_tui.story.rows import Chapter

_LARGEST_POOL = 4


def line_through(campaign: Campaign, chapter: int | None = None) -> list[Chapter]:
    by_id = {each.id: each for each in campaign.read.chapters()}
    line = campaign.tree.line(chapter)
    for key, end in early_ends(campaign, line).items():
        by_id[key] = replace(by_id[key], words=sum(entry.words for entry in entries_before(campaign, end)))
    return [by_id[each] for each in line]


def storyline_words(chapters: list[Chapter]) -> Counter[str]:
    """Each point of view's words."""
    words: Counter[str] = Counter()
    for chapter in chapters:
        words.update(dict.fromkeys(chapter.viewpoints, chapter.words))
    return words


def streak(days: Mapping[date, int], today: date, goal: int = 0) -> int:
    """Days in a row that met the goal, or had any words. Today doesn't break it: it isn't over."""
    least = max(1, goal)
    last = today if days.get(today, 0) >= least else today - timedelta(1)
    return next(back for back in range(len(days) + 1) if days.get(last - timedelta(back), 0) < least)


def read_chapter(campaign: Campaign, chapter: int, names: Recogniser) -> tuple[Counter[str], list[Record]]:
    """How often each person is named in its prose or takes part in its rolls; and its records."""
    people: Counter[str] = Counter()
    records = []
    for entry in campaign.read.entries(chapter):
        if entry.kind == "prose":
            people.update(who for *_, who in names.find(without_notes(entry.body)))
        elif entry.kind == "record":
            records.append(entry.record)
            people.update(set(records[-1].people))
    return people, records


class Survey:
    """Filled in by running through `gather`, a chapter at a time."""

    def __init__(self, campaign: Campaign, chapter: int | None = None) -> None:
        self.chapters = line_through(campaign, chapter)
        self.appearances: list[Counter[str]] = []
        self.faces: defaultdict[int, Counter[int]] = defaultdict(Counter)
        """By the number of sides, how often each face fell."""
        self.sums: defaultdict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
        """By a handful of dice that were simply added, how often each sum fell, before modifiers."""
        self._campaign = campaign

    @property
    def done(self) -> bool:
        return len(self.appearances) == len(self.chapters)

    def gather(self) -> Iterator[None]:
        names = Recogniser(self._campaign.cast.values())
        for chapter in self.chapters:
            people, records = read_chapter(self._campaign, chapter.id, names)
            self.appearances.append(people)
            for record in records:
                if record.roll is not None:
                    self._count(record.roll)
            yield

    def _count(self, roll: Roll) -> None:
        dice = list(zip(roll.dice, roll.sides, strict=False))
        if len(roll.dice) != len(roll.sides) or not all(1 <= face <= sides > 1 for face, sides in dice):
            return  # not numbered from 1, as Fate dice aren't
        for face, sides in dice:
            self.faces[sides][face] += 1
        if 1 < len(dice) <= _LARGEST_POOL and sum(roll.dice) + roll.modifier == roll.total:
            self.sums[tuple(sorted(roll.sides, reverse=True))][sum(roll.dice)] += 1


def mean(falls: Mapping[int, int]) -> float:
    return sum(face * times for face, times in falls.items()) / sum(falls.values())


def luck(sides: int, falls: Mapping[int, int]) -> float:
    """How many standard errors the mean of these falls lies above a fair die's."""
    return (mean(falls) - (sides + 1) / 2) / sqrt((sides**2 - 1) / 12 / sum(falls.values()))
