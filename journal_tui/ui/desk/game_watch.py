"""Follows the cursor with the game: who is in play, how things stand, and which cards no longer hold."""

import asyncio
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from journal_tui.journal.folding import Placed, Spot
from journal_tui.prose.blocks import CardFace, CardLine
from journal_tui.prose.text import name_key
from journal_tui.story.records import ENTER, Line
from journal_tui.story.rows import Chapter, Entry
from journal_tui.story.upshots import entrances
from journal_tui.ui.desk.editors import Editors
from journal_tui.ui.desk.events import CampaignChanged, ChapterOpened, CursorMoved, DeskClosed, MomentChanged
from journal_tui.ui.desk.texts import ChapterText
from journal_tui.ui.drawing.cards import Surroundings, card_face
from journal_tui.ui.shell.events import Events
from journal_tui.ui.shell.shell import Shell
from journal_tui.ui.shell.slicing import PAUSE, SLICE, between_keys, importing, work_for

if TYPE_CHECKING:
    from journal_tui.rules.interface.state import GameState
    from journal_tui.ui.desk.moment import Moment

_CURSOR_REST = 0.08
_PAINT_FIRST = 0.03
_FEW_CARDS = 40


class _Point(NamedTuple):
    """What a moment depends on."""

    generation: int
    chapter: int
    next_card: int | None
    actor: str | None


