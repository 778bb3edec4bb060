"""Importing files as chapters, all in one transaction."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from journal_tui.decoding import check_encoding
from journal_tui.errors import Refusal
from journal_tui.formats.drafts import Draft, read_drafts
from journal_tui.formats.editable import Edited
from journal_tui.formats.merging import Piece, alike, fingerprint
from journal_tui.formats.passages import trimmed
from journal_tui.formats.sources import read_bytes, read_sources
from journal_tui.journal import chapters
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.compiling import Progress, prose_of
from journal_tui.journal.export_ledger import Ledger
from journal_tui.journal.export_options import is_language, publishing, set_publishing
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal
from journal_tui.journal.names import LONGEST_NAME
from journal_tui.journal.updating import add_blocks, draft_pieces, update_chapter
from journal_tui.prose.phrases import counted
from journal_tui.prose.text import clean_line
from journal_tui.prose.words import count_words
from journal_tui.rules.table import Table
from journal_tui.storage.edit import Edit
from journal_tui.story.rows import Chapter
from journal_tui.story.world import World

_ORIGIN = "imported"
"""In a chapter's `meta`: which file it came from, and what that held, so the next import can compare."""

Fate = Literal["added", "updated", "skipped"]


class ImportOptions(Struct, frozen=True, kw_only=True):
    encoding: str | None = None
    split: bool | None = None
    """Whether headings start chapters. By default they do in a lone file."""
    dry_run: bool = False


class Outcome(NamedTuple):
    fate: Fate
    title: str
    words: int


class ImportReport(Struct):
    chapters: list[Outcome] = []
    remarks: list[str] = []
    dry_run: bool = False

    @property
    def summary(self) -> str:
        count = Counter(outcome.fate for outcome in self.chapters)
        words = sum(outcome.words for outcome in self.chapters if outcome.fate == "added")
        parts = [f"{counted(count['added'], 'chapter')} added ({counted(words, 'word')})"]
        parts += [f"{count['updated']} updated"] * bool(count["updated"])
        parts += [f"{count['skipped']} already there"] * bool(count["skipped"])
        done = f"{', '.join(parts)}." if self.chapters else ""
        return f"Only a preview, so nothing has changed. {done}".strip() if self.dry_run else done

    @property
    def lines(self) -> list[str]:
        verbs = {"added": "Added", "updated": "Updated", "skipped": "Already there:"}
        told = [f"{verbs[fate]} “{title}” ({counted(words, 'word')})" for fate, title, words in self.chapters]
        return [line for line in [*told, *self.remarks, self.summary] if line]


class _DryRun(Exception):
    """Rolls back an import that was made only to see what it would do."""


def import_files(
    journal: Journal,
    name: str,
    paths: Sequence[Path],
    options: ImportOptions | None = None,
    progress: Progress | None = None,
) -> ImportReport:
    """Into the campaign of that name, or a new one. A `Campaign` that is open on it must then `refresh`."""
    options = options or ImportOptions()
    report = ImportReport(dry_run=options.dry_run)
    if options.encoding:
        check_encoding(options.encoding)
    if any(path.suffix.lower() == ".json" and not path.is_dir() for path in paths):
        _import_archive(journal, name, paths, report)
        return report
    sources = read_sources(paths, options.encoding, report.remarks)
    with _transaction(journal, options.dry_run):
        campaign = journal.find(name) or journal.create(name, "freeform", None)
        drafts, remarks = read_drafts(sources, options.split)
        report.remarks += remarks
        with campaign.edit() as edit:
            importer = _Importer(campaign, edit, report)
            for done, draft in enumerate(drafts, 1):
                importer.take(draft)
                if progress:
                    progress(done, len(drafts))
            if not len(campaign.tree) or not any(source.text.strip() for source in sources):
                raise Refusal(f"There is no text in “{paths[0]}”.")
    if not options.dry_run:
        _release(importer.merged_files)
    return report


def _import_archive(journal: Journal, name: str, paths: Sequence[Path], report: ImportReport) -> None:
    from journal_tui.journal.archive import import_archive

    if len(paths) > 1:
        raise Refusal("Import a json archive by itself, with no other files.")
    data = read_bytes(paths[0])
    with _transaction(journal, report.dry_run):
        report.remarks += import_archive(journal, name, data)
    if not report.dry_run:
        _release({paths[0]})


@contextmanager
def _transaction(journal: Journal, dry_run: bool) -> Iterator[None]:
    with suppress(_DryRun), journal.store.writing():
        yield
        if dry_run:
            raise _DryRun


def _release(files: set[Path]) -> None:
    for folder in {file.parent for file in files}:
        ledger = Ledger(folder)
        with suppress(Refusal):
            for file in files:
                if file.parent == folder:
                    ledger.release(file.name)
        ledger.save()


