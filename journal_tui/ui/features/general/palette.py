"""Every command, searchable."""

from journal_tui.ui.desk.workspace import Workspace
from journal_tui.ui.editor.keys import EDITOR_COMMANDS, MOTIONS
from journal_tui.ui.features.handlers import may_run
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker


async def show_palette(workspace: Workspace) -> None:
    editor = workspace.desk.editors.in_use if workspace.desk else workspace.editor
    name_key = workspace.shell.name_key
    keys = {name: name_key(key) for key, name in reversed((editor.keys | workspace.shell.keys).items())}
    campaign = workspace.desk and workspace.desk.campaign
    systems = {"", *(pack.get("system") for pack in (campaign.referee.packs if campaign else ()))}
    items = [
        ListItem(name, command.title, keys.get(name, ""), command.help)
        for name, command in workspace.shell.commands.items()
        if name != "palette" and (workspace.desk or (command.anywhere and name != "campaigns"))
        if may_run(command.handler, workspace.desk)
        if command.system in systems
    ]
    items += [
        ListItem(name, command.title, keys.get(name, ""))
        for name, command in EDITOR_COMMANDS.items()
        if workspace.desk and name.removeprefix("select_") not in MOTIONS
    ]
    picked = await workspace.shell.show(
        Picker("Commands", items, enter="run", forgiving=True, preview_rows=1)
    )
    if picked is None or picked.value is None:
        return
    if picked.value in workspace.shell.commands:
        await workspace.shell.perform(picked.value)
    else:
        editor.run(picked.value)
