"""A move being played at a spot in the text: starting it, leaving it open, resuming it and recording it."""

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import add_descriptions, add_record, open_gap, spot_after
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.sheets import live_spot, state_at
from journal_tui.rules.interface.play import Play
from journal_tui.storage import steps
from journal_tui.storage.edit import Edit
from journal_tui.story.records import BOOKKEEPING, Line, Record, Request, fill_mentions
from journal_tui.story.rows import Entry, encode, new_uid

NOTE = "note"


def open_entry(campaign: Campaign) -> Entry | None:
    """The move that is waiting for an answer, if there is one."""
    waiting = [entry for entry in campaign.read.entries_of_kind("open") if entry.chapter in campaign.tree]
    return waiting[-1] if waiting else None


def title_of(campaign: Campaign, record: Record) -> str:
    return fill_mentions(record.title, lambda who: record.newcomers.get(who) or campaign.name_of(who))


class Move:
    """Answer `play.question` until there is none, and `save` at any time."""

    def __init__(self, campaign: Campaign, spot: Spot, request: Request, entry: Entry | None = None) -> None:
        self.campaign = campaign
        self.spot = spot
        self.entry = entry
        """Its card, while it is saved as open."""
        self.cards: list[Entry] = []
        """What it left in the text, once finished."""
        saved = entry.record if entry else None
        self.play = Play(campaign.referee.owner(request.action), state_at(campaign, spot), request, saved)

    @classmethod
    def start(cls, campaign: Campaign, spot: Spot, request: Request) -> "Move":
        if request.actor is not None and request.actor == request.other:
            raise Refusal(f"{campaign.name_of(request.actor)} can't be their own other party.")
        referee = campaign.referee
        if referee.owner(request.action) is referee.game:
            _require_none_open(campaign)
            spot = live_spot(campaign, spot)
        return cls(campaign, spot, replace(request, nonce=request.nonce or new_uid()[:8]))

    @classmethod
    def resume(cls, campaign: Campaign, entry: Entry) -> "Move":
        """Raises a `Refusal` if its answers no longer fit: then call `keep_as_note`."""
        return cls(campaign, Spot(entry.chapter, entry.id), entry.record.request, entry)

    @property
    def finished(self) -> bool:
        return self.play.question is None

    @property
    def label(self) -> str:
        title = self.play.scene.fill(self.play.snapshot().title)
        return f"“{title}”" if self.finished else f"the unfinished “{title}”"

    def change_settings(self, settings: dict[str, str]) -> None:
        self.play = self.play.with_settings(settings)

    def save(self) -> None:
        """Records it if it has ended, and otherwise keeps it as the open move."""
        campaign = self.campaign
        with campaign.edit(self.label, self.spot.chapter) as edit:
            if self.entry is not None:
                stored = campaign.read.get(Entry, self.entry.id)
                if stored.shelf or stored.body != self.entry.body:
                    raise Refusal("That move has been played or undone in another window.")
                steps.forget_open_move(edit, stored.id)
                edit.claim(stored)
            elif not self.finished:
                _require_none_open(campaign)
            entry, cards = (None, self._record(edit)) if self.finished else (self._keep_open(edit), [])
            for card in cards[:1] if entry is None else [entry]:
                add_descriptions(edit, card, self.play.scene.prose, self.entry.record if self.entry else None)
            campaign.work_on((cards[-1] if cards else self.spot).chapter)
        self.entry, self.cards = entry, cards

    def _keep_open(self, edit: Edit) -> Entry:
        snapshot = self.play.snapshot()
        if self.entry is None:
            entry = add_record(edit, self.spot, snapshot, "open")
        else:
            entry = edit.update(self.entry, undoable=False, body=encode(snapshot))
        edit.open_move = entry.id
        return entry

    def _record(self, edit: Edit) -> list[Entry]:
        for person in self.play.scene.newcomers:
            edit.insert(person)
        for old, new in self.play.scene.retitled:
            if (chapter := self.campaign.chapter(self.spot.chapter)).title == old:
                edit.update(chapter, title=new)
        output = self.play.output()
        untouched = any(isinstance(part, str) for part in output) and self._chapter_is_blank()
        cards: list[Entry] = []
        if self.entry is None:
            spot = open_gap(edit, self.spot)
        else:
            first = output.pop(0) if output and isinstance(output[0], Record) else self.play.snapshot()
            cards.append(edit.update(self.entry, undoable=False, kind="record", body=encode(first)))
            spot = spot_after(edit, cards[0])
        for part in output:
            if isinstance(part, Record):
                cards.append(add_record(edit, spot, part))
            elif untouched:
                edit.update(self.campaign.chapter(spot.chapter), title=self.play.scene.fill(part))
                untouched = False
            else:
                spot = Spot(self._following_chapter(spot.chapter, self.play.scene.fill(part)))
        return cards

    def _chapter_is_blank(self) -> bool:
        entries = self.campaign.read.entries(self.spot.chapter)
        records = [entry.record for entry in entries if entry.kind == "record"]
        played = any(record.request.action not in BOOKKEEPING for record in records)
        return not played and not any(entry.words for entry in entries)

    def _following_chapter(self, chapter: int, title: str) -> int:
        """A new chapter; or the one that an undo left standing because it has words in it."""
        campaign = self.campaign
        for following in campaign.tree.children(chapter)[:1]:
            if campaign.chapter(following).title == title and not campaign.folding.records(following):
                return following
        from journal_tui.journal import chapters

        return chapters.add(campaign, title, after=chapter).id


def keep_as_note(campaign: Campaign, entry: Entry, why: str) -> str:
    """Closes an open move that can't go on. Its dice stay in the text, and it changes nothing."""
    saved = entry.record
    message = f"“{title_of(campaign, saved)}” can't go on, and is kept as a note. {why}"
    lines = [replace(line, level="full") for line in saved.lines]
    note = Record(Request(NOTE), [*lines, Line(f"Left unfinished. {why}")], answers=saved.answers, fixed=True)
    with campaign.edit() as edit:
        edit.update(entry, kind="record", body=encode(note))
    return message


def next_automatic(campaign: Campaign, chapter: int) -> Move | None:
    """The action that a computer player, or the game itself, takes next on this chapter's line."""
    if open_entry(campaign) is not None:
        return None
    spot = live_spot(campaign, Spot(chapter))
    request = campaign.referee.game.automatic(state_at(campaign, spot))
    return None if request is None else Move.start(campaign, spot, request)


def _require_none_open(campaign: Campaign) -> None:
    if waiting := open_entry(campaign):
        raise Refusal(
            f"“{title_of(campaign, waiting.record)}” is still waiting for an answer; finish or undo it first."
        )
