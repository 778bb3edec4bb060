import pytest
from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal import chapters, entries, undoing
from journal_tui.journal.cast import loose_ends, people
from journal_tui.journal.cast.duplicates import merge_people
from journal_tui.journal.cast.relationships import Web
from journal_tui.journal.draft import Draft
from journal_tui.journal.fields import type_into
from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook import pages, renaming
from journal_tui.journal.notebook.recognising import Recogniser
from journal_tui.journal.play import sheets
from journal_tui.journal.writing.searching import Searcher
from journal_tui.story.rows import Person, Shelf
from tests.support.cast import add, end_of, play, prose


@pytest.fixture
def campaign(journal):
    return journal.create("Bell", "freeform")


def everything(campaign):
    rows = [*campaign.read.people(), *campaign.read.chapters(), *campaign.read.entries_of_kind("record")]
    return [replace(row, version=0) for row in rows]


def test_names_are_recognised_whole_and_longest_first():
    cast = [
        Person(name="Tess Marlow", aliases=("the Magpie",)),
        *(Person(name=n) for n in ("Hope", "Old Tom", "小明")),
    ]
    text = "Tess Marlow's hope, _Tess_, Tessa and Hope. The Magpie met Old Tom. Old news. 他和小明说"
    found = [text[start:end] for start, end, _ in Recogniser(cast).find(text)]
    assert found == ["Tess Marlow", "Tess", "Hope", "The Magpie", "Old Tom", "小明"]


def test_a_rename_and_its_prose_are_one_undo(campaign):
    tess = add(campaign, "Tess Marlow")
    add(campaign, "Tess Hall", "place")
    text = "Tess Marlow left Tess Hall. Tessa saw Tess's hat."
    entries.write(campaign, campaign.chapter().id, text)
    found = renaming.mentions(campaign, pages.require(campaign, tess), "Ada Finch")
    renaming.rename(campaign, tess, "Ada Finch", found)
    assert prose(campaign) == ["Ada Finch left Tess Hall. Tessa saw Ada's hat."]
    undoing.undo(campaign)
    assert (prose(campaign), campaign.name_of(tess)) == ([text], "Tess Marlow")
    with pytest.raises(Refusal, match="already"):
        renaming.rename(campaign, tess, "tess hall", [])


def test_merging_moves_everything_and_is_one_undo(campaign):
    tess = add(campaign, "Tess", "pc")
    morgan = add(campaign, "Morgan", notes="Sleeps.", facts={"Age": "15"}, pronouns="he")
    ghost = add(campaign, "Ghost", notes="Walks.", secrets="Dead.", facts={"Age": "90"}, aliases=("It",))
    chapters.add(campaign, "Night", pov=[ghost, morgan])
    for other in (morgan, ghost):
        sheets.adjust(campaign, end_of(campaign), tess, other, [("favors", "1")])
    play(campaign, "tie", ghost, tess, label="haunts")
    play(campaign, "tie", ghost, morgan, label="twin")
    before = everything(campaign)
    kept = merge_people(campaign, ghost, morgan)
    assert (kept.aliases, pages.text_of(campaign, morgan), kept.secrets) == (
        ("Ghost", "It"),
        "Sleeps.\n\nWalks.",
        "Dead.",
    )
    assert (kept.facts, kept.pronouns, campaign.chapter().pov) == ({"Age": "15; 90"}, "he", (morgan,))
    world = campaign.folding.world(end_of(campaign))
    assert world.ties(morgan) == {tess: {"label": "haunts"}}
    assert list(world.ties(tess)) == [morgan]
    undoing.undo(campaign)
    assert everything(campaign) == before


def test_undo_keeps_notes_typed_since(campaign):
    one, other = add(campaign, "One", notes="Tall."), add(campaign, "Other", notes="Shy.")
    merge_people(campaign, other, one)
    Draft(campaign, pages.require(campaign, one).row).save(["Tall.\n\nShy.\n\nLoves owls."])
    undoing.undo(campaign)
    assert pages.text_of(campaign, one) == "Tall.\n\nLoves owls."
    undoing.undo(campaign)
    assert campaign.cast[other].shelf == Shelf.GONE
    assert "since stays" in undoing.undo(campaign).message
    assert campaign.cast[one].shelf == Shelf.LIVE


