"""Quitting, with no word left behind."""

from journal_tui.errors import StorageError
from journal_tui.ui.desk.workspace import Workspace


async def leave(workspace: Workspace) -> None:
    if (desk := workspace.desk) is not None:
        try:
            desk.autosave.save()
        except StorageError as error:
            if copy := desk.autosave.rescue():
                text = f"{error}\n\n{copy}, and will be offered at the next start."
            else:
                text = f"{error}\n\nThere is no room for a copy. Quitting prints the chapter in the terminal."
            if workspace.shell.dialog and workspace.shell.dialog.title == "Not saved":
                return
            if not await workspace.shell.confirm("Not saved", text, "quit"):
                return
    workspace.shell.app.exit()
