"""Sending and taking changes unasked. A child process does it, so no key waits and nothing can hang."""

import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from journal_tui.journal.syncing import status
from journal_tui.prose.phrases import counted
from journal_tui.prose.words import count_words
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, DeskClosed

if TYPE_CHECKING:
    from subprocess import Popen

TICK = 0.5
PAUSE = 2.0
"""Seconds without a change after which changes are sent."""
LONGEST_UNSENT = 30.0
GLANCE_EVERY = 2.0
"""Seconds between looks at the file names of a place that is on this computer."""
ASK_EVERY = 60.0
"""Seconds between syncs when there is no sign of anything to do."""
LONGEST_HOLD = 60.0
"""Seconds for which a cut waits for its paste. Sent apart, they would be a deletion and new text."""

_FEW_WORDS = 3
_LOCK_GRACE = 3.0
_SYNC, _INBOX = "sync", "inbox"
_WORDS = {
    "synced": ("synced", "quiet"),
    "waiting": ("more to come", "quiet"),
    "offline": ("offline", "quiet"),
    "failed": ("NOT SYNCED", "warning"),
}


class SyncWanted(NamedTuple):
    options: tuple[str, ...] = ()


class Syncer:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._campaign = desk, desk.campaign
        self._child: Popen[bytes] | None = None
        self._wanted: SyncWanted | None = None
        self._asked_for = self._ticking = self._saved_in_mid_move = False
        self._report: status.SyncReport | None = None
        self._remarked: set[str] = set()
        """A sync may repeat a remark of the one before, but once is enough to say so."""
        self._state, self._sent_clock, self._clock_at_start = "", -1, -1
        self._started = self._changed = self._glanced = float("-inf")
        self._sight = self._sight_at_start = 0
        self._glancing: threading.Thread | None = None
        desk.events.on(SyncWanted, self._want)
        desk.events.on(CampaignChanged, self._follow_change)
        desk.events.after(DeskClosed, self._close)
        self._follow_change(CampaignChanged(only_typing=False))
        self._changed = float("-inf")

    @property
    def _unsent(self) -> bool:
        return self._campaign.row.version > self._sent_clock

    def _want(self, wanted: SyncWanted) -> None:
        self._wanted = wanted
        self._keep_ticking()

    def _follow_change(self, event: CampaignChanged) -> None:
        if status.place_of(self._campaign):
            self._changed, self._saved_in_mid_move = time.monotonic(), self._awaits_paste()
            self._keep_ticking()
            if not event.only_typing:
                self._count_notes()
        self._show()

    def _keep_ticking(self) -> None:
        if not self._ticking:
            self._ticking = True
            self._desk.shell.later(0, self._tick)

    def _tick(self) -> None:
        if self._desk.closed:
            return
        if self._child is not None and self._child.poll() is not None:
            self._finish(self._child)
        place = status.place_of(self._campaign)
        if self._child is None and (self._wanted or (place and self._due())):
            self._start()
        elif place:
            self._glance(place)
        self._show()
        self._ticking = bool(place or self._child)
        if self._ticking:
            self._desk.shell.later(TICK / 5 if self._child else TICK, self._tick)

    def _awaits_paste(self) -> bool:
        """Not if the cut has been sent anyway, and one cut after another doesn't hold things up for ever."""
        clipboard, now = self._desk.editor.clipboard, time.monotonic()
        cut = clipboard.in_hand_since() if now - self._started < ASK_EVERY + LONGEST_HOLD else None
        recent = cut is not None and cut > max(self._started, now - LONGEST_HOLD)
        return recent and count_words(clipboard.text[:1000]) > _FEW_WORDS

    def _due(self) -> bool:
        if self._awaits_paste() or (self._saved_in_mid_move and self._desk.autosave.pending):
            return False
        now = time.monotonic()
        if now - self._started > ASK_EVERY or self._sight != self._sight_at_start:
            return True
        at_a_pause = now - self._changed > PAUSE and not self._desk.autosave.pending
        reachable = self._state in ("synced", "waiting")
        return self._unsent and reachable and (at_a_pause or now - self._started > LONGEST_UNSENT)

    def _glance(self, place: str) -> None:
        """In a thread, since a network drive may not answer."""

        def look() -> None:
            self._sight = status.glance(place, uid, device)

        if time.monotonic() - self._glanced > GLANCE_EVERY and not (
            self._glancing and self._glancing.is_alive()
        ):
            uid, device = self._campaign.row.uid, self._report.device if self._report else ""
            self._glanced, self._glancing = time.monotonic(), threading.Thread(target=look, daemon=True)
            self._glancing.start()

    def _start(self) -> None:
        wanted, self._wanted = self._wanted, None
        self._started, self._sight_at_start = time.monotonic(), self._sight
        self._asked_for, self._clock_at_start = wanted is not None, self._campaign.row.version
        try:
            self._child = self._spawn(*(wanted.options if wanted else ()))
        except OSError as error:
            self._state = "failed"
            self._desk.notices.post(_SYNC, f"Not synced: {error}.")
        else:
            self._desk.autosave.extra_grace = _LOCK_GRACE

    def _spawn(self, *options: str) -> "Popen[bytes]":
        from journal_tui.background import start_command

        campaign = self._campaign
        return start_command(campaign.store.path, "sync", *options, "--", campaign.name, keep_errors=True)

    def _finish(self, child: "Popen[bytes]") -> None:
        desk = self._desk
        complaint = child.communicate()[1].decode(errors="replace").strip()
        self._child, desk.autosave.extra_grace = None, 0.0
        self._campaign.refresh()
        report = self._report = status.last_report(self._campaign)
        if child.returncode or report is None:
            offline = report is not None and report.state == "offline" and report.summary in complaint
            self._state = "offline" if offline else "failed"
            trouble = f"Not synced: {complaint or 'the sync was stopped.'}"
            if self._asked_for:
                desk.say(trouble, "warning")
            desk.notices.post(_SYNC, "" if offline or not status.place_of(self._campaign) else trouble)
            return
        self._state, self._sent_clock = report.state, max(report.clock, self._clock_at_start)
        desk.notices.take_down(_SYNC)
        if self._asked_for:
            desk.say(" ".join([*report.remarks[:2], report.summary]), "warning" if report.remarks else "")
        elif new := [each for each in report.remarks if each not in self._remarked]:
            desk.say(" ".join(new[:2]), "warning")
        self._remarked.update(report.remarks)

    def _count_notes(self) -> None:
        from journal_tui.journal.syncing.inbox import waiting

        notes = len(waiting(self._campaign))
        told = f"{counted(notes, 'note')} in the inbox: see {self._desk.key_for('inbox')}." if notes else ""
        self._desk.notices.post(_INBOX, told, "accent")

    def _show(self) -> None:
        if not status.place_of(self._campaign) and self._child is None:
            self._desk.notices.take_down(_SYNC)
            self._desk.notices.set_sync_state(None)
        elif (
            not self._state or (self._child and self._asked_for) or (self._unsent and self._state == "synced")
        ):
            self._desk.notices.set_sync_state(("syncing", "quiet"))
        else:
            self._desk.notices.set_sync_state(_WORDS[self._state])

    def _close(self) -> None:
        """The last words are sent by a child that outlives the app."""
        if self._wanted or status.place_of(self._campaign):
            with suppress(OSError):
                self._spawn(*(self._wanted.options if self._wanted else ()))
