"""One page of the cast. Enter edits or follows the highlighted line."""

from collections.abc import Awaitable, Callable
from functools import partial

from journal_tui.journal.cast import pages
from journal_tui.journal.play import sheets
from journal_tui.journal.play.playing import Move
from journal_tui.journal.writing.searching import Searcher
from journal_tui.prose.phrases import counted
from journal_tui.rules.toolkit.fields import BELONGINGS
from journal_tui.story.records import Request
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing import game_rows
from journal_tui.ui.drawing.rows import StyledRow, fit, wrapped, wrapped_row
from journal_tui.ui.features.cast import page_edits as edits
from journal_tui.ui.features.cast.indexing import advance_briefly, ready_searcher
from journal_tui.ui.features.cast.names import enter_here
from journal_tui.ui.features.cast.search import emphasised, jump_to
from journal_tui.ui.features.play.characters import show_sheet
from journal_tui.ui.features.play.moves import play_out
from journal_tui.ui.features.play.ties import show_ties
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

Act = Callable[[Desk, str], Awaitable[bool | None]]
"""Given the desk and whose page it is. True means that it went somewhere, so the page closes."""

_LABEL = 12
_WIDTH = 76
_NOTE_ROWS = 4


async def show_page(desk: Desk, who: str) -> bool:
    """Says whether it ended in a jump."""
    keys = {"ctrl+e": "notes", "f2": "rename", "tab": "more"}
    shortcuts: dict[str, Act] = {
        "ctrl+e": _write_notes,
        "f2": edits.rename,
        "tab": _more,
    }
    picker: Picker[Act] = Picker("", [], search=None, numbered=False, enter="open", keys=keys, width=_WIDTH)
    while not (person := desk.campaign.cast[who]).shelf:
        picker.title = f"{person.name} · {edits.standing(person)}"
        picker.fill(page_lines(desk, who, min(_WIDTH, desk.shell.size.width - 4) - 2))
        picked = await desk.show(picker)
        if picked is None:
            break
        act = shortcuts.get(picked.key) or picked.value
        if act is not None and (await edits.attempt(desk, act(desk, who))) is True:
            return True
        desk.reload()
    return False


def page_lines(desk: Desk, who: str, width: int, brief: bool = False) -> list[ListItem[Act]]:
    """If `brief`, only the fields that hold something, and not the writing or where they appear."""
    campaign, table = desk.campaign, desk.table()
    person, referee = campaign.cast[who], campaign.referee
    room = width - _LABEL - 2

    def line(act: Act, label: str, text: str, blank: str = "…", most: int = 1) -> list[ListItem[Act]]:
        if brief and not text:
            return []
        most = max(most, 3) if brief else most
        rows = [row for row in wrapped(text[:1000], room) if row[0][0]] or [[(blank, "faint")]]
        rows[most - 1 :] = (
            [[*rows[most - 1], (" …" * (len(rows) > most), "quiet")]] if len(rows) >= most else []
        )
        labels = [label, *[""] * most]
        return [
            ListItem(act, [*fit([(labels[y], "quiet")], _LABEL), (" ", ""), *row])
            for y, row in enumerate(rows)
        ]

    ties = game_rows.ties_by_person(table, referee.ties(table, who))
    tie_text = "; ".join(f"{table.name(other)}: {_plain(spans)}" for other, spans in ties.items())
    sheet = sorted(referee.game.sheet(table, who), key=lambda row: not row.key_figure)
    figures = " · ".join(table.fill(row.text) for row in sheet if row.value and not row.secret)
    owned = ", ".join(item["name"] for item in table.world.items(who, BELONGINGS))
    has_sheet = figures or referee.game.edit_form(table, who, None)
    return [
        *line(partial(edits.details, start="aliases"), "Aliases", ", ".join(person.aliases)),
        *line(partial(edits.details, start="pronouns"), "Pronouns", person.pronouns),
        *line(partial(edits.details, start="tags"), "Tags", ", ".join(person.tags)),
        *(
            row
            for key, text in person.facts.items()
            for row in line(partial(edits.fact, label=key), key, text)
        ),
        *line(edits.fact, "+ Field", "", "such as Age, Wants or Ruled by"),
        *line(_write_notes, "Notes", "" if brief else person.notes, most=_NOTE_ROWS),
        *line(_write_secrets, "Secrets", "hidden until opened" if person.secrets else ""),
        *(line(show_sheet, "Sheet", figures) if has_sheet else []),
        *line(_belongings, "Belongings", owned, most=2),
        *line(show_ties, "Ties", tie_text, most=2),
        *line(_appearances, "Appears in", "" if brief else _appears_in(desk, who), "nowhere yet"),
    ]


