"""Leaving a desk, by choice or not, with no word left behind."""

from journal_tui.errors import StorageError
from journal_tui.storage.rescue import RescueCopy
from journal_tui.ui.app import JournalApp
from journal_tui.ui.desk.desk import Desk


async def leave(app: JournalApp) -> None:
    if (desk := app.desk) is not None:
        try:
            desk.autosave.save()
        except StorageError as error:
            if copy := desk.autosave.rescue():
                text = f"{error}\n\n{copy}, and will be offered at the next start."
            else:
                text = f"{error}\n\nThere is no room for a copy. Quitting prints the chapter in the terminal."
            if app.shell.dialog and app.shell.dialog.title == "Not saved":
                return
            if not await app.shell.confirm("Not saved", text, "quit"):
                return
    app.exit()


def keep_dialog_text(app: JournalApp) -> str:
    """Rescues prose that was being typed into a dialog, and says where it is."""
    said = []
    for dialog in app.shell.dialogs:
        if text := dialog.unsaved_text():
            copy = RescueCopy(app.journal.store.path, dialog.title)
            where = f"is in {copy.path}" if copy.write(text + "\n") else f"follows.\n\n{text}"
            said.append(f"What you were typing in “{dialog.title}” {where}")
    return "\n".join(said)


def find_footing(desk: Desk) -> None:
    """After a restore, or a deletion for good, has taken away rows that the desk was showing."""
    app = desk.app
    copy = desk.autosave.abandon() if desk.autosave.pending else ""
    typed = keep_dialog_text(app)
    app.shell.interrupt()
    app.drop_campaign()
    reopen(app, desk)
    app.shell.say(f"The journal was restored or cleared elsewhere. {copy} {typed}".strip(), "warning")


def reopen(app: JournalApp, before: Desk | None) -> None:
    """The same campaign if it is still there, and otherwise the start screen."""
    rows = [row for row in app.journal.campaigns() if before and row.uid == before.campaign.row.uid]
    if rows:
        app.open_campaign(app.journal.open(rows[0]))
    else:
        app.arrange_screen()
        app.shell.start(lambda: app.perform("campaigns"))
