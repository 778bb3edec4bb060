"""Where our files live."""

import os
import tomllib
from pathlib import Path
from typing import Any

APP = "journal-tui"


def bundled(folder: str) -> Path:
    """The shipped `data` or `themes` folder: inside an installed package, or in the checkout."""
    package = Path(__file__).parent
    installed = package / "_bundled" / folder
    return installed if installed.is_dir() else package.parent / folder


def shipped_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((bundled("data") / f"{name}.toml").read_text(encoding="utf-8"))


def _folder(part: str) -> Path:
    if home := os.environ.get("JOURNAL_TUI_HOME"):
        return Path(home) / part
    from platformdirs import PlatformDirs

    usual: Path = getattr(PlatformDirs(APP, appauthor=False), f"user_{part}_path")
    return usual


def data_folder() -> Path:
    return _folder("data")


def config_folder() -> Path:
    return _folder("config")


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def log_folder() -> Path:
    return _folder("log")


def default_journal() -> Path:
    chosen = os.environ.get("JOURNAL_TUI_DB")
    return Path(chosen).expanduser() if chosen else data_folder() / "journal.db"
