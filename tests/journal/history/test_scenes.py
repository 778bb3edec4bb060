"""Scenes and parts: reading them, summarising, and moving them with no word lost or doubled."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from journal_tui.errors import Refusal
from journal_tui.journal import chapters, undoing
from journal_tui.journal.draft import Draft
from journal_tui.journal.exports import posting
from journal_tui.journal.folding import Spot
from journal_tui.journal.history import parts, reshaping, scene_moves
from journal_tui.journal.history.scene_moves import Berth
from journal_tui.journal.history.scenes import scene_at, scenes_of, summarise
from journal_tui.journal.safety.checking import _problems
from journal_tui.prose.dialect import parse
from journal_tui.prose.scene_marks import scene_marks
from tests.support.histories import begin
from tests.support.stories import add_chapter, append, exported, roll


@pytest.fixture
def campaign(journal):
    journal.store.run("PRAGMA synchronous = off")
    return journal.create("Bell", "freeform")


def written(campaign, *blocks):
    append(campaign, campaign.chapter(), *blocks)
    return campaign.chapter().id


def blocks(campaign, chapter):
    return Draft(campaign, chapter).blocks()


LINES = [
    *("* * *", "***", "---", "_ _ _", "  - - -  ", "#", "# # #", "## Dawn", "###### Six", "####### Seven"),
    *("#tag", "**", "*** bold", "x * * *", "-*-", "Plain.", ""),
    *("```", "````", "```py", "%%", "%%a%% ***", "## %%a%%"),
]


def test_breaks_and_headings_are_those_that_the_exports_see():
    chance = random.Random(1)
    for _ in range(1500):
        text = "\n\n".join(chance.choices(LINES, k=5))
        kinds = {"hr": "break", "heading_open": "heading"}
        expected = [kinds[token.type] for token in parse(text) if token.type in kinds and not token.level]
        assert [mark.kind for mark in scene_marks(text)] == expected, text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ([], []),
        (["One two."], [("", 2)]),
        (["One two.\n\n* * *\n\nThree."], [("", 2), ("", 1)]),
        (["---\nOne.\n---\n\n***\nTwo.\n\n* * *\n\n"], [("", 1), ("", 1)]),
        (["One.\n\n* * *\n\n## The *Gate* ##\n\nTwo."], [("", 1), ("The *Gate*", 3)]),
        ([roll(), "## Dawn\n\nOne.", roll(), "## Dusk"], [("Dawn", 2), ("Dusk", 1)]),
        (["One.\n\n#", roll(), "#\n\nTwo."], [("", 1), ("", 0), ("", 1)]),
        (["One. %%a\n\n* * *\n\nb%%\n\n```\n## code\n```"], [("", 2)]),
    ],
)
def test_what_counts_as_a_scene(campaign, text, expected):
    assert [(each.title, each.words) for each in scenes_of(campaign, written(campaign, *text))] == expected


def test_the_scene_at_a_spot(campaign):
    chapter = written(campaign, "One.\n\n* * *\n\nTwo.", roll(), "## Three")
    first, card, last = campaign.read.entries(chapter)
    spots = [(first.id, 0), (first.id, 4), (first.id, 6), (card.id, 0), (last.id, 0), (None, 0)]
    assert [scene_at(campaign, Spot(chapter, *spot)).index for spot in spots] == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize("index", range(3))
def test_a_summary_is_a_note_that_readers_never_see(campaign, index):
    chapter = written(campaign, "One.\n\n## Two\n\nMore.\n\n* * *", roll(), "Three.")
    posting.mark_posted(campaign, campaign.chapter())
    before, book = blocks(campaign, chapter), exported(campaign)
    for summary, kept in [("She is 100%% sure, 50%", "She is 100% % sure, 50%"), ("Again", "Again")]:
        summarise(campaign, scenes_of(campaign, chapter)[index], summary)
        assert [each.summary for each in scenes_of(campaign, chapter)] == [
            kept * (at == index) for at in range(3)
        ]
        assert exported(campaign) == book and posting.standing(campaign, campaign.chapter()) == "posted"
    summarise(campaign, scenes_of(campaign, chapter)[index], "")
    assert "%%" not in str(blocks(campaign, chapter)) and exported(campaign) == book
    for _ in range(3):
        undoing.undo(campaign)
    assert blocks(campaign, chapter) == before


def test_breaks_stay_between_scenes_in_the_writers_own_style(campaign):
    first = written(campaign, "One.\n\n---\n\nTwo.\n\n## Three")
    second = add_chapter(campaign, "Next", "Four.").id
    scene_moves.move(campaign, scenes_of(campaign, first)[1], Berth(first, 0))
    assert blocks(campaign, first) == ["Two.\n\n---\n\nOne.\n\n## Three"]
    scene_moves.move(campaign, scenes_of(campaign, first)[0], Berth(second, 1))
    assert blocks(campaign, first) + blocks(campaign, second) == ["One.\n\n## Three", "Four.\n\n---\n\nTwo."]


def test_an_unclosed_note_is_not_let_swallow_a_scene(campaign):
    first = written(campaign, "One.\n\n* * *\n\nSure %% of it.")
    second = add_chapter(campaign, "Next", "Seen %%a note%% here.").id
    before = blocks(campaign, first), blocks(campaign, second)
    with pytest.raises(Refusal, match="never closed"):
        scene_moves.move(campaign, scenes_of(campaign, first)[1], Berth(second, 0))
    assert (blocks(campaign, first), blocks(campaign, second)) == before


def test_a_scene_that_has_changed_since_it_was_picked_is_refused(campaign):
    chapter = written(campaign, "One.\n\n* * *\n\nTwo.")
    picked = scenes_of(campaign, chapter)[1]
    Draft(campaign, chapter).save(["Zero.\n\n* * *\n\nOne.\n\n* * *\n\nTwo."])
    with pytest.raises(Refusal, match="in the meantime"):
        scene_moves.move(campaign, picked, Berth(chapter, 0))


def test_turns_of_a_game_whose_past_is_fixed_stay_where_they_are(journal):
    campaign = begin(journal, "arcane-academy")
    first, second = campaign.tree.line()[:2]
    played = next(each for each in scenes_of(campaign, first) if any(c.record.changes for c in each.cards))
    with pytest.raises(Refusal, match="past can't be changed"):
        scene_moves.move(campaign, played, Berth(second, 0))


@pytest.mark.parametrize(("index", "left"), [(0, "Two.\n\n* * *\n\nThree."), (1, "One.\n\n* * *\n\nThree.")])
def test_a_trashed_scene_takes_one_break_with_it(campaign, index, left):
    chapter = written(campaign, text := "One.\n\n* * *\n\nTwo.\n\n* * *\n\nThree.")
    scene_moves.trash(campaign, scenes_of(campaign, chapter)[index])
    assert blocks(campaign, chapter) == [left]
    undoing.undo(campaign)
    assert blocks(campaign, chapter) == [text]


def test_a_scene_begins_a_chapter(campaign):
    chapter = written(campaign, text := "One.\n\n* * *\n\nTwo.")
    tail = reshaping.split_at_scene(campaign, scenes_of(campaign, chapter)[1], "Next")
    assert blocks(campaign, chapter) + blocks(campaign, tail.id) == ["One.", "Two."]
    undoing.undo(campaign)
    assert blocks(campaign, chapter) == [text]


class Book:
    """Chapters of numbered scenes, kept beside the journal as plain lists. Each word names its scene."""

    def __init__(self, campaign, seed):
        self.campaign, self.chance, self.count = campaign, random.Random(seed), 0
        self.parts, self.layout = {}, {}
        for at in range(3):
            chapter = chapters.add(campaign, f"C{at}") if at else campaign.chapter()
            self.layout[chapter.id] = []
            for index in range(self.chance.randrange(5) if at else 3):
                self.add_scene(chapter, index)
            if self.layout[chapter.id]:  # as typed, with several scenes to a passage
                Draft(campaign, chapter.id).save(
                    [each + "\n" if isinstance(each, str) else each for each in blocks(campaign, chapter.id)]
                )

    def word(self, scene):
        self.count += 1
        return f"s{scene}w{self.count}"

    def add_scene(self, chapter, index):
        chance, scene = self.chance, len(self.parts)
        headed, own = chance.random() < 0.4, self.parts.setdefault(scene, [])
        self.layout[chapter.id].append(scene)
        new = (
            [chance.choice(["* * *", "---", "#"])] if index and (not headed or chance.random() < 0.4) else []
        )
        for kind in ["## "] * headed + chance.sample(["", "", "card", "card", "%%"], 3) + [""]:
            own.append(word := self.word(scene))
            new.append(roll(title=word) if kind == "card" else f"{kind}{word}{kind * (kind == '%%')}")
        for block in new:
            last = self.campaign.read.entries(chapter.id)[-1:]
            if isinstance(block, str) and last and last[0].kind == "prose" and chance.random() < 0.8:
                draft = Draft(self.campaign, chapter.id)
                draft.save([*draft.blocks()[:-1], f"{draft.blocks()[-1]}\n\n{block}"])
            else:
                append(self.campaign, chapter, block)

    def type(self):
        """A new paragraph under each of two old ones, in one save."""
        for chapter, scenes in self.layout.items():
            draft = Draft(self.campaign, chapter)
            text = draft.blocks()
            for scene in self.chance.sample(scenes, min(2, len(scenes))):
                old, new = self.parts[scene][-1], self.word(scene)
                text = [re.sub(rf"{old}\b", f"{old}\n\n{new}", b) if isinstance(b, str) else b for b in text]
                self.parts[scene].append(new)
            draft.save(text)

    def move(self):
        source = self.chance.choice([key for key, scenes in self.layout.items() if scenes])
        index, target = self.chance.randrange(len(self.layout[source])), self.chance.choice([*self.layout])
        at = self.chance.randrange(len(self.layout[target]) + (target != source))
        if (target, at) == (source, index):
            return False
        scene_moves.move(self.campaign, scenes_of(self.campaign, source)[index], Berth(target, at))
        self.layout = {key: list(scenes) for key, scenes in self.layout.items()}
        self.layout[target].insert(at, self.layout[source].pop(index))
        return True

    def check(self):
        for chapter, scenes in self.layout.items():
            text = " ".join(entry.body for entry in self.campaign.read.entries(chapter))
            assert re.findall(r"s\d+w\d+", text) == [word for each in scenes for word in self.parts[each]]
            found = [re.search(r"s(\d+)w", each.text)[1] for each in scenes_of(self.campaign, chapter)]
            assert found == list(map(str, scenes))


@pytest.mark.parametrize("seed", range(1, 9))
def test_moves_undos_and_typing_lose_and_double_no_word(campaign, seed):
    book = Book(campaign, seed)
    past, future = [], []
    for _ in range(30):
        before, deed = book.layout, book.chance.choice(["move", "move", "undo", "undo", "redo", "type"])
        if deed == "move" and book.move():
            past, future = [*past, before], []
        elif deed == "undo" and past:
            assert undoing.undo(campaign).message.startswith("Undid moving the scene")
            book.layout, future = past.pop(), [*future, before]
        elif deed == "redo" and future:
            undoing.redo(campaign)
            book.layout, past = future.pop(), [*past, before]
        elif deed == "type":
            book.type()
        book.check()
    assert _problems(campaign) == []


@pytest.mark.parametrize("seed", range(1, 5))
def test_undoing_every_move_gives_the_same_book(campaign, seed):
    book, before = Book(campaign, seed), exported(campaign, notes=True)
    for _ in range(sum(book.move() for _ in range(10))):
        undoing.undo(campaign)
    assert exported(campaign, notes=True) == before


def test_a_move_is_not_undone_on_some_other_scene(campaign):
    chapter = written(campaign, "One.\n\n* * *\n\nTwo.")
    scene_moves.move(campaign, scenes_of(campaign, chapter)[1], Berth(chapter, 0))
    Draft(campaign, chapter).save(["New.\n\n* * *\n\nOne."])
    assert undoing.undo(campaign).message.startswith("Did not undo")
    assert blocks(campaign, chapter) == ["New.\n\n* * *\n\nOne."]


@pytest.fixture
def book(campaign):
    chapters.describe(campaign, campaign.chapter(), title="a")
    for title in "bcde":
        chapters.add(campaign, title)
    parts.begin(campaign, campaign.chapter("b"), "I")
    parts.begin(campaign, campaign.chapter("d"), "II")
    return campaign


def shape(campaign):
    rows = map(campaign.chapter, campaign.tree.line())
    return " ".join(word for row in rows for word in (row.part, row.title) if word)


@pytest.mark.parametrize(
    ("deed", "title", "argument", "expected"),
    [
        (reshaping.shift, "b", True, "a I c b II d e"),
        (reshaping.shift, "c", False, "a I c b II d e"),
        (reshaping.shift, "c", True, "a I b II c d e"),
        (reshaping.shift, "d", False, "a I b c d II e"),
        (reshaping.shift, "a", True, "I a b c II d e"),
        (reshaping.move, "d", None, "d a I b c II e"),
        (parts.shift, "b", True, "a II d e I b c"),
        (parts.shift, "d", False, "a II d e I b c"),
        (lambda campaign, chapter, _: chapters.trash(campaign, chapter), "b", None, "a I c II d e"),
        (lambda campaign, chapter, _: parts.remove(campaign, chapter), "d", None, "a I b c d e"),
    ],
)
def test_chapters_move_past_a_parts_heading(book, deed, title, argument, expected):
    deed(book, book.chapter(title), argument)
    assert shape(book) == expected
    undoing.undo(book)
    assert shape(book) == "a I b c II d e"


def test_no_reshaping_loses_a_parts_title(book):
    chance = random.Random(3)
    for _ in range(60):
        chapter, other = (book.chapter(chance.choice(book.tree.line())) for _ in range(2))
        with suppress(Refusal):
            chance.choice([reshaping.shift, parts.shift])(book, chapter, chance.random() < 0.5)
        with suppress(Refusal):
            reshaping.move(book, chapter, chance.choice([None, other.id]))
        assert Counter(shape(book).split()) == Counter(["a", "I", "b", "c", "II", "d", "e"])
    with pytest.raises(Refusal, match="begins"):
        last = max(at for at, each in enumerate(book.tree.line()) if book.chapter(each).part)
        reshaping.merge(book, book.chapter(book.tree.line()[last - 1]))
