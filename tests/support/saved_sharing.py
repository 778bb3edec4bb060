"""Saves a place to sync with and some packs, as this version writes them. Every later one must read them.

Run it only for a new format: python -m tests.support.saved_sharing
"""

import os
import shutil
import tempfile
from pathlib import Path

from journal_tui.rules.catalog import PACK_FORMAT
from tests.support.commands import CommandLine
from tests.support.saved_journal import FOLDER
from tests.support.word_files import png

PLACE = FOLDER / "place-1.zip"
PACKS = ("24xx", "fate-condensed", "fifth-edition", "lighthouse")


def saved_pack(name, version=PACK_FORMAT):
    return FOLDER / f"pack-{version}-{name}.zip"


def fill(folder):
    ann, bob, place = CommandLine(folder / "ann.db"), CommandLine(folder / "bob.db"), folder / "place"
    (folder / "map.png").write_bytes(png())
    ann("new", "Bell", "--rules", "forged-in-the-dark", "--also", "loom")
    ann("character", "add", "Bell", "Tess")
    ann("write", "Bell", stdin="The bell rang nine. 鐘 🔔")
    ann("adjust", "Bell", "--as", "Tess", "--set", "stress=3")
    ann("play", "Bell", "time", "--set", "when=+2 days")
    ann("page", "add", "Bell", "The Tower", stdin="It leans.")
    ann("picture", "add", "Bell", folder / "map.png", "--caption", "The roofs")
    ann("sync", "Bell", "--with", place, "--name", "Ann")
    bob("join", place, "--name", "Bob")
    bob("write", "Bell", stdin="Nobody came.")
    bob("sync", "Bell")
    shutil.make_archive(str(PLACE.with_suffix("")), "zip", place)
    for name in PACKS:
        saved_pack(name).unlink(missing_ok=True)
        ann("rules", "export", name, "--out", saved_pack(name))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["JOURNAL_TUI_HOME"] = folder
        fill(Path(folder))
