import pytest

from journal_tui.journal import entries, undoing
from journal_tui.journal.notebook import pages, renaming
from journal_tui.journal.writing.searching import Searcher
from tests.support.cast import add, notes_on, page, prose

CROSSING = """\
Fred Marsh rowed. Fred Tanner bailed. "FRED MARSH!" cried the cook. Later Fred slept.

The Miller came down. The rain stopped. The boat drifted. We paid the Miller, and the miller beetle.

Captain Reed saluted Captain Voss. "Captain!" Reed said.

Mrs. Oak met Mrs. Birch.

Ann Lee waved. Ann's sister, Mary Ann, did not. Ann
Lee left."""


@pytest.fixture
def campaign(journal):
    return journal.create("Bell", "freeform")


def offered(campaign, key, title):
    found = renaming.mentions(campaign, pages.require(campaign, key), title)
    return [f"{'?' if each.doubt else ''}{each.text}>{each.becomes}" for each in found]


@pytest.mark.parametrize(
    ("old", "new", "places"),
    [
        ("Fred Marsh", "Tom Hill", ["Fred Marsh>Tom Hill", "?Fred>Tom", "FRED MARSH>TOM HILL", "Fred>Tom"]),
        (
            "The Miller",
            "The Baker",
            ["The Miller>The Baker", "the Miller>the Baker", "?the miller>the Baker"],
        ),
        ("Captain Reed", "Captain Ash", ["Captain Reed>Captain Ash", "Reed>Ash"]),
        ("Captain Reed", "Major Reed", ["Captain Reed>Major Reed", "?Captain>Major", "?Captain>Major"]),
        ("Mrs. Oak", "Mrs. Elm", ["Mrs. Oak>Mrs. Elm"]),
        ("Ann Lee", "Sue Day", ["Ann Lee>Sue Day", "Ann>Sue", "?Ann>Sue", "Ann\nLee>Sue\nDay"]),
    ],
)
def test_every_place_is_offered_and_the_doubtful_are_marked(campaign, old, new, places):
    entries.write(campaign, 1, CROSSING)
    assert offered(campaign, add(campaign, old), new) == places


def test_a_name_that_is_anothers_too(campaign):
    entries.write(campaign, 1, "Fred Tanner and Fred Marsh met. Fred left. Marsh gas rose from the marsh.")
    add(campaign, "Fred Tanner")
    assert offered(campaign, add(campaign, "Fred Marsh"), "Tom Hill") == [
        "Fred Marsh>Tom Hill",
        "?Fred>Tom",
        "?Marsh>Hill",
    ]


def test_plans_titles_and_other_pages_change_too_in_one_undo(campaign):
    fred = add(campaign, "Fred Marsh", notes="Fred rows.")
    ann = add(
        campaign, "Ann", notes="Owes [[Fred Marsh|him]].", secrets="Loves Fred.", facts={"Foe": "Marsh"}
    )
    page(campaign, "Fred's Boat", "It leaks.")
    entries.write(campaign, 1, "[[Fred Marsh]] got into [[Fred's Boat]].")
    with campaign.edit() as edit:
        edit.update(
            campaign.chapter(), title="Fred Rows", synopsis="Fred sinks.", beats="- [ ] Fred", notes="Marsh!"
        )

    def everything():
        chapter, person = campaign.chapter(), campaign.cast[ann]
        texts = [pages.text_of(campaign, each.key) for each in pages.every_page(campaign)]
        return [
            chapter.title,
            chapter.synopsis,
            chapter.beats,
            chapter.notes,
            person.secrets,
            *person.facts.values(),
            *texts,
            *prose(campaign),
        ]

    before = everything()
    found = renaming.mentions(campaign, pages.require(campaign, fred), "Tom Hill")
    renaming.rename(campaign, fred, "Tom Hill", found)
    assert everything() == [text.replace("Fred", "Tom").replace("Marsh", "Hill") for text in before]
    assert pages.titled(campaign, "Tom's Boat")
    undoing.undo(campaign)
    assert everything() == before


def test_a_link_that_is_left_keeps_its_words_and_still_leads_there(campaign):
    guild = page(campaign, "The Guild")
    page(campaign, "Notes", "Ask [[the guild]] or the Guild.")
    assert offered(campaign, guild, "The Ring") == ["the guild>the Ring", "the Guild>the Ring"]
    renaming.rename(campaign, guild, "The Ring", [])
    assert notes_on(campaign, "Notes") == "Ask [[The Ring|the guild]] or the Guild."


@pytest.mark.parametrize("indexed", [False, True])
def test_appears_in_knows_a_bare_surname(campaign, indexed):
    entries.write(
        campaign, 1, "Marsh rowed.\nThe marsh stank.\nMary Marsh waved.\nFred Marsh, or Marsh.\nLee sat."
    )
    fred, ann, _ = (add(campaign, name) for name in ("Fred Marsh", "Ann Lee", "Bo Lee"))
    searcher = Searcher(campaign)
    if indexed:
        searcher.catch_up()
    in_prose = {
        who: [hit.text for hit in searcher.appearances_in(who, 1) if hit.kind == "prose"]
        for who in (fred, ann)
    }
    assert in_prose == {fred: ["Marsh rowed.", "Fred Marsh, or Marsh."], ann: []}
    assert searcher.appearances(fred) == {1: 3}


def test_a_name_is_offered_however_it_is_encoded(campaign):
    entries.write(campaign, 1, "Zoe\u0308\u00a0O’Ha\u00adra ran. ZOË O'HARA! Zoe\u0308 and O’Hara, not Zoe.")
    assert offered(campaign, add(campaign, "Zoë O'Hara"), "Ada D'Arcy") == [
        "Zoe\u0308\u00a0O’Ha\u00adra>Ada\u00a0D’Arcy",
        "ZOË O'HARA>ADA D'ARCY",
        "Zoe\u0308>Ada",
        "O’Hara>D’Arcy",
    ]
    assert offered(campaign, add(campaign, "Zoe Lee"), "Sue Lee") == ["Zoe>Sue"]
