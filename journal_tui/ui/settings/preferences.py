"""The writer's settings, as the app holds them. `settings.file` reads and writes them."""

from collections.abc import Mapping
from pathlib import Path

from journal_tui.paths import config_folder
from journal_tui.prose.blocks import CardMode
from journal_tui.ui.editor.keys import default_keys
from journal_tui.ui.features.table import COMMANDS


def settings_path() -> Path:
    return config_folder() / "settings.toml"


class Preferences:
    theme: str = "auto"
    ascii: bool = False
    smart_punctuation: bool = False
    typewriter: bool = False
    cards: CardMode = "full"
    focus_cards: CardMode = "folded"
    focus_width: int = 72
    spelling: bool = True
    language: str = "en"
    editor: str = ""

    def __init__(self) -> None:
        self.rebound: dict[str, list[str]] = {}
        """The keys of each command that the file names, in place of its usual ones."""
        self.mistakes: list[str] = []
        """A sentence for each line that was left out."""

    def first_mistake(self) -> str:
        more = f" ({len(self.mistakes) - 1} more in Settings.)" * (len(self.mistakes) > 1)
        return "".join(self.mistakes[:1]) + more

    def app_keys(self) -> dict[str, str]:
        usual = {command.key: command.name for command in COMMANDS.values() if command.key}
        return self._keys(usual, of_app=True)

    def editor_keys(self) -> dict[str, str]:
        return self._keys(default_keys(), of_app=False)

    def keys_of(self, command: str) -> list[str]:
        return [key for key, name in (self.editor_keys() | self.app_keys()).items() if name == command]

    def _keys(self, usual: Mapping[str, str], of_app: bool) -> dict[str, str]:
        chosen = {key: name for name, keys in self.rebound.items() for key in keys}
        kept = {key: name for key, name in usual.items() if name not in self.rebound and key not in chosen}
        return kept | {key: name for key, name in chosen.items() if (name in COMMANDS) == of_app}


def load_preferences() -> Preferences:
    """Never fails: what is wrong with the file is in `mistakes`."""
    try:
        settings_path().stat()
    except FileNotFoundError:
        return Preferences()
    except OSError:
        pass  # reading it will say why
    from journal_tui.ui.settings.file import read_settings

    return read_settings(settings_path())
