"""What has come from other copies since the writer last looked."""

import msgspec
from msgspec import Struct

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.merging.applying import Changes
from journal_tui.journal.notebook.pages import page_in
from journal_tui.journal.play.sheets import state_at
from journal_tui.prose.phrases import counted, listed
from journal_tui.story.rows import NEWS

_NAMED = 3
_OTHERS = {
    "chapter": "the outline",
    "page": "the notebook",
    "cast page": "the cast",
    "setting": "the settings",
}


class _News(Struct):
    writers: list[str] = []
    chapters: list[int] = []
    """A page counts as a chapter."""
    words: int = 0
    cards: int = 0
    others: list[str] = []
    """What else has changed."""


def note(campaign: Campaign, writers: list[str], changes: Changes) -> None:
    news = _kept(campaign)
    news.writers = sorted({*news.writers, *writers})
    news.others = [name for kind, name in _OTHERS.items() if changes.counts[kind] or name in news.others]
    news.chapters = sorted({*news.chapters, *changes.chapters})
    news.words += changes.words
    news.cards += changes.cards
    campaign.set_setting(NEWS, news)


def sentence(campaign: Campaign) -> str:
    """Empty if there is nothing new."""
    if NEWS not in campaign.settings:
        return ""
    news = _kept(campaign)
    chapters = [chapter for chapter in campaign.tree.reading_order() if chapter in news.chapters]
    pages = list(filter(None, (page_in(campaign, row) for row in news.chapters if row not in chapters)))
    gains = {"word": news.words, "roll": news.cards}
    what = listed(counted(gain, noun) for noun, gain in gains.items() if gain > 0)
    places = [f"“{campaign.chapter(chapter).title}”" for chapter in chapters]
    places += [f"the page “{page.title}”" for page in pages]
    places[_NAMED:] = [counted(len(places) - _NAMED, "other")] if len(places) > _NAMED else []
    where = f" in {listed(places)}" if places else f" to {listed(news.others) or 'the outline'}"
    friends = [writer for writer in news.writers if writer != campaign.writer]
    return f"New from {listed(friends) or 'another device'}: {what or 'changes'}{where}."


def whose_turn(campaign: Campaign) -> str:
    """Only a game whose past is fixed has turns that all must wait for."""
    if campaign.referee.game.editable_past:
        return ""
    state = state_at(campaign, Spot(campaign.tree.line(campaign.chapter().id)[-1]))
    turn = campaign.referee.game.whose_turn(state)
    return f"It is {state.name(turn)}'s turn." if turn else ""


def _kept(campaign: Campaign) -> _News:
    return msgspec.convert(campaign.settings.get(NEWS, {}), _News)
