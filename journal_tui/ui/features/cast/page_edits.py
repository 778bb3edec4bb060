"""The dialogs that change a page, or who someone is."""

from collections.abc import Awaitable
from typing import TypeVar

from journal_tui.errors import JournalError, Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.cast import pages
from journal_tui.journal.cast.duplicates import merge_people
from journal_tui.journal.journal import Journal
from journal_tui.journal.play import sheets
from journal_tui.prose.phrases import counted
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.story.rows import Person, PersonKind
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing import game_rows
from journal_tui.ui.drawing.rows import StyledRow
from journal_tui.ui.shell.dialogs.form import Form, text_prompt
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

T = TypeVar("T")

KINDS: dict[PersonKind, str] = {
    "pc": "player character",
    "npc": "NPC",
    "place": "place",
    "faction": "faction",
    "thing": "thing",
}
_NAME_ONLY = "ctrl+n"


def standing(person: Person) -> str:
    return KINDS[person.kind] + ", retired" * person.retired


def living(campaign: Campaign) -> list[Person]:
    """By kind and then by name, with the retired last."""
    people = campaign.live_cast
    return sorted(people, key=lambda each: (each.retired, list(KINDS).index(each.kind), each.name.casefold()))


def kind_field(kind: PersonKind) -> Field:
    """Only promotion makes a player character, as that needs a sheet."""
    options = tuple(Option(each, title) for each, title in KINDS.items() if each != "pc" or kind == "pc")
    return Field(key="kind", label="Kind", kind="choice", value=kind, options=options)


def read_kind(text: str) -> PersonKind:
    return next(kind for kind in KINDS if kind == text)


async def attempt(desk: Desk, work: Awaitable[T]) -> T | None:
    """A refusal is shown, and the dialog that it came from stays open."""
    try:
        return await work
    except JournalError as error:
        desk.say(str(error), "bad")
        return None


async def pick_person(
    desk: Desk, title: str, but: str = "", start: str | None = None, typed: str = ""
) -> str | None:
    people = [person for person in living(desk.campaign) if person.uid != but]
    items = [ListItem(each.uid, each.name, standing(each), ", ".join(each.aliases)) for each in people]
    picker = Picker(title, items, start=start, empty="No one in the cast matches.", width=60)
    picker.paste(typed)
    picked = await desk.show(picker)
    return picked.value if picked else None


async def details(desk: Desk, who: str, start: str) -> None:
    person = desk.campaign.cast[who]
    fields = [
        Field(
            key="aliases",
            label="Aliases",
            value=", ".join(person.aliases),
            hint="Other names, with commas between",
        ),
        Field(key="pronouns", label="Pronouns", value=person.pronouns),
        Field(key="tags", label="Tags", value=", ".join(person.tags), hint="With commas between"),
        kind_field(person.kind),
    ]

    def submit(form: Form[Person]) -> Person:
        changes = {
            key: pages.distinct(text.split(",")) if key in ("aliases", "tags") else clean_line(text)
            for key, text in form.changes
        }
        return pages.describe(desk.campaign, who, **changes)

    await desk.show(Form(person.name, fields, submit, start=start, enter="save"))


async def fact(desk: Desk, who: str, label: str = "") -> None:
    person = desk.campaign.cast[who]
    fields = [
        Field(key="label", label="Field", value=label, hint="Empty both to remove it" if label else ""),
        Field(key="value", label="Value", value=person.facts.get(label, "")),
    ]
    form: Form[Person] = Form(
        person.name,
        fields,
        lambda form: pages.set_fact(desk.campaign, who, label, form["label"], form["value"]),
        start="value" if label else "label",
        enter="save",
    )
    await desk.show(form)


async def rename(desk: Desk, who: str) -> None:
    campaign, old = desk.campaign, desk.campaign.name_of(who)
    name = await desk.show(
        text_prompt(f"Rename {old}", "Name", lambda text: sheets.free_name(campaign, text, who), old)
    )
    if name is None or name == old:
        return
    found = pages.names_in_prose(campaign, who, name)
    chosen = await _choose_places(desk, f"{old} → {name}", found) if found else {}
    if chosen is not None:
        changed, total = (sum(map(len, each.values())) for each in (chosen, found))
        pages.rename(campaign, who, name, chosen, keep_alias=changed < total)
        desk.say(f"Renamed, with {counted(changed, 'place')} in the prose. {_undo_hint(desk)}")


