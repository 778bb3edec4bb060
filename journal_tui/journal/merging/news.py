"""What has come from other copies since the writer last looked."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.merging.applying import Changes
from journal_tui.journal.merging.writers import senders
from journal_tui.journal.notebook.pages import page_in
from journal_tui.journal.play.sheets import state_at
from journal_tui.prose.phrases import capital, counted, listed
from journal_tui.story.rows import NEWS, Chapter

_NAMED = 3
_OTHERS = {
    "chapter": "the outline",
    "page": "the notebook",
    "cast page": "the cast",
    "note": "the inbox",
    "filed note": "the inbox",
    "table": "the tables",
    "setting": "the settings",
}
_FATES = {
    "trashed": "{writer} put {title} in the trash.",
    "merged": "{writer} merged {title} into {into}.",
    "removed": "{writer} removed {title}.",
    "restored": "{writer} brought {title} back from the trash.",
    "used": "{title} is back from the trash, because {writer} worked on it meanwhile.",
}


class Fate(Struct, array_like=True):
    chapter: int
    what: Literal["trashed", "merged", "removed", "restored", "used"]
    writer: str
    """Empty if that isn't known."""
    into: int | None = None


class _Gain(NamedTuple):
    chapter: int
    """A page counts as a chapter."""
    words: int
    cards: int


class _News(Struct):
    writers: list[str] = []
    gains: list[_Gain] = []
    others: list[str] = []
    """What else has changed."""
    fates: list[Fate] = []


def note(campaign: Campaign, writers: list[str], changes: Changes, fates: Iterable[Fate]) -> None:
    news = _kept(campaign)
    news.writers = sorted({*news.writers, *writers})
    others = (name for kind, name in _OTHERS.items() if changes.counts[kind] or name in news.others)
    news.others = list(dict.fromkeys(others))
    gains = {gain.chapter: gain for gain in news.gains}
    for chapter in changes.chapters:
        _, words, cards = gains.get(chapter, (chapter, 0, 0))
        gains[chapter] = _Gain(chapter, words + changes.words[chapter], cards + changes.cards[chapter])
    news.gains = sorted(gains.values())
    news.fates = list({fate.chapter: fate for fate in (*news.fates, *fates)}.values())
    campaign.set_setting(NEWS, news)


def sentence(campaign: Campaign, but: int | None = None) -> str:
    """Empty if there is nothing new. It leaves out the fate of the chapter `but`."""
    if NEWS not in campaign.settings:
        return ""
    news = _kept(campaign)
    fates = [_told(campaign, fate) for fate in standing_fates(campaign) if fate.chapter != but]
    if len(fates) > _NAMED:
        fates[_NAMED - 1 :] = [f"{len(fates) - _NAMED + 1} more have gone or come back."]
    return " ".join(filter(None, [_arrivals(campaign, news), *fates]))


def standing_fates(campaign: Campaign) -> list[Fate]:
    """Without those that have been reversed here."""
    fates = _kept(campaign).fates
    return [f for f in fates if bool(campaign.chapter(f.chapter).shelf) != (f.what in ("restored", "used"))]


def fate_of(campaign: Campaign, chapter: int) -> str:
    """Empty if the news has none."""
    return next((_told(campaign, fate) for fate in standing_fates(campaign) if fate.chapter == chapter), "")


def _told(campaign: Campaign, fate: Fate) -> str:
    title, into = (_called(campaign.chapter(each)) if each else "" for each in (fate.chapter, fate.into))
    friend = fate.writer not in ("", campaign.writer)
    writer = fate.writer if friend else "another device"
    told = _FATES[fate.what].format(writer=writer, title=title, into=into)
    return told if friend and told.startswith(writer) else capital(told)


def _called(row: Chapter) -> str:
    return f"the page “{row.title}”" if row.kind == "page" else f"“{row.title}”"


def _arrivals(campaign: Campaign, news: _News) -> str:
    changed = dict.fromkeys(gain.chapter for gain in news.gains)
    chapters = [chapter for chapter in campaign.tree.reading_order() if chapter in changed]
    pages = {row: page for row in changed if row not in chapters and (page := page_in(campaign, row))}
    # What has left a chapter that is out of sight has moved to another, and isn't new there.
    gains = [
        gain
        if gain.chapter in chapters or gain.chapter in pages
        else _Gain(0, *(min(0, n) for n in gain[1:]))
        for gain in news.gains
    ]
    totals = {"word": sum(gain.words for gain in gains), "card": sum(gain.cards for gain in gains)}
    what = listed(counted(total, noun) for noun, total in totals.items() if total > 0)
    places = [f"“{campaign.chapter(chapter).title}”" for chapter in chapters]
    places += [f"the page “{page.title}”" for page in pages.values()]
    places[_NAMED:] = [counted(len(places) - _NAMED, "other")] if len(places) > _NAMED else []
    if news.fates and not places and set(news.others) <= {_OTHERS["chapter"], _OTHERS["page"]}:
        return ""
    where = f" in {listed(places)}" if places else f" to {listed(news.others) or 'the outline'}"
    return f"New from {senders(campaign, news.writers)}: {what or 'changes'}{where}."


def whose_turn(campaign: Campaign) -> str:
    """Only a game whose past is fixed has turns that all must wait for."""
    if campaign.referee.game.editable_past:
        return ""
    state = state_at(campaign, Spot(campaign.tree.line(campaign.chapter().id)[-1]))
    turn = campaign.referee.game.whose_turn(state)
    return f"It is {state.name(turn)}'s turn." if turn else ""


def _kept(campaign: Campaign) -> _News:
    return msgspec.convert(campaign.settings.get(NEWS, {}), _News)
