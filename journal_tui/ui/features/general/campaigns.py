"""The start screen: opening, starting, renaming and deleting campaigns."""

from collections.abc import Sequence
from functools import partial

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.journal import Summary
from journal_tui.journal.play.pack_shelf import pack_headings
from journal_tui.journal.safety import backing_up, rescuing
from journal_tui.prose.phrases import counted
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.story.rows import CampaignRow, Shelf
from journal_tui.ui.desk.session import Session
from journal_tui.ui.drawing.rows import Row, wrapped
from journal_tui.ui.shell.dialogs.form import Form, text_prompt
from journal_tui.ui.shell.dialogs.picker import Item, Picker

_NEW, _SAMPLES, _MORE = "new", "samples", "more"
_KEYS = {"ctrl+n": "new", "f2": "rename", "delete": "delete"}


class _Start(Picker[CampaignRow | str]):
    ways_on: Sequence[tuple[str, str]] = ()
    """The app's own keys, for when there is no desk to go back to."""

    def hints(self) -> list[tuple[str, str]]:
        return [*super().hints(), *self.ways_on]


async def start_screen(session: Session) -> None:
    """Returns once a campaign is open. With none open, Esc does nothing."""
    before = session.desk
    while session.desk is before:
        summaries = session.journal.summaries()
        notices = _notices(session, summaries)
        picker = _Start(
            "Campaigns",
            _items(summaries)
            + [Item(name, [(session.shell.commands[name].title, "warning")]) for name in notices],
            search=None,
            enter="open",
            keys=_KEYS if summaries else {},
            header=partial(_welcome, session, list(notices.values())),
        )
        if before is None:
            picker.cancel_hint = ""
            picker.ways_on = [
                (key, name) for key, name in session.shell.keys.items() if name in ("help", "quit")
            ]
        picked = await session.shell.show(picker)
        if picked is None:
            if before is not None:
                return
        elif picked.key == "ctrl+n" or (picked.value == _NEW and picked.key == "enter"):
            await _new(session)
        elif isinstance(picked.value, CampaignRow):
            await _act_on(session, session.journal.open(picked.value), picked.key)
            if session.desk is None:  # the open one was deleted
                before = None
        elif picked.key == "enter" and picked.value == _SAMPLES:
            from journal_tui.journal.samples import add_missing

            session.open_campaign(add_missing(session.journal))
        elif picked.key == "enter":
            await session.shell.perform(picked.value if picked.value in notices else "palette")


def _notices(session: Session, summaries: list[Summary]) -> dict[str, str]:
    """Words that are not in the journal but can be had back, by the command that brings them."""
    path, notices = session.journal.store.path, {}
    if not summaries and not session.journal.campaigns(Shelf.TRASH) and (kept := backing_up.listed(path)):
        notices["restore"] = f"This journal is empty, but it has {counted(len(kept), 'backup')}."
    if rescuing.waiting(path):
        notices["rescued"] = "Some text that could not be saved was rescued."
    return notices


def _welcome(session: Session, notices: list[str], width: int) -> Sequence[Row]:
    """A desk has its own line for a mistake in the settings."""
    mistake = "" if session.desk else session.shell.preferences.first_mistake()
    warning = [row for said in (mistake, *notices) if said for row in wrapped(said, width, "warning")]
    return [[("Stories, played with dice.", "quiet italic")], *warning, []]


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


async def _new(session: Session) -> None:
    packs = tuple(Option(pack.id, pack.title, pack.about) for pack in pack_headings())
    fields = [
        Field(
            key="name",
            label="Name",
            value=session.journal.unused_name("My Story"),
            hint="You can change it later.",
        ),
        Field(key="rules", label="Rules", kind="choice", value="boarbristle", options=packs),
    ]
    form: Form[Campaign] = Form(
        "New campaign",
        fields,
        lambda form: session.journal.create(form["name"], form["rules"]),
        enter="start writing",
    )
    if campaign := await session.shell.show(form):
        session.open_campaign(campaign)


async def _act_on(session: Session, campaign: Campaign, key: str) -> None:
    if key == "enter":
        session.open_campaign(campaign)
    elif key == "f2":
        await session.shell.show(
            text_prompt("Rename", "Name", lambda name: session.journal.rename(campaign, name), campaign.name)
        )
    elif await session.shell.confirm(
        "Delete", f"Move “{campaign.name}” to the trash? You can get it back.", "delete"
    ):
        if session.desk is not None and session.desk.campaign.id == campaign.id:
            session.close_campaign()
        session.journal.trash(campaign)
