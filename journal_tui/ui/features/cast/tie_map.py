"""The maps of one person's circle and of the whole cast, as of any chapter, and their export."""

import os

from journal_tui.errors import Refusal
from journal_tui.files import safe_file_name
from journal_tui.journal.cast.groupings import groupings
from journal_tui.journal.cast.relationships import Web
from journal_tui.journal.folding import Spot
from journal_tui.prose.phrases import capital, counted
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.cast.circle_map import FIND, TieMap
from journal_tui.ui.features.cast.page_edits import attempt, living, pick_person
from journal_tui.ui.features.cast.whole_map import CastMap
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.path_form import read_path, short_path
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_CHAPTER, _EARLIER, _LATER, _PAGE, _EXPORT = "ctrl+o", "shift+left", "shift+right", "tab", "ctrl+e"
_GROUPED_BY = "local/cast-map"
_OTHER_VIEW = "ctrl+t"
_IN_TIME = {_CHAPTER: "chapter", _EARLIER: "earlier", _LATER: "later"}
_CAST_KEYS = {_PAGE: "page", _OTHER_VIEW: "group by", **_IN_TIME}
_KEYS = {_OTHER_VIEW: "whole cast", **_IN_TIME, _PAGE: "page", _EXPORT: "export"}


async def show_map(desk: Desk, centre: str | None = None, within_whole: int | None = None) -> bool:
    """Says whether it ended in a jump. `within_whole` is the chapter of the whole map, if that led here."""
    campaign, chapter = desk.campaign, within_whole or desk.chapter.id
    centre = centre or desk.actor or next((person.uid for person in living(campaign)), None)
    if centre is None:
        raise Refusal(f"There is no one to draw yet. {desk.key_for('cast')} adds to the cast.")
    picture = TieMap(Web(campaign, Spot(chapter)), centre, campaign.name_of, _KEYS)
    while True:
        picture.title = f"Relationships · at the end of “{campaign.chapter(chapter).title}”"
        key, centre = await desk.show(picture), picture.centre
        if key is None or (key == _OTHER_VIEW and within_whole):
            return False
        if key == _OTHER_VIEW:
            return await show_whole_cast(desk, centre, chapter)
        if key in _IN_TIME:
            chapter = await _travel(desk, key, chapter)
        elif key == FIND:
            centre = await pick_person(desk, "Centre the map on", typed=picture.typed) or centre
        elif key == _EXPORT:
            await attempt(desk, _export(desk, chapter, centre))
        elif await desk.shell.perform("page", centre):
            return True
        picture.show(Web(campaign, Spot(chapter)), centre, picture.highlighted)


async def show_whole_cast(desk: Desk, start: str | None = None, chapter: int | None = None) -> bool:
    """Says whether it ended in a jump."""
    campaign, chapter = desk.campaign, chapter or desk.chapter.id
    picture, label = (
        CastMap(campaign.name_of, _CAST_KEYS, start or desk.actor),
        campaign.settings.get(_GROUPED_BY),
    )
    while campaign.live_cast:
        web = Web(campaign, Spot(chapter))
        ways = {way.label: way for way in groupings(campaign, web)}
        way = ways.get(label or "") or next(iter(ways.values()))
        picture.title = f"The whole cast · at the end of “{campaign.chapter(chapter).title}”"
        picture.show(web, way)
        if (key := await desk.show(picture)) is None:
            return False
        if key in _IN_TIME:
            label, chapter = way.label, await _travel(desk, key, chapter)
        elif key == _OTHER_VIEW:
            items = [
                ListItem(name, capital(name), counted(len(each.groups), "group"))
                for name, each in ways.items()
            ]
            if picked := await desk.show(Picker("Group by", items, search=None, start=way.label, width=44)):
                label = picked.value
                desk.remember(_GROUPED_BY, label)
        elif await (
            desk.shell.perform("page", picture.who) if key == _PAGE else show_map(desk, picture.who, chapter)
        ):
            return True
    raise Refusal(f"There is no one to draw yet. {desk.key_for('cast')} adds to the cast.")


async def _travel(desk: Desk, key: str, chapter: int) -> int:
    if key == _CHAPTER:
        from journal_tui.ui.features.history.outline_view import pick_chapter

        return await pick_chapter(desk, "As of the end of", chapter) or chapter
    tree = desk.campaign.tree
    line = tree.line(desk.chapter.id)
    line = line if chapter in line else tree.line(chapter)
    return line[max(0, min(line.index(chapter) + (1 if key == _LATER else -1), len(line) - 1))]


async def export_map(desk: Desk) -> None:
    await _export(desk, desk.chapter.id, desk.actor)


async def _export(desk: Desk, chapter: int, centre: str | None) -> None:
    campaign = desk.campaign
    circle = [Option(centre, f"{campaign.name_of(centre)}'s circle")] if centre else []
    default = f"{safe_file_name(campaign.name)} map.mmd"
    fields = [
        Field(key="file", label="File", value=default, hint="A .md file gets a fenced block"),
        Field(
            key="who", label="Who", kind="choice", value="all", options=(Option("all", "everyone"), *circle)
        ),
        Field(key="secrets", label="Secret ties", kind="flag", value="false"),
    ]
    form: Form[bool] = Form("Export the map as Mermaid", fields, lambda _form: True, enter="export")
    while await desk.show(form):
        path = read_path(form["file"] or default)
        exists = os.path.isfile(path)  # noqa: PTH113 (Path's own raises on a name that is too long)
        if exists and not await desk.shell.confirm("Replace it?", f"{short_path(path)} exists.", "replace"):
            continue
        try:
            Web(campaign, Spot(chapter), form.flag("secrets")).save(
                path, centre if form["who"] == centre else None
            )
        except Refusal as refusal:
            form.error = str(refusal)
        else:
            desk.say(f"Wrote {short_path(path)}.")
            return
