"""Writing prompts that come from the state of the story."""

from functools import cache
from itertools import zip_longest
from random import Random

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.notebook.recognising import Recogniser
from journal_tui.journal.writing.statistics import read_chapter
from journal_tui.paths import shipped_toml
from journal_tui.rules.interface.state import GameState

LATELY = 2
"""Whoever is in this many chapters, counting back from the one being written, has been seen lately."""
_FURTHEST_BACK = 30


@cache
def _wordings() -> dict[str, list[str]]:
    return shipped_toml("prompts")


def prompts(
    campaign: Campaign, state: GameState, chapter: int, actor: str | None, chance: Random
) -> list[str]:
    """One for each loose end and each absent person, the actor's first; then some for any story."""
    wordings, absent = _wordings(), _absent(campaign, state, chapter)

    def worded(wording: str, **slots: str) -> str:
        return state.fill(chance.choice(wordings[wording]).format(**slots))

    ends = campaign.referee.loose_ends(state)
    chance.shuffle(ends)
    ends.sort(key=lambda end: (end.who in state.cast and end.who != actor, end.other not in absent))
    loose = []
    for end in ends:
        wording, since = end.kind if end.kind in wordings else "other", ""
        if end.kind == "enemy" and end.other in absent:
            wording, since = "unseen-enemy", absent.pop(end.other)
        who = state.name(end.who if end.who in state.cast else actor or "")
        other = state.name(end.other or "")
        loose.append(worded(wording, who=who, other=other, text=end.text, kind=end.kind, chapter=since))
    missed = [worded("unseen", who=state.name(who), chapter=since) for who, since in absent.items()]
    chance.shuffle(missed)
    spare = [text.format(who=state.name(actor)) for text in wordings["anyone"]] if actor else []
    spare += wordings["no-one"]
    chance.shuffle(spare)
    return [*(text for pair in zip_longest(loose, missed) for text in pair if text), *spare]


def _absent(campaign: Campaign, state: GameState, chapter: int) -> dict[str, str]:
    """Those not seen lately, with the title of the chapter that they were last in, or of one long ago."""
    names, unseen = Recogniser(campaign.cast.values()), set(state.present())
    absent: dict[str, str] = {}
    title = ""
    for back, each in enumerate(campaign.tree.path(chapter)[: -_FURTHEST_BACK - 1 : -1]):
        if not unseen:
            break
        row = campaign.chapter(each)
        title, seen = row.title, unseen & {*row.viewpoints, *read_chapter(campaign, each, names)[0]}
        unseen -= seen
        if back >= LATELY:
            absent |= dict.fromkeys(sorted(seen), title)
    return absent | dict.fromkeys(sorted(unseen), title)
