"""The start screen: opening, starting, renaming and deleting campaigns."""

from collections.abc import Sequence

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.journal import Summary
from journal_tui.prose.phrases import counted
from journal_tui.rules.questions import Field, Option
from journal_tui.storage.packs import pack_headings
from journal_tui.story.rows import CampaignRow
from journal_tui.ui.app import JournalApp
from journal_tui.ui.dialogs.form import Form, text_prompt
from journal_tui.ui.dialogs.picker import Item, Picker
from journal_tui.ui.rows import Row

_NEW, _SAMPLES, _MORE = "new", "samples", "more"
_KEYS = {"n": "new", "r": "rename", "delete": "delete"}


async def start_screen(app: JournalApp) -> None:
    """Returns once a campaign is open. With none open, Esc leaves the app."""
    before = app.desk
    while app.desk is before:
        summaries = app.journal.summaries()
        picker = Picker(
            "Campaigns",
            _items(summaries),
            search=None,
            enter="open",
            keys=_KEYS if summaries else {},
            header=_welcome,
        )
        picker.cancel_hint = "close" if before else ""
        picked = await app.shell.show(picker)
        if picked is None:
            if before is not None:
                return
        elif picked.key == "n" or (picked.value == _NEW and picked.key == "enter"):
            await _new(app)
        elif isinstance(picked.value, CampaignRow):
            await _act_on(app, app.journal.open(picked.value), picked.key)
            if app.desk is None:  # the open one was deleted
                before = None
        elif picked.key == "enter" and picked.value == _SAMPLES:
            from journal_tui.journal.samples import add_missing

            app.open_campaign(add_missing(app.journal))
        elif picked.key == "enter":
            await app.perform("palette")


def _welcome(_width: int) -> Sequence[Row]:
    return [[("Stories, played with dice.", "quiet italic")], []]


def _items(summaries: list[Summary]) -> list[Item[CampaignRow | str]]:
    items: list[Item[CampaignRow | str]] = [
        Item(
            row,
            [(row.name, "bold")],
            f"{row.rules} · {counted(chapters, 'chapter')} · {counted(words, 'word')}",
        )
        for row, chapters, words in summaries
    ]
    more = {
        _NEW: "+ Start a new campaign",
        _SAMPLES: "Read a sample story",
        _MORE: "Import, restore and more…",
    }
    return items + [Item(value, [(label, "accent")]) for value, label in more.items()]


async def _new(app: JournalApp) -> None:
    packs = tuple(Option(pack.id, pack.title, pack.about) for pack in pack_headings())
    fields = [
        Field(
            key="name",
            label="Name",
            value=app.journal.unused_name("My Story"),
            hint="You can change it later.",
        ),
        Field(key="rules", label="Rules", kind="choice", value="boarbristle", options=packs),
    ]
    form: Form[Campaign] = Form(
        "New campaign",
        fields,
        lambda form: app.journal.create(form["name"], form["rules"]),
        enter="start writing",
    )
    if campaign := await app.shell.show(form):
        app.open_campaign(campaign)


async def _act_on(app: JournalApp, campaign: Campaign, key: str) -> None:
    if key == "enter":
        app.open_campaign(campaign)
    elif key == "r":
        await app.shell.show(
            text_prompt("Rename", "Name", lambda name: app.journal.rename(campaign, name), campaign.name)
        )
    elif await app.shell.confirm(
        "Delete", f"Move “{campaign.name}” to the trash? You can get it back.", "delete"
    ):
        if app.desk is not None and app.desk.campaign.id == campaign.id:
            app.close_campaign()
            app.arrange_screen()
        app.journal.trash(campaign)
