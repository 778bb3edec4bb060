"""Telling the writer, once for each language, how to get a dictionary."""

from contextlib import suppress

from journal_tui.journal.writing.dictionaries import Sources
from journal_tui.paths import data_folder
from journal_tui.ui.desk.desk import Desk

NOTICE = "dictionary"


def give(desk: Desk, sources: Sources, unreadable: list[str]) -> None:
    told = data_folder() / "advised" / f"dictionary-{sources.language}"
    if desk.closed:
        return
    if unreadable:
        desk.notices.post_until_escape(
            NOTICE, f"“{unreadable[0]}” can't be read as a Hunspell dictionary, so it isn't used."
        )
    elif sources.is_poor and not told.exists():
        desk.notices.post_until_escape(NOTICE, f"{sources.advice()} Esc puts this away.")
        with suppress(OSError):
            told.parent.mkdir(parents=True, exist_ok=True)
            told.touch()
