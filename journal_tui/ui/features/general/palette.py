"""Every command, searchable."""

from journal_tui.ui.desk.session import Session
from journal_tui.ui.drawing.rows import key_name
from journal_tui.ui.editor.keys import EDITOR_COMMANDS, MOTIONS
from journal_tui.ui.shell.dialogs.picker import Item, Picker


async def show_palette(session: Session) -> None:
    editor = session.editor
    keys = {name: key_name(key) for key, name in reversed((editor.keys | session.shell.keys).items())}
    items = [
        Item(name, command.title, keys.get(name, ""), command.help)
        for name, command in session.shell.commands.items()
        if name != "palette" and (session.desk or (command.anywhere and name != "campaigns"))
    ]
    items += [
        Item(name, command.title, keys.get(name, ""))
        for name, command in EDITOR_COMMANDS.items()
        if session.desk and name.removeprefix("select_") not in MOTIONS
    ]
    picked = await session.shell.show(Picker("Commands", items, enter="run", preview_rows=1))
    if picked is None or picked.value is None:
        return
    if picked.value in session.shell.commands:
        await session.shell.perform(picked.value)
    else:
        editor.run(picked.value)
