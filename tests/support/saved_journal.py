"""Saves a journal of the current format, which every later version must still open.

Run: python -m tests.support.saved_journal
"""

import tempfile
from pathlib import Path

from journal_tui.journal import chapters
from journal_tui.journal.journal import Journal
from journal_tui.storage import backups, revisions
from journal_tui.storage.migrations import current_format
from tests.support.commands import CommandLine

FOLDER = Path(__file__).parent.parent / "saved_journals"


def saved(version):
    return FOLDER / f"format-{version}.db"


def fill(path):
    cli = CommandLine(path)
    cli("new", "Bell", "--rules", "boarbristle")
    cli("character", "add", "Bell", "Tess", "--set", "house=minerval")
    cli("character", "add", "Bell", "Morgan", "--npc")
    cli("write", "Bell", stdin="The bell rang nine. 鐘 🔔")
    cli("adjust", "Bell", "--as", "Tess", "--set", "xp=3")
    cli("chapter", "add", "Bell", "Cut")
    cli("write", "Bell", stdin="A scene that went to the trash.")
    cli("chapter", "add", "Bell", "The Duel", "--pov", "Tess")
    cli("play", "Bell", "magic-duel", "--as", "Tess", "--with", "Morgan", "--dice", "6,6", code=3)
    with Journal(path) as journal:
        campaign = journal.campaign("Bell")
        revisions.cut(campaign.read, campaign.tree.line()[0], "saved by hand")
        chapters.trash(campaign, campaign.chapter("Cut"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder) / "journal.db")
        print(backups.make_at(Path(folder) / "journal.db", saved(current_format()), force=True))
