"""Adding chapters, and changing what is said about one."""

from collections.abc import Iterable
from typing import Any

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.names import read_name
from journal_tui.story.rows import Chapter, Shelf


def add(
    campaign: Campaign, title: str, after: int | None = None, branch: bool = False, pov: Iterable[str] = ()
) -> Chapter:
    """At the end of the current line, or right after a chapter; as a branch, beside what follows that one."""
    title = read_name(title, "A chapter")
    with campaign.edit(f"adding the chapter “{title}”") as edit:
        tree = campaign.tree
        if after is None and len(tree):
            current = campaign.chapter().id
            after = current if branch else tree.line(current)[-1]
        followers = [link for link in tree.links.values() if link.parent == after]
        rank = max((link.rank + 1 for link in followers), default=0) if branch else 0
        chapter = edit.insert(Chapter(title=title, parent=after, rank=rank, pov=tuple(dict.fromkeys(pov))))
        if not branch:
            # Branches stay at their fork: only the line itself, and what is shelved on it, moves down.
            branches = set(tree.children(after)[1:])
            for link in followers:
                if link.id not in branches and link.shelf != Shelf.GONE:
                    edit.update(campaign.chapter(link.id), parent=chapter.id)
            for other in branches:
                edit.update(campaign.chapter(other), rank=max(1, tree.links[other].rank))
        campaign.work_on(chapter.id)
    return chapter


def describe(campaign: Campaign, chapter: Chapter, **fields: Any) -> Chapter:
    """Sets any of the title, points of view, status and synopsis."""
    if "title" in fields:
        fields["title"] = read_name(fields["title"], "A chapter")
    with campaign.edit(f"changing the details of “{chapter.title}”") as edit:
        return edit.update(chapter, **fields)


def trash(campaign: Campaign, chapter: Chapter) -> None:
    with campaign.edit(f"deleting the chapter “{chapter.title}”") as edit:
        if len(campaign.tree) == 1:
            raise Refusal("A campaign needs at least one chapter.")
        edit.update(chapter, shelf=Shelf.TRASH)
