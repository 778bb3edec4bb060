"""The commands that get a writer out of a damaged journal, as advice."""

import time
from pathlib import Path

from journal_tui.files import shell_word
from journal_tui.storage.backups import newest_good


def ways_out(journal: Path) -> str:
    """What to tell the owner of a file whose pages are damaged."""
    salvage = f"“{_command(journal)} check --salvage FOLDER” writes out the text that can still be read."
    return f"It is left untouched. {_way_back(journal)}; {salvage}"


def ways_to_mend(journal: Path) -> str:
    """What to tell the owner of a file with damaged rows."""
    return f"“{_command(journal)} check --repair” mends what it can. {_way_back(journal)}."


def _command(journal: Path) -> str:
    return f"journal-tui --db {shell_word(journal)}"


def _way_back(journal: Path) -> str:
    if (backup := newest_good(journal)) is None:
        return "There is no good backup beside it to restore"
    made = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.made))
    restore = f"“{_command(journal)} restore {shell_word(backup.path)}”"
    return f"{restore} brings back the newest good backup, from {made}"
