"""The cast: every person, place, faction and thing, as a list that leads to their pages."""

from journal_tui.errors import Refusal
from journal_tui.journal.play import sheets
from journal_tui.prose.terms import folded
from journal_tui.rules.interface.questions import Field
from journal_tui.story.rows import Person
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.features.cast.cast_page import show_page
from journal_tui.ui.features.cast.names import enter_here, name_at_cursor
from journal_tui.ui.features.cast.page_edits import KINDS, kind_field, living, read_kind, standing
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.dialogs.stray_words import is_sentence

_NEW, _MAP, _LOOSE = "ctrl+n", "ctrl+t", "ctrl+e"


async def show_cast(desk: Desk) -> None:
    who, query = name_at_cursor(desk), ""
    while picked := await desk.show(picker := _picker(desk, who, query)):
        who, query = picked.value, picker.query.text
        known = who if who in desk.campaign.cast else None
        if picked.key == desk.shell.key_of("choose_reference"):
            if left := known is not None:
                await desk.shell.perform("choose_reference", "page", known)
        elif picked.key == _MAP:
            from journal_tui.ui.features.cast.tie_map import show_map

            left = await show_map(desk, known)
        elif picked.key == _LOOSE:
            from journal_tui.ui.features.cast.loose_ends import show_loose_ends

            left = await show_loose_ends(desk)
        else:
            if picked.key == _NEW or known is None:
                who, query = await _add(desk, "" if known else query), ""
            left = who is not None and await show_page(desk, who)
        if left:
            return


async def show_page_of(desk: Desk, who: str | None = None) -> bool:
    """By default, of the name under the cursor. Says whether it ended in a jump."""
    who = who or name_at_cursor(desk)
    if who is None or who not in desk.campaign.cast or desk.campaign.cast[who].shelf:
        raise Refusal(f"The cursor isn't on a known name. {desk.key_for('cast')} lists the cast.")
    return await show_page(desk, who)


async def _add(desk: Desk, name: str) -> str | None:
    form: Form[Person] = Form(
        "New in the cast",
        [Field(key="name", label="Name", value=name.strip()), kind_field("npc")],
        lambda form: enter_here(
            desk, lambda spot: sheets.add_person(desk.campaign, spot, form["name"], read_kind(form["kind"]))
        ),
        start="kind" if name.strip() else "name",
        enter="add",
    )
    person = await desk.show(form)
    return person.uid if person else None


def _picker(desk: Desk, start: str | None, query: str) -> Picker[str]:
    campaign, table = desk.campaign, desk.table()
    people = living(campaign)
    names = {person.uid: folded(" ".join([person.name, *person.aliases])) for person in people}
    about = {person.uid: folded(" ".join([standing(person), *person.tags])) for person in people}
    listed = {person.uid: ListItem(person.uid, _label(person), standing(person)) for person in people}

    def items(typed: str) -> list[ListItem[str]]:
        words = folded(typed).split()
        found = [who for who in listed if all(word in f"{names[who]} {about[who]}" for word in words)]
        found.sort(key=lambda who: not all(f" {word}" in f" {names[who]}" for word in words))
        is_new = typed.strip() and not table.find(typed) and not is_sentence(typed)
        new = [ListItem("", [(f"+ Add “{typed.strip()}”", "accent")])] if is_new else []
        return [listed[who] for who in found] + new

    def preview(who: str, width: int) -> list[StyledRow]:
        if who not in listed:
            return wrapped(f"A new {', '.join(list(KINDS.values())[1:-1])} or thing.", width, "quiet")
        person = campaign.cast[who]
        brief = " · ".join(filter(None, [person.pronouns, *(f"#{tag}" for tag in person.tags)]))
        return [
            *(wrapped(brief, width, "accent") if brief else []),
            *wrapped(person.notes[:2000] or "No notes yet.", width, "" if person.notes else "quiet"),
        ]

    beside = desk.shell.key_of("choose_reference")
    return Picker(
        f"The cast · {len(people)}",
        items,
        search="A name, an alias, a tag or a kind",
        query=query,
        start=start,
        enter="open",
        keys={_NEW: "new", _MAP: "map", _LOOSE: "loose ends"} | ({beside: "beside"} if beside else {}),
        preview=preview,
        preview_rows=3,
        empty="No one is here yet. Type a name to add a person, place, faction or thing.",
        placement="full",
    )


def _label(person: Person) -> StyledRow:
    aliases = [(f"  {', '.join(person.aliases)}", "quiet")] * bool(person.aliases)
    return [(person.name, "quiet" if person.retired else "bold"), *aliases]
