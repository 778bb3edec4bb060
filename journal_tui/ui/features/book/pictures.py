"""Attaching a picture, and opening one."""

from collections.abc import Callable

from journal_tui.errors import Refusal
from journal_tui.formats.pictures import LIMIT_IN_WORDS, Picture
from journal_tui.journal import pictures
from journal_tui.prose.pictures import find_pictures, spell_picture
from journal_tui.prose.writing import insert_paragraph
from journal_tui.rules.interface.questions import Field
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.plain_terminals import FewColors
from journal_tui.ui.features.book import footnotes
from journal_tui.ui.features.book.viewer import REPLACE, Viewer, open_outside
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.path_form import PATH, PathForm, path_field, read_path

FILE_HINT = f"PNG, JPEG, GIF or WebP, up to {LIMIT_IN_WORDS}. The journal keeps a copy."


async def attach(desk: Desk) -> None:
    text = desk.editors.text_in_use

    def place(picture: Picture, form: Form[bool]) -> None:
        address = pictures.keep(desk.campaign, picture)
        insert_paragraph(text.document, spell_picture(form["caption"], address))

    caption = Field(key="caption", label="Caption", hint="Readers see it under the picture. It may be empty.")
    if await _ask_for_one(desk, "Attach a picture", place, caption):
        desk.editors.follow_edit(text)
        desk.say(f"Attached. {desk.key_for('page')} on its line opens it.", "good")


async def portrait(desk: Desk, who: str) -> None:
    """Shows it, or asks for one."""
    campaign, name = desk.campaign, desk.campaign.name_of(who)
    address = pictures.portrait_of(campaign, who)
    picture = pictures.find(campaign, address)
    if picture is None or await show(desk, picture, name, replaceable=True) == REPLACE:
        await _ask_for_one(
            desk, f"{name} · portrait", lambda new, _: pictures.set_portrait(campaign, who, new)
        )


async def open_at_cursor(desk: Desk) -> bool:
    """A picture, or the other end of a footnote. Says whether the cursor was on either."""
    document = desk.editors.text_in_use.document
    if document.on_card:
        return False
    place = document.cursor - document.line().start
    here = next(
        (each for each in find_pictures(document.current_line()) if each.start <= place <= each.end), None
    )
    if here is None:
        return footnotes.follow(desk)
    if (picture := pictures.find(desk.campaign, here.address)) is None:
        raise Refusal("This campaign doesn't have that picture. Sync, if it is shared, or attach it again.")
    await show(desk, picture, here.plain_caption or "Picture")
    return True


async def show(desk: Desk, picture: Picture, title: str = "Picture", replaceable: bool = False) -> str | None:
    in_color = not any(isinstance(each, FewColors) for each in desk.editor.app.get_line_filters())
    key = await desk.show(Viewer(title, picture, in_color, replaceable))
    if key == "enter":
        desk.say(open_outside(picture))
    return key


async def _ask_for_one(
    desk: Desk, title: str, use: Callable[[Picture, Form[bool]], None], *more: Field
) -> bool:
    def submit(form: Form[bool]) -> bool:
        path = read_path(form[PATH])
        use(pictures.from_file(path), form)
        return True

    form = PathForm(title, [path_field("File", hint=FILE_HINT), *more], submit, enter="attach")
    return await desk.show(form) is True
