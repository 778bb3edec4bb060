"""A line's scenes in the order in which they happen, with who is in each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf

from journal_tui.chronology.calendars import calendar_of
from journal_tui.chronology.times import HOURS, SINCE, StoryTime, time_in
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.history.lines import early_ends
from journal_tui.journal.history.scenes import ChapterScene, Excerpt, scenes_of, stretch_at
from journal_tui.journal.notebook.recognising import Recogniser
from journal_tui.prose.notes import without_notes
from journal_tui.prose.styling import as_label
from journal_tui.story.records import BOOKKEEPING, Record
from journal_tui.story.rows import Chapter, Entry
from journal_tui.story.world import TIME, World

_OF_TIME = (TIME, SINCE, HOURS)


@dataclass
class Happening:
    """A scene; or, where time passes within one, each stretch of it."""

    chapter: Chapter
    number: int
    """The chapter's, in the order of telling."""
    scene: ChapterScene
    when: StoryTime | None
    opens_scene: bool
    excerpts: list[Excerpt] = field(default_factory=list)
    people: list[str] = field(default_factory=list)
    """Those who take part in its cards, or are named in its prose."""
    out_of_order: bool = False
    """It is told after something that happens later."""
    holds_something: bool = False
    """More than a heading or a note."""

    @property
    def spot(self) -> Spot:
        return self.excerpts[0].spot

    @property
    def text(self) -> str:
        return "\n\n".join(without_notes(each.text).strip() for each in self.excerpts if each.kind == "text")

    @property
    def name(self) -> str:
        own = (self.scene.title or self.scene.summary) if self.opens_scene else ""
        return as_label(own or self.text.strip().partition("\n")[0]) or self.chapter.title


class Timeline:
    def __init__(self, campaign: Campaign, chapter: int | None = None) -> None:
        """Of the line through a chapter, or else the main one. It is whole once `read` has run out."""
        self.happenings: list[Happening] = []
        self.calendar = calendar_of(campaign.settings)
        self._campaign = campaign
        self._numbers = {each: number for number, each in enumerate(campaign.tree.line(chapter), 1)}
        self._ends = {
            key: (campaign.read.get(Entry, end.before or 0).position, end.offset)
            for key, end in early_ends(campaign, self._numbers).items()
        }
        """Where the line leaves a chapter for a what-if."""
        self._recogniser = Recogniser(campaign.live_cast)

    def read(self) -> Iterator[None]:
        """A chapter at a time."""
        folding, told = self._campaign.folding, []
        for chapter, world in folding.sweep():
            if chapter in self._numbers:
                told += self._within(chapter, world)
            else:
                for placed in folding.read_records(chapter):
                    world.apply(placed.record)
            yield
        self._put_in_order(sorted(told, key=lambda each: each.number))

    def around(self, chapter: int, reach: int, enough: int) -> list[Happening]:
        """Of the chapters so near to it, or the nearest that have `enough`, as told. It needs no `read`."""
        at, found = self._numbers[chapter] - 1, list[Happening]()
        near = list(self._numbers)[max(0, at - reach) : at + reach + 1]
        for key in sorted(near, key=lambda key: abs(self._numbers[key] - self._numbers[chapter])):
            if len(found) < enough:
                found += self._within(key, self._campaign.folding.opening(key))
        return sorted(found, key=lambda each: each.number)

    def at(self, spot: Spot, among: list[Happening]) -> Spot | None:
        """Where the one that holds this spot begins."""
        own = (each.excerpts[0] for each in among if each.chapter.id == spot.chapter)
        firsts = sorted(own, key=lambda first: first.place)
        return firsts[stretch_at(self._campaign, spot, firsts)].spot if firsts else None

    def _within(self, key: int, world: World) -> list[Happening]:
        """Of the world, it keeps only the time up to date."""
        chapter, end, when = self._campaign.chapter(key), self._ends.get(key), time_in(world)
        found: list[Happening] = []
        for scene in scenes_of(self._campaign, key):
            current, begun = None, False
            for excerpt in scene.body:
                record = excerpt.entry.record if excerpt.entry.kind == "record" else None
                if record and any(change.key in _OF_TIME for change in record.changes):
                    world.apply(record)
                    current, when = None, time_in(world)
                    continue
                if end and excerpt.place >= end:
                    continue
                if excerpt.kind == "card" and (record is None or record.request.action in BOOKKEEPING):
                    continue
                if current is None:
                    found.append(current := Happening(chapter, self._numbers[key], scene, when, not begun))
                self._add(current, excerpt, record)
                begun = begun or current.holds_something
        return [each for each in found if each.holds_something]

    def _add(self, happening: Happening, excerpt: Excerpt, record: Record | None) -> None:
        happening.excerpts.append(excerpt)
        text = without_notes(excerpt.text).strip()
        happening.holds_something |= record is not None or (excerpt.kind == "text" and bool(text))
        for who in record.people if record else (who for _, _, who in self._recogniser.find(text)):
            if who in self._campaign.cast and who not in happening.people:
                happening.people.append(who)

    def _put_in_order(self, told: list[Happening]) -> None:
        """What comes before the story's first date is taken to lead up to it."""
        dated = (each.when for each in told if each.when and each.when.since and each.chapter.as_of is None)
        first_date = next((when.instant(self.calendar) for when in dated), inf)
        places = {chapter: self._place(chapter) for chapter in {each.chapter.id for each in told}}

        def order(happening: Happening) -> tuple[float, float, tuple[int, ...]]:
            when, place = happening.when or StoryTime(), places[happening.chapter.id]
            return (
                (when.instant(self.calendar), inf, place) if when.since else (first_date, when.minutes, place)
            )

        latest = None
        for happening in told:
            happening.out_of_order = latest is not None and order(happening) < latest
            latest = latest if happening.out_of_order else order(happening)
        self.happenings = sorted(told, key=order)

    def _place(self, chapter: int) -> tuple[int, ...]:
        """Where no time tells them apart, a flashback follows the chapter on whose sheets it plays."""
        chain = [chapter]
        while (as_of := self._campaign.tree.links[chain[-1]].as_of) in self._numbers and as_of not in chain:
            chain.append(as_of)
        return tuple(self._numbers[each] for each in reversed(chain))
