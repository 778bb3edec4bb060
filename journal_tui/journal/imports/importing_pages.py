"""A vault's other notes as the notebook's pages: which they are, and adding or updating each."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from journal_tui.formats.pieces import paragraphs
from journal_tui.formats.reading import obsidian
from journal_tui.formats.reading.intake import Intake
from journal_tui.formats.sources import SourceFile, left_out
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.imports.import_report import ChapterFate, Fate, ImportReport
from journal_tui.journal.imports.importing_vault import Vault
from journal_tui.journal.imports.updating import add_blocks, update_chapter
from journal_tui.journal.notebook import pages
from journal_tui.journal.notebook.pages import Page
from journal_tui.prose.phrases import counted
from journal_tui.prose.text import name_key
from journal_tui.prose.words import count_words
from journal_tui.story.rows import Chapter

_ORIGIN = "note"
"""In a page's `meta`: what its file held, so that the next import can compare."""


class StoryAndNotes(NamedTuple):
    story: list[SourceFile]
    notes: list[SourceFile]
    templates: list[str]


def sort_out(paths: Sequence[Path], sources: list[SourceFile], vault: Vault | None) -> StoryAndNotes:
    """How an import would go with pages."""
    if vault is not None:
        lore = {each.path for each in vault.lore}
        return StoryAndNotes([each for each in sources if each.path not in lore], vault.lore, [])
    top = obsidian.vault_around(paths[0]) or _above(paths)
    named = {_name_under(top, source.path): source for source in sources}
    templates = [name for name in named if obsidian.is_template(name)]
    named = {name: source for name, source in named.items() if name not in templates}
    told = obsidian.story_among(named)
    if vault_left_unread(paths):
        told = {name for name in named if not obsidian.is_filed_with_notes(name)}
    story, notes = ([named[name] for name in named if (name in told) == wanted] for wanted in (True, False))
    return StoryAndNotes(story, notes, templates)


def vault_left_unread(paths: Sequence[Path]) -> Path | None:
    """The vault that they are only a part of."""
    root = obsidian.vault_around(paths[0])
    return None if any(path.resolve() == root for path in paths) else root


def _above(paths: Sequence[Path]) -> Path:
    """The folder above the one that holds them all, since that one's name may say what they are."""
    first, *others = (path.resolve() for path in paths)
    holding = (each for each in (first, *first.parents) if all(path.is_relative_to(each) for path in others))
    return next(holding, first).parent


def _name_under(top: Path, file: Path) -> str:
    return (file.relative_to(top) if file.is_relative_to(top) else file).as_posix()


def take_notes(campaign: Campaign, found: StoryAndNotes, intake: Intake, report: ImportReport) -> None:
    report.remarks += left_out(found.templates, "templates")
    known = {name_key(page.title): page for page in pages.every_page(campaign)}
    with campaign.edit() as edit:
        for note in obsidian.read_pages(found.notes, intake):
            origin = {_ORIGIN: " ".join(piece.key for piece in paragraphs(note.text))}
            fate: Fate = "added"
            if page := known.get(name_key(note.title)):
                fate = _update(campaign, page, note, origin, report)
            else:
                row = Chapter(kind="page", title=note.title, tags=pages.read_tags(note.tags), meta=origin)
                add_blocks(edit, Spot(edit.insert(row).id), [note.text])
            report.pages.append(ChapterFate(fate, note.title, count_words(note.text)))


def _update(
    campaign: Campaign, page: Page, note: obsidian.NotePage, origin: dict[str, str], report: ImportReport
) -> Fate:
    row = pages.row_for(campaign, page.key)
    if (base := row.meta.get(_ORIGIN)) == origin[_ORIGIN]:
        return "skipped"
    update = update_chapter(
        campaign, row, None if base is None else str(base).split(), paragraphs(note.text), None
    )
    with campaign.edit() as edit:
        edit.update(row, meta=row.meta | origin)
    pages.set_tags(campaign, page, [*page.tags, *note.tags])
    if update.conflicts:
        both = counted(update.conflicts, "paragraph")
        report.remarks.append(
            f"The page “{page.title}”: {both} changed on both sides; both versions are kept."
        )
    return "updated" if update.changed else "skipped"
