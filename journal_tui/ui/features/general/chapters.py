"""Starting a chapter, describing one, and stepping between them."""

from journal_tui.errors import Refusal
from journal_tui.journal import chapters
from journal_tui.journal.play.sheets import player_characters
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.story.rows import Chapter
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.shell.dialogs.form import Form


async def new_chapter(desk: Desk, after: Chapter | None = None, where: str = "end") -> Chapter | None:
    """`where` is "end", "after" or "branch", and the writer can change it."""
    campaign, here = desk.campaign, after or desk.chapter
    places = (
        Option("end", "At the end"),
        Option("after", f"Right after “{here.title}”"),
        Option("branch", f"As a branch after “{here.title}”", "A “what if”, with sheets of its own."),
    )
    line = campaign.tree.line(here.id)
    fields = [
        Field(key="title", label="Title", value=f"Chapter {len(line) + 1}"),
        Field(key="where", label="Where", kind="choice", value=where, options=places),
        *_pov_fields(desk, (desk.actor,) if desk.actor else ()),
    ]

    def submit(form: Form[Chapter]) -> Chapter:
        parent = line[-1] if form["where"] == "end" else here.id
        return chapters.add(campaign, form["title"], parent, form["where"] == "branch", _pov(desk, form))

    chapter = await desk.show(Form("New chapter", fields, submit, enter="start writing"))
    if chapter is not None:
        desk.open_chapter(chapter.id)
    return chapter


async def edit_details(desk: Desk, chapter: Chapter | None = None) -> None:
    edited = chapter or desk.chapter
    fields = [
        Field(key="title", label="Title", value=edited.title),
        Field(key="synopsis", label="Synopsis", value=edited.synopsis),
        Field(
            key="status", label="Status", value=edited.status, hint="In your own words: draft, revised, done"
        ),
        *_pov_fields(desk, edited.pov),
    ]

    def submit(form: Form[Chapter]) -> Chapter:
        details = {key: form[key] for key in ("title", "synopsis", "status")}
        return chapters.describe(desk.campaign, edited, pov=_pov(desk, form), **details)

    await desk.show(Form("Chapter", fields, submit, enter="save"))


async def previous_chapter(desk: Desk) -> None:
    parent = desk.campaign.tree.parents[desk.chapter.id]
    if parent is None:
        raise Refusal("This is the first chapter.")
    desk.open_chapter(parent)


async def next_chapter(desk: Desk) -> None:
    following = desk.campaign.tree.children(desk.chapter.id)
    if not following:
        raise Refusal(f"This is the last chapter. {desk.key_for('new_chapter')} starts another.")
    desk.open_chapter(following[0])


def _pov_fields(desk: Desk, chosen: tuple[str, ...]) -> list[Field]:
    return [
        Field(
            key=who,
            label=f"{desk.campaign.name_of(who)}'s point of view",
            kind="flag",
            value=str(who in chosen).lower(),
            hint="A character's chapters make their storyline.",
        )
        for who in dict.fromkeys([*player_characters(desk.campaign), *chosen])
    ]


def _pov(desk: Desk, form: Form[Chapter]) -> tuple[str, ...]:
    return tuple(key for key, value in form.values if key in desk.campaign.cast and value == "true")
