"""The line that reminds a serial's readers where the story stood."""

from journal_tui.formats.escaping import escape
from journal_tui.formats.wording import BookWording
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.notebook.plans import is_only_planned
from journal_tui.prose.notes import without_notes
from journal_tui.prose.text import clean_line
from journal_tui.story.rows import Chapter

_OWN = "previously"


def usual_reminder(campaign: Campaign, chapter: Chapter) -> str:
    """The synopsis of the chapter before, or failing that its title. A what-if has only seen part of it."""
    earlier = map(campaign.chapter, reversed(campaign.tree.path(chapter.id)[:-1]))
    if (before := next((each for each in earlier if not is_only_planned(campaign, each)), None)) is None:
        return ""
    synopsis = "" if chapter.fork else clean_line(without_notes(before.synopsis))
    return synopsis or escape(before.title)


def reminder(campaign: Campaign, chapter: Chapter) -> str:
    own = chapter.meta.get(_OWN)
    return own if isinstance(own, str) else usual_reminder(campaign, chapter)


def set_reminder(campaign: Campaign, chapter: Chapter, text: str) -> None:
    """With the usual words, it follows the synopsis again. With none, the chapter has no such line."""
    with campaign.edit() as edit:
        chapter, text = campaign.chapter(chapter.id), clean_line(text)
        meta = {key: value for key, value in chapter.meta.items() if key != _OWN}
        edit.update(chapter, meta=meta if text == usual_reminder(campaign, chapter) else meta | {_OWN: text})


def previously_line(campaign: Campaign, chapter: Chapter, wording: BookWording) -> str:
    words = reminder(campaign, chapter)
    return words and wording.recap(words)