async def _choose_places(desk: Desk, title: str, found: pages.Renamings) -> pages.Renamings | None:
    titles = {chapter.id: chapter.title for chapter in desk.campaign.read.chapters()}
    order = desk.campaign.tree.reading_order()
    places = [(match, new) for new, matches in found.items() for match in matches]
    places.sort(key=lambda place: (order[place[0].chapter], place[0].entry.position, place[0].start))
    skipped: set[int] = set()

    def item(index: int) -> ListItem[int]:
        match, new = places[index]
        before, after = match.context(18)[0], match.context(60)[1]
        change: StyledRow = (
            [(match.text, "")] if index in skipped else [(match.text, "struck quiet"), (f"→{new}", "key")]
        )
        row = [("[ ] " if index in skipped else "[x] ", "quiet"), (before, ""), *change, (after, "")]
        return ListItem(index, row, titles[match.chapter][:16])

    items = [item(index) for index in range(len(places))]
    keys = {"space": "", "tab": "skip this one", _NAME_ONLY: "leave the prose"}
    picker = Picker(title, items, search=None, numbered=False, enter="rename", keys=keys, width=100)
    picker.cancel_hint = "cancel"
    while True:
        count = counted(len(places) - len(skipped), "place")
        picker.header = f"Cards follow by themselves. Change {count} in the prose too?"
        picked = await desk.show(picker)
        if picked is None or picked.key == _NAME_ONLY:
            return {} if picked else None
        if picked.key == "enter":
            chosen: pages.Renamings = {}
            for number, (match, new) in enumerate(places):
                if number not in skipped:
                    chosen.setdefault(new, []).append(match)
            return chosen
        if (index := picked.value) is not None:
            skipped ^= {index}
            items[index] = item(index)
            picker.fill(items, index)


async def promote(desk: Desk, who: str) -> None:
    campaign, game = desk.campaign, desk.campaign.referee.game

    def given(pairs: Pairs) -> Pairs:
        return [pair for pair in pairs if pair[1]]

    form: Form[Person] = Form(
        f"{campaign.name_of(who)} as a player character",
        lambda edits: game.creation_form("pc", given(edits)),
        lambda form: pages.promote(campaign, desk.spot(), who, given(form.values)),
        status=lambda form: game.creation_status("pc", given(form.values)),
        enter="promote",
    )
    if person := await desk.show(form):
        desk.actor = who
        desk.say(f"You are now playing {person.name}.")


async def starting_sheet(desk: Desk, who: str) -> None:
    campaign = desk.campaign
    table = pages.starting_table(campaign, who)
    fields = [
        game_rows.with_names(field, table.fill) for field in campaign.referee.game.edit_form(table, who, None)
    ]
    if not fields:
        raise Refusal("This game has nothing to edit there.")
    form: Form[Person | None] = Form(
        f"{table.name(who)}'s starting sheet",
        fields,
        lambda form: pages.edit_start(campaign, who, form.changes) if form.changes else None,
        header="As it was before any record. Every later sheet follows.",
        enter="save",
    )
    await desk.show(form)


async def merge(desk: Desk, who: str) -> None:
    name = desk.campaign.name_of(who)
    if (kept := await pick_person(desk, f"Who is {name} really?", but=who)) is None:
        return
    other = desk.campaign.name_of(kept)
    text = (
        f"{name}'s records, ties, chapters and page go to {other}, and “{name}” becomes an alias. "
        "The prose stays as it is."
    )
    if await desk.shell.confirm(f"Merge {name} into {other}?", text, "merge"):
        merge_people(desk.campaign, who, kept)
        desk.actor = kept if desk.actor == who else desk.actor
        desk.say(f"{name} is now {other}. {_undo_hint(desk)}")


async def copy(desk: Desk, journal: Journal, who: str) -> None:
    campaign = desk.campaign
    items = [ListItem(row, row.name, row.rules) for row in journal.campaigns() if row.id != campaign.id]
    picker = Picker(
        f"Copy {campaign.name_of(who)} to", items, empty="No other campaign matches.", enter="copy"
    )
    if (picked := await desk.show(picker)) and picked.value is not None:
        person = pages.copy_to(campaign, desk.spot(), who, journal.open(picked.value))
        desk.say(f"{person.name} is in “{picked.value.name}” too ({KINDS[person.kind]}).")


async def trash(desk: Desk, who: str) -> None:
    pages.trash(desk.campaign, who)
    desk.say(f"{desk.campaign.name_of(who)} is in the trash. {_undo_hint(desk)}")


def _undo_hint(desk: Desk) -> str:
    return f"Back in the text, {desk.key_for('undo_play')} undoes it."
