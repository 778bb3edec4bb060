"""Help: the keys of whatever is open first, then how the app works, then every key."""

from collections.abc import Iterable

from journal_tui.ui.drawing.rows import StyledRow, key_name, side_by_side, wrapped
from journal_tui.ui.editor.keys import EDITOR_COMMANDS
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.second_keys import BY_NAME, LEADER, STANDS_FOR
from journal_tui.ui.shell.shell import Shell

_TITLE = "Help"
_SECOND_KEYS = "Second keys"
_COLUMN, _KEY_WIDTH = 52, 14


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
            *(_keys(shell, dialog.title, here, width) if dialog else []),
            *_basics(shell, width),
            *_keys(shell, "Commands", commands, width),
            *_keys(
                shell,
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


class _SecondKeys(Pager):
    def key(self, key: str, character: str | None) -> bool:
        if character is None or character not in STANDS_FOR:
            return super().key(key, character)
        self.close(STANDS_FOR[character])
        return True


async def show_second_keys(shell: Shell) -> None:
    dialog = shell.dialog
    if dialog is not None and dialog.title == _SECOND_KEYS:
        dialog.close(None)
        return
    titles = {name: command.title for name, command in EDITOR_COMMANDS.items()}
    titles |= {name: command.title for name, command in shell.commands.items()}
    keys = shell.preferences.editor_keys() | shell.keys
    actions = {key: titles[name] for key, name in keys.items()}
    actions |= {key: action for key, action in (dialog.hints() if dialog else ()) if action}
    rule = (
        f"Press {shell.key_for(LEADER)} and let go. Then a small letter is that letter with Ctrl, "
        "1 to 9 and 0 are F1 to F10, and the keys below are the rest. Space before any of them adds Shift.\n"
    )
    rows: list[StyledRow] = [
        [
            ((second if len(second) == 1 else key_name(second)).ljust(5), "key"),
            (key_name(key).ljust(_KEY_WIDTH), "quiet"),
            (actions[key], ""),
        ]
        for second, key in BY_NAME.items()
        if key in actions
    ]
    if key := await shell.show(_SecondKeys(_SECOND_KEYS, lambda width: [*wrapped(rule, width), *rows])):
        shell.app.simulate_key(key)


def _basics(shell: Shell, width: int) -> list[StyledRow]:
    key = shell.key_for
    text = (
        f"Just write: every key is saved. When the story needs dice, press {key('move')}, "
        "or type a line such as “/2d6+1”, or “/” and a move's name. The roll lands in the text as a card, "
        f"and the sheets follow. Esc leaves a move open while you write. {key('export')} exports.\n\n"
        f"{key('choose_reference')} keeps a page, chapter, sheet, table or move's rules beside the text, and "
        f"{key('reference')} goes there and back. {key('back')} returns from any jump.\n\n"
        f"Walk up into any earlier passage to edit it. ^Z undoes typing, and {key('undo_play')} undoes play. "
        f"{key('palette')} finds every command, with or without a key. (^ means Ctrl.) "
        f"If your terminal keeps a key for itself, {key(LEADER)} gives you a second one.\n"
    )
    return [[("Writing and playing", "title")], *wrapped(text, width)]


def _keys(shell: Shell, heading: str, keys: Iterable[tuple[str, str]], width: int) -> list[StyledRow]:
    named = [(shell.name_key(key), action) for key, action in keys if action]

    def column(pairs: list[tuple[str, str]], room: int) -> list[StyledRow]:
        return [
            [(("" if index else key).ljust(_KEY_WIDTH), "key"), *row]
            for key, action in pairs
            for index, row in enumerate(wrapped(action, room - _KEY_WIDTH))
        ]

    if width >= 2 * _COLUMN and len(named) > 1:
        half = (len(named) + 1) // 2
        left, right = column(named[:half], _COLUMN - 2), column(named[half:], _COLUMN - 2)
        rows = side_by_side(left, right, _COLUMN - 2, max(len(left), len(right)))
    else:
        rows = column(named, width)
    return [[(heading, "title")], *rows, []]
