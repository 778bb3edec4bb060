"""All of a page but its text: its fields, and what can be done to it."""

from functools import partial

from journal_tui.journal.names import same_name
from journal_tui.journal.notebook import pages
from journal_tui.journal.notebook.pages import Page
from journal_tui.journal.play import sheets
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.cast import page_edits
from journal_tui.ui.features.cast.field_lines import Act, PageField
from journal_tui.ui.features.cast.names import enter_here
from journal_tui.ui.features.notebook.backlinks import linked_from
from journal_tui.ui.shell.dialogs.form import Form, text_prompt
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_WIDTH = 76


def heading(page: Page) -> str:
    return f"{page.title} · {page_edits.standing(page.person)}" if page.person else page.title


def tags_field(page: Page) -> PageField:
    return PageField(_edit_tags, "Tags", ", ".join(page.tags))


async def show_details(desk: Desk, key: str) -> bool:
    """Says whether it has gone somewhere."""
    undoing = desk.shell.undo_keys
    keys = {"f2": "rename"} | dict.fromkeys(undoing, "")
    picker: Picker[Act] = Picker("", [], search=None, numbered=False, enter="open", keys=keys, width=_WIDTH)
    while page := pages.page_at(desk.campaign, key):
        picker.title = heading(page)
        picker.fill(_items(desk, page, min(_WIDTH, desk.shell.size.width - 4) - 2))
        if (picked := await desk.show(picker)) is None:
            break
        act = _rename if picked.key == "f2" else picked.value
        if picked.key in undoing:
            await page_edits.attempt(desk, desk.shell.perform(undoing[picked.key]))
        elif act is not None and await page_edits.attempt(desk, act(desk, key)) is True:
            return True
        picker.query.key("ctrl+u", None)
        desk.reload()
    return False


def _items(desk: Desk, page: Page, width: int) -> list[ListItem[Act]]:
    fields = [tags_field(page), linked_from(desk, "page", page.key)]
    acts: list[tuple[Act, str]] = [(_rename, "Rename"), (_revisions, "Revisions")]
    if page.person:
        from journal_tui.ui.features.cast import cast_page
        from journal_tui.ui.features.cast.appearances import appears_in

        fields = [*cast_page.fields(desk, page.key), appears_in(desk, page.key), *fields]
        acts += cast_page.deeds(desk, page.key)
    else:
        acts += [(_join_the_cast, "Add to the cast"), (trash, "Move to the trash")]
    return [
        *(ListItem(field.act, row) for field in fields for row in field.rows(width, 2)),
        *(ListItem(act, [(title, "accent")]) for act, title in acts),
    ]


async def _edit_tags(desk: Desk, key: str) -> None:
    page = pages.require(desk.campaign, key)
    hint = "With commas between. The tag “secret” keeps a page out of the appendix."

    def save(typed: str) -> str:
        pages.set_tags(desk.campaign, page, typed.split(","))
        return typed

    await desk.show(text_prompt(page.title, "Tags", save, ", ".join(page.tags), hint))


async def _rename(desk: Desk, key: str) -> None:
    await desk.shell.call_handler("notebook.renaming:rename", key)


async def _revisions(desk: Desk, key: str) -> None:
    await desk.shell.perform("revisions", pages.row_for(desk.campaign, key))


async def _join_the_cast(desk: Desk, key: str) -> None:
    page = pages.require(desk.campaign, key)
    title, fields = page.title, [page_edits.kind_field("npc")]
    if namesake := next((each for each in desk.campaign.live_cast if same_name(each.name, title)), None):
        if await desk.shell.confirm(
            title, f"{title} is in the cast already. Add this text to their page?", "add"
        ):
            pages.give_to(desk.campaign, page, namesake)
        return

    def add(form: Form[object]) -> object:
        kind = page_edits.read_kind(form["kind"])
        return enter_here(desk, partial(sheets.add_person, desk.campaign, name=title, kind=kind))

    header = "The page stays as it is, and gains aliases, secrets, ties and a place in moves."
    await desk.show(Form(f"{title} in the cast", fields, add, header=header, enter="add"))


async def trash(desk: Desk, key: str) -> None:
    page = pages.require(desk.campaign, key)
    if page.person:
        await page_edits.trash(desk, key)
        return
    pages.trash(desk.campaign, page)
    desk.say_done(f"“{page.title}” is in the trash.")
