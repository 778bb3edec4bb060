"""Where a link leads, and what links to a page or a chapter."""

from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import NamedTuple

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.names import LONGEST_NAME
from journal_tui.journal.notebook.pages import Page, every_page, written_first
from journal_tui.journal.notebook.recognising import known_names
from journal_tui.prose.links import OPENING, find_links, linkable, split_target, targets_in
from journal_tui.prose.text import name_key
from journal_tui.storage import headings
from journal_tui.story.rows import FORMER_NAME, Entry

_FEW = 500


class Target(NamedTuple):
    """As the reference pane knows it."""

    kind: str
    """One of page, chapter and plan."""
    key: str
    title: str


class Backlink(NamedTuple):
    source: Target
    entries: list[int]
    """The passages with the links. A plan has none."""


class Links:
    """As the campaign stood when it was made. Of two things with one name, a page comes before a chapter."""

    def __init__(self, campaign: Campaign, former_names: bool = True) -> None:
        """With `former_names`, a name that nothing has now leads to what had it."""
        self.campaign, self._with_former_names = campaign, former_names
        self.pages = every_page(campaign)
        self._resolved: dict[str, Target | None] = {}

    @cached_property
    def chapters(self) -> dict[int, Target]:
        """In reading order."""
        titles = headings.titles(self.campaign.read)
        return {key: Target("chapter", str(key), titles[key]) for key, _ in self.campaign.tree.walk()}

    def read_names(self) -> dict[str, Target]:
        """Now, rather than when they are first needed."""
        return self._names

    def resolve(self, target: str) -> Target | None:
        if target not in self._resolved:
            found = _look_up(self._names, target)
            if found is None and self._with_former_names:
                found = _look_up(self._former_names, target)
            self._resolved[target] = found
        return self._resolved[target]

    def leads_to(self, target: str, kind: str, key: str) -> bool:
        found = self.resolve(target)
        return found is not None and found.key == key and found.kind == kind

    def to(self, kind: str, key: str) -> list[Backlink]:
        """Chapters and their plans in reading order, and then pages by title."""
        read = self.campaign.read

        is_meant = cache(partial(self.leads_to, kind=kind, key=key))

        def leads_there(text: str) -> bool:
            return any(map(is_meant, targets_in(text)))

        passages: dict[int | None, list[int]] = {}
        for entry, row, body in headings.passages_with_links(read):
            if leads_there(body):
                passages.setdefault(row, []).append(entry)
        plans = {row for row, text in headings.plans(read).items() if OPENING in text and leads_there(text)}
        found = []
        for row, chapter in self.chapters.items():
            found += [Backlink(chapter, passages[row])] if row in passages else []
            found += [Backlink(chapter._replace(kind="plan"), [])] if row in plans else []
        linking = sorted((page for page in self.pages if page.row in passages), key=_by_title)
        found += [Backlink(Target("page", page.key, page.title), passages[page.row]) for page in linking]
        return [each for each in found if each.source[:2] != (kind, key)]

    def unwritten(self) -> list[str]:
        """The titles of the pages that are linked to, but have not been made."""
        read = self.campaign.read
        texts = [*(body for _, _, body in headings.passages_with_links(read)), *headings.plans(read).values()]
        targets = dict.fromkeys(target.strip() for text in texts for target in targets_in(text))
        titles = (title_for(target) for target in targets if target and self.resolve(target) is None)
        return list({name_key(title): title for title in titles}.values())

    def places(self, backlink: Backlink, kind: str, key: str) -> Iterator[tuple[Entry, int, int]]:
        """Each of its links, as a passage and a span of it."""
        for entry in (self.campaign.read.get(Entry, each) for each in backlink.entries):
            for link in find_links(entry.body):
                if self.leads_to(link.target, kind, key):
                    yield entry, link.start, link.end

    @cached_property
    def _names(self) -> dict[str, Target]:
        pages = {page.key: Target("page", page.key, page.title) for page in written_first(self.pages)}
        cast = self.campaign.cast
        short = [(name, pages[who]) for name, who in known_names(cast.values()).items()]
        aliases = [(name, page) for name, page in short if name in cast[page.key].aliases]
        chapters = [(each.title, each) for each in self.chapters.values()]
        by_rank = [*((page.title, page) for page in pages.values()), *aliases, *chapters, *short]
        return {name_key(linkable(name)): target for name, target in reversed(by_rank)}

    @cached_property
    def _former_names(self) -> dict[str, Target]:
        keys = sorted(key for key in self.campaign.settings if key.startswith(FORMER_NAME))
        if not keys:
            return {}
        rows = (row for row in self.campaign.read.chapters() if row.id in self.chapters)
        by_uid = {row.uid: self.chapters[row.id] for row in rows}
        by_uid |= {page.key: Target("page", page.key, page.title) for page in self.pages}
        pairs = (key.removeprefix(FORMER_NAME).partition("/") for key in keys)
        return {name: by_uid[uid] for uid, _, name in pairs if uid in by_uid}


def are_quick_to_find(campaign: Campaign) -> bool:
    """Whether backlinks take only a few milliseconds."""
    return headings.count(campaign.read) < _FEW


def title_for(target: str) -> str:
    """What a page must be called for this link to lead to it."""
    return split_target(target)[0].removesuffix(".md")[:LONGEST_NAME]


def _look_up(names: dict[str, Target], target: str) -> Target | None:
    return next(filter(None, (names.get(name_key(name)) for name in _readings(target.strip()))), None)


def _readings(target: str) -> Iterator[str]:
    """As typed; then less its heading; then as Obsidian has it, a file in a folder."""
    yield target
    yield (name := title_for(target))
    *folders, stem = name.split("/")
    if folders:
        yield from (f"{stem} ({folders[-1]})", stem)


def _by_title(page: Page) -> str:
    return page.title.casefold()
