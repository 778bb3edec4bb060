"""The menu of the card by the cursor: playing it again, moving it, deleting it and branching at it."""

from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakKeyDictionary

from journal_tui.errors import Refusal
from journal_tui.journal.folding import Spot
from journal_tui.journal.history import rewriting
from journal_tui.journal.history.replaying import replayable
from journal_tui.journal.play.playing import title_of
from journal_tui.story.records import fill_mentions
from journal_tui.story.rows import Entry
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.history import replays
from journal_tui.ui.features.history.consequences import review
from journal_tui.ui.features.history.outline_view import pick_chapter
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

CardDeed = Callable[[Desk, Entry], Awaitable[None]]

_NOTICE = "carrying"
_carried: WeakKeyDictionary[Desk, int] = WeakKeyDictionary()


async def show_menu(desk: Desk) -> None:
    if desk in _carried:
        await _put_down(desk)
        return
    entry = _card_by_cursor(desk)
    if entry.kind == "open":
        key_for = desk.key_for
        raise Refusal(
            f"That move is still open: {key_for('move')} finishes it, {key_for('undo_play')} undoes it."
        )
    desk.game.refresh()
    problem = " ".join(desk.game.problems.get(entry.id, ()))
    locked = desk.campaign.referee.is_fixed(entry.record)
    items = _locked_items() if locked else _items(entry, bool(problem))
    header = rewriting.FIXED_PAST if locked else fill_mentions(problem, desk.campaign.name_of)
    await _offer(desk, entry, items, header)


async def _offer(desk: Desk, entry: Entry, items: list[ListItem[CardDeed]], header: str = "") -> None:
    title = title_of(desk.campaign, entry.record)
    picker = Picker(title, items, search=None, header=header, preview_rows=1, placement="bottom")
    if (picked := await desk.show(picker)) and picked.value:
        await picked.value(desk, entry)


def _card_by_cursor(desk: Desk) -> Entry:
    """The one under it, or else the nearest above."""
    block, _ = desk.document.cursor_place()
    blocks = desk.document.blocks()[: block + desk.document.on_card]
    for card in reversed(blocks):
        if isinstance(card, int) and card in desk.draft.cards:
            return desk.draft.cards[card]
    raise Refusal("There is no card at or above the cursor in this chapter.")


def _items(entry: Entry, broken: bool) -> list[ListItem[CardDeed]]:
    record = entry.record
    again = replayable(record)
    rolled = again and any(isinstance(answer, list) for _, answer in record.answers)
    chose = again and any(not isinstance(answer, list) for _, answer in record.answers)
    offers: list[tuple[bool, CardDeed, str, str]] = [
        (broken and again, replays.mend, "Mend it", "Play it again with the same dice, as things now stand."),
        (broken, _accept, "Accept it", "It stays as it is, and is no longer marked."),
        (rolled, replays.reroll, "Reroll", "New dice. Your choices stay where they still fit."),
        (rolled, replays.retype, "Retype the dice", "Your own faces, or another bonus."),
        (chose, replays.choose_again, "Change the choice", "The same dice."),
        (
            True,
            replays.what_if,
            "Branch here: what if?",
            "This line stays as it is, and another starts beside it.",
        ),
        (True, _move, "Move it…", "Up, down, to the cursor or to another chapter."),
        (True, _delete, "Delete it", "It goes to the trash, and its effects with it."),
        (bool(record.accepted) and not broken, _check_again, "Check it again", "You had accepted a problem."),
    ]
    return [ListItem(deed, label, detail=detail) for fits, deed, label, detail in offers if fits]


def _locked_items() -> list[ListItem[CardDeed]]:
    return [
        ListItem(replays.what_if, "Branch here: what if?", detail="Play on from just before this card."),
        ListItem(_undo, "Undo the latest play", detail="One step at a time, from the end."),
    ]


async def _undo(desk: Desk, _entry: Entry) -> None:
    await desk.shell.perform("undo_play")


async def _accept(desk: Desk, entry: Entry) -> None:
    rewriting.accept(desk.campaign, entry)
    desk.say(f"Accepted. {desk.key_for('next_problem')} goes to the next problem.")


async def _check_again(desk: Desk, entry: Entry) -> None:
    rewriting.accept(desk.campaign, entry, accepted=False)


async def _delete(desk: Desk, entry: Entry) -> None:
    await review(desk, rewriting.deleting(desk.campaign, entry))


async def _move(desk: Desk, entry: Entry) -> None:
    items: list[ListItem[CardDeed]] = [
        ListItem(partial(_step, later=False), "Up", detail="Above the card or passage before it."),
        ListItem(partial(_step, later=True), "Down", detail="Below the card or passage after it."),
        ListItem(_to_cursor, "To the cursor", detail="If the cursor is on the card, you place it next."),
        ListItem(_to_chapter, "To another chapter", detail="At its end."),
    ]
    await _offer(desk, entry, items)


async def _step(desk: Desk, entry: Entry, later: bool) -> None:
    await review(
        desk, rewriting.moving(desk.campaign, entry, rewriting.next_door(desk.campaign, entry, later))
    )


async def _to_chapter(desk: Desk, entry: Entry) -> None:
    if chapter := await pick_chapter(desk, "To the end of which?", entry.chapter):
        await review(desk, rewriting.moving(desk.campaign, entry, Spot(chapter)))


async def _to_cursor(desk: Desk, entry: Entry) -> None:
    if not desk.document.on_card:
        await review(desk, rewriting.moving(desk.campaign, entry, desk.spot()))
        return
    _carried[desk] = entry.id
    title, key = title_of(desk.campaign, entry.record), desk.key_for("card_menu")
    told = f"Moving “{title}”: go to its new place and press {key}. Esc leaves it."
    desk.notices.post_until_escape(_NOTICE, told, "accent", lambda: _carried.pop(desk))


async def _put_down(desk: Desk) -> None:
    entry = desk.campaign.read.get(Entry, _carried.pop(desk))
    desk.notices.take_down(_NOTICE)
    if entry.chapter not in desk.campaign.tree:
        raise Refusal("That card's chapter is no longer in the story.")
    await review(desk, rewriting.moving(desk.campaign, entry, desk.spot()))
