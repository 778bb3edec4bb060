"""A chapter's plan: notes of any length, and beats to tick off, which are kept as a Markdown checklist."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.prose.text import clean_line
from journal_tui.story.rows import Chapter

_BEAT = re.compile(r"\s*(?:[-*+]\s+)?(?:\[([ xX])\]\s*)?(.*)")


class Beat(NamedTuple):
    text: str
    done: bool = False


def read_beats(checklist: str) -> list[Beat]:
    """Every line with words is one, whatever a merge or a paste has made of it."""
    lines = filter(None, map(_BEAT.match, checklist.split("\n")))
    return [Beat(clean_line(line[2]), line[1] in ("x", "X")) for line in lines if line[2].strip()]


def progress(chapter: Chapter) -> str:
    """Such as “2/5”; nothing if it has no beats."""
    beats = read_beats(chapter.beats)
    return f"{sum(beat.done for beat in beats)}/{len(beats)}" if beats else ""


def is_only_planned(campaign: Campaign, chapter: Chapter) -> bool:
    """It was typed in the outline, and nothing has been written or played in it yet."""
    return chapter.planned and not any(entry.body.strip() for entry in campaign.read.entries(chapter.id))


def planned_after(campaign: Campaign, chapter: int) -> Chapter | None:
    """The chapter that follows, if it is only planned."""
    following = map(campaign.chapter, campaign.tree.children(chapter)[:1])
    return next((each for each in following if is_only_planned(campaign, each)), None)


def add_beats(campaign: Campaign, chapter: int, lines: str, at: int) -> int:
    """Says how many they were."""
    new = read_beats(lines)
    with campaign.edit("adding a beat" if len(new) == 1 else "adding beats", chapter):
        beats = read_beats(campaign.chapter(chapter).beats)
        _store(campaign, chapter, [*beats[:at], *new, *beats[at:]])
    return len(new)


def change_beat(campaign: Campaign, chapter: int, at: int, old: Beat, new: Beat | None) -> None:
    """None removes it."""
    doing = "deleting" if new is None else "rewording" if new.text != old.text else "ticking off"
    doing = "unticking" if new is not None and old.done and not new.done else doing
    with campaign.edit(f"{doing} the beat “{old.text[:60]}”", chapter):
        beats = _holding(campaign, chapter, at, old)
        _store(campaign, chapter, [*beats[:at], *([new] if new else []), *beats[at + 1 :]])


def move_beat(campaign: Campaign, chapter: int, at: int, beat: Beat, step: int) -> int:
    """Says where it is now."""
    with campaign.edit(f"moving the beat “{beat.text[:60]}”", chapter):
        beats = _holding(campaign, chapter, at, beat)
        to = max(0, min(at + step, len(beats) - 1))
        beats.insert(to, beats.pop(at))
        _store(campaign, chapter, beats)
    return to


def _holding(campaign: Campaign, chapter: int, at: int, beat: Beat) -> list[Beat]:
    beats = read_beats(campaign.chapter(chapter).beats)
    if beats[at : at + 1] != [beat]:
        raise Refusal("The beats have been changed in another window.")
    return beats


def _store(campaign: Campaign, chapter: int, beats: Sequence[Beat]) -> None:
    checklist = "\n".join(f"- [{'x' if done else ' '}] {text}" for text, done in beats)
    with campaign.edit() as edit:
        edit.update(campaign.chapter(chapter), beats=checklist)
