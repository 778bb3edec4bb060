"""Backups and damage, by the journal's path. Each opens the file afresh, so a thread can call it."""

from journal_tui.storage.backups import listed, make
from journal_tui.storage.flaws import error as name_flaws
from journal_tui.storage.restoring import restore

__all__ = ["listed", "make", "name_flaws", "restore"]
