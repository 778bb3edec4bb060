"""How a chapter differs from one of its revisions, and bringing back any of the differences."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import add_prose, set_prose
from journal_tui.journal.folding import Spot
from journal_tui.prose.diff import difference
from journal_tui.storage import revisions
from journal_tui.story.rows import Entry, Shelf

_START = "\0"
"""With its uid, marks where a passage starts, so that paragraphs return to their own side of a card."""

Stretch = tuple[str, Literal["same", "then", "now"]]


class Difference(NamedTuple):
    start: int
    end: int
    """The lines that it covers in the chapter as it is."""
    then: list[str]
    now: list[str]

    def pieces(self) -> Iterator[Stretch]:
        """The two texts woven together, word by word."""
        then, now = ("\n".join(_paragraphs(lines)) for lines in (self.then, self.now))
        at = 0
        for start, end, text in difference(then, now):
            yield from ((then[at:start], "same"), (then[start:end], "then"), (text, "now"))
            at = end
        yield then[at:], "same"


def revisions_of(campaign: Campaign, chapter: int) -> list[revisions.Revision]:
    """Newest first, with those of chapters that were merged into it, or undone just after it."""
    read = campaign.read
    found = revisions.listed(read, chapter)
    gone = {each.id: each for each in read.chapters(Shelf.GONE)}
    for each in gone.values():
        heir, passed = each.parent, {each.id}
        while heir in gone and heir not in passed:
            passed.add(heir)
            heir = gone[heir].parent
        if heir is None or heir in gone:
            heir = next(iter(campaign.tree.line()), None)
        if heir == chapter:
            theirs = revisions.listed(read, each.id)
            found += (one._replace(reason=f"{one.reason}, in “{each.title}”") for one in theirs)
    return sorted(found, key=lambda revision: -revision.id)


class Comparison:
    """Cards are no part of it: they stay where they are."""

    def __init__(self, campaign: Campaign, chapter: int, revision: int) -> None:
        self._campaign, self._chapter = campaign, chapter
        then = revisions.passages(campaign.read, revision)
        self._live = [entry for entry in campaign.read.entries(chapter) if entry.kind == "prose"]
        if revisions.chapter_of(campaign.read, revision) != chapter:
            then = _among(then, self._live)
        self._passages = {entry.uid: entry for entry in self._with_deleted(dict(then))}
        self._lines = _lines((uid, None if e.shelf else e.body) for uid, e in self._passages.items())
        self.differences = list(_differences(_lines(then), self._lines))

    def restore(self, chosen: Iterable[Difference]) -> None:
        """It can be undone, and the text as it stands is kept as a revision first."""
        lines = list(self._lines)
        for start, end, then, _ in sorted(chosen, reverse=True):
            lines[start:end] = self._in_place_of(lines[start:end], then)
        campaign = self._campaign
        with campaign.edit("restoring a revision", self._chapter) as edit:
            if self._live != [
                entry for entry in campaign.read.entries(self._chapter) if entry.kind == "prose"
            ]:
                raise Refusal("This chapter has changed in another window; look at the revision again.")
            revisions.cut(campaign.read, self._chapter, "before restoring a revision")
            for uid, text in _texts(lines, next(iter(self._passages), "")).items():
                entry = self._passages.get(uid)
                if entry is None:
                    edit.claim(add_prose(edit, Spot(self._chapter), text.strip("\n")))
                elif text.strip():
                    edit.update(set_prose(edit, entry, text), shelf=Shelf.LIVE)
                elif not entry.shelf and entry.body.strip():
                    edit.update(entry, shelf=Shelf.TRASH)

    def _with_deleted(self, then: dict[str, str]) -> list[Entry]:
        """A passage deleted since still has its place. One that was joined to another is not missed."""
        standing = {line for entry in self._live for line in entry.body.split("\n") if line.strip()}
        deleted = [
            entry
            for entry in revisions.shelved_passages(self._campaign.read, self._chapter)
            if entry.uid in then and standing.isdisjoint(then[entry.uid].split("\n"))
        ]
        return sorted([*self._live, *deleted], key=lambda entry: (entry.position, entry.id))

    def _in_place_of(self, now: list[str], then: list[str]) -> list[str]:
        marks = [line for line in now if line.startswith(_START)]
        if then and then[0].startswith(_START) and now[:1] == marks[:1] != []:  # a passage written anew
            return [marks[0], *_unmarked(then[1:]), *marks[1:]]
        return [*_unmarked(then), *marks]


def _among(part: revisions.Passages, live: list[Entry]) -> revisions.Passages:
    """A revision of what is now only part of a chapter, with the rest around it as it stands."""
    uids = {uid for uid, _ in part}
    places = [index for index, entry in enumerate(live) if entry.uid in uids]
    start, end = (places[0], places[-1] + 1) if places else (len(live), len(live))
    standing = [(entry.uid, entry.body) for entry in live]
    return [*standing[:start], *part, *standing[end:]]


def _lines(passages: Iterable[tuple[str, str | None]]) -> list[str]:
    return [line for uid, body in passages for line in (_START + uid, *(body.split("\n") if body else ()))]


def _unmarked(lines: list[str]) -> list[str]:
    return ["" if line.startswith(_START) else line for line in lines]


def _texts(lines: list[str], first: str) -> dict[str, str]:
    """Lines before any mark belong to the first passage."""
    passages: dict[str, list[str]] = {}
    uid = first
    for line in lines:
        if not line.startswith(_START):
            if line or uid in passages:
                passages.setdefault(uid, []).append(line)
        elif (uid := line[1:]) in passages:
            passages[uid].append("")
        else:
            passages[uid] = []
    return {uid: "\n".join(parts) for uid, parts in passages.items()}


def _paragraphs(lines: list[str]) -> list[str]:
    return [line for line in _unmarked(lines) if line.strip()]


def _differences(then: list[str], now: list[str]) -> Iterator[Difference]:
    for tag, low, high, start, end in SequenceMatcher(None, then, now).get_opcodes():
        old, new = then[low:high], now[start:end]
        if tag == "equal" or _paragraphs(old) == _paragraphs(new):
            continue
        pairs = list(enumerate(zip(old, new, strict=False), start))
        if len(old) == len(new) and all(_START not in one + other for _, (one, other) in pairs):
            yield from (Difference(at, at + 1, [a], [b]) for at, (a, b) in pairs if a.strip() or b.strip())
        else:
            yield Difference(start, end, old, new)
