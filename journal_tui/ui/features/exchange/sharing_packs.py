"""The packs on this computer: exporting one as a zip, and removing one."""

from pathlib import Path

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.journal import Journal
from journal_tui.journal.pack_sharing import exporting, keeping
from journal_tui.journal.play.pack_shelf import is_shipped, pack_headings, pack_paths
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.questions import Field
from journal_tui.story.rows import CampaignRow
from journal_tui.ui.desk.workspace import Workspace
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.path_form import PATH, PathForm, path_field, read_path, short_path
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.working import with_progress


async def manage_packs(workspace: Workspace) -> None:
    picker = Picker("Rules", _items(workspace), search=None, enter="export", keys={"delete": "remove"})
    picked = await workspace.shell.show(picker)
    if not (picked and picked.value):
        return
    if picked.key != "delete":
        await _export(workspace, picked.value)
    elif isinstance(picked.value, str):
        await _remove(workspace, picked.value)
    else:
        raise Refusal("A campaign can't do without its own copy of its rules.")


async def export_own_rules(workspace: Workspace, campaign: Campaign) -> None:
    await _export(workspace, campaign.row)


def _items(workspace: Workspace) -> list[ListItem[str | CampaignRow]]:
    """Added packs come before shipped ones. A damaged one is listed too, so that it can be removed."""
    headings = {pack.id: pack for pack in pack_headings()}
    items: list[ListItem[str | CampaignRow]] = []
    for key in sorted(pack_paths(), key=is_shipped):
        if pack := headings.get(key):
            origin = "comes with the app" if is_shipped(key) else "added"
            items.append(ListItem(key, pack.title, origin, pack.about))
        else:
            items.append(ListItem(key, key, "damaged"))
    if workspace.desk is not None:
        about = "As a new pack, with the fields, rolls, decks and tables that you added to it."
        items.append(ListItem(workspace.desk.campaign.row, "This campaign's rules", "", about))
    return items


async def _export(workspace: Workspace, source: str | CampaignRow) -> None:
    if isinstance(source, str):
        fields = [
            path_field(
                "File", short_path(Path(f"{source.rpartition('/')[2]}.zip")), "A zip that anyone can add."
            )
        ]
    else:
        fields = [
            Field(
                key="id",
                label="Id",
                value=f"my-{source.rules.rpartition('/')[2]}",
                hint="Small letters, digits and hyphens.",
            ),
            path_field("Folder", short_path(Path.cwd()), "It gets a zip that anyone can add."),
        ]
    form: Form[Path] = PathForm("Export rules", fields, lambda form: read_path(form[PATH]), enter="export")

    def write(journal: Journal, out: Path) -> str:
        if isinstance(source, str):
            export = exporting.export_pack(source)
        else:
            export = exporting.export_campaign(journal.open(source), slug(form["id"]))
            out = out if out.suffix.lower() == ".zip" else out / f"{export.pack_id}.zip"
        return " ".join([f"Wrote {short_path(exporting.write_export(export, out))}.", *export.remarks])

    while out := await workspace.shell.show(form):
        try:
            told = await with_progress(
                workspace.shell,
                workspace.journal.store.path,
                "Exporting",
                lambda journal, _progress: write(journal, out),
            )
        except Refusal as refusal:
            form.error = str(refusal)
        else:
            workspace.shell.say(told, "good")
            return


async def _remove(workspace: Workspace, pack_id: str) -> None:
    told = [*keeping.users_of(workspace.journal, pack_id), "A zip of it is kept, which can be added again."]
    if await workspace.shell.confirm(f"Remove “{pack_id}”?", "\n\n".join(told), "remove"):
        copy = await with_progress(
            workspace.shell,
            workspace.journal.store.path,
            "Removing",
            lambda _journal, _progress: keeping.remove(pack_id),
        )
        workspace.shell.say(f"Removed. Its copy is {short_path(copy)}.", "good")
