"""Opening a page as the reference: from a list, a link, or a name in the text."""

import re
from collections.abc import Callable

from journal_tui.errors import Refusal
from journal_tui.journal.notebook import pages
from journal_tui.journal.notebook.links import Links, Target, title_for
from journal_tui.prose.links import WikiLink, find_links, split_target
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.texts import OpenText
from journal_tui.ui.features.cast.names import name_at_cursor
from journal_tui.ui.panes.panes import Panes

Finder = Callable[[str], int | None]
"""Given a text, where in it the cursor should go."""

_PICTURE = "book.pictures:open_at_cursor"


async def follow(
    desk: Desk, panes: Panes, key: str | None = None, kind: str = "page", find: Finder | None = None
) -> bool:
    """By default, the link or name under the cursor. The reference takes the keyboard."""
    if key is None:
        if not _link_at_cursor(desk.editors.text_in_use) and await desk.shell.call_handler(_PICTURE):
            return True
        kind, key, find = _under_cursor(desk)
    before = panes.reference.subject if panes.reference else None
    await desk.shell.perform("choose_reference", kind, key, True)
    subject = panes.reference.subject if panes.reference else None
    if subject and (text := subject.text):
        document = text.document
        if (place := find(document.tape) if find else None) is not None:
            document.move(place)
        elif subject is not before:
            text.open_for_reading_or_adding()
        if place is not None or not subject.lines_first:
            desk.editors.follow_edit(text)
    return True


def _under_cursor(desk: Desk) -> tuple[str, str, Finder | None]:
    text = desk.editors.text_in_use
    if link := _link_at_cursor(text):
        if target := Links(desk.campaign).resolve(link.target):
            if target.kind == "chapter":
                desk.say(f"“{target.title}” is a chapter, so what you type there is in the story.")
            return target.kind, target.key, _heading(split_target(link.target)[1])
        page = pages.add(desk.campaign, title_for(link.target))
        desk.say(f"“{page.title}” is a new page.")
        return "page", page.key, None
    if (who := name_at_cursor(desk, text)) and pages.page_at(desk.campaign, who):
        return "page", who, None
    raise Refusal(f"The cursor isn't on a [[link]] or a known name. {desk.key_for('cast')} lists the pages.")


def target_at_cursor(desk: Desk, reach: int = 0) -> Target | None:
    """In the chapter; or one that ends up to `reach` characters before it."""
    who = name_at_cursor(desk, desk.text, reach)
    if link := _link_at_cursor(desk.text, 0 if who else reach):
        return Links(desk.campaign).resolve(link.target)
    return Target("page", who, desk.campaign.name_of(who)) if who else None


def _link_at_cursor(text: OpenText, reach: int = 0) -> WikiLink | None:
    document = text.document
    place = document.cursor - document.line().start
    links = () if document.on_card else find_links(document.current_line())
    near = [link for link in links if link.start <= place <= link.end + reach]
    return near[-1] if near else None


def _heading(words: str) -> Finder | None:
    def find(text: str) -> int | None:
        found = re.search(rf"(?im)^#+ +{re.escape(words)} *$", text)
        return found.start() if found else None

    return find if words else None
