"""Help: the keys of whatever is open first, then how the app works, then every key."""

from collections.abc import Iterable

from journal_tui.ui.drawing.rows import StyledRow, key_name, side_by_side, wrapped
from journal_tui.ui.editor.keys import EDITOR_COMMANDS
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.shell import Shell

_TITLE = "Help"
_COLUMN = 52


async def show_help(shell: Shell) -> None:
    dialog = shell.dialog
    if dialog is not None and dialog.title == _TITLE:
        dialog.close(None)
        return

    def content(width: int) -> list[StyledRow]:
        here = [*dialog.hints(), ("escape", dialog.cancel_hint)] if dialog else []
        commands = [(key, shell.commands[name].title) for key, name in shell.keys.items()]
        editing = {name: key for key, name in reversed(shell.preferences.editor_keys().items())}
        return [
            *(_keys(dialog.title, here, width) if dialog else []),
            *_basics(shell, width),
            *_keys("Commands", commands, width),
            *_keys(
                "Editing (add Shift to select while you move)",
                (
                    (editing[name], command.title)
                    for name, command in EDITOR_COMMANDS.items()
                    if name in editing and "shift" not in editing[name]
                ),
                width,
            ),
        ]

    await shell.show(Pager(_TITLE, content, width=2 * _COLUMN))


def _basics(shell: Shell, width: int) -> list[StyledRow]:
    key = shell.key_for
    text = (
        f"Just write: every key is saved. When the story needs dice, press {key('move')}, "
        "or type a line such as “/duel Morgan” or “/2d6+1”. The roll lands in the text as a card, "
        "and the sheets follow. Esc leaves a move open while you write.\n\n"
        f"{key('choose_reference')} keeps a page, chapter, sheet, table or move's rules beside the text, and "
        f"{key('reference')} goes there and back. {key('back')} returns from any jump.\n\n"
        f"Walk up into any earlier passage to edit it. ^Z undoes typing, and {key('undo_play')} undoes play. "
        f"{key('palette')} finds every command, with or without a key. (^ means Ctrl.)\n"
    )
    return [[("Writing and playing", "title")], *wrapped(text, width)]


def _keys(heading: str, keys: Iterable[tuple[str, str]], width: int) -> list[StyledRow]:
    rows: list[StyledRow] = [
        [(key_name(key).ljust(14), "key"), (action, "")] for key, action in keys if action
    ]
    if width >= 2 * _COLUMN and len(rows) > 1:
        half = (len(rows) + 1) // 2
        rows = side_by_side(rows[:half], rows[half:], _COLUMN - 2, half)
    return [[(heading, "title")], *rows, []]
