import pytest

from journal_tui.errors import Refusal
from journal_tui.journal import entries, undoing
from journal_tui.journal.notebook.replacing import find, replace
from journal_tui.storage import revisions
from tests.support.stories import add_chapter, roll


@pytest.fixture
def campaign(journal):
    campaign = journal.create("Bells", "freeform")
    add_chapter(campaign, "One", "Fay met Fayette. _Fay_ left.", roll(), "It was fay’s (a+b).")
    add_chapter(campaign, "Two", "FAY! 他说你好吗")
    return campaign


def prose(campaign):
    return [entry.body for entry in campaign.read.entries_of_kind("prose")]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("fay", {}, ["Fay", "Fay", "Fay", "fay", "FAY"]),
        ("fay", {"whole_word": True}, ["Fay", "Fay", "fay", "FAY"]),
        ("Fay", {"whole_word": True, "match_case": True}, ["Fay", "Fay"]),
        ("fay's", {}, ["fay’s"]),
        ("(a+b)", {"whole_word": True}, ["(a+b)"]),
        ("你好", {"whole_word": True}, ["你好"]),
        ("", {}, []),
    ],
)
def test_what_matches(campaign, text, options, expected):
    assert [match.text for match in find(campaign, text, **options)] == expected


def test_replacing_everywhere_is_one_undo_and_keeps_a_revision(campaign):
    before = prose(campaign)
    assert replace(campaign, find(campaign, "fay", whole_word=True), r"Jo \1") == 4
    assert prose(campaign) == [
        r"Jo \1 met Fayette. _Jo \1_ left.",
        r"It was Jo \1’s (a+b).",
        r"Jo \1! 他说你好吗",
    ]
    latest = revisions.listed(campaign.read, campaign.chapter("Two").id)[0]
    assert revisions.passages(campaign.read, latest.id)[0][1] == before[2]
    undoing.undo(campaign)
    assert prose(campaign) == before


def test_a_capital_can_be_kept(campaign):
    replace(campaign, find(campaign, "fay", whole_word=True), "jo", keep_capitals=True)
    assert prose(campaign)[:2] == ["Jo met Fayette. _Jo_ left.", "It was jo’s (a+b)."]


def test_overlapping_matches_are_replaced_once(campaign):
    replace(campaign, find(campaign, "Fayette") + find(campaign, "Faye") + find(campaign, "ette"), "Jo")
    assert prose(campaign)[0] == "Fay met Jo. _Fay_ left."


def test_stale_matches_change_nothing(campaign):
    matches = find(campaign, "fay")
    with campaign.edit() as edit:
        entries.set_prose(edit, matches[-1].entry, "Now FAY!")
    before = prose(campaign)
    with pytest.raises(Refusal, match="has changed"):
        replace(campaign, matches, "Jo")
    assert prose(campaign) == before
