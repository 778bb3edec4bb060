"""Posting a chapter at a time: its text in pieces that fit a forum, and what has been posted."""

import time
from hashlib import sha256
from typing import Literal

from journal_tui.errors import Refusal
from journal_tui.formats.manuscript import Printed
from journal_tui.formats.passages import cut_notes, trimmed
from journal_tui.formats.posts import split_posts
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.exports.compiling import compile_manuscript
from journal_tui.journal.exports.export_options import ExportOptions, publishing
from journal_tui.journal.exports.exporting import render
from journal_tui.story.rows import Chapter
from journal_tui.story.upshots import DASH

POST_FORMATS = ("bbcode", "md", "txt", "lonelog")
_POSTED = "posted"

Standing = Literal["", "posted", "changed"]


def posts(campaign: Campaign, chapter: Chapter) -> list[str]:
    """The chapter in the campaign's saved format, each piece within its size limit."""
    saved = publishing(campaign)
    if saved.format not in POST_FORMATS:
        raise Refusal(f"A post can be {', '.join(POST_FORMATS)}, but not {saved.format}.")
    options = ExportOptions(
        scope="chapter",
        chapter=chapter.id,
        format=saved.format,
        mechanics=saved.mechanics,
        rolls=saved.rolls,
        portable=True,
        pictures=False,
        for_posting=True,
        previously=saved.previously,
    )
    return split_posts(render(campaign, options).decode(), saved.limit, bbcode=saved.format == "bbcode")


def mark_posted(campaign: Campaign, chapter: Chapter, posted: bool = True) -> Chapter:
    with campaign.edit() as edit:
        chapter = campaign.chapter(chapter.id)
        meta = {key: value for key, value in chapter.meta.items() if key != _POSTED}
        if posted:
            meta[_POSTED] = {"at": int(time.time()), "digest": _digests(campaign, chapter)[0]}
        return edit.update(chapter, meta=meta)


def standing(campaign: Campaign, chapter: Chapter) -> Standing:
    """It has changed if a reader would see a difference: editing a note or a secret doesn't count."""
    mark = chapter.meta.get(_POSTED)
    if not isinstance(mark, dict):
        return ""
    return "posted" if mark.get("digest") in _digests(campaign, chapter) else "changed"


def _digests(campaign: Campaign, chapter: Chapter) -> list[str]:
    """Of what a reader sees; and of that less each card's upshot, which 1.0.0 didn't post."""
    (printed,) = compile_manuscript(campaign, ExportOptions(scope="chapter"), {1: chapter}).chapters
    texts = [_as_read(block) for block in printed.blocks]
    bare = [_as_read(block, upshots=False) for block in printed.blocks]
    return [
        sha256("\n\n".join([printed.title, *filter(None, each)]).encode()).hexdigest()[:16]
        for each in (texts, bare)
    ]


def _as_read(block: Printed, upshots: bool = True) -> str:
    if isinstance(block, str):
        return trimmed(cut_notes(block))
    return " ".join(line.text if upshots else line.text.partition(DASH)[0] for line in block.lines)
