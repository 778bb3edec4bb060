"""From an empty campaign to a character with a vow, one step at a time. Any step can be left for later."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.formats.datasworn.lore import RANKS
from journal_tui.journal.play import sheets
from journal_tui.journal.sworn import starting, truths
from journal_tui.journal.sworn.generating import Generator, generator_for
from journal_tui.journal.sworn.library import SwornExtras, game_book
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.rules.interface.views import Offer
from journal_tui.rules.plugins.datasworn.book import ASSET, Book
from journal_tui.story.rows import Person
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.articles import article_rows
from journal_tui.ui.features.play.moves import play_offer
from journal_tui.ui.features.sworn import generators
from journal_tui.ui.features.sworn.generators import AGAIN
from journal_tui.ui.features.sworn.sectors import roll_sector
from journal_tui.ui.features.sworn.truths import settle_truths
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_NAME, _DONE = "\0name", "done"
_NEEDS_NO_ONE = ("truths", "character", "sector")
_RANKS = tuple(Option(key, key.title()) for key in RANKS)


async def guide(desk: Desk) -> None:
    passed: set[str] = set()
    while True:
        desk.game.refresh()
        desk.shell.clear_backdrop()
        stages = starting.stages(desk.campaign, desk.state(), desk.actor)
        items = [
            ListItem(
                stage.key,
                [
                    ("✓ " if stage.done else "  ", "good"),
                    (stage.title.ljust(20), "bold"),
                    (stage.done, "quiet"),
                ],
                detail=stage.about,
                blocked="" if desk.actor or stage.key in _NEEDS_NO_ONE else "It needs your character.",
            )
            for stage in stages
        ]
        last = ListItem(
            _DONE, [("  Start writing", "accent")], detail="“Guided start” in the palette comes back here."
        )
        start = next((stage.key for stage in stages if not stage.done and stage.key not in passed), _DONE)
        picker = Picker("Guided start", [*items, last], search=None, start=start, enter="go")
        picker.interrupts = not passed  # in a new campaign it opens by itself
        picked = await desk.show(picker)
        if picked is None or picked.value in (None, _DONE):
            return
        passed.add(str(picked.value))
        await _STEPS[str(picked.value)](desk)
        desk.notices.set_prompt("")  # a move that a step plays has had its answers


async def _character(desk: Desk) -> None:
    campaign, book, library = desk.campaign, game_book(desk.campaign), SwornExtras(desk.campaign)
    assets = await _pick_assets(desk, library)
    if assets is None:
        return
    shelf = generator_for(library, "character")

    typed: dict[str, str] = {}
    """What was in the form before a name was rolled."""

    def fields(edits: Pairs) -> list[Field]:
        scores = [(key, text) for key, text in (typed | dict(edits)).items() if key in book.stats and text]
        stats = [row for row in campaign.referee.game.creation_form("pc", scores) if row.key in book.stats]
        rows = [
            Field(key=_NAME, label="Name"),
            *stats,
            *(row for key in assets for row in _blanks(book, key)),
        ]
        return [replace(row, value=typed.get(row.key, row.value)) for row in rows]

    def create(form: Form[Person]) -> Person:
        given = [("asset", key) for key in assets] + [
            pair for pair in form.values if pair[0] != _NAME and pair[1]
        ]
        return sheets.add_person(campaign, desk.spot(), form[_NAME], "pc", given)

    while True:
        form: Form[Person] = Form(
            "Your character",
            fields,
            create,
            header=campaign.referee.game.creation_status("pc", []),
            enter="create",
            keys={AGAIN: "roll a name"} if shelf else {},
        )
        if person := await desk.show(form):
            desk.actor = person.uid
            generators.settle_after(desk, person)
            await _first_abilities(desk, assets)
        if person or not (form.pressed and shelf):
            return
        typed |= dict(form.edits) | {_NAME: Generator(campaign, shelf).name}


def _blanks(book: Book, key: str) -> list[Field]:
    """What is written or chosen on a new asset's card."""
    return [
        Field(
            key=f"{key}.{part}",
            label=f"{book.asset(key).name}: {control.label}",
            kind="choice" if control.choices else "text",
            options=tuple(Option(each, each.replace("-", " ")) for each in control.choices),
        )
        for part, control in book.asset(key).controls.items()
        if control.kind in ("text", "choice") and not control.ability
    ]


