"""The rules that format 1 had built in. They are TOML of format 2, which a translated pack extends."""

import tomllib
from string import Template

from journal_tui.paths import bundled
from journal_tui.rules.heading import Data, heading_of
from journal_tui.rules.interface.system import Pack


def read(name: str, **words: object) -> Data:
    """With `words` in place of those after a dollar sign."""
    text = (bundled("data") / "format-1" / "_bases" / f"{name}.toml").read_text(encoding="utf-8")
    return tomllib.loads(Template(text).safe_substitute(words))


def freeform(pack: Pack) -> Data:
    return heading_of(pack) | {"system": "moves"} | read("freeform")
