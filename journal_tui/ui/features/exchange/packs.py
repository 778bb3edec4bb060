"""Rule packs: starting, checking and adding one, and changing the open campaign's."""

from pathlib import Path

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import PACK
from journal_tui.journal.play import packs
from journal_tui.prose.phrases import counted
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.questions import Field
from journal_tui.storage.pack_files import install_pack, write_starter
from journal_tui.storage.packs import pack_headings
from journal_tui.ui.app import JournalApp
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.path_form import (
    PATH,
    PathForm,
    path_field,
    read_path,
    remembered,
    short_path,
)
from journal_tui.ui.shell.dialogs.picker import Item, Picker
from journal_tui.ui.shell.dialogs.reader import Reader
from journal_tui.ui.shell.dialogs.working import with_progress

_LAST = "rules"


async def new_pack(app: JournalApp) -> None:
    fields = [
        Field(key="id", label="Id", value="my-game", hint="Small letters, digits and hyphens."),
        path_field("Folder", short_path(Path.cwd()), "It gets a small, commented, playable pack to edit."),
    ]
    form: Form[Path] = PathForm(
        "New rules",
        fields,
        lambda form: write_starter(slug(form["id"]), read_path(form[PATH])),
        enter="write",
    )
    if path := await app.shell.show(form):
        remembered(_LAST, path)
        app.shell.say(f"Wrote {path.absolute()}. Edit it, then use {app.key_for('add_rules')}.", "good")


async def add_pack(app: JournalApp) -> None:
    """Checks first, and adds only when the writer has seen what it is."""
    hint = "A pack's TOML file or folder, or an Ironsworn or Starforged Datasworn file."
    form: Form[Path] = PathForm(
        "Check and add rules",
        [path_field("File", remembered(_LAST), hint)],
        lambda form: read_path(form[PATH]),
        enter="check",
    )
    while path := await app.shell.show(form):
        try:
            if await _check_and_add(app, path):
                return
        except Refusal as refusal:
            form.error = str(refusal)


async def _check_and_add(app: JournalApp, path: Path) -> bool:
    while True:
        pack, mistakes = await with_progress(app, "Checking", lambda _journal, _progress: packs.check(path))
        remembered(_LAST, path)
        if not mistakes:
            break
        listed = "\n".join(mistake.removeprefix(f"{path.parent}/") for mistake in mistakes)
        if not await app.shell.show(
            Reader(counted(len(mistakes), "mistake"), listed, keys={"enter": "check again"})
        ):
            return False
    if not await app.shell.confirm("No mistakes found", "\n".join(packs.describe(pack)), "add"):
        return False
    install_pack(pack)
    if app.desk is not None and app.desk.campaign.row.rules == pack["id"]:
        await _offer(app.desk, pack["id"])
    else:
        app.shell.say(f"Added “{pack['title']}”. A new campaign can have these rules now.", "good")
    return True


async def show_rules(desk: Desk) -> None:
    pack = desk.campaign.settings[PACK]
    keys = {"u": "take up other or edited rules"} | ({"m": "add a move"} if pack["system"] == "moves" else {})
    text = "\n\n".join([*packs.describe(pack), "The campaign keeps its own copy of these rules."])
    if key := await desk.show(Reader("Rules", text, keys=keys)):
        await (take_up if key == "u" else add_move)(desk)


async def take_up(desk: Desk) -> None:
    own = desk.campaign.settings[PACK]
    fitting = [pack for pack in pack_headings() if pack.system == own["system"]]
    if not fitting:
        raise Refusal(f"No such rules are on this computer. Use {desk.app.key_for('add_rules')}.")
    items = [Item(pack.id, pack.title, "in use" * (pack.id == own["id"]), pack.about) for pack in fitting]
    picked = await desk.show(Picker("Take up rules", items, search=None, start=own["id"], enter="compare"))
    if picked and picked.value:
        await _offer(desk, picked.value)


async def _offer(desk: Desk, pack_id: str) -> None:
    pack = packs.successor(desk.campaign, pack_id)
    changes = packs.differences(desk.campaign.settings[PACK], pack)
    text = "\n".join([*changes, "", "What has been played stays as it is."])
    if not changes:
        desk.say(f"The campaign has these rules already. After an edit, use {desk.app.key_for('add_rules')}.")
    elif await desk.shell.confirm(f"Take up “{pack['title']}” in this campaign?", text, "take up"):
        packs.take_up(desk.campaign, pack)
        desk.say(f"Now playing by “{pack['title']}”. {desk.app.key_for('undo_play')} undoes that.", "good")


async def add_move(desk: Desk) -> None:
    from journal_tui.rules.moves.new_move import move_form

    campaign = desk.campaign
    form: Form[str] = Form(
        "New move",
        move_form(campaign.settings[PACK]),
        lambda form: packs.add_move(campaign, form.values),
        enter="add",
    )
    if name := await desk.show(form):
        desk.say(f"Added “{name}”. {desk.app.key_for('move')} plays it.", "good")