class GameWatch:
    def __init__(self, text: ChapterText, shell: Shell, events: Events, editors: Editors) -> None:
        self.actor: str | None = None
        self.moment: Moment | None = None
        """None until the first paint is done."""
        self.problems: dict[int, list[str]] = {}
        """Why each of the chapter's broken cards no longer holds."""
        self._text, self._campaign = text, text.campaign
        self._shell, self._events, self._editors = shell, events, editors
        self._shown: _Point | None = None
        self._checked: tuple[int, int] | None = None
        self._work: asyncio.Task[None] | None = None
        self._rest: asyncio.TimerHandle | None = None
        self._turn: str | None = None
        self._lent = False
        """Someone else has had the keyboard since the player whose computer this is."""
        events.on(ChapterOpened, self._follow_chapter)
        events.on(CursorMoved, self._follow_cursor)
        events.on(CampaignChanged, self._follow_change)
        events.after(DeskClosed, self._stop)

    def start(self) -> None:
        """The first moment, in pieces: the writer may be typing already."""
        if self._shown is None and self._work is None:
            self._work = self._shell.spawn(partial(_work_between_keys, self._warm_up()))

    def refresh(self) -> None:
        """After anything but typing. Short folds are done before the next key; long ones between keys."""
        self._stop()
        steps = self._catch_up()
        done = work_for(5 * SLICE, steps)
        self._work = None if done else self._shell.spawn(partial(_work_between_keys, steps))

    async def at_rest(self) -> None:
        """Returns when the work in hand has ended, however it ends."""
        if self._work is not None:
            await asyncio.wait([self._work])

    def seat(self, who: str | None) -> None:
        """One of the rivals takes the keyboard, or with None it is put down."""
        if who is not None:
            self._lent = self._campaign.audience.own not in (None, who)
        if who != self._campaign.audience.seat:
            self._campaign.audience.seat, self.actor = who, who or self.actor
            self.follow_audience()

    def follow_audience(self) -> None:
        self._stop()
        self._show()
        self._editors.repaint()
        self.refresh()

    def face(self, text: ChapterText, card: int) -> CardFace:
        entry = text.draft.cards.get(card) or self._campaign.read.get(Entry, card)
        waiting = f"Open: {self._shell.key_for('move')} goes on with it" if entry.kind == "open" else ""
        record = (
            self._campaign.audience.record(entry.record) if self.moment else entry.record.without_secrets()
        )
        if not record.lines and entry.record.lines:
            return CardFace((CardLine("· · ·", "detail"),))
        maker = "" if entry.writer == self._campaign.writer else entry.writer
        name_of, (above, below) = self._campaign.name_of, text.draft.neighbours(card)
        if record.group == ENTER and not (above and _is_entrance(above)):
            people = [entry, *takewhile(_is_entrance, below)]
            record = replace(record, lines=[Line(entrances([each.record.title for each in people]))])
        overtaken = any(each.kind != "prose" for each in below) or self._goes_on(text.chapter)
        around = Surroundings(overtaken, any(each.words for each in below[:1]))
        face = card_face(record, name_of, around, waiting, self.problems.get(card, ()), maker)
        return face._replace(tucked=record.group == ENTER and bool(above and _is_entrance(above)))

    def _goes_on(self, chapter: Chapter) -> bool:
        if self.moment is None:  # it takes the whole tree to find, so the first paint goes without
            return False
        tree = self._campaign.tree
        following = tree.children(chapter.id)[:1] if chapter.id in tree else ()
        return any(self._campaign.chapter(each).words for each in following)

    def _stop(self) -> None:
        for waiting in (self._work, self._rest):
            if waiting is not None:
                waiting.cancel()

    def _follow_chapter(self, event: ChapterOpened) -> None:
        self._text, pov = event.text, event.text.chapter.viewpoints
        if pov and self.actor not in pov:
            self.actor = pov[0]
        self._turn = None  # so that a player whose turn it is stays in play
        self.refresh()

    def _follow_cursor(self, event: CursorMoved) -> None:
        if (
            event.text is self._text
            and self._shown
            and self._shown.next_card != event.text.document.next_card()
        ):
            if self._rest is not None:
                self._rest.cancel()
            self._rest = self._shell.later(_CURSOR_REST, self.refresh)

    def _follow_change(self, event: CampaignChanged) -> None:
        if not event.only_typing:  # it may be a change that no fold shows, such as a new name
            self._shown = self._shown and self._shown._replace(generation=-1)
            self.refresh()
        elif self._shown is not None and self._shown.generation != self._campaign.folding.generation:
            self.refresh()

    def _warm_up(self) -> Iterator[object]:
        yield from importing("rules.engine.sheets", "rules.engine.system", "ui.desk.moment")
        from journal_tui.ui.desk.moment import Moment

        yield self._campaign.referee
        yield PAUSE
        yield from self._campaign.folding.catch_up(self._text.chapter.id)
        yield PAUSE
        yield Moment(
            self._text, self.actor
        ).listed_offers  # the first time, the pack's expressions are parsed
        yield PAUSE
        yield from self._catch_up()

    def _catch_up(self) -> Iterator[object]:
        """The sheets first, and then the marks on cards that no longer hold."""
        from journal_tui.journal.history.continuity import check

        text, folding = self._text, self._campaign.folding
        chapter, many = text.chapter.id, len(text.draft.cards) > _FEW_CARDS
        if many and self._shown is not None and self._shown.chapter != chapter:
            yield PAUSE  # the text first
        yield from folding.catch_up(chapter)
        if self._shown != self._point():
            self._show()
        if (wanted := (folding.generation, chapter)) == self._checked:
            return
        cards = [entry for entry in text.draft.cards.values() if entry.kind == "record"]
        records = (Placed(entry.id, entry.position, entry.record) for entry in cards)
        problems = {}
        if many:
            yield PAUSE
        for problem in check(self._campaign, chapter, records, folding.opening(chapter)):
            if problem:
                problems[problem.entry] = problem.reasons
            if many:
                yield None
        self._checked = wanted if text.draft.current else None
        if problems != self.problems:
            self.problems = problems
            self._editors.repaint()

    def _point(self) -> _Point:
        text = self._text
        return _Point(
            self._campaign.folding.generation, text.chapter.id, text.document.next_card(), self.actor
        )

    def _show(self) -> None:
        from journal_tui.ui.desk.moment import Moment

        self._text.document.cards_locked = not self._campaign.referee.game.editable_past
        changed = self._watch_rivals() or self.moment is None
        self.moment = Moment(self._text, self.actor)
        self.actor = self.moment.actor
        self._shown = self._point()
        if changed:
            self._editors.repaint()
        self._events.send(MomentChanged())

    def _watch_rivals(self) -> bool:
        """Says whether the audience has changed. It goes by where play has got to, wherever the cursor is."""
        from journal_tui.journal.play.sheets import live_spot, state_at

        campaign, game, audience = self._campaign, self._campaign.referee.game, self._campaign.audience
        before = audience.rivals, audience.seat
        state = (
            None
            if game.editable_past
            else state_at(campaign, live_spot(campaign, Spot(self._text.chapter.id)))
        )
        audience.rivals = state is not None and game.hides_secrets(state)
        audience.own = self._own_player(state) if state is not None and audience.rivals else None
        turn = None if state is None else game.whose_turn(state)
        if turn is None or turn != audience.seat:
            audience.seat = None if self._lent else audience.own
        if turn is not None and turn == audience.own and (turn != self._turn or before[1] != audience.seat):
            self.actor = turn
        self._turn = turn
        return before != (audience.rivals, audience.seat)

    def _own_player(self, state: "GameState") -> str | None:
        """In a campaign that syncs, the person at the table who has this writer's name."""
        from journal_tui.journal.syncing.status import place_of

        campaign, game = self._campaign, self._campaign.referee.game
        people = (who for who in state.present("pc") if not game.is_computer(state, who))
        namesakes = (who for who in people if name_key(state.name(who)) == name_key(campaign.writer))
        return next(namesakes, None) if place_of(campaign) else None


async def _work_between_keys(steps: Iterator[object]) -> None:
    await asyncio.sleep(_PAINT_FIRST)
    await between_keys(steps)


def _is_entrance(entry: Entry) -> bool:
    return entry.kind == "record" and entry.record.group == ENTER
