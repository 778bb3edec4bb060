"""Picking a move and playing it through, and undoing play."""

from collections.abc import Sequence

from journal_tui.errors import Refusal
from journal_tui.journal import undoing
from journal_tui.journal.finding.finding_moves import Meaning, interpret, take_choice, wants_leftover
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.playing import Move, keep_as_note, next_automatic, open_entry
from journal_tui.journal.play.sheets import live_spot, state_at
from journal_tui.rules.catalog import system_of
from journal_tui.rules.interface.play import roll
from journal_tui.rules.interface.questions import Dice
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import Offer
from journal_tui.story.records import Request
from journal_tui.story.rows import Entry
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.stray_words import set_aside
from journal_tui.ui.drawing import game_rows
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.features.play.questions import ask, show_rules
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.dialogs.stray_words import is_prose

_OVERRIDE = "ctrl+o"


class _MoveList(Picker[Offer]):
    def hints(self) -> list[tuple[str, str]]:
        blocked = self.current is not None and self.current.blocked
        return [hint for hint in super().hints() if blocked or hint[0] != _OVERRIDE]


async def pick_move(desk: Desk) -> bool:
    """Goes on with the open move, or offers every move. False if the writer left a question with Esc."""
    if entry := open_entry(desk.campaign):
        return await resume(desk, entry)
    if not await computer_turns(desk):  # they are due after an undo, or a move made on the command line
        return False
    return not await _ensure_character(desk) or await offer_moves(desk)


async def offer_moves(desk: Desk, query: str = "") -> bool:
    referee = desk.campaign.referee
    while True:
        state = _state(desk)
        offers = referee.offers(state, desk.actor)
        picker = _picker(desk, state, offers, query)
        picker.interrupts = bool(query)  # a `/move` line was expected to play at once
        while (picked := await desk.show(picker)) and picked.key == "f1":
            if picked.value and (linked := await show_rules(desk, picked.value.action, picked.value.title)):
                return await play_offer(desk, linked)
        if picked is None:
            return True
        query = picker.query.text
        if picked.key in ("enter", _OVERRIDE) and picked.value is not None:
            stranger = interpret(referee, state, desk.actor, offers, query).stranger
            return await play_offer(desk, picked.value, stranger, override=bool(picked.value.blocked))
        if picked.key != _OVERRIDE:
            await desk.shell.perform("switch_character")


def _picker(desk: Desk, state: GameState, offers: list[Offer], query: str) -> Picker[Offer]:
    def items(typed: str) -> list[ListItem[Offer]]:
        meaning = interpret(desk.campaign.referee, state, desk.actor, offers, typed)
        return [
            ListItem(
                offer,
                _label(state, offer, meaning.stranger),
                game_rows.offer_figures(offer, bar=10),
                blocked=state.fill(offer.blocked),
            )
            for offer in meaning.offers
        ]

    def preview(offer: Offer, width: int) -> Sequence[StyledRow]:
        odds = wrapped(game_rows.odds_text(offer), width, "good") if offer.odds and not offer.blocked else []
        return odds + wrapped(state.fill(offer.summary), width) if offer.summary else odds

    switch = list(desk.shell.keys_to("switch_character"))
    return _MoveList(
        f"Moves · {state.name(desk.actor)}" if desk.actor else "Moves",
        items,
        query=query,
        search="A move, and perhaps with whom",
        keys={"f1": "rules", **dict.fromkeys(switch[:1], "character"), _OVERRIDE: "play anyway"},
        enter="play",
        preview=preview,
        preview_rows=3,
        empty="No move matches. Dice such as 2d6+1 work here too.",
        placement="bottom",
    )


def _label(state: GameState, offer: Offer, leftover: str) -> StyledRow:
    label = game_rows.offer_label(state, offer)
    if offer.actor:
        label.append((f" · as {state.name(offer.actor)}", "accent"))
    elif offer.other and state.name(offer.other) not in label[-1][0]:
        label.append((f" · {state.name(offer.other)}", "accent"))
    elif leftover:
        label.append((f" · {leftover}", "quiet"))
    return label


async def play_typed_line(desk: Desk) -> None:
    """`/duel Morgan`. A line that names no move is prose, and stays."""
    typed, referee = desk.document.current_line()[1:], desk.campaign.referee
    meaning = _meaning(desk, typed)
    if not meaning.offers:
        desk.editor.run("new_line")
        desk.say(f"No move is called “{typed.split()[0]}”, so that line stays as text.")
        return
    desk.draft.played_line = desk.document.current_line()
    desk.document.clear_line()
    desk.redraw()
    desk.reload()
    if (
        desk.actor is None
        and meaning.offers[0].blocked
        and referee.owner(meaning.offers[0].action) is referee.game
    ):
        if not await _ensure_character(desk):
            return
        meaning = _meaning(desk, typed)
    if meaning.certain and not meaning.offers[0].blocked:
        await play_offer(desk, meaning.offers[0], meaning.stranger)
        return
    cards = list(desk.draft.cards)
    await offer_moves(desk, typed)
    if not meaning.certain and list(desk.draft.cards) == cards:  # it may have been prose after all
        desk.document.insert(f"/{typed}\n")
        desk.redraw()
        desk.say("No move was played, so that line stays as text.")


def _meaning(desk: Desk, typed: str) -> Meaning:
    referee, state = desk.campaign.referee, _state(desk)
    return interpret(referee, state, desk.actor, referee.offers(state, desk.actor), typed)


