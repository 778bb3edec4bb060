"""Words that are each typed once, and a search for them wherever a writer could get them back from."""

import re
from contextlib import suppress
from itertools import product

from journal_tui.errors import StorageError
from journal_tui.journal.journal import Journal
from journal_tui.journal.safety.comparing import revisions_of
from journal_tui.storage import backups, revisions, whole
from journal_tui.story.rows import Chapter, Entry, Person, Setting, Shelf

_WORD = re.compile("qz[a-p]{4}z")


def fresh_words():
    return (f"qz{''.join(letters)}z" for letters in product("abcdefghijklmnop", repeat=4))


def words_in(text):
    return set(_WORD.findall(text.casefold()))


def in_journal(path):
    """In the text, a card, a field, a revision or the trash. What was undone or merged away is in none."""
    texts = []
    with Journal(path) as journal, journal.store.reading():
        for row in [*journal.campaigns(), *journal.campaigns(Shelf.TRASH)]:
            campaign = journal.open(row)
            read = campaign.read
            rows = {
                kind: [each for each in whole.rows(read, kind) if each.shelf != Shelf.GONE]
                for kind in (Chapter, Entry, Person, Setting)
            }
            chapters = {chapter.id for chapter in rows[Chapter]}
            entries = [each for each in rows.pop(Entry) if each.chapter in chapters or each.shelf]
            texts += [row.name, *(entry.body for entry in entries)]
            texts += [repr(each) for kind in rows.values() for each in kind]
            for chapter in chapters:
                for revision in revisions_of(campaign, chapter):
                    texts += [passage[1] for passage in revisions.passages(read, revision.id)]
    return words_in("\n".join(texts))


def in_backups(path):
    words = set()
    for backup in backups.listed(path):
        with suppress(StorageError):  # a walk may have forced an export over it
            words |= in_journal(backup.path)
    return words


def in_files(folder, pattern="*"):
    """In their names or their text. Journals and their backups are passed over."""
    files = [path for path in folder.rglob(pattern) if "journal.db" not in str(path.relative_to(folder))]
    texts = [path.read_text("utf-8", "ignore") for path in files if path.is_file()]
    return words_in("\n".join([*map(str, files), *texts]))
