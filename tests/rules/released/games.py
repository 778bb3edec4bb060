"""The games that were recorded, and where their files are."""

import lzma
import tempfile
from contextlib import contextmanager
from pathlib import Path

import msgspec

from journal_tui.journal.journal import Journal
from journal_tui.journal.pack_sharing.fetching import fetch_sound
from journal_tui.storage.packs import read_pack

HERE = Path(__file__).parent
RECORDINGS = HERE / "recordings"
SHIPPED = ("boarbristle", "boogie-knights", "arcane-academy", "freeform")


def game_names(folder=RECORDINGS):
    return sorted(path.name.removesuffix(".json.xz") for path in folder.glob("*.json.xz"))


def load(game, folder=RECORDINGS):
    """Its `pack` is the frozen format 1 pack, as a campaign made by 1.0.0 holds it."""
    return msgspec.json.decode(lzma.decompress((folder / f"{game}.json.xz").read_bytes()))


def present_pack(source):
    """What the running version makes of a shipped game's id, or of a pack's or Datasworn file's path."""
    if source == "arcane-academy":  # these add rolls and questions, and have their own tests
        pack = read_pack(source)
        return pack | {
            "rulings": pack["rulings"] | dict.fromkeys(("play-off", "pick-on-return", "offer-ability"), False)
        }
    return read_pack(source) if source in SHIPPED else fetch_sound(str(HERE / source)).pack


@contextmanager
def scratch_journal(saved=None):
    """A new journal, or a copy of a saved one, that doesn't wait for the disk."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "journal.db"
        if saved:
            path.write_bytes(lzma.decompress(saved.read_bytes()))
        with Journal(path) as journal:
            journal.store.run("PRAGMA synchronous = off")
            yield journal
