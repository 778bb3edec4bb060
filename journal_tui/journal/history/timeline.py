"""A line's scenes in the order in which they happen, with who is in each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf

from journal_tui.chronology.calendars import calendar_of
from journal_tui.chronology.times import StoryTime, time_in
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.cast.recognising import Recogniser
from journal_tui.journal.folding import Placed, Spot
from journal_tui.journal.history.lines import early_ends
from journal_tui.journal.history.scenes import ChapterScene, Excerpt, scenes_of
from journal_tui.journal.play.sheets import BOOKKEEPING
from journal_tui.prose.notes import without_notes
from journal_tui.story.rows import Chapter, Entry
from journal_tui.story.world import TIME, World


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

    @property
    def spot(self) -> Spot:
        return self.excerpts[0].spot

    @property
    def text(self) -> str:
        return "\n\n".join(without_notes(each.text).strip() for each in self.excerpts if each.kind == "text")

    @property
    def holds_something(self) -> bool:
        """More than a heading or a note."""
        return any(each.kind == "card" for each in self.excerpts) or bool(self.text.strip())

    @property
    def name(self) -> str:
        own = (self.scene.title or self.scene.summary) if self.opens_scene else ""
        return own or self.text.strip().partition("\n")[0][:200] or self.chapter.title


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
            records = folding.read_records(chapter)
            if chapter in self._numbers:
                told += self._within(self._campaign.chapter(chapter), world, records)
            else:
                for placed in records:
                    world.apply(placed.record)
            yield
        self._put_in_order(sorted(told, key=lambda each: each.number))

    def of_chapter(self, chapter: int) -> list[Happening]:
        """In the order of telling. It needs no `read`."""
        folding = self._campaign.folding
        return self._within(
            self._campaign.chapter(chapter), folding.opening(chapter), folding.records(chapter)
        )

    def at(self, spot: Spot, among: list[Happening]) -> Spot | None:
        """Where the one that holds this spot begins."""
        own = [each.excerpts[0] for each in among if each.chapter.id == spot.chapter]
        own.sort(key=lambda first: (first.entry.position, first.start))
        if spot.before is not None:
            here = self._campaign.read.get(Entry, spot.before).position, spot.offset
            own = [first for first in own if (first.entry.position, first.start) <= here] or own[:1]
        return own[-1].spot if own else None

    def _within(self, chapter: Chapter, world: World, records: list[Placed]) -> list[Happening]:
        cards, found = {placed.entry: placed.record for placed in records}, []
        cast, end = self._campaign.cast, self._ends.get(chapter.id)
        for scene in scenes_of(self._campaign, chapter.id):
            current, begun = None, False
            for excerpt in scene.body:
                record = cards.get(excerpt.entry.id) if excerpt.kind == "card" else None
                if record:
                    world.apply(record)
                if end and (excerpt.entry.position, excerpt.start) >= end:
                    continue
                if record and any(change.key == TIME for change in record.changes):
                    current = None
                    continue
                if excerpt.kind == "card" and (record is None or record.request.action in BOOKKEEPING):
                    continue
                if current is None:
                    current = Happening(chapter, self._numbers[chapter.id], scene, time_in(world), not begun)
                    found.append(current)
                current.excerpts.append(excerpt)
                begun = begun or current.holds_something
                named = (who for _, _, who in self._recogniser.find(without_notes(excerpt.text)))
                people = record.people if record else named
                current.people = [who for who in dict.fromkeys([*current.people, *people]) if who in cast]
        return [each for each in found if each.holds_something]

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
