"""The chapter tree: lines, branches, and which chapters' records lead up to a given one."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple


class Link(NamedTuple):
    """The little that the tree needs to know of a chapter, so that a large one loads quickly."""

    id: int
    parent: int | None
    rank: int
    shelf: int
    as_of: int | None


class ChapterTree:
    """The live chapters, by id. One in the trash keeps its place, and its children close up over it."""

    def __init__(self, links: Iterable[Link]) -> None:
        self.links = {link.id: link for link in links}
        self.parents: dict[int, int | None] = {}
        self._children: dict[int | None, list[int]] = {}
        stored: dict[int | None, list[Link]] = {}
        for link in sorted(self.links.values(), key=lambda link: (-link.rank, -link.id)):
            stored.setdefault(link.parent, []).append(link)
        waiting: list[tuple[Link, int | None]] = [(link, None) for link in stored.pop(None, [])]
        while waiting or stored:
            if not waiting:  # a loop or a missing parent: show those chapters rather than lose them
                waiting = [(link, None) for link in stored.popitem()[1]]
            link, parent = waiting.pop()
            if not link.shelf:
                self.parents[link.id] = parent
                self._children.setdefault(parent, []).append(link.id)
                parent = link.id
            waiting.extend((child, parent) for child in stored.pop(link.id, ()))

    def __contains__(self, chapter: int | None) -> bool:
        return chapter in self.parents

    def __len__(self) -> int:
        return len(self.parents)

    def children(self, chapter: int | None) -> list[int]:
        """The one that continues the line comes first. `None` stands before the first chapter."""
        return self._children.get(chapter, [])

    def path(self, chapter: int) -> list[int]:
        """From the first chapter to this one."""
        path = [chapter]
        while (parent := self.parents[path[-1]]) is not None:
            path.append(parent)
        return path[::-1]

    def line(self, chapter: int | None = None) -> list[int]:
        """The whole line through a chapter, from first to last; without one, the main line."""
        line = [] if chapter is None else self.path(chapter)
        while following := self.children(line[-1] if line else None):
            line.append(following[0])
        return line

    def walk(self) -> Iterator[tuple[int, int]]:
        """Each chapter and how many branchings deep it is, with branches right after their fork."""
        waiting = [(chapter, min(index, 1)) for index, chapter in enumerate(self.children(None))][::-1]
        while waiting:
            chapter, depth = waiting.pop()
            yield chapter, depth
            children = self.children(chapter)
            waiting += [(child, depth) for child in children[:1]]
            waiting += [(child, depth + 1) for child in children[:0:-1]]

    def reading_order(self) -> dict[int, int]:
        """Each chapter's place in `walk`, to sort by."""
        return {chapter: place for place, (chapter, _) in enumerate(self.walk())}

    def source(self, chapter: int) -> int | None:
        """The chapter whose closing sheets this one starts from."""
        before = self.parents[chapter]
        as_of = self.links[chapter].as_of
        if as_of is not None and as_of == before:
            return before  # if that is a flashback too, this one goes on with it
        if as_of is not None and as_of in self.parents and as_of != chapter:
            before = as_of
        seen = {chapter}
        while before is not None and (before in seen or self.links[before].as_of is not None):
            seen.add(before)
            before = self.parents[before]
        return before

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
            fresh = [chapter for chapter in self._dependents.get(waiting.pop(), ()) if chapter not in found]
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

    @cached_property
    def _dependents(self) -> dict[int | None, list[int]]:
        dependents: dict[int | None, list[int]] = {}
        for link in self.links.values():
            dependents.setdefault(link.parent, []).append(link.id)
            if link.as_of is not None:
                dependents.setdefault(link.as_of, []).append(link.id)
        return dependents
