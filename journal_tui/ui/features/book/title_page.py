"""What a book has besides its story."""

from journal_tui.journal import pictures
from journal_tui.journal.exports.export_options import publishing, set_publishing
from journal_tui.rules.interface.questions import Field
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.book.pictures import FILE_HINT
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.path_form import PATH, PathForm, path_field, read_path

_KEPT = "(the one attached)"


async def edit(desk: Desk) -> None:
    campaign, saved = desk.campaign, publishing(desk.campaign)
    fields = [
        Field(key="author", label="Author", value=saved.author, hint="The byline."),
        Field(key="subtitle", label="Subtitle", value=saved.subtitle),
        Field(
            key="dedication",
            label="Dedication",
            value=" ".join(saved.dedication.split()),
            hint="It has a page of its own, before the story.",
        ),
        path_field(
            "Cover", _KEPT if saved.cover else "", "Empty this to have none." if saved.cover else FILE_HINT
        ),
    ]

    def submit(form: Form[bool]) -> bool:
        changes = dict(form.changes)
        with campaign.edit("the edit to the title page"):
            if (typed := changes.pop(PATH, None)) is not None:
                changes["cover"] = typed and pictures.keep(campaign, pictures.from_file(read_path(typed)))
            set_publishing(campaign, **changes)
        return True

    if await desk.show(PathForm(f"Title page of “{campaign.name}”", fields, submit, enter="save")):
        desk.say(f"Saved. {desk.key_for('export')} exports the book.", "good")


async def write_note(desk: Desk) -> None:
    await desk.shell.perform("choose_reference", "authors note", "", True)