async def play_offer(desk: Desk, offer: Offer, stranger: str = "", override: bool = False) -> bool:
    if offer.blocked and not override:
        raise Refusal(_state(desk).fill(offer.blocked))
    if offer.command:
        await desk.shell.perform(offer.command, offer.action)
        return True
    request = Request(
        offer.action, offer.actor or desk.actor, offer.other, offer.settings | offer.in_app, override
    )
    move, stranger = take_choice(Move.start(desk.campaign, desk.spot(), request), stranger)
    return await play_out(desk, move, stranger) and await computer_turns(desk)


async def resume(desk: Desk, entry: Entry) -> bool:
    try:
        move = Move.resume(desk.campaign, entry)
    except Refusal as reason:
        raise Refusal(keep_as_note(desk.campaign, entry, str(reason))) from None
    return await play_out(desk, move, back=_written_on_to(desk, entry)) and await computer_turns(desk)


def _written_on_to(desk: Desk, card: Entry) -> Spot | None:
    """The cursor's spot, if the writer has gone on writing below the card."""
    block, offset = desk.document.cursor_place()
    blocks = desk.draft.blocks()
    if desk.document.on_card or card.id not in blocks[:block]:
        return None
    since = [*blocks[blocks.index(card.id) + 1 : block], *(str(each)[:offset] for each in blocks[block:][:1])]
    return desk.spot() if any(isinstance(each, str) and each.strip() for each in since) else None


async def play_out(desk: Desk, move: Move, stranger: str = "", back: Spot | None = None) -> bool:
    """Asks the move's questions, and says whether it ended. Dice are saved as soon as they fall.

    The cursor ends up under the card, or else at `back`.
    """
    campaign = desk.campaign
    can_wait = move.entry is not None or open_entry(campaign) is None
    saved = len(move.play.answers) if move.entry else 0
    begun = move.entry is not None
    while (question := move.play.question) is not None:
        if isinstance(question, Dice) and question.quick:
            move.play.answer(roll(question))
            continue
        rolled = any(isinstance(answer, list) for _, answer in move.play.answers)
        if can_wait and rolled and len(move.play.answers) > saved:
            move.save()
            saved, begun = len(move.play.answers), True
        if move.entry is not None:
            desk.go_to(Spot(move.entry.chapter, move.entry.id))
        await _keep_pace(desk, [move])
        typed = stranger if stranger and wants_leftover(move.play) else ""
        if not await ask(desk, move, question, typed):
            if can_wait and begun:
                move.save()
            if back is not None:
                desk.go_to(back)
            elif move.entry is not None:
                desk.go_after(move.entry)
            if is_prose(stranger):
                desk.say(set_aside(desk, stranger, "A move"))
            return False
        begun, stranger = True, "" if typed else stranger
    move.save()
    _land(desk, move.cards, back if len(move.cards) == 1 else None)
    await _keep_pace(desk, [move])
    if stranger:
        kept = f" {set_aside(desk, stranger, 'A move')}" if is_prose(stranger) else ""
        desk.say(f"This move had no use for “{stranger}”.{kept}")
    return True


async def computer_turns(desk: Desk) -> bool:
    """Plays on until a person must act, and has the keyboard."""
    campaign = desk.campaign
    while next_automatic(campaign, desk.chapter.id) is not None:
        played: list[Move] = []
        with campaign.edit("the computer's turns", desk.chapter.id):
            chapter = desk.chapter.id
            while (move := next_automatic(campaign, chapter)) and move.finished:
                move.save()
                played.append(move)
                chapter = campaign.chapter().id
        _land(desk, [card for each in played for card in each.cards])
        await _keep_pace(desk, played)
        if move is not None and not await play_out(desk, move):
            return False
    if system_of(campaign.referee.game.pack) != "board":
        return True
    from journal_tui.ui.features.board.hand_over import hand_over

    return await hand_over(desk)


async def _keep_pace(desk: Desk, moves: list[Move]) -> None:
    """A board game shows what has happened in these, before it asks or does any more."""
    if moves and system_of(desk.campaign.referee.game.pack) == "board":
        from journal_tui.ui.features.board.pacing import pace_of

        await pace_of(desk).show(desk, [move.play for move in moves])


def _land(desk: Desk, cards: list[Entry], back: Spot | None = None) -> None:
    if not cards:
        return
    if back is None:
        desk.go_after(cards[-1])
    else:
        desk.go_to(back)
    state = desk.state()
    prompts = [
        line.text for line in desk.campaign.audience.record(cards[-1].record).lines if line.role == "prompt"
    ]
    desk.notices.set_prompt(state.fill(" ".join(prompts)))
    _follow_turn(desk, state)


def _follow_turn(desk: Desk, state: GameState) -> None:
    game = desk.campaign.referee.game
    if (turn := game.whose_turn(state)) and not game.is_computer(state, turn):
        desk.actor = turn
    desk.game.refresh()


def _state(desk: Desk) -> GameState:
    return state_at(desk.campaign, live_spot(desk.campaign, desk.spot()))


async def _ensure_character(desk: Desk) -> bool:
    """A game's moves need someone to play them; plain dice don't."""
    desk.game.refresh()
    if desk.actor is None and desk.campaign.referee.game.needs_characters:
        await desk.shell.perform("new_character")
        return desk.actor is not None
    return True


async def undo(desk: Desk) -> undoing.Undone:
    return _report(desk, undoing.undo(desk.campaign))


async def redo(desk: Desk) -> undoing.Undone:
    return _report(desk, undoing.redo(desk.campaign))


def _report(desk: Desk, undone: undoing.Undone) -> undoing.Undone:
    desk.notices.set_prompt("")
    desk.reload()
    _follow_turn(desk, _state(desk))
    # What a step is called may give a secret away.
    desk.say(
        "Done. Which step that was is hidden from players."
        if desk.campaign.audience.players
        else undone.message
    )
    return undone
