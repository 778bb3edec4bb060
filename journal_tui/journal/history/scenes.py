"""The scenes of a chapter. They are read from its text, so whatever moves the text moves them too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import PASSAGE_BREAK, add_prose, set_prose
from journal_tui.journal.folding import Spot
from journal_tui.prose.notes import without_notes
from journal_tui.prose.scene_marks import find_summary, heading_words, scene_marks, summary_note
from journal_tui.prose.styling import as_label
from journal_tui.prose.text import clean_line
from journal_tui.prose.words import count_words
from journal_tui.storage.edit import Edit
from journal_tui.story.rows import Entry

_NAME_LENGTH = 40


class Excerpt(NamedTuple):
    """A card, or a stretch of one passage."""

    kind: Literal["break", "heading", "text", "card"]
    entry: Entry
    start: int = 0
    end: int = 0

    @property
    def text(self) -> str:
        return self.entry.body[self.start : self.end]

    @property
    def spot(self) -> Spot:
        return Spot(self.entry.chapter, self.entry.id, self.start)

    @property
    def place(self) -> tuple[str, int]:
        """To compare with another in its chapter."""
        return self.entry.position, self.start


@dataclass
class ChapterScene:
    chapter: int
    index: int
    breaks: list[Excerpt] = field(default_factory=list)
    """What parts it from the scene before. A heading needs none."""
    body: list[Excerpt] = field(default_factory=list)
    following: Spot | None = None
    has_prose: bool = False

    @property
    def start(self) -> Spot:
        return self.body[0].spot

    @property
    def lead(self) -> Spot:
        """Before its break."""
        return (self.breaks or self.body)[0].spot

    @property
    def end(self) -> Spot:
        return self.following or Spot(self.chapter)

    @property
    def cards(self) -> list[Entry]:
        return [each.entry for each in self.body if each.kind == "card"]

    @cached_property
    def text(self) -> str:
        return PASSAGE_BREAK.join(each.text for each in self.body if each.kind != "card")

    @cached_property
    def words(self) -> int:
        return count_words(self.text)

    @cached_property
    def title(self) -> str:
        """Its heading, if it has one."""
        return next((heading_words(each.text) for each in self.body if each.kind == "heading"), "")

    @cached_property
    def summary(self) -> str:
        note = find_summary(self.text)
        return " ".join(note[1].partition(":")[2].split()) if note else ""

    @cached_property
    def opening(self) -> str:
        """How its first paragraph begins, in plain words."""
        texts = (without_notes(each.text).strip() for each in self.body if each.kind == "text")
        return next((as_label(text.partition("\n")[0]) for text in texts if text), "")

    @property
    def name(self) -> str:
        """For messages."""
        name = as_label(self.title or self.summary) or self.opening or f"Scene {self.index + 1}"
        return name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1].rstrip()}…"


def scenes_of(campaign: Campaign, chapter: int) -> list[ChapterScene]:
    """A break begins one, and so does a heading, unless only a break or cards stand before it."""
    scenes = [ChapterScene(chapter, 0)]
    for excerpt in excerpts_of(campaign.read.entries(chapter)):
        scene = scenes[-1]
        if (excerpt.kind == "break" and scene.body) or (excerpt.kind == "heading" and scene.has_prose):
            scene.following = excerpt.spot
            scenes.append(scene := ChapterScene(chapter, len(scenes)))
        (scene.breaks if excerpt.kind == "break" else scene.body).append(excerpt)
        scene.has_prose |= excerpt.kind in ("heading", "text")
    return scenes if scenes[-1].body else scenes[:-1]


def stand_out(scenes: list[ChapterScene]) -> bool:
    """Whether a chapter's scenes are worth listing. One plain scene is just the chapter."""
    return len(scenes) > 1 or any(scene.title or scene.summary for scene in scenes)


def scene_at(campaign: Campaign, spot: Spot, known: Sequence[ChapterScene] = ()) -> ChapterScene | None:
    """None if the chapter is empty. `known` are its scenes, if they have been read already."""
    scenes = known or scenes_of(campaign, spot.chapter)
    firsts = [(scene.breaks or scene.body)[0] for scene in scenes]
    return scenes[stretch_at(campaign, spot, firsts)] if scenes else None


