"""The settings form, the list of keys, and the way to the file behind both."""

from journal_tui.errors import Refusal
from journal_tui.paths import settings_path
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.ui.drawing.rows import StyledRow, key_name, wrapped
from journal_tui.ui.editor.keys import EDITOR_COMMANDS
from journal_tui.ui.settings.choices import SETTINGS, options, read_key, read_value
from journal_tui.ui.settings.file import KEYS, Name, save_settings
from journal_tui.ui.settings.loading import load_preferences
from journal_tui.ui.settings.preferences import Preferences
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.shell import Shell

_MISTAKES_SHOWN = 3


async def show_settings(shell: Shell) -> None:
    _reread(shell)

    def submit(form: Form[bool]) -> bool:
        if form.changes:
            _save(shell, {(name,): _typed(name, text) for name, text in form.changes})
        return True

    form = Form(
        "Settings",
        [_field(shell.preferences, name) for name in SETTINGS],
        submit,
        header=lambda width: [
            row
            for text in shell.preferences.mistakes[:_MISTAKES_SHOWN]
            for row in wrapped(text, width, "bad")
        ],
        enter="save",
        keys={"f2": "keys", "f3": "open the file"},
    )
    form.cancel_hint = "cancel"
    while await shell.show(form) is None and form.pressed == "f2":
        await change_keys(shell)
    if form.pressed == "f3":
        submit(form)
        await edit_file(shell)


async def edit_file(shell: Shell) -> None:
    from journal_tui.ui.features.writing.outside import run_editor

    if not settings_path().exists():
        save_settings(settings_path(), {})
    run_editor(shell, settings_path())
    _reread(shell)
    if mistakes := shell.preferences.mistakes:
        shell.say(mistakes[0], "bad")
    else:
        shell.say("Settings read.")


def _field(preferences: Preferences, name: str) -> Field:
    value, (label, hint) = getattr(preferences, name), SETTINGS[name]
    if isinstance(value, bool):
        return Field(key=name, label=label, hint=hint, kind="flag", value=str(value).lower())
    allowed = options(name)
    if allowed and value not in allowed:  # a language that the file names by its code
        allowed = {value: value} | allowed
    choices = tuple(Option(*option) for option in allowed.items())
    return Field(
        key=name,
        label=label,
        hint=hint,
        kind="choice" if choices else "text",
        value=str(value),
        options=choices,
    )


def _typed(name: str, text: str) -> object:
    usual = getattr(Preferences, name)
    if isinstance(usual, bool):
        return text == "true"
    return read_value(name, int(text[:9]) if isinstance(usual, int) and text.isdecimal() else text)


def _save(shell: Shell, changes: dict[Name, object]) -> None:
    save_settings(settings_path(), changes)
    _reread(shell)


def _reread(shell: Shell) -> None:
    shell.set_preferences(load_preferences(shell.preferences.usual_keys))


# Keys


class _KeyCatcher(Dialog[str]):
    def __init__(self, title: str) -> None:
        super().__init__(title, width=56)
        self.cancel_hint = "cancel"
        self._error = ""

    def height(self, width: int) -> int:
        return 3

    def draw(self, width: int, height: int) -> list[StyledRow]:
        hint = "If nothing happens, your terminal keeps that key for itself."
        return [[("Press the new key.", "bold")], *wrapped(self._error or hint, width, "quiet")]

    def hints(self) -> list[tuple[str, str]]:
        return []

    def key(self, key: str, character: str | None) -> bool:
        if key == "escape":
            return False
        try:
            self.close(read_key(key))
        except Refusal as refusal:
            self._error = str(refusal)
        return True


async def change_keys(shell: Shell) -> None:
    _reread(shell)
    keys = {"delete": "no key", "ctrl+z": "the usual key"}
    picker = Picker("Keys", _key_items(shell), enter="change", keys=keys, preview_rows=1)
    while picked := await shell.show(picker):
        if (command := picked.value) is None:
            continue
        try:
            if picked.key != "enter":
                await _bind(shell, command, [] if picked.key == "delete" else None)
            elif key := await shell.show(_KeyCatcher(_titles(shell)[command])):
                await _bind(shell, command, [key])
        except Refusal as refusal:
            shell.say(str(refusal), "bad")
        picker.fill(_key_items(shell), command)


def _titles(shell: Shell) -> dict[str, str]:
    titles = {name: command.title for name, command in shell.commands.items()}
    return titles | {name: command.title for name, command in EDITOR_COMMANDS.items()}


def _key_items(shell: Shell) -> list[ListItem[str]]:
    preferences = shell.preferences
    return [
        ListItem(
            name,
            title + (" (changed)" if name in preferences.rebound else ""),
            ", ".join(map(key_name, preferences.keys_of(name)[:2])),
            f"In the file: {name}",
        )
        for name, title in _titles(shell).items()
    ]


async def _bind(shell: Shell, command: str, keys: list[str] | None) -> None:
    """None gives the command its usual keys again."""
    before, after = shell.preferences, Preferences(shell.preferences.usual_keys)
    wanted = after.keys_of(command) if keys is None else keys
    changes: dict[Name, object] = {(KEYS, command): keys[0] if keys else keys}
    for other, own in before.rebound.items():
        if other != command:
            after.rebound[other] = [key for key in own if key not in wanted]
            if after.rebound[other] != own:
                changes[KEYS, other] = after.rebound[other]
    after.rebound[command] = wanted
    if not after.keys_of("palette"):
        raise Refusal("The palette must keep a key, since it is the way back here.")
    holders = before.editor_keys() | before.app_keys()
    for key in wanted:
        if (holder := holders.get(key, command)) != command:
            question = f"{key_name(key)} is the key of “{_titles(shell)[holder]}”, which would lose it."
            if not await shell.confirm(_titles(shell)[command], question, "take it"):
                return
    _save(shell, changes)
