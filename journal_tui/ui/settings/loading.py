"""Reading the settings at start-up. With no file, that costs no parser."""

from collections.abc import Mapping

from journal_tui.paths import settings_path
from journal_tui.ui.settings.preferences import Preferences


def load_preferences(usual_keys: Mapping[str, str]) -> Preferences:
    """Never fails: what is wrong with the file is in `mistakes`."""
    try:
        settings_path().stat()
    except FileNotFoundError:
        return Preferences(usual_keys)
    except OSError:
        pass  # reading it will say why
    from journal_tui.ui.settings.file import read_settings

    return read_settings(settings_path(), usual_keys)