def stretch_at(campaign: Campaign, spot: Spot, firsts: Sequence[Excerpt]) -> int:
    """Which of a chapter's stretches holds the spot, given how each begins, in order."""
    if spot.before is None:
        return len(firsts) - 1
    here = campaign.read.get(Entry, spot.before).position, spot.offset
    return sum(first.place <= here for first in firsts[1:])


def as_it_stands(campaign: Campaign, scene: ChapterScene) -> list[ChapterScene]:
    """Its chapter's scenes, provided that it is still the one that the writer picked."""
    scenes = scenes_of(campaign, scene.chapter) if scene.chapter in campaign.tree else []
    if [(each.text, each.cards) for each in scenes[scene.index : scene.index + 1]] != [
        (scene.text, scene.cards)
    ]:
        raise Refusal("That scene has been changed in the meantime.")
    return scenes


def require_same_reading(before: list[ChapterScene], after: list[ChapterScene]) -> None:
    """Inside an edit, which a refusal takes back."""
    if [(each.title, each.words) for each in before] != [(each.title, each.words) for each in after]:
        raise Refusal("A %% or ``` that is never closed would hide some of the text. Close it first.")


def summarise(campaign: Campaign, scene: ChapterScene, summary: str) -> None:
    """An empty summary takes the note away."""
    summary = clean_line(summary)
    with campaign.edit(f"summarising the scene “{scene.name}”", scene.chapter) as edit:
        before = as_it_stands(campaign, scene)
        scene = before[scene.index]
        if summary != scene.summary:
            _write_summary(edit, scene, summary_note(summary) if summary else "")
            after = scenes_of(campaign, scene.chapter)
            if summary:
                require_same_reading(before, after)


def _write_summary(edit: Edit, scene: ChapterScene, note: str) -> None:
    for excerpt in scene.body:
        if old := find_summary(excerpt.text):
            body = excerpt.entry.body
            head, tail = body[: excerpt.start + old.start()], body[excerpt.start + old.end() :]
            if not note and head[-1:] in ("", "\n") and tail[:1] in ("", "\n"):
                head, tail = (head, tail.lstrip("\n")) if tail.strip() else (head.rstrip("\n"), tail)
            set_prose(edit, excerpt.entry, head + note + tail)
            return
    first = next((each for each in scene.body if each.kind == "heading"), scene.body[0])
    body = first.entry.body
    if first.kind == "card":
        edit.claim(add_prose(edit, first.spot, note))
    elif first.kind == "heading":
        set_prose(edit, first.entry, body[: first.end] + PASSAGE_BREAK + note + body[first.end :])
    else:
        set_prose(edit, first.entry, body[: first.start] + note + PASSAGE_BREAK + body[first.start :])


def excerpts_of(entries: list[Entry]) -> Iterator[Excerpt]:
    """Passages with no card between them are read as one text, as the editor and the exports do."""
    for is_prose, group in groupby(entries, lambda entry: entry.kind == "prose"):
        run = list(group)
        if not is_prose:
            yield from (Excerpt("card", card) for card in run)
            continue
        marks = scene_marks(PASSAGE_BREAK.join(entry.body for entry in run))
        mark, base = next(marks, None), 0
        for entry in run:
            done = 0
            while mark is not None and mark.start < base + len(entry.body):
                yield from _text(entry, done, mark.start - base)
                yield Excerpt(mark.kind, entry, mark.start - base, done := mark.end - base)
                mark = next(marks, None)
            yield from _text(entry, done, len(entry.body))
            base += len(entry.body) + len(PASSAGE_BREAK)


def _text(entry: Entry, start: int, end: int) -> Iterator[Excerpt]:
    """Without the blank lines around it."""
    text = entry.body[start:end]
    if words := text.lstrip():
        first_line = text.rfind("\n", 0, len(text) - len(words)) + 1
        yield Excerpt("text", entry, start + first_line, start + len(text.rstrip()))