async def _pick_assets(desk: Desk, library: SwornExtras) -> list[str] | None:
    book, chosen, start = game_book(desk.campaign), list[str](), None
    keys = starting.starting_assets(book)
    cards = {key: library.articles[ASSET + key] for key in keys}
    while keys and len(chosen) < starting.ASSETS:
        names = ", ".join(book.asset(key).name for key in chosen)
        picker = Picker(
            f"Asset {len(chosen) + 1} of {starting.ASSETS}" + (f" · you have {names}" if chosen else ""),
            [
                ListItem(key, f"{'✓' if key in chosen else ' '} {card.name}", card.group, card.text)
                for key, card in cards.items()
            ],
            search="Any word of its name or text",
            start=start,
            enter="take or put back",
            keys={"f1": "read it all", "tab": "enough"},
            preview=lambda key, width: [
                row for row in article_rows(cards[key], width, with_credit=False) if row
            ],
            preview_rows=30,
            placement="full",
        )
        while (picked := await desk.show(picker)) and picked.key == "f1":
            if picked.value:
                await desk.show(Pager(cards[picked.value].name, partial(article_rows, cards[picked.value])))
        if picked is None:
            return None
        if picked.key == "tab":
            break
        start = picked.value
        chosen = [key for key in chosen if key != start] if start in chosen else [*chosen, str(start)]
    return chosen


async def _first_abilities(desk: Desk, assets: list[str]) -> None:
    """Some assets, such as Ironsworn's companions, leave it to the player which ability comes first."""
    for key in assets:
        asset = game_book(desk.campaign).asset(key)
        if asset.abilities and not any(ability.enabled for ability in asset.abilities):
            await play_offer(desk, Offer(action="gain-asset", title="", settings={"asset": key}))


async def _ship(desk: Desk) -> None:
    await generators.roll_and_keep(desk, starting.NewShip(desk.campaign, desk.actor or ""))


def _named_and_ranked(form: Form[dict[str, str]]) -> dict[str, str]:
    if not form["name"]:
        raise Refusal("It needs a name.")
    return {key: value for key, value in form.values if value}


async def _vow(desk: Desk) -> None:
    fields = [
        Field(key="name", label="I vow to"),
        Field(key="rank", label="Rank", kind="choice", value="epic", options=_RANKS[3:]),
    ]
    ideas, shown = truths.quest_starters(desk.campaign), 0
    form = Form(
        "A background vow",
        fields,
        _named_and_ranked,
        keys={AGAIN: "an idea from your truths"} if ideas else {},
    )
    while (settings := await desk.show(form)) is None and form.pressed:
        form.header, shown = ideas[shown % len(ideas)], shown + 1
    if settings:
        await play_offer(desk, Offer(action="start-progress", title="", settings=settings | {"kind": "vow"}))


async def _someone(desk: Desk, title: str, more: list[Field]) -> tuple[Person, dict[str, str]] | None:
    """Rolled if the rules can, and brought into the cast with what the form says."""
    shelf = generator_for(SwornExtras(desk.campaign), "character")
    generator = Generator(desk.campaign, shelf) if shelf else None
    typed: list[str] = []
    if generator and not await generators.revise(desk, generator, "That's them", typed):
        generators.save_unused(desk, typed, None)
        return None
    facts = generator.facts if generator else {}
    role = next((text for label, text in facts.items() if "role" in label.casefold()), "")

    def keep(form: Form[tuple[Person, dict[str, str]]]) -> tuple[Person, dict[str, str]]:
        spot, name = desk.spot(), form["name"]
        person = (
            generator.keep(spot, name) if generator else sheets.add_person(desk.campaign, spot, name, "npc")
        )
        return person, {key: value for key, value in form.values if value}

    fields = [Field(key="name", label="Name", value=generator.name if generator else "")]
    fields += [Field(key="role", label="Role", value=role), *more] if more else []
    if found := await desk.show(Form(title, fields, keep)):
        generators.settle_after(desk, found[0])
    generators.save_unused(desk, typed, generator if found else None)
    return found


async def _connection(desk: Desk) -> None:
    rank = Field(key="rank", label="Rank", kind="choice", value="dangerous", options=_RANKS[:2])
    if found := await _someone(desk, "Your connection", [rank]):
        settings = found[1] | {"result": "strong"}
        await play_offer(
            desk, Offer(action="make-a-connection", title="", settings=settings, other=found[0].uid)
        )


async def _bond(desk: Desk) -> None:
    if found := await _someone(desk, "Your bond", []):
        campaign, actor = desk.campaign, desk.actor or ""
        tie = campaign.referee.tool_action("tie")
        await play_offer(
            desk, Offer(action=tie, title="", settings={"label": starting.BOND}, other=found[0].uid)
        )
        ticks = campaign.referee.game.character_json(desk.state(), actor)["sheet"]["bonds"]
        marked = [("bonds", str(ticks + 1))]
        desk.go_after(sheets.adjust(campaign, desk.spot(), actor, None, marked, "A background bond"))


_STEPS: dict[str, Callable[[Desk], Awaitable[object]]] = {
    "truths": settle_truths,
    "character": _character,
    "ship": _ship,
    "vow": _vow,
    "sector": roll_sector,
    "connection": _connection,
    "bond": _bond,
}
