"""Reordering, splitting and merging chapters, and choosing the main line."""

import re

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.chapters import relink, require_loose
from journal_tui.journal.entries import open_gap, position_at
from journal_tui.journal.folding import Spot
from journal_tui.journal.names import read_name
from journal_tui.prose.text import clean_text
from journal_tui.storage.edit import Edit
from journal_tui.story.rows import Chapter, Shelf
from journal_tui.story.tree import ChapterTree


def move(campaign: Campaign, chapter: Chapter, after: int | None) -> None:
    """To just after another chapter, or to the very start. Its branches go with it."""
    with campaign.edit(f"moving the chapter “{chapter.title}”") as edit:
        tree = campaign.tree
        parent = tree.parents[chapter.id]
        following, branches = tree.children(chapter.id)[:1], tree.children(chapter.id)[1:]
        if after == chapter.id or tree.children(after)[:1] == [chapter.id]:
            raise Refusal(f"“{chapter.title}” is there already.")
        if after is not None and set(branches) & set(tree.path(after)):
            raise Refusal(f"“{chapter.title}” can't move into one of its own branches.")
        require_loose(campaign, chapter)
        siblings = list(tree.children(parent))
        index = siblings.index(chapter.id)
        siblings[index : index + 1] = following
        children = {parent: siblings}
        there = children.get(after, tree.children(after))
        if branches and not there:
            raise Refusal(f"Branches fork from “{chapter.title}”, so it can't be the last of its line.")
        relink(edit, tree, {**children, after: [chapter.id, *there[1:]], chapter.id: there[:1] + branches})


def shift(campaign: Campaign, chapter: Chapter, later: bool) -> None:
    """Swaps a chapter with the next or the previous one on its line."""
    with campaign.edit(f"moving the chapter “{chapter.title}”"):
        tree = campaign.tree
        parent, following = tree.parents[chapter.id], tree.children(chapter.id)
        if later and not following:
            raise Refusal(f"“{chapter.title}” is the last of its line already.")
        if not later and (parent is None or tree.children(parent)[0] != chapter.id):
            raise Refusal(f"“{chapter.title}” is the first of its line already.")
        if later:
            move(campaign, chapter, following[0])
        else:
            move(campaign, campaign.chapter(parent), chapter.id)


def make_main(campaign: Campaign, chapter: Chapter) -> None:
    """The line through this chapter becomes the main one, and what was main becomes a branch."""
    with campaign.edit(f"making “{chapter.title}” the main line") as edit:
        tree = campaign.tree
        forks = {
            tree.parents[step]: [step, *(other for other in siblings if other != step)]
            for step in tree.path(chapter.id)
            if (siblings := tree.children(tree.parents[step]))[0] != step
        }
        if not forks:
            raise Refusal(f"“{chapter.title}” is on the main line already.")
        relink(edit, tree, forks)


def set_flashback(campaign: Campaign, chapter: Chapter, as_of: int | None) -> None:
    """As of itself, it is a dream: it plays on the sheets where it stands. None makes it ordinary."""
    kind = "an ordinary chapter" if as_of is None else "a flashback"
    with campaign.edit(f"making “{chapter.title}” {kind}") as edit:
        if (as_of is None) != (chapter.as_of is None) or campaign.folding.records(chapter.id):
            require_loose(campaign, chapter)
        edit.update(chapter, as_of=as_of)


def split(campaign: Campaign, spot: Spot, title: str) -> Chapter:
    """What follows the spot becomes a new chapter, and whatever followed the old one follows that."""
    title, head = read_name(title, "A chapter"), campaign.chapter(spot.chapter)
    with campaign.edit(f"splitting “{head.title}”") as edit:
        first, entries = open_gap(edit, spot).before, campaign.read.entries(head.id)
        index = next((index for index, entry in enumerate(entries) if entry.id == first), 0)
        if not index:
            raise Refusal("There must be something on both sides of the cursor to split the chapter there.")
        tree = campaign.tree
        tail = edit.insert(sequel(head, title))
        for entry in entries[index:]:
            edit.update(entry, chapter=tail.id)
        relink(edit, tree, {tail.id: tree.children(head.id)})
        _repoint_flashbacks(edit, tree, head.id, tail.id)
        return campaign.chapter(tail.id)


