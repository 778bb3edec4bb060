"""Importing files as chapters, all in one transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from journal_tui.decoding import check_encoding
from journal_tui.errors import Refusal
from journal_tui.formats.drafts import read_drafts
from journal_tui.formats.obsidian import vault_around
from journal_tui.formats.sources import read_sources
from journal_tui.journal import chapters
from journal_tui.journal.exports.compiling import Progress
from journal_tui.journal.exports.export_ledger import Ledger
from journal_tui.journal.imports.import_report import ImportReport
from journal_tui.journal.imports.importing_chapters import ChapterImporter
from journal_tui.journal.imports.importing_pages import sort_out, take_notes
from journal_tui.journal.imports.importing_vault import Vault
from journal_tui.journal.journal import FIRST_TITLE, Journal


class ImportOptions(Struct, frozen=True, kw_only=True):
    encoding: str | None = None
    split: bool | None = None
    """Whether headings start chapters. By default they do in a lone file."""
    pages: bool = False
    """Notes that aren't the story become the notebook's pages."""
    dry_run: bool = False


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
    if any(map(is_archive, paths)):
        _import_archive(journal, name, paths, report)
        return report
    sources = read_sources(paths, options.encoding, report.remarks, _is_export)
    if not any(source.text.strip() for source in sources):
        raise Refusal(f"There is no text in “{paths[0]}”." if paths else "No file was given to import.")
    vault = Vault.find(sources)
    found = sort_out(paths, sources, vault) if options.pages or vault or vault_around(paths[0]) else None
    if found and options.pages:
        sources, vault = found.story, vault and Vault.find(found.story)
    elif found:
        report.offered = [path.stem for path in (*(each.path for each in found.notes), *found.beside)]
    drafts, remarks = (
        read_drafts(vault.journals, bool(options.split)) if vault else read_drafts(sources, options.split)
    )
    report.remarks += remarks
    with _transaction(journal, options.dry_run):
        campaign = journal.find(name) or journal.create(name, vault.rules if vault else "freeform", None)
        with campaign.edit() as edit:
            importer = ChapterImporter(campaign, edit, report)
            for done, draft in enumerate(drafts, 1):
                importer.take(draft)
                if progress:
                    progress(done, len(drafts))
            if vault:
                report.remarks += vault.settle(campaign, importer.first_added)
            if found and options.pages:
                take_notes(campaign, found, options.encoding, report)
                if not len(campaign.tree):
                    chapters.add(campaign, FIRST_TITLE)
    if not options.dry_run:
        _release(importer.merged_files)
    return report


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".json" and not path.is_dir()


def _is_export(file: Path) -> bool:
    return file.name in Ledger(file.parent).files


def _import_archive(journal: Journal, name: str, paths: Sequence[Path], report: ImportReport) -> None:
    from journal_tui.journal.archives.archive import import_archive
    from journal_tui.journal.archives.archive_file import archive_bytes

    if len(paths) > 1:
        raise Refusal("Import a json archive by itself, with no other files.")
    data = archive_bytes(paths[0])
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
