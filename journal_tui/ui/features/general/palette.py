"""Every command, searchable."""

from journal_tui.ui.app import JournalApp
from journal_tui.ui.drawing.rows import key_name
from journal_tui.ui.editor.keys import EDITOR_COMMANDS, MOTIONS
from journal_tui.ui.features.table import COMMANDS
from journal_tui.ui.shell.dialogs.picker import Item, Picker


async def show_palette(app: JournalApp) -> None:
    editor = app.main.editor
    keys = {name: key_name(key) for key, name in reversed((editor.keys | app.keys).items())}
    items = [
        Item(name, command.title, keys.get(name, ""), command.help)
        for name, command in COMMANDS.items()
        if name != "palette" and (app.desk or (command.anywhere and name != "campaigns"))
    ]
    items += [
        Item(name, command.title, keys.get(name, ""))
        for name, command in EDITOR_COMMANDS.items()
        if app.desk and name.removeprefix("select_") not in MOTIONS
    ]
    picked = await app.shell.show(Picker("Commands", items, enter="run", preview_rows=1))
    if picked is None or picked.value is None:
        return
    if picked.value in COMMANDS:
        await app.perform(picked.value)
    else:
        editor.run(picked.value)
