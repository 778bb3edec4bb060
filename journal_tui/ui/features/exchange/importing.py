"""Importing in the app: choosing the files, seeing what would happen, and doing it."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.code_pages import LATIN, OTHERS
from journal_tui.errors import Refusal
from journal_tui.formats.reading.intake import Encoded
from journal_tui.journal.imports.import_report import ImportReport
from journal_tui.journal.imports.importing import ImportOptions, import_files, is_archive
from journal_tui.journal.imports.importing_vault import SeveralCampaigns
from journal_tui.journal.journal import Journal
from journal_tui.journal.progress import Progress
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.ui.desk.workspace import Workspace
from journal_tui.ui.features.exchange.export_form import choice
from journal_tui.ui.features.exchange.import_preview import TURN, ImportPreview
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.path_form import PATH, PathForm, path_field, read_path, remembered
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.working import with_progress

_LAST = "import"
_NEW, _FITTING = "new", "fitting"


class _Job(NamedTuple):
    name: str
    path: Path
    options: ImportOptions


async def import_(workspace: Workspace) -> None:
    if workspace.desk is not None:
        workspace.desk.reload()
    form = PathForm(
        "Import", partial(_fields, workspace, remembered(_LAST)), partial(_job, workspace), enter="preview"
    )
    while job := await workspace.shell.show(form):
        try:
            if agreed := await _preview(workspace, job):
                _show(workspace, agreed, await _run(workspace, "Importing", agreed))
                return
        except Refusal as refusal:
            form.error = str(refusal)


async def _preview(workspace: Workspace, job: _Job) -> _Job | None:
    """The job as the writer agrees to it."""
    preview, options = ImportPreview(job.name), job.options
    while True:
        try:
            trial = await _run(workspace, "Reading", job._replace(options=replace(options, dry_run=True)))
        except SeveralCampaigns as several:
            items = [ListItem(name, name) for name in several.names]
            chosen = await workspace.shell.show(Picker("Which campaign of this vault?", items, search=None))
            if chosen is None or not chosen.value:
                return None
            options = replace(options, campaign=chosen.value)
            continue
        preview.show(trial, options.pages)
        if (picked := await workspace.shell.show(preview)) is None:
            return None
        if picked.key == "enter":
            return job._replace(options=replace(options, arrangement=preview.arrangement))
        if picked.key != TURN or picked.value is None:
            options = replace(options, pages=not options.pages)
        elif picked.value.kind == "guess":
            guess = trial.guesses[picked.value.place]
            answer = not guess.taken if guess.taken == guess.likely else None
            options = replace(options, answers={**options.answers, guess.kind: answer})
        else:
            encoding, files = [*trial.encodings.items()][picked.value.place]
            options = replace(
                options, encoding=await _encoding(workspace, files[0], encoding) or options.encoding
            )


async def _encoding(workspace: Workspace, file: Encoded, now: str) -> str | None:
    """Picked by how a line of the file reads in each."""
    items = [
        ListItem(page, sample, name, page)
        for page, name in (LATIN | OTHERS).items()
        if "\ufffd" not in (sample := file.sample_in(page))[:-1]
    ]
    picked = await workspace.shell.show(Picker("Which reads right?", items, start=now, preview_rows=1))
    return picked.value if picked else None


def _fields(workspace: Workspace, last: str, edits: Pairs) -> list[Field]:
    given = dict(edits)
    typed = given.get(PATH, last)
    path = read_path(typed) if typed.strip("'\"") else Path()
    archive = is_archive(path)
    its_own = Option(_FITTING, "Its own campaign", "Brought up to date if it is here, or else restored.")
    places = (
        *([its_own] if archive else []),
        Option(_NEW, "A new campaign"),
        *(Option(str(row.id), f"“{row.name}”") for row in workspace.journal.campaigns()),
    )
    usual = _FITTING if archive else str(workspace.desk.campaign.id) if workspace.desk else _NEW
    fields = [
        path_field("From", last, "Markdown, text or Word files, a folder or vault, or a json archive."),
        choice("into", "Into", usual, places),
    ]
    if given.get("into", usual) == _NEW:
        fields.append(
            Field(key="name", label="Name", value=workspace.journal.unused_name(path.stem or "My Story"))
        )
    if archive:
        return fields
    hint = "Leave it empty, and it is guessed. The preview offers the others."
    return [
        *fields,
        Field(key="encoding", label="Encoding", hint=hint),
    ]


def _job(workspace: Workspace, form: Form[_Job]) -> _Job:
    path, journal = read_path(form[PATH]), workspace.journal
    names = {str(row.id): row.name for row in journal.campaigns()}
    if form["into"] == _FITTING and is_archive(path):
        from journal_tui.journal.archives.archive import home_of
        from journal_tui.journal.archives.archive_file import archive_bytes

        name = home_of(journal, archive_bytes(path), workspace.desk.campaign if workspace.desk else None)
    elif form["into"] in names:
        name = names[form["into"]]
    elif journal.find(name := form["name"]):
        raise Refusal(f"There is a campaign called “{name}” already.")
    return _Job(name, path, ImportOptions(encoding=form["encoding"] or None, fill_first=True))


async def _run(workspace: Workspace, title: str, job: _Job) -> ImportReport:
    def work(journal: Journal, progress: Progress) -> ImportReport:
        return import_files(journal, job.name, [job.path], job.options, progress)

    return await with_progress(workspace.shell, workspace.journal.store.path, title, work)


def _show(workspace: Workspace, job: _Job, report: ImportReport) -> None:
    remembered(_LAST, job.path)
    campaign = workspace.journal.campaign(job.name)
    if workspace.desk is not None and workspace.desk.campaign.id == campaign.id:
        workspace.desk.reload()
        workspace.desk.open_chapter(campaign.chapter().id)
    else:
        workspace.open_campaign(campaign)
    workspace.shell.say(report.summary or report.remarks[-1], "good")
