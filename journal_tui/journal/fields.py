"""Typing into a field of text, such as a chapter's notes, which another window may be typing into too."""

from journal_tui.journal.campaign import Campaign
from journal_tui.prose.text import clean_text
from journal_tui.story.rows import Chapter, Person


def merged(campaign: Campaign, before: str, typed: str, stored: str) -> str:
    """Typing that began from `before`, with whatever has been stored since."""
    if stored == before:
        return clean_text(typed)
    from journal_tui.journal.merging.three_way import merge_text

    return merge_text(before, clean_text(typed), stored, (campaign.writer or "this window", "elsewhere"))


def type_into(campaign: Campaign, row: Chapter | Person, field: str, before: str, typed: str) -> str:
    """Returns what is stored."""
    with campaign.edit() as edit:
        text = merged(campaign, before, typed, getattr(campaign.read.get(type(row), row.id), field))
        edit.update(row, undoable=False, **{field: text})
    return text
