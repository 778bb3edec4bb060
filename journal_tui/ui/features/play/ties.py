"""Someone's relationships, to read and edit."""

from journal_tui.errors import Refusal
from journal_tui.journal.play import sheets
from journal_tui.journal.play.playing import Move
from journal_tui.story.records import Request
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing import game_rows
from journal_tui.ui.features.play.characters import edit_by_hand
from journal_tui.ui.features.play.moves import play_out
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker, matching
from journal_tui.ui.shell.dialogs.stray_words import is_sentence

_OWN_WORDS, _HISTORY, _MAP = "ctrl+e", "ctrl+y", "ctrl+t"


async def show_ties(desk: Desk, who: str | None = None) -> bool:
    """The current character's, or anyone's. Says whether it ended in a jump."""
    desk.game.refresh()
    campaign, actor = desk.campaign, who or desk.actor
    if actor is None:
        raise Refusal(f"Relationships belong to a character. {desk.key_for('switch_character')} makes one.")
    other = None
    while picked := await desk.show(_picker(desk, actor, other)):
        if picked.key == _MAP and await desk.shell.perform("map", actor):
            return True
        if picked.value is None or picked.key == _MAP:
            continue
        other = picked.value
        if other not in campaign.cast:
            other = sheets.add_person(campaign, desk.spot(), other, "npc").uid
            desk.reload()
        if picked.key == _HISTORY:
            from journal_tui.ui.features.play.why import explain_tie

            if await explain_tie(desk, actor, other):
                return True
        elif picked.key == "enter" and campaign.referee.game.edit_form(desk.state(), actor, other):
            await edit_by_hand(desk, actor, other)
        else:
            await play_out(desk, Move.start(campaign, desk.spot(), Request("tie", actor, other)))
    return False


def _picker(desk: Desk, actor: str, start: str | None) -> Picker[str]:
    state = desk.state()
    ties = game_rows.ties_by_person(state, desk.campaign.referee.ties(state, actor))
    everyone = dict.fromkeys([*ties, *state.present("pc", "npc", "faction", "place", "thing")])
    column = min(24, max((len(state.name(who)) for who in everyone), default=0)) + 2
    known = [
        ListItem(who, [(state.name(who).ljust(column), "bold"), *ties.get(who, [("no tie", "quiet")])])
        for who in everyone
        if who != actor
    ]

    def items(typed: str) -> list[ListItem[str]]:
        name = " ".join(typed.split())
        is_new = name and not state.find(name) and not is_sentence(name)
        new = [ListItem(name, [(name, "bold")], "someone new")] if is_new else []
        return matching(known, typed) + new

    return Picker(
        f"{state.name(actor)}'s relationships",
        items,
        search="A name, known or new",
        start=start,
        enter="edit",
        keys={_OWN_WORDS: "in your own words", _HISTORY: "its history", _MAP: "map"},
        empty="No one else is in the story yet. Type a name to add someone.",
    )
