"""Where our files live."""

import os
from pathlib import Path

import platformdirs

APP = "journal-tui"


def bundled(folder: str) -> Path:
    """The shipped `data` or `themes` folder: inside an installed package, or in the checkout."""
    package = Path(__file__).parent
    installed = package / "_bundled" / folder
    return installed if installed.is_dir() else package.parent / folder


def _home(part: str, usual: Path) -> Path:
    home = os.environ.get("JOURNAL_TUI_HOME")
    return Path(home) / part if home else usual


def data_folder() -> Path:
    return _home("data", platformdirs.user_data_path(APP, appauthor=False))


def config_folder() -> Path:
    return _home("config", platformdirs.user_config_path(APP, appauthor=False))


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def log_folder() -> Path:
    return _home("log", platformdirs.user_log_path(APP, appauthor=False))


def default_journal() -> Path:
    chosen = os.environ.get("JOURNAL_TUI_DB")
    return Path(chosen).expanduser() if chosen else data_folder() / "journal.db"
