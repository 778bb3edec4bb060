"""Parts. One begins at the chapter that bears its title, and runs on to the next that bears one."""

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.chapters import relink, require_loose
from journal_tui.journal.names import read_name
from journal_tui.storage import headings
from journal_tui.story.rows import Chapter
from journal_tui.story.tree import ChapterTree


def begin(campaign: Campaign, chapter: Chapter, title: str) -> None:
    """Or gives the one that begins there another title."""
    title = read_name(title, "A part")
    with campaign.edit(f"{'renaming' if chapter.part else 'beginning'} the part “{title}”") as edit:
        edit.update(chapter, part=title)


def remove(campaign: Campaign, chapter: Chapter) -> None:
    """Its chapters stay, in the part before."""
    with campaign.edit(f"removing the heading “{chapter.part}”") as edit:
        edit.update(chapter, part="")


def number_at(campaign: Campaign, chapter: int) -> int:
    """Which part of its line one that began here would be."""
    return 1 + len(headings.parts(campaign.read).keys() & campaign.tree.path(chapter)[:-1])


def chapters_in(tree: ChapterTree, titles: dict[int, str], first: int) -> list[int]:
    chapters = [first]
    while (following := tree.children(chapters[-1])) and following[0] not in titles:
        chapters.append(following[0])
    return chapters


def openers(campaign: Campaign) -> dict[int, int | None]:
    """For each chapter, the one at which its part begins."""
    tree, titles = campaign.tree, headings.parts(campaign.read)
    found: dict[int, int | None] = {}
    for chapter, _ in tree.walk():
        found[chapter] = chapter if chapter in titles else found.get(tree.parents[chapter] or 0)
    return found


def shift(campaign: Campaign, first: Chapter, later: bool) -> None:
    """Swaps a part with the next or the previous one, each with all its chapters and their branches."""
    with campaign.edit(f"moving the part “{first.part}”") as edit:
        tree, titles = campaign.tree, headings.parts(campaign.read)
        line = tree.line(first.id)
        branched = [at for at, each in enumerate(line) if tree.starts_branch(each)]
        starts = [each for each in line[max(branched, default=-1) + 1 :] if each in titles]
        if first.id not in starts:
            raise Refusal("A branch begins with that part, so it stays where it is.")
        index = starts.index(first.id) - (not later)
        if not 0 <= index < len(starts) - 1:
            raise Refusal(f"“{first.part}” is the {'last' if later else 'first'} part of its line already.")
        one, other = (chapters_in(tree, titles, each) for each in starts[index : index + 2])
        for chapter in (*one, *other):
            require_loose(campaign, campaign.chapter(chapter))
        parent, rest = tree.parents[one[0]], tree.children(other[-1])
        if not rest and (branches := tree.children(one[-1])[1:]):
            title = campaign.chapter(branches[0]).title
            raise Refusal(f"The branch “{title}” forks after “{titles[one[0]]}”, so that can't come last.")
        relink(
            edit,
            tree,
            {
                parent: [other[0], *tree.children(parent)[1:]],
                other[-1]: [one[0], *rest[1:]],
                one[-1]: [*rest[:1], *tree.children(one[-1])[1:]],
            },
        )
