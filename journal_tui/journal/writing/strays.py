"""Words that were typed somewhere other than a chapter, and then left or deleted."""

import re
from collections import Counter

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.draft import WORTH_KEEPING
from journal_tui.journal.entries import add_prose
from journal_tui.journal.folding import Spot
from journal_tui.story.rows import Shelf

_WORD = re.compile(r"[^\s\u3000-\U0010ffff]+|\S")
"""Chinese and Japanese have no spaces, so there each character counts."""


def keep_in_trash(campaign: Campaign, chapter: int, words: str) -> None:
    """As a deleted passage, which a restore brings to the chapter's end."""
    with campaign.edit() as edit:
        edit.update(add_prose(edit, Spot(chapter), words), undoable=False, shelf=Shelf.TRASH)


def keep_deleted(campaign: Campaign, before: str, after: str) -> None:
    """The paragraphs that have lost words, as they were, unless that is only a slip being put right."""
    was, now = Counter(before.split("\n")), Counter(after.split("\n"))
    changed = list(was - now)
    old, new = (Counter(_WORD.findall(" ".join(lines))) for lines in (changed, now - was))
    if (old - new).total() >= WORTH_KEEPING:
        keep_in_trash(campaign, campaign.chapter().id, "\n".join(changed).strip())
