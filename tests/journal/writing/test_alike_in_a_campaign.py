import pytest

from journal_tui.journal import entries
from journal_tui.journal.notebook import replacing
from journal_tui.journal.notebook.recognising import Recogniser
from journal_tui.journal.writing.searching import Searcher
from tests.support.cast import add

TEXT = (
    "An élan, E\u0301lan, ÉLAN, élancé.\nMr.\u00a0O’Hara, wait…\nMr. O'Hara, wait...\nA cafe\u0301.\nA café."
)


@pytest.fixture
def campaign(journal):
    campaign = journal.create("Bell", "freeform")
    entries.write(campaign, 1, TEXT)
    return campaign


def test_a_replacement_keeps_each_places_capitals(campaign):
    replacing.replace(campaign, replacing.find(campaign, "élan", whole_word=True), "ardeur", True)
    assert campaign.read.entries(1)[0].body.startswith("An ardeur, Ardeur, ARDEUR, élancé.")


@pytest.mark.parametrize("query", ['"Mr. O\'Hara"', "café", "cafe\u0301", "...", "…"])
def test_search_finds_both(campaign, query):
    hits = Searcher(campaign).search(query).hits
    assert len(hits) == 2 and all(hit.spans for hit in hits)


def test_the_cast_is_known_in_both(campaign):
    who = add(campaign, "Mr. O'Hara")
    found = Recogniser(campaign.cast.values()).find(TEXT)
    assert [(TEXT[start:end], each) for start, end, each in found] == [
        ("Mr.\u00a0O’Hara", who),
        ("Mr. O'Hara", who),
    ]


def test_a_name_of_several_words_keeps_the_capital_of_each(journal):
    entries.write(campaign := journal.create("Mill", "freeform"), 1, "Old Oak, Old oak, old oak.")
    replacing.replace(campaign, replacing.find(campaign, "old oak"), "miller's élan", True)
    assert campaign.read.entries(1)[0].body == "Miller's Élan, Miller's élan, miller's élan."
