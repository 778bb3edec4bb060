"""What listens at every desk: the key for a picture, and text whose paragraphs are one Enter apart."""

from journal_tui.journal import layout
from journal_tui.prose.tape import CARD
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, ChapterOpened, CursorMoved
from journal_tui.ui.shell.dialogs.base import Hints

PAUSE = 4.0
"""Seconds before the text is looked at. Nothing is imported until then."""
OFFER = "one enter"
DISMISSED = "local/one-enter-dismissed"


def start(desk: Desk) -> None:
    _hint_at_pictures(desk)
    _offer_one_enter(desk)


def _hint_at_pictures(desk: Desk) -> None:
    on_picture = False

    def look(event: CursorMoved) -> None:
        nonlocal on_picture
        document = event.text.document
        if on_picture != (on_picture := document.tape.startswith("![", document.line().start)):
            desk.shell.footer.redraw()

    def hints() -> Hints | None:
        key = desk.shell.key_of("page")
        is_kept = on_picture and "](pictures/" in desk.editors.text_in_use.document.current_line()
        return [(key, "open the picture")] if key and is_kept else None

    desk.events.on(CursorMoved, look)
    desk.shell.footer.borrowers.append(hints)


def _offer_one_enter(desk: Desk) -> None:
    due = False

    def look_soon() -> None:
        nonlocal due
        if not due:
            due = True
            desk.shell.later(PAUSE, look)

    def look() -> None:
        from journal_tui.prose.layout import looks_one_enter

        nonlocal due
        due = False
        if desk.closed:
            return
        if layout.is_settled(desk.campaign) or DISMISSED in desk.campaign.settings:
            desk.notices.take_down(OFFER)
        elif OFFER not in desk.notices.lasting and looks_one_enter(
            CARD.split(desk.document.tape[: layout.SAMPLE])[::2]
        ):
            text = f"Paragraphs seem one Enter apart: see {desk.key_for('one_enter')}, or press Esc."
            desk.notices.post_until_escape(OFFER, text, "accent", lambda: desk.remember(DISMISSED, True))

    look_soon()
    desk.events.after((ChapterOpened, CampaignChanged), look_soon)
