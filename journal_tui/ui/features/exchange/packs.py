"""Rule packs: starting, checking and adding one, and changing the open campaign's."""

from contextlib import suppress
from pathlib import Path

from journal_tui.errors import Refusal
from journal_tui.git import is_git_address
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.pack_sharing import keeping
from journal_tui.journal.pack_sharing.fetching import Arrival, SeveralPacks, fetch, unpack
from journal_tui.journal.play import pack_shelf, packs, taking_up
from journal_tui.prose.phrases import counted
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.questions import Field
from journal_tui.ui.desk.workspace import Workspace
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.dialogs.path_form import (
    PATH,
    PathForm,
    path_field,
    read_path,
    remembered,
    short_path,
)
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.shell import Shell
from journal_tui.ui.shell.working import with_progress

_LAST = "rules"


async def new_pack(shell: Shell) -> None:
    fields = [
        Field(key="id", label="Id", value="my-game", hint="Small letters, digits and hyphens."),
        path_field("Folder", short_path(Path.cwd()), "It gets a small, commented, playable pack to edit."),
    ]
    form: Form[Path] = PathForm(
        "New rules",
        fields,
        lambda form: pack_shelf.start(slug(form["id"]), read_path(form[PATH])),
        enter="write",
    )
    if path := await shell.show(form):
        remembered(_LAST, path)
        shell.say(f"Wrote {path.absolute()}. Edit it, then use {shell.key_for('add_rules')}.", "good")


async def add_pack(workspace: Workspace) -> None:
    """Checks first, and adds only when the writer has seen what it is."""
    hint = "A pack's TOML file, folder, zip or git URL, or an Ironsworn or Starforged Datasworn file."
    form: Form[str] = PathForm(
        "Add a game or other rules",
        [path_field("File or URL", remembered(_LAST), hint)],
        lambda form: form[PATH] if is_git_address(form[PATH]) else str(read_path(form[PATH])),
        enter="check",
    )
    while place := await workspace.shell.show(form):
        try:
            if await _check_and_add(workspace, place):
                return
        except Refusal as refusal:
            form.error = str(refusal)


async def _check(workspace: Workspace, place: str) -> Arrival | None:
    title = "Fetching" if is_git_address(place) else "Checking"
    try:
        return await with_progress(
            workspace.shell,
            workspace.journal.store.path,
            title,
            lambda _journal, progress: fetch(place, None, progress),
        )
    except SeveralPacks as several:
        items = [ListItem(bundle, pack_id) for pack_id, bundle in several.found.items()]
    picked = await workspace.shell.show(Picker("Which pack?", items, search=None, enter="check"))
    if not (picked and (bundle := picked.value)):
        return None
    return await with_progress(
        workspace.shell, workspace.journal.store.path, "Checking", lambda _journal, _progress: unpack(bundle)
    )


async def _check_and_add(workspace: Workspace, place: str) -> bool:
    while (arrival := await _check(workspace, place)) is not None:
        if not is_git_address(place):
            remembered(_LAST, Path(place))
        if not (mistakes := arrival.mistakes):
            break
        listed = "\n".join(mistake.removeprefix(f"{Path(place).parent}/") for mistake in mistakes)
        if not await workspace.shell.show(
            Pager(counted(len(mistakes), "mistake"), listed, keys={"enter": "check again"})
        ):
            return False
    if arrival is None:
        return False
    pack, about = arrival.pack, [*packs.describe(arrival.pack), *arrival.remarks]
    if keeping.replaces_another(arrival):
        about += ["", "It replaces the added pack with this id, of which a copy is kept."]
    if not await workspace.shell.confirm("No mistakes found", "\n".join(about), "add"):
        return False
    await with_progress(
        workspace.shell,
        workspace.journal.store.path,
        "Adding",
        lambda _journal, _progress: keeping.add(arrival),
    )
    campaign = workspace.desk and workspace.desk.campaign
    if campaign and pack["id"] in (campaign.row.rules, *(each["id"] for each in campaign.companions)):
        await _offer(campaign, workspace.shell, pack["id"])
    else:
        workspace.shell.say(f"Added “{pack['title']}”. A new campaign can have these rules now.", "good")
    return True


async def show_rules(campaign: Campaign, shell: Shell) -> None:
    told = packs.describe(campaign.settings[PACK])
    for pack in campaign.companions:
        title, *more = packs.describe(pack)
        told += [f"Also {title}", *more]
    text = "\n\n".join([*told, "The campaign keeps its own copy of these rules."])
    commands = {"u": "take_up_rules", "c": "companions", "o": "own_rules"}
    keys = {"u": "take up other rules", "c": "companions", "o": "your own rules"}
    if key := await shell.show(Pager("Rules", text, keys=keys)):
        await shell.perform(commands[key])


async def take_up(campaign: Campaign, shell: Shell) -> None:
    """Lists the games whose sheets fit, and the companions. One that has changed is highlighted."""
    held = {pack["id"]: pack for pack in (campaign.settings[PACK], *campaign.companions)}
    items, changed = [], []
    for heading in pack_shelf.pack_headings():
        with suppress(Refusal):  # a damaged one can't be taken up
            pack = pack_shelf.read_pack(heading.id)
            if heading.id in held:
                changed += [heading.id] if taking_up.changes(campaign, pack) else []
                note = "in use · has changed" if heading.id in changed else "in use"
                items.append(ListItem(heading.id, heading.title, note, heading.about))
            elif not (heading.companion or taking_up.misfit(campaign, pack)):
                items.append(ListItem(heading.id, heading.title, "", heading.about))
    if not items:
        raise Refusal(f"No such rules are on this computer. Use {shell.key_for('add_rules')}.")
    start = [*changed, *held][0]
    picked = await shell.show(Picker("Take up rules", items, search=None, start=start, enter="compare"))
    if picked and picked.value:
        await _offer(campaign, shell, picked.value)


async def _offer(campaign: Campaign, shell: Shell, pack_id: str) -> None:
    pack = taking_up.successor(campaign, pack_id)
    changes = taking_up.changes(campaign, pack)
    text = "\n".join([*changes, "", "What has been played stays as it is, and so do your own rules."])
    if not changes:
        shell.say(f"The campaign has these rules already. After an edit, use {shell.key_for('add_rules')}.")
    elif await shell.confirm(f"Take up “{pack['title']}” in this campaign?", text, "take up"):
        shell.say(f"{taking_up.take_up(campaign, pack)} {shell.key_for('undo_play')} undoes it.", "good")
