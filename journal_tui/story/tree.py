"""The chapter tree: lines, branches, and which chapters' records lead up to a given one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Link(NamedTuple):
    """The little that the tree needs to know of a chapter, so that a large one loads quickly."""

    id: int
    parent: int | None
    rank: int
    shelf: int
    as_of: int | None
    fork: str = ""


def sibling_order(link: Link) -> tuple[bool, int, int]:
    """Forks come last whatever their rank, which copies of a campaign share only among those of one sort."""
    return link.fork != "", link.rank, link.id


class ChapterTree:
    """The live chapters, by id. One in the trash keeps its place, and its children close up over it.

    A chapter's children follow its end. Its forks leave it earlier, so none of them continues its line.
    """

    def __init__(self, links: Iterable[Link]) -> None:
        self.links = {link.id: link for link in links}
        self.parents: dict[int, int | None] = {}
        self._children: dict[int | None, list[int]] = {}
        self._forks: dict[int | None, list[int]] = {}
        self.forked_by: dict[int, int] = {}
        """For each fork, the chapter that says where it is: itself, or a deleted one that it follows."""
        self._shelved_after: dict[int, int | None] = {}
        self._numbers: dict[int, int] = {}
        self._below: dict[int | None, list[Link]] = {}
        self._flashbacks: dict[int, list[Link]] = {}
        self.forking: dict[int, int] = {}
        """Each chapter, on any shelf, that forks from inside another, with that other."""
        for link in sorted(self.links.values(), key=sibling_order, reverse=True):
            self._below.setdefault(link.parent, []).append(link)
            if link.fork and link.parent is not None:
                self.forking[link.id] = link.parent
            if link.as_of is not None:
                self._flashbacks.setdefault(link.as_of, []).append(link)
        stored = self._below.copy()
        waiting: list[tuple[Link, int | None, int]] = [(link, None, 0) for link in stored.pop(None, [])]
        while waiting or stored:
            if not waiting:  # a loop or a missing parent: show those chapters rather than lose them
                waiting = [(link, None, 0) for link in stored.popitem()[1]]
            link, parent, forked_by = waiting.pop()
            forked_by = forked_by or (link.id if link.fork else 0)
            if link.shelf:
                self._shelved_after[link.id] = parent
            else:
                self.parents[link.id] = parent
                (self._forks if forked_by else self._children).setdefault(parent, []).append(link.id)
                if forked_by:
                    self.forked_by[link.id] = forked_by
                parent, forked_by = link.id, 0
            for child in stored.pop(link.id, ()):
                waiting.append((child, parent, forked_by))
        self.orphans = [] if None in self._children else self._forks.pop(None, [])
        """Forks that stand as first chapters, since all that they forked from has been deleted."""
        self._children.setdefault(None, self.orphans)
        for chapter in self.orphans:
            del self.forked_by[chapter]

    def __contains__(self, chapter: int | None) -> bool:
        return chapter in self.parents

    def __len__(self) -> int:
        return len(self.parents)

    def children(self, chapter: int | None) -> list[int]:
        """The one that continues the line comes first. `None` stands before the first chapter."""
        return self._children.get(chapter, [])

    def forks(self, chapter: int | None) -> list[int]:
        """The branches that leave from inside it."""
        return self._forks.get(chapter, [])

    def starts_branch(self, chapter: int) -> bool:
        return self.children(self.parents[chapter])[:1] != [chapter]

    def path(self, chapter: int) -> list[int]:
        """From the first chapter to this one."""
        path = [chapter]
        while (parent := self.parents[path[-1]]) is not None:
            path.append(parent)
        return path[::-1]

    def number(self, chapter: int) -> int:
        """Its place on its line, from 1. Remembered, since every move asks."""
        if chapter not in self._numbers:
            self._numbers[chapter] = len(self.path(chapter))
        return self._numbers[chapter]

    def line(self, chapter: int | None = None) -> list[int]:
        """The whole line through a chapter, from first to last; without one, the main line."""
        line = [] if chapter is None else self.path(chapter)
        while following := self.children(line[-1] if line else None):
            line.append(following[0])
        return line

    def walk(self) -> Iterator[tuple[int, int]]:
        """Each chapter and how many branchings deep it is, with branches right after their fork."""
        firsts = [*self.children(None), *self.forks(None)]
        waiting = [(chapter, min(index, 1)) for index, chapter in enumerate(firsts)][::-1]
        while waiting:
            chapter, depth = waiting.pop()
            yield chapter, depth
            children = self._children.get(chapter, ())
            if children:
                waiting.append((children[0], depth))
            if len(children) > 1 or chapter in self._forks:
                waiting += [(each, depth + 1) for each in reversed([*self.forks(chapter), *children[1:]])]

    def reading_order(self) -> dict[int, int]:
        """Each chapter's place in `walk`, to sort by."""
        return {chapter: place for place, (chapter, _) in enumerate(self.walk())}

    def source(self, chapter: int) -> int | None:
        """The chapter whose sheets this one starts from: those at its end, or at `fork_from_source`."""
        return self._source(chapter)[0]

    def fork_from_source(self, chapter: int) -> int | None:
        """The chapter that says where the way to this one leaves its source, if that is before the end."""
        return self.forked_by.get(self._source(chapter)[1]) if self.forked_by else None

    def _source(self, chapter: int) -> tuple[int | None, int]:
        """With the child of it that leads here, or 0 if a flashback leaps to it."""
        before, child = self.parents[chapter], chapter
        if self.links[chapter].as_of is not None:
            as_of = self._as_of(chapter)
            if as_of == before:
                return before, child
            if not self._is_dream(chapter):
                return as_of, 0
        return self._past_flashbacks(before, child)

    def _past_flashbacks(self, before: int | None, child: int) -> tuple[int | None, int]:
        while before is not None and self.links[before].as_of is not None:
            child = before
            before = self.parents[child]
        return before, child

    def _as_of(self, flashback: int) -> int | None:
        """A deleted chapter gives way to the one whose sheets it started from."""
        as_of, passed = self.links[flashback].as_of, set()
        while as_of is not None and as_of in self._shelved_after and as_of not in passed:
            passed.add(as_of)
            before, _ = self._past_flashbacks(self._shelved_after[as_of], as_of)
            as_of = self.links[as_of].as_of or before
        return as_of if as_of is None or as_of in self.parents else flashback

    def _is_dream(self, flashback: int) -> bool:
        """It is as of itself, if only by way of other flashbacks."""
        as_of, passed = self._as_of(flashback), {flashback}
        while as_of is not None and as_of not in passed and self.links[as_of].as_of is not None:
            passed.add(as_of)
            as_of = self._as_of(as_of)
        return as_of == flashback

    def sources(self, chapter: int) -> Iterator[int]:
        """Every chapter whose records lead up to this one, latest first."""
        before = self.source(chapter)
        while before is not None:
            yield before
            before = self.source(before)

    def downstream(self, chapters: Iterable[int]) -> set[int]:
        """Every chapter, on any shelf, whose opening sheets may depend on one of these."""
        found: set[int] = set()
        waiting = list(chapters)
        while waiting:
            chapter = waiting.pop()
            dependents = (*self._below.get(chapter, ()), *self._flashbacks.get(chapter, ()))
            fresh = [link.id for link in dependents if link.id not in found]
            found.update(fresh)
            waiting += fresh
        return found

    def handle(self, chapter: int) -> int:
        """The chapter, or the first of the shelved ones that lie between it and its parent."""
        seen = {chapter}
        while (above := self.links.get(self.links[chapter].parent or 0)) and above.shelf:
            if above.id in seen:
                break
            chapter = above.id
            seen.add(chapter)
        return chapter
