"""Seeded random use of the document, held against models too simple to be wrong."""

import random
import re
from itertools import count, groupby

import pytest

from journal_tui.prose import motions, writing
from journal_tui.prose.blocks import CardFace, CardLine
from journal_tui.prose.clipboard import Clipboard
from journal_tui.prose.document import Document
from journal_tui.prose.graphemes import width_of
from journal_tui.prose.viewport import Viewport
from journal_tui.prose.words import count_words

BITS = ["a", "bc", " ", " ", "\n", "\n", "%%", "%", "*", "語", "e\u0301", "\t", "long words run on "]


def atoms(blocks):
    return [atom for block in blocks for atom in ([block] if isinstance(block, int) else block)]


def blocks_of(items):
    groups = groupby(items, key=lambda item: isinstance(item, int))
    return [block for is_card, group in groups for block in (group if is_card else ["".join(group)])]


def cards(document):
    return [block for block in document.blocks() if isinstance(block, int)]


def place_of(items, index):
    return len(Document(blocks_of(items[:index])).tape)


def random_blocks(dice, ids):
    return blocks_of(
        next(ids) if dice.random() < 0.2 else dice.choice(BITS) for _ in range(dice.randrange(40))
    )


@pytest.mark.parametrize("seed", range(30))
def test_edits_undo_and_redo_match_a_list_with_snapshots(seed):
    dice = random.Random(seed)
    document = Document(random_blocks(dice, count(1)))
    items, past, future = atoms(document.blocks()), [], []
    for _ in range(100):
        roll = dice.random()
        if roll < 0.6:
            start = dice.randint(0, len(items))
            end, text = min(len(items), start + dice.choice([0, 0, 1, 5])), dice.choice(BITS)
            document.select(place_of(items, start), place_of(items, end))
            document.insert(text)
            past, future, items = [*past, items], [], [*items[:start], *text, *items[end:]]
        else:
            step, source, target = (
                (document.undo, past, future) if roll < 0.85 else (document.redo, future, past)
            )
            assert step() == bool(source)
            if source:
                target.append(items)
                items = source.pop()
        assert document.blocks() == blocks_of(items)
        assert document.words == sum(count_words(run) for run in blocks_of(items) if isinstance(run, str))


@pytest.mark.parametrize("seed", range(60))
def test_undo_takes_back_the_writers_words_and_no_one_elses(seed):
    dice, ids = random.Random(seed), count(1)

    def words():
        blocks = document.blocks()
        return [w for b in blocks for w in ([b] if isinstance(b, int) else re.findall(r"\w+\s*|\s+", b))]

    def names():
        return [word if isinstance(word, int) else word.strip() for word in words() if str(word).strip()]

    document = Document(["".join(f"old{next(ids)}{dice.choice([' ', chr(10)])}" for _ in range(12))])
    expected = set(names())
    for _ in range(25):
        items = words()
        index = dice.randint(0, len(items))
        roll = dice.random()
        if roll < 0.4:
            document.move(place_of(items, index))
            for character in f"typed{next(ids)}" + dice.choice(" \n"):
                writing.type_character(document, character)
        elif roll < 0.5 and index < len(items):
            document.select(place_of(items, index), place_of(items, index + 1))
            document.insert("")
        elif roll < 0.6:
            document.undo()
        else:
            if roll < 0.9 or index == len(items):
                new = next(ids) if roll < 0.8 else f"theirs{next(ids)}"
                items.insert(index, new if isinstance(new, int) else new + " ")
                expected.add(new)
            else:
                gone = items.pop(index)
                expected.discard(gone if isinstance(gone, int) else gone.strip())
            document.sync(blocks_of(items))
            assert document.blocks() == blocks_of(items)
    final, steps = document.blocks(), 0
    while document.undo():
        steps += 1
    assert set(names()) == expected
    for _ in range(steps):
        document.redo()
    assert document.blocks() == final


@pytest.mark.parametrize("seed", range(40))
def test_any_use_keeps_cards_single_and_the_cursor_on_screen(seed):
    dice, ids, clipboard = random.Random(seed), count(1), Clipboard()
    views = [
        Viewport(
            Document(random_blocks(dice, ids)),
            lambda card: CardFace((CardLine("a card " * (card % 5), "title"),), group="g" * (card % 3)),
        )
        for _ in range(2)
    ]

    def flip():
        return dice.random() < 0.5

    def stride():
        return dice.choice([motions.by_character, motions.by_word, motions.to_edge])

    def sync(view):
        items = atoms(view.document.blocks())
        moved = items.pop(dice.randrange(len(items))) if items and flip() else next(ids)
        items.insert(dice.randint(0, len(items)), moved)
        view.document.sync(blocks_of(items))
        assert view.document.blocks() == blocks_of(items)

    def reshape(view):
        view.width, view.height, view.typewriter = dice.randint(2, 20), dice.randint(1, 12), flip()
        view.card_mode = dice.choice(["full", "folded", "hidden"])

    uses = [
        lambda view: writing.type_character(view.document, dice.choice('a \n%"-語'), "fr" if flip() else ""),
        lambda view: motions.step(view.document, stride(), flip(), flip()),
        lambda view: motions.step_paragraph(view.document, flip(), flip()),
        lambda view: motions.erase(view.document, stride(), flip()),
        lambda view: writing.toggle_emphasis(view.document, dice.choice(["*", "**"])),
        lambda view: writing.insert_scene_break(view.document),
        lambda view: view.move_rows(dice.choice([-1, 1]), flip()),
        lambda view: view.move_page(flip(), flip()),
        lambda view: view.move_to_row_edge(flip(), flip()),
        lambda view: view.move_to_cell(dice.randint(-2, 22), dice.randint(-2, 14), flip()),
        lambda view: clipboard.cut(view.document),
        lambda view: clipboard.paste(view.document),
        lambda view: view.document.undo(),
        lambda view: view.document.redo(),
        sync,
        reshape,
    ]
    for _ in range(200):
        view = dice.choice(views)
        dice.choice(uses)(view)
        standing = [card for each in views for card in cards(each.document)]
        assert len(standing) == len(set(standing))
        runs = [run for run in view.document.blocks() if isinstance(run, str)]
        "".join(runs).encode()  # raises if half a card is left in the prose
        assert view.document.words == sum(map(count_words, runs))
        spots, (cursor, column) = view.follow_cursor(), view.cursor_spot()
        assert cursor in spots
        assert column <= max(view.width, 4)
        assert all(width_of(spot.row.text.rstrip()) <= view.width for spot in spots)
