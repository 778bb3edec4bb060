"""The settings form, the list of keys, and the way to the file behind both."""

from journal_tui.errors import Refusal
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.ui.app import JournalApp
from journal_tui.ui.drawing.rows import Row, key_name, wrapped
from journal_tui.ui.editor.keys import EDITOR_COMMANDS
from journal_tui.ui.features.table import COMMANDS
from journal_tui.ui.settings.choices import SETTINGS, options, read_key, read_value
from journal_tui.ui.settings.file import KEYS, Name, save_settings
from journal_tui.ui.settings.preferences import Preferences, load_preferences, settings_path
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.picker import Item, Picker

_TITLES = {name: command.title for name, command in (*COMMANDS.items(), *EDITOR_COMMANDS.items())}
_MISTAKES_SHOWN = 3


async def show_settings(app: JournalApp) -> None:
    _reread(app)

    def submit(form: Form[bool]) -> bool:
        if form.changes:
            _save(app, {(name,): _typed(name, text) for name, text in form.changes})
        return True

    form = Form(
        "Settings",
        [_field(app.preferences, name) for name in SETTINGS],
        submit,
        header=lambda width: [
            row for text in app.preferences.mistakes[:_MISTAKES_SHOWN] for row in wrapped(text, width, "bad")
        ],
        enter="save",
        keys={"f2": "keys", "f3": "open the file"},
    )
    form.cancel_hint = "cancel"
    while await app.shell.show(form) is None and form.pressed == "f2":
        await change_keys(app)
    if form.pressed == "f3":
        submit(form)
        await edit_file(app)


async def edit_file(app: JournalApp) -> None:
    from journal_tui.ui.features.writing.outside import run_editor

    if not settings_path().exists():
        save_settings(settings_path(), {})
    run_editor(app, settings_path())
    _reread(app)
    app.shell.say(
        *((app.preferences.mistakes[0], "bad") if app.preferences.mistakes else ("Settings read.",))
    )


def _field(preferences: Preferences, name: str) -> Field:
    value, (label, hint) = getattr(preferences, name), SETTINGS[name]
    if isinstance(value, bool):
        return Field(key=name, label=label, hint=hint, kind="flag", value=str(value).lower())
    choices = tuple(Option(*option) for option in options(name).items())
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


def _save(app: JournalApp, changes: dict[Name, object]) -> None:
    save_settings(settings_path(), changes)
    _reread(app)


def _reread(app: JournalApp) -> None:
    app.preferences = load_preferences()
    app.apply_preferences()


# Keys


class _KeyCatcher(Dialog[str]):
    def __init__(self, title: str) -> None:
        super().__init__(title, width=56)
        self.cancel_hint = "cancel"
        self._error = ""

    def height(self, width: int) -> int:
        return 3

    def draw(self, width: int, height: int) -> list[Row]:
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


async def change_keys(app: JournalApp) -> None:
    _reread(app)
    keys = {"delete": "no key", "ctrl+z": "the usual key"}
    picker = Picker("Keys", _key_items(app.preferences), enter="change", keys=keys, preview_rows=1)
    while picked := await app.shell.show(picker):
        if (command := picked.value) is None:
            continue
        try:
            if picked.key != "enter":
                await _bind(app, command, [] if picked.key == "delete" else None)
            elif key := await app.shell.show(_KeyCatcher(_TITLES[command])):
                await _bind(app, command, [key])
        except Refusal as refusal:
            app.shell.say(str(refusal), "bad")
        picker.fill(_key_items(app.preferences), command)


def _key_items(preferences: Preferences) -> list[Item[str]]:
    return [
        Item(
            name,
            title + " (changed)" * (name in preferences.rebound),
            ", ".join(map(key_name, preferences.keys_of(name)[:2])),
            f"In the file: {name}",
        )
        for name, title in _TITLES.items()
    ]


async def _bind(app: JournalApp, command: str, keys: list[str] | None) -> None:
    """None gives the command its usual keys again."""
    before, after = app.preferences, Preferences()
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
            question = f"{key_name(key)} is the key of “{_TITLES[holder]}”, which would lose it."
            if not await app.shell.confirm(_TITLES[command], question, "take it"):
                return
    _save(app, changes)