def test_secrets_from_two_windows_are_both_kept(journal, campaign):
    who = add(campaign, "Fay")
    type_into(journal.open(campaign.row), campaign.cast[who], "secrets", "", "Theirs.")
    stored = type_into(campaign, campaign.cast[who], "secrets", "", "Mine.")
    assert "Theirs." in stored and "Mine." in stored


def test_free_fields_keep_their_order(campaign):
    who = add(campaign, "Fay", facts={"Age": "15", "Wants": "out"})
    assert list(people.set_fact(campaign, who, "Age", "Years", "16").facts.items()) == [
        ("Years", "16"),
        ("Wants", "out"),
    ]
    assert people.set_fact(campaign, who, "Wants", "", "").facts == {"Years": "16"}
    with pytest.raises(Refusal, match="already"):
        people.set_fact(campaign, who, "", "Years", "3")


def test_a_starting_sheet_flows_forward_and_a_copy_leaves_ties_behind(journal, campaign):
    tess, fay = add(campaign, "Tess", notes="Quick."), add(campaign, "Fay")
    people.promote(campaign, end_of(campaign), tess, [("cool", "1")])
    play(campaign, "tie", tess, fay, label="sister")
    sheets.adjust(campaign, end_of(campaign), tess, None, [("cool", "3")])
    people.edit_start(campaign, tess, [("grit", "2")])
    assert campaign.cast[tess].sheet == {"cool": 1, "grit": 2}
    sequel, other_game = journal.create("Sequel", "freeform"), journal.create("School", "boarbristle")
    copy = people.copy_to(campaign, end_of(campaign), tess, sequel)
    assert (copy.kind, pages.text_of(sequel, copy.uid), copy.sheet) == (
        "pc",
        "Quick.",
        {"cool": 3, "grit": 2},
    )
    assert people.copy_to(campaign, end_of(campaign), tess, other_game).kind == "npc"
    with pytest.raises(Refusal, match="already"):
        people.copy_to(campaign, end_of(campaign), tess, sequel)


def test_loose_ends_lead_to_where_they_began(campaign):
    tess, fay, morgan = add(campaign, "Tess", "pc"), add(campaign, "Fay"), add(campaign, "Morgan")
    began = {}
    for number in range(2, 16):
        chapters.add(campaign, f"Chapter {number}", pov=[tess])
        play(campaign, "tie", tess, morgan, label=f"friend {number}")
        if number in (3, 9, 15):
            began[f"Bell {number}?"] = play(campaign, "thread", tess, name=f"Bell {number}?")
        if number == 4:
            last_seen = entries.write(campaign, campaign.chapter().id, "Fay waved.").chapter
    here = end_of(campaign)
    assert {
        end.text: loose_ends.beginning(campaign, here, end) for end in loose_ends.open_ends(campaign, here)
    } == {text: Spot(card.chapter, card.id) for text, card in began.items()}
    assert loose_ends.absences(Searcher(campaign), here) == [(fay, last_seen, 11)]


def test_the_map_is_as_of_a_chapter_and_names_stay_text(cli, campaign):
    tess, odd = add(campaign, "Tess", "pc"), add(campaign, 'end"] <b>`x`', secrets="A spy.")
    chapters.add(campaign, "Two")
    play(campaign, "tie", tess, odd, label="a|b")
    play(campaign, "tie", odd, tess, label="sister")
    assert Web(campaign, end_of(campaign)).around(tess) == [(odd, "a|b", "sister")]
    assert cli("map", "Bell", "--chapter", "Chapter 1").out == 'flowchart LR\n    p1(["Tess"])\n'
    assert cli("map", "Bell", "--around", "tess").out.splitlines()[2:] == [
        '    p2("end#34;#93; #60;b#62;#96;x#96;")',
        '    p1 -->|"a#124;b"| p2',
        '    p2 -->|"sister"| p1',
    ]
    assert "journal itself" in cli("map", "Bell", "--out", cli.path, code=1).err
