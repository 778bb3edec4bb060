"""The timeline: scenes in the order in which they happen. A long story's fills in while it is open."""

from collections.abc import Iterator

from journal_tui.chronology.time_phrases import age_of
from journal_tui.chronology.times import StoryTime, time_in
from journal_tui.errors import Refusal
from journal_tui.journal.folding import Spot
from journal_tui.journal.history.timeline import Happening, Timeline
from journal_tui.journal.notebook.recognising import known_names, name_parts
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.looking_back import undisturbed
from journal_tui.ui.drawing.prose import paragraph_rows
from journal_tui.ui.drawing.rows import StyledRow, fit, wrapped
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.slicing import between_keys, work_for

_NO_TIME = "No time has passed yet. Type /time +2 days, or a date, on an empty line."
_READING = "The nearest chapters; the rest of the story is being read…"
_BEFORE_SHOWING = 0.02
_NEAR = 2
"""Chapters on either side."""
_A_SCREENFUL = 25
_MOST_NAMES = 3


class _TimelineList(Picker[Spot]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            "Timeline",
            [],
            search="Type a name or a date",
            preview=self._describe,
            preview_rows=4,
            enter="go there",
            empty="No scene matches.",
            width=98,
        )
        self._campaign = desk.campaign
        self._timeline = Timeline(desk.campaign, desk.chapter.id)
        self._happenings: dict[Spot, Happening] = {}
        self._known_names = known_names(desk.campaign.live_cast)
        self._here, self._now = desk.spot(), time_in(desk.state().world)
        self.steps = undisturbed(desk, self._read_all())

    def show_the_nearest(self) -> None:
        self.header = _READING
        for _ in self._list_all(self._timeline.around(self._here.chapter, _NEAR, _A_SCREENFUL)):
            pass

    async def read_on(self) -> None:
        try:
            await between_keys(self.steps)
        except Refusal:
            self.close(None)
            raise
        self.redraw()

    def _read_all(self) -> Iterator[None]:
        yield from self._timeline.read()
        yield from self._list_all(self._timeline.happenings)
        timed = self._now or any(each.when for each in self._timeline.happenings)
        self.header = "" if timed else _NO_TIME

    def _list_all(self, happenings: list[Happening]) -> Iterator[None]:
        told: dict[StoryTime | None, str] = {None: ""}
        for when in {each.when for each in happenings if each.when}:
            told[when] = when.words(self._timeline.calendar, short=True)
            yield
        times, items = [told[each.when] for each in happenings], []
        column = max(map(len, times), default=0)
        for index, each in enumerate(happenings):
            look = "quiet" if index and times[index - 1] == times[index] else "accent"
            items.append(self._item(each, fit([(times[index], look)], column + 1) if column else []))
            yield
        self._happenings |= {each.spot: each for each in happenings}
        self.fill(items, self.current.value if self.current else self._timeline.at(self._here, happenings))

    def _item(self, happening: Happening, when: StyledRow) -> ListItem[Spot]:
        names = [self._campaign.name_of(who) for who in happening.people]
        people = ", ".join(map(self._short_name, happening.people[:_MOST_NAMES]))
        people += f" +{len(names) - _MOST_NAMES}" if names[_MOST_NAMES:] else ""
        number = f"{'↶' if happening.out_of_order else ' '}{happening.number:>2} "
        label = [*when, (number, "quiet"), (happening.name, "")]
        searched = " ".join([happening.chapter.title, *names])
        return ListItem(happening.spot, label, [(people, "quiet")], detail=searched)

    def _short_name(self, who: str) -> str:
        """A first name, if it is theirs alone."""
        person = self._campaign.cast[who]
        first = name_parts(person.name, person.kind).first
        return first if self._known_names.get(first) == who else person.name

    def _describe(self, spot: Spot, width: int) -> list[StyledRow]:
        happening, calendar, cast = self._happenings[spot], self._timeline.calendar, self._campaign.cast
        when = happening.when.words(calendar) if happening.when else ""
        ages = {who: age_of(cast[who].facts, happening.when, calendar) for who in happening.people}
        people = [
            cast[who].name + ("" if age is None or age < 0 else f" ({age})") for who, age in ages.items()
        ]
        return [
            *wrapped(" · ".join(filter(None, (happening.chapter.title, when))), width, "accent"),
            *(wrapped(", ".join(people), width, "bold") if people else []),
            *(
                row
                for line in happening.text[:1500].splitlines()
                if line
                for row in paragraph_rows(line, width)
            ),
        ]


async def show(desk: Desk) -> None:
    listed = _TimelineList(desk)
    if not work_for(_BEFORE_SHOWING, listed.steps):
        listed.show_the_nearest()
    with desk.shell.meanwhile(listed.read_on):
        picked = await desk.show(listed)
    if picked and picked.value is not None:
        desk.go_to(picked.value)