def _plain(row: StyledRow) -> str:
    return "".join(text for text, _ in row)


def _appears_in(desk: Desk, who: str) -> str:
    searcher = Searcher(desk.campaign)
    if advance_briefly(searcher, 0.05):
        return "Enter looks through the story"
    chapters = list(searcher.appearances(who))
    if not chapters:
        return ""
    return f"{counted(len(chapters), 'chapter')}, last in “{desk.campaign.chapter(chapters[-1]).title}”"


async def _appearances(desk: Desk, who: str) -> bool:
    searcher, campaign = await ready_searcher(desk), desk.campaign
    counts, titles = searcher.appearances(who), {each.id: each.title for each in campaign.read.chapters()}
    chapters = Picker(
        f"Where {campaign.name_of(who)} appears",
        [ListItem(chapter, titles[chapter], counted(count, "time")) for chapter, count in counts.items()],
        search="A chapter",
        start=desk.chapter.id,
        empty="Nowhere yet. Write their name, or bring them into a move.",
    )
    while (chapter := await desk.show(chapters)) and chapter.value is not None:
        hits = searcher.appearances_in(who, chapter.value)
        places = Picker(
            titles[chapter.value],
            [ListItem(hit, emphasised(hit, 16, 100)) for hit in hits],
            search=None,
            numbered=False,
            enter="go there",
            preview=lambda hit, width: wrapped_row(emphasised(hit, 80, 240), width),
            preview_rows=4,
        )
        if (place := await desk.show(places)) and place.value is not None:
            jump_to(desk, place.value)
            return True
    return False


async def _write_notes(desk: Desk, who: str) -> bool:
    await desk.shell.perform("choose_reference", "page", who, True)
    return True


async def _write_secrets(desk: Desk, who: str) -> bool:
    await desk.shell.perform("choose_reference", "secrets", who, True)
    return True


async def _belongings(desk: Desk, who: str) -> None:
    await play_out(desk, Move.start(desk.campaign, desk.spot(), Request("belonging", who)))


async def _more(desk: Desk, who: str) -> bool | None:
    person = desk.campaign.cast[who]
    acts: list[tuple[Act, str, bool]] = [
        (_map, "Relationship map", True),
        (_bring_in, "Bring into the story here", who not in desk.table().world),
        (edits.promote, "Promote to a player character", person.kind == "npc"),
        (_retire, "Bring back from retirement" if person.retired else "Retire", True),
        (edits.starting_sheet, "Edit the starting sheet", person.kind in ("pc", "npc")),
        (edits.merge, "Merge into another", True),
        (_copy, "Copy to another campaign", True),
        (edits.trash, "Move to the trash", True),
    ]
    items = [ListItem(act, title) for act, title, offered in acts if offered]
    picked = await desk.show(Picker(person.name, items, search=None, width=44))
    return await picked.value(desk, who) if picked and picked.value else None


async def _map(desk: Desk, who: str) -> bool:
    from journal_tui.ui.features.cast.tie_map import show_map

    return await show_map(desk, who)


async def _copy(desk: Desk, who: str) -> None:
    await desk.shell.call_handler("cast.page_edits:copy", who)


async def _bring_in(desk: Desk, who: str) -> None:
    enter_here(desk, lambda spot: sheets.bring_in(desk.campaign, spot, who))


async def _retire(desk: Desk, who: str) -> None:
    person = pages.retire(desk.campaign, who, not desk.campaign.cast[who].retired)
    desk.say(
        f"{person.name} is retired: the page and records stay."
        if person.retired
        else f"{person.name} is back."
    )
