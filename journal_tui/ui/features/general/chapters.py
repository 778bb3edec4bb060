"""Starting a chapter, describing one, and stepping between them."""

from journal_tui.errors import Refusal
from journal_tui.journal import chapters
from journal_tui.journal.history.lines import fork_spot
from journal_tui.journal.notebook.plans import planned_after
from journal_tui.journal.play.sheets import player_characters
from journal_tui.prose.phrases import listed
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.story.rows import Chapter
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.shell.dialogs.form import Form


async def new_chapter(desk: Desk, after: Chapter | None = None, where: str = "end") -> Chapter | None:
    """`where` is "end", "after" or "branch", and the writer can change it. A planned chapter comes first."""
    campaign, here = desk.campaign, after or desk.chapter
    places: tuple[Option, ...] = (
        Option("end", "At the end"),
        Option("after", f"Right after “{here.title}”"),
        Option("branch", f"As a branch after “{here.title}”", "A “what if”, with sheets of its own."),
    )
    line = campaign.tree.line(here.id)
    planned = planned_after(campaign, here.id) if where == "end" else None
    if planned:
        where, places = "planned", (Option("planned", "The one that is planned next"), *places)

    def fields(edits: Pairs) -> list[Field]:
        begun = planned if dict(edits).get("where", where) == "planned" else None
        return [
            Field(key="title", label="Title", value=begun.title if begun else f"Chapter {len(line) + 1}"),
            Field(key="where", label="Where", kind="choice", value=where, options=places),
            *_pov_fields(desk, begun.pov if begun and not begun.pov_follows else ()),
        ]

    def submit(form: Form[Chapter]) -> Chapter:
        title, pov = form["title"], _pov(desk, form)
        if planned and form["where"] == "planned":
            return (
                chapters.describe(campaign, planned, title=title, pov=pov, pov_follows=not pov)
                if form.changes
                else planned
            )
        parent = line[-1] if form["where"] == "end" else here.id
        return chapters.add(campaign, title, parent, form["where"] == "branch", pov)

    chapter = await desk.show(Form("New chapter", fields, submit, enter="start writing", width=96))
    if chapter is not None:
        desk.open_chapter(chapter.id)
    return chapter


async def edit_details(desk: Desk, chapter: Chapter | None = None, start: str = "") -> None:
    edited = chapter or desk.chapter
    fields = [
        Field(key="title", label="Title", value=edited.title),
        Field(key="synopsis", label="Synopsis", value=edited.synopsis),
        Field(
            key="status", label="Status", value=edited.status, hint="In your own words: draft, revised, done"
        ),
        *_pov_fields(desk, () if edited.pov_follows else edited.pov, edited),
    ]

    def submit(form: Form[Chapter]) -> Chapter:
        details: dict[str, object] = {key: form[key] for key in ("title", "synopsis", "status")}
        if any(key in desk.campaign.cast for key, _ in form.changes):
            details |= {"pov": _pov(desk, form), "pov_follows": not _pov(desk, form)}
        if form["synopsis"] and not edited.synopsis and not edited.words:
            details["planned"] = True
        return chapters.describe(desk.campaign, edited, **details)

    await desk.show(Form("Chapter", fields, submit, start=start, enter="save", width=96))


async def previous_chapter(desk: Desk) -> None:
    parent = desk.campaign.tree.parents[desk.chapter.id]
    if parent is None:
        raise Refusal("This is the first chapter.")
    if fork := fork_spot(desk.campaign, desk.chapter.id):
        desk.go_to(fork)
    else:
        desk.open_chapter(parent)


async def next_chapter(desk: Desk) -> None:
    following = desk.campaign.tree.children(desk.chapter.id)
    if not following:
        raise Refusal(f"This is the last chapter. {desk.key_for('new_chapter')} starts another.")
    desk.open_chapter(following[0])


def _pov_fields(desk: Desk, chosen: tuple[str, ...], chapter: Chapter | None = None) -> list[Field]:
    acting = listed(map(desk.campaign.name_of, chapter.viewpoints)) if chapter and chapter.pov_follows else ""
    hint = f"With none ticked, it is whoever acts in the chapter{f': so far {acting}' if acting else ''}."
    return [
        Field(
            key=who,
            label=f"{desk.campaign.name_of(who)}'s point of view",
            kind="flag",
            value=str(who in chosen).lower(),
            hint=hint,
        )
        for who in dict.fromkeys([*player_characters(desk.campaign), *chosen])
    ]


def _pov(desk: Desk, form: Form[Chapter]) -> tuple[str, ...]:
    return tuple(key for key, value in form.values if key in desk.campaign.cast and value == "true")
