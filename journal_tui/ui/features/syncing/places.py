"""Naming a place to sync with, and joining a campaign at one."""

from collections.abc import Callable
from functools import partial

from journal_tui.errors import JournalError, Refusal
from journal_tui.git import check_folder, is_git_address
from journal_tui.journal.journal import Journal
from journal_tui.journal.syncing import exchanging, joining, status
from journal_tui.rules.interface.questions import Field
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.workspace import Workspace
from journal_tui.ui.features.syncing.syncer import SyncWanted
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.path_form import PATH, FolderForm, read_path
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.working import with_progress

_PLACE_HINT = (
    "A folder that Dropbox, Syncthing or a stick carries, or a git remote."
    " Tab completes the path, and then goes to the next field."
)


async def sync_now(desk: Desk) -> None:
    if status.place_of(desk.campaign):
        desk.events.send(SyncWanted())
    else:
        await choose_place(desk)


async def choose_place(desk: Desk) -> None:
    campaign = desk.campaign
    place = status.place_of(campaign)
    header = "Everyone who can open the place can read the whole campaign, secrets too."
    form = _form("Sync", place, campaign.writer, header, "sync", {"ctrl+t": "stop syncing"} if place else {})
    if answers := await desk.show(form):
        desk.events.send(SyncWanted((f"--with={answers[0]}", f"--name={answers[1]}")))
    elif form.pressed:
        desk.say(exchanging.stop_syncing(campaign))


async def join(workspace: Workspace) -> None:
    shell, path = workspace.shell, workspace.journal.store.path
    form = _form("Join a campaign", "", "", "", "look there", {})
    while answers := await shell.show(form):
        place, writer = answers
        try:
            found = await with_progress(shell, path, "Looking", partial(_look, place))
            if offer := found[0] if len(found) == 1 else await _pick(workspace, found):
                await _join(workspace, place, offer, writer)
                return
        except JournalError as error:
            form.error = str(error)


def _look(place: str, journal: Journal, progress: Callable[[int, int], None]) -> list[joining.Offer]:
    return joining.offers(journal, place, progress)


async def _pick(workspace: Workspace, found: list[joining.Offer]) -> joining.Offer | None:
    items = [ListItem(offer, offer.names[0], ", ".join(offer.writers)) for offer in found]
    picked = await workspace.shell.show(Picker("Join which campaign?", items, enter="join"))
    return picked.value if picked else None


async def _join(workspace: Workspace, place: str, offer: joining.Offer, writer: str) -> None:
    name = await with_progress(
        workspace.shell,
        workspace.journal.store.path,
        f"Joining “{offer.names[0]}”",
        lambda journal, progress: joining.join(journal, place, offer, writer, progress).name,
    )
    workspace.open_campaign(workspace.journal.campaign(name))
    workspace.shell.say(f"Joined “{name}”. It syncs by itself from now on.", "good")


def _form(
    title: str, place: str, writer: str, header: str, enter: str, keys: dict[str, str]
) -> Form[tuple[str, str]]:
    fields = [
        Field(key=PATH, label="Place", value=place, hint=_PLACE_HINT),
        Field(
            key="writer",
            label="Your name",
            value=writer,
            hint="For sharing with friends. Use the same one on all your own computers.",
        ),
    ]
    return FolderForm(title, fields, _answers, header=header, enter=enter, keys=keys)


def _answers(form: Form[tuple[str, str]]) -> tuple[str, str]:
    typed = form[PATH]
    if is_git_address(typed) and ":" in typed:
        return typed, form["writer"]
    if not typed or not (read_path(typed).is_absolute() or typed.startswith(".")):
        raise Refusal("Type a folder's whole path, such as ~/Dropbox/stories, or a git remote's address.")
    check_folder(read_path(typed))
    return str(read_path(typed)), form["writer"]
