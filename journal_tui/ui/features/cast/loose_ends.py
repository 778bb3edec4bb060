"""The list of loose ends."""

from journal_tui.journal.cast import loose_ends
from journal_tui.journal.folding import Spot
from journal_tui.rules.interface.views import LooseEnd
from journal_tui.story.records import fill_mentions
from journal_tui.story.world import GAME
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, fit
from journal_tui.ui.features.cast.indexing import ready_searcher
from journal_tui.ui.features.cast.search import jump_to
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker


async def show_loose_ends(desk: Desk) -> bool:
    """As of the cursor. Says whether it ended in a jump."""
    searcher, campaign = await ready_searcher(desk), desk.campaign
    here = Spot(desk.chapter.id, desk.document.next_card())
    items: list[ListItem[LooseEnd | loose_ends.Absence]] = []
    for end in loose_ends.open_ends(campaign, here):
        owner = "" if end.who == GAME else campaign.name_of(end.who)
        items.append(ListItem(end, _row(end.kind, owner, fill_mentions(end.text, campaign.name_of))))
    for absence in loose_ends.absences(searcher, here):
        text = f"for {absence.chapters_since:,} chapters, since “{campaign.chapter(absence.chapter).title}”"
        items.append(ListItem(absence, _row("not seen", campaign.name_of(absence.who), text)))
    picker = Picker(
        f"Loose ends · {len(items)}",
        items,
        search="A name, a kind or a word",
        enter="go to where it began",
        empty="None here. The Thread move opens one of your own.",
        width=100,
    )
    while (picked := await desk.show(picker)) and (chosen := picked.value) is not None:
        if isinstance(chosen, loose_ends.Absence):
            for hit in searcher.appearances_in(chosen.who, chosen.chapter)[-1:]:
                jump_to(desk, hit)
            return True
        if spot := loose_ends.beginning(campaign, here, chosen):
            desk.go_to(spot)
            return True
        desk.say("That has been so from the start.")
    return False


def _row(kind: str, owner: str, text: str) -> StyledRow:
    return [
        *fit([(kind, "accent")], 12),
        (f" {owner}", "bold"),
        (" · " if owner else "", "quiet"),
        (text, ""),
    ]
