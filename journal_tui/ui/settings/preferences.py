"""The writer's settings, as the app holds them. `settings.file` reads and writes them."""

from collections.abc import Mapping

from journal_tui.prose.blocks import CardMode
from journal_tui.ui.editor.keys import default_keys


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

    def __init__(self, usual_keys: Mapping[str, str]) -> None:
        self.usual_keys = usual_keys
        """Every command of the app, with its key if it has one."""
        self.rebound: dict[str, list[str]] = {}
        """The keys of each command that the file names, in place of its usual ones."""
        self.mistakes: list[str] = []
        """A sentence for each line that was left out."""

    def first_mistake(self) -> str:
        more = f" ({len(self.mistakes) - 1} more in Settings.)" if len(self.mistakes) > 1 else ""
        return "".join(self.mistakes[:1]) + more

    def app_keys(self) -> dict[str, str]:
        usual = {key: name for name, key in self.usual_keys.items() if key}
        return self._keys(usual, of_app=True)

    def editor_keys(self) -> dict[str, str]:
        return self._keys(default_keys(), of_app=False)

    def keys_of(self, command: str) -> list[str]:
        return [key for key, name in (self.editor_keys() | self.app_keys()).items() if name == command]

    def _keys(self, usual: Mapping[str, str], of_app: bool) -> dict[str, str]:
        chosen = {key: name for name, keys in self.rebound.items() for key in keys}
        kept = {key: name for key, name in usual.items() if name not in self.rebound and key not in chosen}
        return kept | {key: name for key, name in chosen.items() if (name in self.usual_keys) == of_app}
