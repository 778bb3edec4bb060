"""Making characters, switching between them, and reading and editing a sheet."""

from collections.abc import Sequence

from journal_tui.errors import Refusal
from journal_tui.journal.play import hand_edits, sheets
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.state import GameState
from journal_tui.story.rows import Entry, Person, PersonKind
from journal_tui.story.world import GAME
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing import game_rows
from journal_tui.ui.drawing.rows import StyledRow, flowed
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_NAME = "\0name"  # no rule system's key
_NEW, _WHY, _PARTY = "ctrl+n", "ctrl+y", "ctrl+t"
_PARTY_WIDTH = 92


async def create_character(desk: Desk) -> None:
    if person := await create(desk, "pc"):
        desk.actor = person.uid
        desk.game.refresh()


async def create_npc(desk: Desk) -> None:
    await create(desk, "npc")


async def create(desk: Desk, kind: PersonKind, name: str = "") -> Person | None:
    campaign, spot = desk.campaign, desk.spot()
    game = campaign.referee.game

    def given(pairs: Pairs) -> Pairs:
        return [(key, value) for key, value in pairs if key != _NAME and value]

    form: Form[Person] = Form(
        "New player character" if kind == "pc" else "New NPC",
        lambda edits: [Field(key=_NAME, label="Name", value=name), *game.creation_form(kind, given(edits))],
        lambda form: sheets.add_person(campaign, spot, form[_NAME], kind, given(form.values)),
        status=lambda form: game.creation_status(kind, given(form.values)),
        enter="create",
    )
    person = await desk.show(form)
    if person is not None:
        desk.reload()
        entered = [card for card in desk.draft.cards.values() if card.version == person.version]
        desk.go_after(entered[-1])
    return person


async def switch(desk: Desk) -> None:
    """To the next player character; with fewer than two, to a new one. Where NPCs act, to anyone."""
    party = sheets.player_characters(desk.campaign)
    if not party:
        await create_character(desk)
        return
    following = party[(party.index(desk.actor) + 1) % len(party) if desk.actor in party else 0]
    if npcs := _playable_npcs(desk):
        await _pick_from_party(desk, npcs[0] if following == desk.actor else following)
    elif len(party) == 1:
        await show_party(desk)
    else:
        desk.actor = following
        desk.game.refresh()


def _playable_npcs(desk: Desk) -> list[str]:
    return desk.state().present("npc") if desk.campaign.referee.game.npcs_act else []


async def show_party(desk: Desk) -> None:
    await _pick_from_party(desk, desk.actor)


async def _pick_from_party(desk: Desk, start: str | None) -> None:
    campaign, state, npcs = desk.campaign, desk.state(), _playable_npcs(desk)
    party = sheets.player_characters(campaign) + npcs
    rows = {who: campaign.referee.sheet(state, who) for who in party}
    column = min(20, max((len(state.name(who)) for who in party), default=0)) + 2

    def label(who: str) -> StyledRow:
        room = min(_PARTY_WIDTH, desk.shell.size.width - 4) - column - (9 if npcs else 4)
        return [(state.name(who).ljust(column), "bold"), *game_rows.gist(state, rows[who], room)]

    def preview(who: str | None, width: int) -> Sequence[StyledRow]:
        if who is None:
            return [[("Another character of your own, with a sheet and moves.", "quiet")]]
        figures = ([(state.fill(row.text).strip(), row.tone)] for row in rows[who] if row.value or row.meter)
        return flowed(figures, width, " · ")

    items: list[ListItem[str | None]] = [
        ListItem(who, label(who), "NPC" if who in npcs else "") for who in party
    ]
    picker: Picker[str | None] = Picker(
        "The party and the NPCs" if npcs else "The party",
        [*items, ListItem(None, [("+ New player character", "accent")])],
        search="Type to search" if npcs[7:] else None,
        start=start if len(party) > 1 else None,
        enter="play as",
        keys={_NEW: "new character"},
        preview=preview,
        preview_rows=4,
        width=_PARTY_WIDTH,
    )
    if picked := await desk.show(picker):
        if picked.value is None or picked.key == _NEW:
            await create_character(desk)
        else:
            desk.actor = picked.value
            desk.game.refresh()


async def show_sheet(desk: Desk, who: str | None = None) -> None:
    """The current character's sheet, anyone's, or else the campaign's. Enter edits the highlighted field."""
    desk.game.refresh()
    if (who or desk.actor) is None and not hand_edits.form(desk.campaign.referee, desk.state(), GAME, None):
        await create_character(desk)
        return
    keys = (
        {_WHY: "why?", "tab": "next character", _PARTY: "party", _NEW: "new character"}
        if who is None
        else {_WHY: "why?"}
    )
    picker: Picker[str] = Picker("", [], search=None, numbered=False, enter="edit", keys=keys, width=56)
    while person := who or desk.actor or GAME:
        state = desk.state()
        rows = desk.campaign.referee.sheet(state, person)
        lines = [ListItem(row.key, line) for row in rows for line in game_rows.sheet_line(state, row, 53)]
        picker.fill(lines or [ListItem("", [("Nothing here yet. Enter adds to it.", "quiet")])])
        when = desk.game.moment.when if desk.game.moment else ""
        picker.title = _name(state, person) + (f" · {when}" if when else "")
        picked = await desk.show(picker)
        if picked is None:
            return
        if picked.key == "enter":
            await edit_by_hand(desk, person, None, picked.value or "")
        elif picked.key == _WHY:
            from journal_tui.ui.features.play.why import explain_field

            if picked.value and await explain_field(desk, person, picked.value):
                return
        else:
            await {"tab": switch, _PARTY: show_party, _NEW: create_character}[picked.key](desk)


def _name(state: GameState, who: str) -> str:
    return "Campaign" if who == GAME else state.name(who)


async def edit_by_hand(desk: Desk, who: str, other: str | None, start: str = "") -> None:
    campaign = desk.campaign
    if campaign.audience.players:
        raise Refusal("The form may have secrets in it, so it is hidden from players.")
    spot = sheets.live_spot(campaign, desk.spot())
    state = sheets.state_at(campaign, spot)
    fields = [
        game_rows.with_names(field, state.fill)
        for field in hand_edits.form(campaign.referee, state, who, other)
    ]
    if not fields:
        raise Refusal("This game has nothing to edit there.")

    def submit(form: Form[Entry | None]) -> Entry | None:
        return sheets.adjust(campaign, spot, who, other, form.changes) if form.changes else None

    title = f"Edit {_name(state, who)}" + (f"'s tie to {state.name(other)}" if other else "")
    if card := await desk.show(Form(title, fields, submit, start=start, enter="save")):
        desk.go_after(card)
