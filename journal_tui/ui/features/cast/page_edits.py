"""The dialogs that change the fields of a page in the cast, or who someone is."""

from collections.abc import Awaitable
from typing import TypeVar

from journal_tui.errors import JournalError, Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.cast import people
from journal_tui.journal.cast.duplicates import merge_people
from journal_tui.journal.journal import Journal
from journal_tui.journal.names import distinct
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.story.rows import Person, PersonKind
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing import game_rows
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

T = TypeVar("T")

KINDS: dict[PersonKind, str] = {
    "pc": "player character",
    "npc": "NPC",
    "place": "place",
    "faction": "faction",
    "thing": "thing",
}


def standing(person: Person) -> str:
    return KINDS[person.kind] + (", retired" if person.retired else "")


def living(campaign: Campaign) -> list[Person]:
    """By kind and then by name, with the retired last."""
    return sorted(
        campaign.live_cast,
        key=lambda each: (each.retired, list(KINDS).index(each.kind), each.name.casefold()),
    )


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
    others = [person for person in living(desk.campaign) if person.uid != but]
    items = [ListItem(each.uid, each.name, standing(each), ", ".join(each.aliases)) for each in others]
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
        kind_field(person.kind),
    ]

    def submit(form: Form[Person]) -> Person:
        changes = {
            key: distinct(text.split(",")) if key == "aliases" else clean_line(text)
            for key, text in form.changes
        }
        return people.describe(desk.campaign, who, **changes)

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
        lambda form: people.set_fact(desk.campaign, who, label, form["label"], form["value"]),
        start="value" if label else "label",
        enter="save",
    )
    await desk.show(form)


async def promote(desk: Desk, who: str) -> None:
    campaign, game = desk.campaign, desk.campaign.referee.game

    def given(pairs: Pairs) -> Pairs:
        return [pair for pair in pairs if pair[1]]

    form: Form[Person] = Form(
        f"{campaign.name_of(who)} as a player character",
        lambda edits: game.creation_form("pc", given(edits)),
        lambda form: people.promote(campaign, desk.spot(), who, given(form.values)),
        status=lambda form: game.creation_status("pc", given(form.values)),
        enter="promote",
    )
    if person := await desk.show(form):
        desk.actor = who
        desk.say(f"You are now playing {person.name}.")


async def starting_sheet(desk: Desk, who: str) -> None:
    campaign = desk.campaign
    state = people.starting_state(campaign, who)
    fields = [
        game_rows.with_names(field, state.fill) for field in campaign.referee.game.edit_form(state, who, None)
    ]
    if not fields:
        raise Refusal("This game has nothing to edit there.")
    form: Form[Person | None] = Form(
        f"{state.name(who)}'s starting sheet",
        fields,
        lambda form: people.edit_start(campaign, who, form.changes) if form.changes else None,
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
        desk.say_done(f"{name} is now {other}.")


async def copy(desk: Desk, journal: Journal, who: str) -> None:
    campaign = desk.campaign
    others = [row for row in journal.campaigns() if row.id != campaign.id]
    items = [ListItem(row, row.name, journal.open(row).game_title) for row in others]
    picker = Picker(
        f"Copy {campaign.name_of(who)} to", items, empty="No other campaign matches.", enter="copy"
    )
    if (picked := await desk.show(picker)) and picked.value is not None:
        person = people.copy_to(campaign, desk.spot(), who, journal.open(picked.value))
        desk.say(f"{person.name} is in “{picked.value.name}” too ({KINDS[person.kind]}).")


async def trash(desk: Desk, who: str) -> None:
    people.trash(desk.campaign, who)
    desk.say_done(f"{desk.campaign.name_of(who)} is in the trash.")
