"""The rules that format 1 had built in. They are TOML of format 2, which a translated pack extends."""

import tomllib
from string import Template
from typing import Any

from journal_tui.paths import bundled
from journal_tui.rules.heading import PackHeading
from journal_tui.rules.interface.system import Pack

Data = dict[str, Any]


def shipped(name: str, **words: object) -> Data:
    """A file of data/, with `words` in place of those after a dollar sign."""
    text = (bundled("data") / f"{name}.toml").read_text(encoding="utf-8")
    return tomllib.loads(Template(text).safe_substitute(words))


def heading(pack: Pack) -> Data:
    return {key: pack[key] for key in PackHeading.__struct_fields__ if key in pack} | {"format": 2}


def freeform(pack: Pack) -> Data:
    return heading(pack) | {"system": "moves"} | shipped("format-1/_bases/freeform")
