"""Exporting from the app."""

from functools import partial

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.exports import exporting
from journal_tui.journal.exports.export_ledger import InTheWay
from journal_tui.journal.exports.export_options import ExportOptions, set_publishing
from journal_tui.journal.journal import Journal
from journal_tui.journal.layout import set_one_enter
from journal_tui.journal.progress import Progress
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.exchange.export_form import ExportChoices
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.path_form import PATH, PathForm
from journal_tui.ui.shell.shell import Shell
from journal_tui.ui.shell.working import with_progress


async def export(desk: Desk) -> None:
    campaign = desk.campaign
    choices = ExportChoices(campaign, desk.chapter)

    def submit(form: Form[ExportOptions]) -> ExportOptions:
        if not form[PATH]:
            raise Refusal("Say where the export should go.")
        if byline := {key: value for key, value in form.changes if key in ("author", "language")}:
            set_publishing(campaign, **byline)
        if form["paragraphs"] == "enter":
            set_one_enter(campaign, True)
        return choices.options(form.values)

    def preview(form: Form[ExportOptions]) -> str:
        options = choices.options([pair for pair in form.values if pair[0] != PATH])
        return exporting.preview(campaign, options, one_enter=form["paragraphs"] == "enter" or None)

    status = (lambda form: choices.advice(form.values)) if choices.may_advise else None
    form = PathForm("Export", choices.fields, submit, enter="export", status=status).with_preview(preview)
    while options := await desk.show(form):
        try:
            done = await _write(campaign, desk.shell, options)
        except Refusal as refusal:
            form.error = str(refusal)
            continue
        if done is not None:
            if choices.last.follow and not options.follow and options.path.absolute() == choices.last.path:
                exporting.stop_following(campaign)
            said = f"{done.message}. The folder now follows the journal." if options.follow else done.message
            message = " ".join([said, *done.warnings])
            desk.say(message, "warning" if done.warnings else "good")
            return


async def _write(campaign: Campaign, shell: Shell, options: ExportOptions) -> exporting.Exported | None:
    """None if the writer would rather keep a file that is in the way."""

    def work(wanted: ExportOptions, journal: Journal, progress: Progress) -> exporting.Exported:
        return exporting.export(journal.open(campaign.row), wanted, progress)

    options = replace(options, out=f"{options.path.absolute()}{'/' if options.to_folder else ''}")
    try:
        return await with_progress(shell, campaign.store.path, "Exporting", partial(work, options))
    except InTheWay as obstacle:
        reasons = "\n".join(f"{why}." for why in obstacle.reasons)
    if not await shell.confirm("Overwrite?", reasons, "overwrite"):
        return None
    return await with_progress(
        shell, campaign.store.path, "Exporting", partial(work, replace(options, force=True))
    )
