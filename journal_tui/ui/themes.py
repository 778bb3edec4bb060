"""Color themes, from the TOML files in `themes/`."""

import tomllib

from textual.theme import Theme

from journal_tui.paths import bundled

DEFAULT_THEME = "dark"


def load_theme(name: str) -> Theme:
    colors = tomllib.loads((bundled("themes") / f"{name}.toml").read_text(encoding="utf-8"))
    del colors["title"]
    return Theme(name=name, **colors)
