"""Keeping links true when what they lead to gets another title."""

from collections.abc import Iterator
from contextlib import contextmanager

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.notebook.links import Links
from journal_tui.journal.notebook.writings import every_writing, rewrite
from journal_tui.prose.links import OPENING, find_links, linkable, split_target, targets_in, written
from journal_tui.prose.splices import Splice
from journal_tui.storage import headings, replicas
from journal_tui.story.rows import FORMER_NAME


@contextmanager
def keeping_links(campaign: Campaign, reading_as_before: str = "") -> Iterator[None]:
    """Inside an edit, around a change of titles.

    A link then reads as the new title, unless it has words of its own or leads to the page with that key.
    """
    before = Links(campaign, former_names=False)
    before.read_names()
    yield
    after = Links(campaign, former_names=False)
    if replicas.has_begun(campaign.read):  # it may have other copies, which don't know the new name yet
        _keep_former_names(campaign, before, after)
    titles = {("page", page.key): page.title for page in after.pages}
    titles |= {(each.kind, each.key): each.title for each in after.chapters.values()}

    def new_target(target: str) -> str:
        """Nothing if it can stay."""
        meant, reached = before.resolve(target), after.resolve(target)
        if meant is None or (reached and reached[:2] == meant[:2]):
            return ""
        title, heading = linkable(titles.get(meant[:2], "")), split_target(target)[1]
        if not after.leads_to(title, meant.kind, meant.key):
            return ""
        return f"{title}#{heading}" if heading and "#" not in meant.title else title

    if not any(new_target(target) for text in _texts(campaign) for target in targets_in(text)):
        return
    changes = []
    for writing in every_writing(campaign):
        for link in find_links(writing.text) if OPENING in writing.text else ():
            if target := new_target(link.target):
                words = link.shown if before.leads_to(link.target, "page", reading_as_before) else link.words
                changes.append((writing, Splice(link.start, link.end, written(target, words))))
    rewrite(campaign, changes)


def _keep_former_names(campaign: Campaign, before: Links, after: Links) -> None:
    """Each has a setting of its own, so that no two renamings conflict over them."""
    for name, (kind, key, _) in before.read_names().items():
        if name not in after.read_names():
            uid = key if kind == "page" else campaign.chapter(int(key)).uid
            campaign.set_setting(f"{FORMER_NAME}{uid}/{name}", True)


def _texts(campaign: Campaign) -> Iterator[str]:
    """Those that may hold links, far sooner than `every_writing` has them."""
    yield from (body for _, _, body in headings.passages_with_links(campaign.read))
    yield from headings.plans(campaign.read).values()
    yield from (text for person in campaign.live_cast for text in (person.secrets, *person.facts.values()))