def paragraph_starting(campaign: Campaign, chapter: Chapter, text: str) -> Spot:
    """The one place where the chapter could be split before these words."""
    if not (words := clean_text(text).split()):
        raise Refusal("Give the first words of the paragraph.")
    opening = r"(?m)^[ \t]*" + r"\s+".join(map(re.escape, words))
    entries = [entry for entry in campaign.read.entries(chapter.id) if entry.body.strip()]
    prose = [entry for entry in entries if entry.kind == "prose"]
    for pattern in (rf"{opening}(?!\w)", opening):  # "Day 1" is not "Day 12", if there is a choice
        if found := [(entry, match.start()) for entry in prose for match in re.finditer(pattern, entry.body)]:
            break
    if len(found) != 1:
        many = f"{len(found):,} paragraphs of “{chapter.title}” start with “{text}”; give more of the words."
        raise Refusal(many if found else f"No paragraph of “{chapter.title}” starts with “{text}”.")
    entry, offset = found[0]
    if entry is entries[0] and not entry.body[:offset].strip():
        raise Refusal(f"That is how “{chapter.title}” begins, so nothing would be left of it.")
    return Spot(chapter.id, entry.id, offset)


def sequel(chapter: Chapter, title: str) -> Chapter:
    """A new row that goes straight on from a chapter, even from inside a flashback."""
    row = Chapter(
        title=title,
        parent=chapter.id,
        pov=chapter.pov,
        pov_follows=chapter.pov_follows,
        status=chapter.status,
    )
    return row if chapter.as_of is None else replace(row, as_of=chapter.id)


def merge(campaign: Campaign, head: Chapter) -> Chapter:
    """Joins the next chapter on to this one, and returns the one that has gone."""
    with campaign.edit(f"merging “{head.title}” with the next chapter") as edit:
        tree, head = campaign.tree, campaign.chapter(head.id)
        following = tree.children(head.id)
        if not following:
            raise Refusal(f"No chapter follows “{head.title}”.")
        if len(following) > 1:
            raise Refusal(f"A branch forks after “{head.title}”, so it can't be merged with what follows.")
        tail = campaign.chapter(following[0])
        if tail.as_of != sequel(head, "").as_of:
            raise Refusal("A flashback can be merged only with its own continuation.")
        trashed = [
            entry
            for kind in ("prose", "record")
            for entry in campaign.read.entries_of_kind(kind, Shelf.TRASH)
            if entry.chapter == tail.id
        ]
        for entry in sorted(campaign.read.entries(tail.id) + trashed, key=lambda each: each.position):
            edit.update(entry, chapter=head.id, position=position_at(edit, Spot(head.id)))
        synopsis = " ".join(filter(None, (head.synopsis, tail.synopsis)))
        follows = head.pov_follows and tail.pov_follows
        pov = () if follows else tuple(dict.fromkeys(head.viewpoints + tail.viewpoints))
        notes, beats = (
            parting.join(filter(None, (getattr(head, field), getattr(tail, field))))
            for field, parting in (("notes", "\n\n"), ("beats", "\n"))
        )
        edit.update(head, pov=pov, pov_follows=follows, synopsis=synopsis, notes=notes, beats=beats)
        edit.update(tail, shelf=Shelf.GONE)
        relink(edit, tree, {head.id: tree.children(tail.id)})
        _repoint_flashbacks(edit, tree, tail.id, head.id)
        return tail


def _repoint_flashbacks(edit: Edit, tree: ChapterTree, old: int, new: int) -> None:
    for link in tree.links.values():
        if link.as_of == old and link.id not in (old, new):
            edit.update(edit.reader.get(Chapter, link.id), as_of=new)
