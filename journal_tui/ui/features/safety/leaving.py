"""Quitting, with no word left behind."""

from journal_tui.errors import StorageError
from journal_tui.ui.desk.session import Session


async def leave(session: Session) -> None:
    if (desk := session.desk) is not None:
        try:
            desk.autosave.save()
        except StorageError as error:
            if copy := desk.autosave.rescue():
                text = f"{error}\n\n{copy}, and will be offered at the next start."
            else:
                text = f"{error}\n\nThere is no room for a copy. Quitting prints the chapter in the terminal."
            if session.shell.dialog and session.shell.dialog.title == "Not saved":
                return
            if not await session.shell.confirm("Not saved", text, "quit"):
                return
    session.shell.app.exit()
