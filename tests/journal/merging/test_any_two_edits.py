"""Two edits of prose that repeats its phrases, as real prose does: no word that either wrote is lost."""

import re
from itertools import count
from random import Random

import pytest

from journal_tui.journal.merging.three_way import merge_text

WORD = re.compile(r"w[0-9]+")
PHRASES = ("the", "and", "she said", "of the", "in a", "it was not", ", and the")


class Writer:
    def __init__(self, seed):
        self.chance, self.numbers = Random(seed), count()

    def word(self):
        return f"w{next(self.numbers)}"

    def sentence(self):
        phrases = self.chance.choices(PHRASES, k=self.chance.randint(0, 2))
        return " ".join([self.word(), *(f"{phrase} {self.word()}" for phrase in phrases)]) + "."

    def paragraph(self):
        return [self.sentence() for _ in range(self.chance.randint(1, 3))]

    def edited(self, paragraphs):
        chance, paragraphs = self.chance, [list(each) for each in paragraphs]
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(paragraphs))
            own, how = paragraphs[at], chance.randrange(9)
            where = chance.randrange(len(own))
            if how == 0:
                paragraphs.insert(at + chance.randint(0, 1), self.paragraph())
            elif how == 1:
                own.insert(where + chance.randint(0, 1), self.sentence())
            elif how == 2:
                own[where] = own[where].replace(chance.choice(WORD.findall(own[where])), self.word(), 1)
            elif how == 3 and len(own) > 1:
                del own[where]
            elif how == 4 and len(paragraphs) > 1:
                del paragraphs[at]
            elif how == 5 and where:
                paragraphs[at : at + 1] = own[:where], own[where:]
            elif how == 6 and at:
                paragraphs[at - 1] += paragraphs.pop(at)
            elif how == 7:
                paragraphs.insert(chance.randrange(len(paragraphs)), paragraphs.pop(at))
            elif how == 8 and len(own) > 1:
                chance.choice(paragraphs).append(own.pop(where))
        return paragraphs


def versions(seed):
    writer = Writer(seed)
    start = [writer.paragraph() for _ in range(writer.chance.randint(1, 4))]
    return ["\n\n".join(map(" ".join, each)) for each in (start, writer.edited(start), writer.edited(start))]


def words(text):
    return set(WORD.findall(text))


@pytest.mark.parametrize("hundred", range(3))
def test_only_what_one_of_them_deleted_is_gone(hundred):
    for seed in range(100 * hundred, 100 * (hundred + 1)):
        base, one, two = versions(seed)
        kept = (words(one) & words(two)) | (words(one) | words(two)) - words(base)
        assert words(merge_text(base, one, two, ("Ann", "Bob"))) >= kept, seed


@pytest.mark.parametrize("hundred", range(3))
def test_with_no_record_of_their_start_nothing_is_gone(hundred):
    for seed in range(100 * hundred, 100 * (hundred + 1)):
        _, one, two = versions(seed)
        assert words(merge_text(None, one, two, ("Ann", "Bob"))) == words(one) | words(two), seed


def own_sentences_edited(writer, start, own):
    """Returns the paragraphs, and the sentences gone. Any sentence may be parted off, joined or added to."""
    chance, paragraphs, gone = writer.chance, [list(each) for each in start], set()
    for sentence in chance.sample(own, 3):
        at, paragraph = next((at, each) for at, each in enumerate(paragraphs) if sentence in each)
        where, how = paragraph.index(sentence), chance.randrange(7)
        if how == 0:
            paragraph[where] = sentence.replace(chance.choice(WORD.findall(sentence)), writer.word(), 1)
        elif how == 1:
            paragraph[where] = writer.sentence()
        elif how == 2:
            paragraph.insert(where + chance.randint(0, 1), writer.sentence())
        elif how == 3 and where:
            paragraphs[at : at + 1] = paragraph[:where], paragraph[where:]
        elif how == 4 and at:
            paragraphs[at - 1] += paragraphs.pop(at)
        elif how == 5:
            paragraphs.insert(at, writer.paragraph())
        elif 0 < where < len(paragraph) - 1:
            del paragraph[where]
        gone |= {sentence}.difference(*paragraphs)
    return paragraphs, gone


@pytest.mark.parametrize("hundred", range(3))
def test_edits_of_different_sentences_all_apply_to_the_letter(hundred):
    for seed in range(100 * hundred, 100 * (hundred + 1)):
        writer = Writer(seed)
        start = [[f"{writer.word()} {writer.sentence()}" for _ in range(4)] for _ in range(3)]
        every = [sentence for paragraph in start for sentence in paragraph]
        (one, ours), (two, theirs) = (own_sentences_edited(writer, start, every[n::2]) for n in (0, 1))
        merged = merge_text(*("\n\n".join(map(" ".join, each)) for each in (start, one, two)), ("Ann", "Bob"))
        expected = set().union(*one, *two) - ours - theirs
        assert sorted(re.split(r"(?<=\.)(?: |\n\n)", merged)) == sorted(expected), seed


def test_a_paragraph_that_both_added_stands_once_even_where_one_of_them_deleted_another():
    start, end, old, new = "Rain fell.", "Fay slept.", "The bell rang nine times.", "A cart went by outside."
    base, one, two = ("\n\n".join([start, *middle, end]) for middle in ([old], [new], [new, old]))
    assert merge_text(base, one, two, ("Ann", "Bob")) == merge_text(base, two, one, ("Ann", "Bob")) == one


@pytest.mark.parametrize("line", ["No.", "* * *"])
def test_a_short_line_is_each_writers_own_unless_that_is_all_that_they_added(line):
    start, ours, theirs = (
        "Rain fell.",
        f"\n\n{line}\n\nFay held out her wand.",
        f"\n\n{line}\n\nMorgan asked for tea.",
    )
    assert merge_text(start, start + ours, start + theirs, ("Ann", "Bob")) == start + ours + theirs
    both = merge_text(start, f"{start}\n\n{line}", f"Snow fell.\n\n{line}", ("Ann", "Bob"))
    assert both == f"Snow fell.\n\n{line}"
