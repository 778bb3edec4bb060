import random
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_tui.journal import chapters, entries
from journal_tui.journal.notebook import renaming
from journal_tui.journal.writing.searching import Searcher
from journal_tui.prose.terms import read_terms, spans_of
from journal_tui.storage import search_index
from journal_tui.story.rows import Shelf
from tests.support.cast import add, play


@pytest.fixture
def campaign(journal):
    return journal.create("Bell", "freeform")


def write(campaign, text):
    return entries.write(campaign, campaign.chapter().id, text)


def found(campaign, query, indexed=True, **filters):
    searcher = Searcher(campaign)
    if indexed:
        searcher.catch_up()
    return searcher.search(query, **filters).hits


def texts(campaign, query, **options):
    return [hit.text for hit in found(campaign, query, **options)]


@pytest.mark.parametrize("indexed", [True, False])
@pytest.mark.parametrize(
    ("query", "written"),
    [
        ("eowyn", "Éowyn"),
        ("SOREN", "Søren"),
        ("lukasz", "Łukasz"),
        ("strasse", "Straße"),
        ("café", "Cafe\u0301"),
        ("图书馆", "图书馆"),
        ("도서관", "도서관"),
        ("don't", "don’t"),
        ('"half', "Half"),
        ("said,", "said"),
        ("(NOT) * near:", "not near"),
        ("ling", "lingered"),
        ('"said half"', "said, “Half"),
        ("?!", "?!"),
        ("🔔", "🔔"),
    ],
)
def test_a_match_is_placed_exactly(campaign, query, written, indexed):
    text = "First.\n\nÉowyn, Søren and Łukasz lingered on the Straße, not near the Cafe\u0301?! "
    text += "他在图书馆里。 도서관에서 I don’t, she said, “Half.” 🔔"
    write(campaign, text)
    (hit,) = found(campaign, query, indexed)
    spot, length = hit.place
    assert written.startswith(text[spot.offset : spot.offset + length])
    assert spot.offset == text.index(written)
    assert " ".join(part for part, matched in hit.snippet(200, 400) if matched) == written


def test_only_the_last_word_may_be_unfinished(campaign):
    write(campaign, "A silver key.")
    assert texts(campaign, "silver ke")
    assert not texts(campaign, "silv key")
    assert not texts(campaign, '"key silver"')


def test_any_query_is_safe(campaign):
    write(campaign, "Words.")
    add(campaign, "Tess O'Neil")

    @given(st.text(st.characters() | st.sampled_from("\"'*^:()-+ \0"), max_size=12))
    def check(query):
        assert texts(campaign, query, indexed=False) == texts(campaign, query)
        assert all(0 <= start < end <= len(query) for start, end in spans_of(read_terms(query), query))

    check()


def test_records_are_found_by_todays_names(campaign):
    tess, fay = add(campaign, "Tess", "pc"), add(campaign, "Fay")
    play(campaign, "tie", tess, fay, label="sister")
    assert texts(campaign, "fay sister") == ["Tess · Fay · sister"]
    renaming.rename(campaign, fay, "Zoë O'Hara", [])
    assert texts(campaign, "fay") == []
    assert texts(campaign, "sister zoe o'ha") == ["Tess · Zoë O'Hara · sister"]
    assert texts(campaign, tess[:6]) == []


def test_notes_pages_and_filters(campaign):
    tess = add(campaign, "Tess Marlow", "pc", aliases=("the Magpie",), notes="Fears the bell.")
    write(campaign, "Tess rang. %%which bell?%%\nA bell fell.\nThe Magpie hid the bell.")
    chapters.add(campaign, "Hers", pov=[tess])
    write(campaign, "No bell here.")
    assert [hit.kind for hit in found(campaign, "bell")] == ["note", "prose", "prose", "prose", "page"]
    assert [text[:9] for text in texts(campaign, "bell", person=tess)] == [
        "Tess rang",
        "The Magpi",
        "Tess Marl",
    ]
    assert texts(campaign, "bell", storyline=tess) == ["No bell here."]


def test_the_trash_and_other_campaigns_are_left_out(journal, campaign):
    other = journal.create("Other", "freeform")
    write(other, "An owl.")
    assert texts(other, "owl") == ["An owl."]
    chapter = chapters.add(campaign, "Two")
    write(campaign, "Two owls.")
    assert texts(campaign, "owl") == ["Two owls."]
    chapters.trash(campaign, chapter)
    assert texts(campaign, "owl") == []
    journal.store.run("DELETE FROM campaign WHERE id = ?", (other.id,))
    assert journal.store.rows("SELECT size FROM search_piece") == [(len("two owls."),)]


@pytest.mark.parametrize("ever_indexed", [True, False])
@pytest.mark.parametrize("obstacle", ["locked", "read-only"])
def test_it_works_when_nothing_can_be_written(journal, campaign, obstacle, ever_indexed):
    entry = write(campaign, "An old owl.")
    write(campaign, "A barn owl.")
    if ever_indexed:
        Searcher(campaign).catch_up()
    with campaign.edit() as edit:
        entries.set_prose(edit, entry, "A new owl.")
    other = sqlite3.connect(journal.store.path)
    if obstacle == "locked":
        other.execute("BEGIN EXCLUSIVE")
    else:
        journal.store.run("PRAGMA query_only = 1")
    assert texts(campaign, "owl") == ["A new owl.", "A barn owl."]
    assert texts(campaign, "old") == []
    other.close()


def test_a_partly_caught_up_index_agrees_with_the_text(campaign):
    dice, words = random.Random(6), ["ash", "birch", "cedar", "elm"]
    passages = [write(campaign, "ash") for _ in range(4)]
    for _ in range(120):
        lines = [" ".join(dice.sample(words, 2)) for _ in range(dice.randrange(6))]
        with campaign.edit() as edit:
            entry = entries.set_prose(edit, dice.choice(passages), "\n".join(lines))
            edit.update(entry, shelf=dice.choice([Shelf.LIVE, Shelf.LIVE, Shelf.TRASH]))
        Searcher(campaign).index.advance(dice.choice([1, 400, 5000]))
        if dice.random() < 0.05:
            search_index.discard(campaign.store)
        word = dice.choice(words)
        standing = campaign.read.entries(campaign.chapter().id)
        expected = [line for entry in standing for line in entry.body.split("\n") if word in line]
        assert texts(campaign, word, indexed=False) == expected


def test_the_command_prints_each_match_with_its_chapter(cli):
    cli("new", "Bell", "--rules", "freeform")
    cli("write", "Bell", stdin="Søren hid the key.")
    cli("chapter", "add", "Bell", "The Duel")
    cli("write", "Bell", stdin="Huh, the key was gone.")
    assert (
        cli("search", "bell", "key").out
        == "Chapter 1: Søren hid the key.\nThe Duel: Huh, the key was gone.\n"
    )
    assert cli("search", "bell", "-huh").out == "The Duel: Huh, the key was gone.\n"
    assert "1 of 2" in cli("search", "bell", "key", "--limit", "1").err
    assert cli("search", "bell", "owl") == (0, "", "Nothing matches.\n")
    assert "no one called" in cli("search", "bell", "key", "--pov", "Zed", code=1).err