class _Importer:
    def __init__(self, campaign: Campaign, edit: Edit, report: ImportReport) -> None:
        self.campaign = campaign
        self.edit = edit
        self.report = report
        self.merged_files: set[Path] = set()
        self._last: Chapter | None = None
        self._taken: set[int] = set()
        # Only the chapters from before this import: two files may well say the same.
        self._known: dict[tuple[str, str], list[Chapter]] = {}
        for chapter in campaign.read.chapters():
            origin = _origin(chapter)
            clues = {"uid": chapter.uid, "title": chapter.title, **origin}
            for kind in ("uid", "title", "digest", "source"):
                self._known.setdefault((kind, clues.get(kind, "")), []).append(chapter)

    def take(self, draft: Draft) -> None:
        if len(draft.title) > LONGEST_NAME:  # a paragraph that only began like a heading
            draft.blocks.insert(0, draft.title)
            draft.title = f"{draft.title[:60].strip()}…"
        if draft.edited and (own := self._known.get(("uid", draft.edited.uid))):
            fate = self._take_edited(draft, draft.edited, self.campaign.chapter(own[0].id))
        else:
            fate = self._take_plain(draft)
        words = sum(count_words(block) for block in draft.blocks if isinstance(block, str))
        self.report.chapters.append(Outcome(fate, draft.title, words))

    def _take_edited(self, draft: Draft, edited: Edited, chapter: Chapter) -> Fate:
        self.merged_files.add(draft.source.path)
        pieces, base, earlier = edited.pieces, edited.base, _origin(chapter)
        export = _digest(base or [])
        if base and earlier.get("export") == export:  # this file has been imported before, and edited on
            base = earlier.get("since", "").split()
        keys = [fingerprint(draft.title), *(piece.key for piece in pieces)]
        renamed = bool(edited.heading) and keys[:1] != (base or [fingerprint(chapter.title)])[:1]
        changed = self._update(chapter, base[1:] if base else None, pieces, edited)
        if changed or renamed:
            title = draft.title if renamed else chapter.title
            self._note(chapter, {"export": export, "since": " ".join(keys)}, title=title)
        return "updated" if changed or renamed else "skipped"

    def _take_plain(self, draft: Draft) -> Fate:
        pieces = draft_pieces(draft)
        keys = [piece.key for piece in pieces]
        origin = {
            "digest": _digest([draft.title, *keys]),
            "source": _digest([os.fsencode(draft.source.path).hex(), draft.title]),
            "keys": " ".join(keys),
        }
        prose = "\n\n".join(block for block in draft.blocks if isinstance(block, str))
        for chapter in self._candidates("digest", origin["digest"]):
            self._taken.add(chapter.id)
            return "skipped"
        for chapter in self._candidates("title", draft.title):
            if all(piece.roll is None for piece in pieces) and self._prose(chapter) == prose:
                self._taken.add(chapter.id)
                return "skipped"
        for chapter in self._candidates("source", origin["source"]):
            base = _origin(chapter).get("keys", "").split()
            if not base or set(base) & set(keys) or alike(self._prose(chapter), prose):
                self._taken.add(chapter.id)
                changed = self._update(chapter, base, pieces, None)
                self._note(chapter, origin)
                return "updated" if changed else "skipped"
        self._add(draft, origin)
        return "added"

    def _candidates(self, kind: str, clue: str) -> Iterator[Chapter]:
        return (chapter for chapter in self._known.get((kind, clue), ()) if chapter.id not in self._taken)

    def _prose(self, chapter: Chapter) -> str:
        return trimmed(prose_of([e for e in self.campaign.read.entries(chapter.id) if e.kind == "prose"]))

    def _update(
        self, chapter: Chapter, base: list[str] | None, pieces: list[Piece], edited: Edited | None
    ) -> bool:
        update = update_chapter(self.edit, chapter, base, pieces, edited)
        if update.conflicts:
            both = counted(update.conflicts, "paragraph")
            self.report.remarks.append(
                f"“{chapter.title}”: {both} changed on both sides; both versions are kept."
            )
        return update.changed

    def _note(self, chapter: Chapter, origin: dict[str, str], **fields: Any) -> Chapter:
        return self.edit.update(chapter, meta=chapter.meta | {_ORIGIN: _origin(chapter) | origin}, **fields)

    def _add(self, draft: Draft, origin: dict[str, str]) -> None:
        if self._last is None:
            chapter = chapters.add(self.campaign, draft.title)
        else:  # nothing follows the last one, so the tree needn't be consulted for each
            chapter = self.edit.insert(Chapter(title=draft.title, parent=self._last.id))
            self.campaign.work_on(chapter.id)
        self._last = self._note(chapter, origin, **self._details(draft))
        add_blocks(self.edit, Spot(chapter.id), draft.blocks)

    def _details(self, draft: Draft) -> dict[str, Any]:
        matter, table = draft.matter, Table(World({}), self.campaign.cast)
        people = {name: table.find(name) for name in matter.facts.get("pov", ())}
        strangers = [name for name, who in people.items() if who is None]
        if strangers:
            draft.blocks.insert(0, f"%%pov: {', '.join(strangers)}%%")
            remark = (
                f"{draft.source.name}: no one in the cast is {' or '.join(strangers)}, so a note says it."
            )
            self.report.remarks.append(remark)
        if matter.text("author") and not publishing(self.campaign).author:
            set_publishing(self.campaign, author=matter.text("author"))
        if is_language(matter.text("lang")) and publishing(self.campaign).language == "en":
            set_publishing(self.campaign, language=matter.text("lang"))
        return {
            "pov": tuple(dict.fromkeys(filter(None, people.values()))),
            "status": clean_line(matter.text("status")),
            "synopsis": matter.text("synopsis"),
        }


def _origin(chapter: Chapter) -> dict[str, str]:
    origin = chapter.meta.get(_ORIGIN)
    return origin if isinstance(origin, dict) else {}


def _digest(texts: list[str]) -> str:
    return sha256("\n".join(texts).encode()).hexdigest()[:24]
