import json
import shutil

import pytest

from journal_tui.errors import Refusal
from journal_tui.journal import chapters, entries, undoing
from journal_tui.journal.archives.archive import export_archive, import_archive
from journal_tui.journal.cast import people
from journal_tui.journal.draft import Draft
from journal_tui.journal.journal import Journal
from journal_tui.journal.notebook import pages
from journal_tui.journal.notebook.links import Links
from journal_tui.journal.safety import checking, trash
from journal_tui.journal.safety.salvaging import salvage
from journal_tui.journal.writing.searching import Searcher
from journal_tui.prose.links import as_words
from journal_tui.storage import tallies
from journal_tui.story.rows import Person
from tests.support.cast import add, notes_on, page, prose
from tests.support.copies import Copy, meet
from tests.support.saved_journal import FOLDER


@pytest.fixture
def campaign(journal):
    return journal.create("Bell", "freeform")


def notebook(campaign):
    return {each.title: pages.text_of(campaign, each.key) for each in pages.every_page(campaign)}


def retype(campaign, title, old, new):
    draft = Draft(campaign, pages.titled(campaign, title).row)
    draft.save([block.replace(old, new) for block in draft.blocks()])


def test_a_page_is_no_part_of_the_story(journal, campaign):
    page(campaign, "The Guild", "Seven thieves meet.")
    retype(campaign, "The Guild", "meet", "meet at night")
    assert (campaign.read.totals(), len(campaign.tree), tallies.today(campaign.read)) == ((1, 0), 1, 0)
    assert campaign.chapter().title == "Chapter 1"
    with pytest.raises(Refusal, match="no chapter"):
        campaign.chapter("The Guild")
    with pytest.raises(Refusal, match="already"):
        pages.add(campaign, "the  guild")
    assert checking.check(journal) == []


def test_undo_takes_away_only_an_empty_page(campaign):
    page(campaign, "Kept", "Some words.")
    pages.add(campaign, "Empty")
    undoing.undo(campaign)
    assert "stays" in undoing.undo(campaign).message
    assert notebook(campaign) == {"Kept": "Some words."}


def test_a_page_joins_the_cast_and_leaves_it_again(campaign):
    key = page(campaign, "Mara", "A ferrywoman.", tags=["#river"])
    for _ in range(2):
        assert add(campaign, "Mara") == key
        assert (campaign.cast[key].tags, notebook(campaign)) == (("river",), {"Mara": "A ferrywoman."})
        undoing.undo(campaign)
        assert (campaign.live_cast, notebook(campaign)) == ([], {"Mara": "A ferrywoman."})


def test_a_newcomer_with_a_pages_name_takes_no_links_from_it(campaign):
    key = page(campaign, "Mara", "A ferrywoman.")
    with campaign.edit() as edit:
        mara = edit.insert(Person(name="Mara"))
    assert Links(campaign).resolve("Mara").key == key
    pages.give_to(campaign, pages.require(campaign, key), mara)
    assert (Links(campaign).resolve("Mara").key, notebook(campaign)) == (mara.uid, {"Mara": "A ferrywoman."})


def test_pages_come_back_from_the_trash_or_go_for_good(journal, campaign):
    pages.trash(campaign, pages.require(campaign, page(campaign, "Oaths", "Never twice.")))
    people.trash(campaign, add(campaign, "Fay", notes="Believes in soap."))
    page(campaign, "Oaths", "Another.")
    assert Searcher(campaign).search("soap").total == Searcher(campaign).search("twice").total == 0
    fay, oaths = trash.contents(journal, campaign)
    assert (oaths.kind, trash.preview(fay)) == ("page", "Believes in soap.")
    trash.restore(journal, oaths)
    trash.purge(fay)
    assert notebook(campaign) == {"Oaths 2": "Never twice.", "Oaths": "Another."}
    assert b"soap" not in export_archive(campaign)


@pytest.mark.parametrize(
    ("link", "title"),
    [
        ("the GUILD", "The Guild"),
        ("The Guild#Oaths", "The Guild"),
        ("Lore/The Guild.md", "The Guild"),
        ("Room #5", "Room #5"),
        ("Marlow", "Tess Marlow"),
        ("the Magpie", "Tess Marlow"),
        ("Act one", "Act [one]"),
        ("Guild", None),
    ],
)
def test_where_a_link_leads(campaign, link, title):
    page(campaign, "The Guild"), page(campaign, "Room #5"), chapters.add(campaign, "Act [one]")
    add(campaign, "Tess Marlow", aliases=("the Magpie",))
    target = Links(campaign).resolve(link)
    assert (target and target.title) == title


def test_links_as_words():
    text = "Run![[A]] ![[B#x]] [[C|see]] `[[D]]` \\[[E]] [[ ]]\n```\n[[F]]\n```"
    assert as_words(text) == "Run!A B see `[[D]]` \\[[E]] [[ ]]\n```\n[[F]]\n```"


def test_links_follow_a_chapters_title_in_one_undo(campaign):
    duel = chapters.add(campaign, "Duel")
    page(campaign, "Notes", "See [[duel]], [[Duel#End|its end]] and [[Nowhere]].")
    chapters.describe(campaign, duel, title="The Last Duel")
    assert (
        notes_on(campaign, "Notes") == "See [[The Last Duel]], [[The Last Duel#End|its end]] and [[Nowhere]]."
    )
    undoing.undo(campaign)
    assert notes_on(campaign, "Notes") == "See [[duel]], [[Duel#End|its end]] and [[Nowhere]]."


def test_search_finds_words_anywhere_on_a_page_or_in_a_plan(campaign):
    page(campaign, "The Guild", "Seven thieves.\n\nA silver oath.", tags=["lore"])
    with campaign.edit() as edit:
        edit.update(campaign.chapter(), synopsis="A theft.", beats="- [x] Silver goes", notes="Søren lies.")
    for indexed in (False, True):
        searcher = Searcher(campaign)
        if indexed:
            searcher.catch_up()
        found = {
            query: [hit.where(campaign) for hit in searcher.search(query).hits]
            for query in ("silver", "guild seven oath", "lore", "soren theft", "x", "guild soren")
        }
        plan, guild = "Chapter 1 (plan)", "The Guild (page)"
        assert list(found.values()) == [[plan, guild], [guild], [guild], [plan], [], []]


def test_pages_travel_and_merge(tmp_path):
    ann = Copy(tmp_path / "ann.db").begin("Ann", "The bell rang.")
    page(ann.campaign, "Guild", "Seven thieves meet.\n\nThey swear an oath.")
    fay = add(ann.campaign, "Fay")
    bob = Copy(tmp_path / "bob.db").join(ann, "Bob")
    for copy, word in ((ann, "Eight"), (bob, "Nine")):
        retype(copy.campaign, "Guild", "Seven", word)
        page(copy.campaign, f"{word} Oaths", f"{word} of them.")
        pages.write(copy.campaign, fay, f"Has {word.lower()} cats at home." if copy is ann else "Likes soap.")
        chapters.add(copy.campaign, word)
    meet(ann, bob)
    assert notebook(ann.campaign) == notebook(bob.campaign)
    assert sorted(ann.told()) == ["Chapter 1", "Eight", "Nine"] and len(ann.campaign.tree) == 3
    assert {*notes_on(ann.campaign, "Fay").split("\n\n")} == {"Has eight cats at home.", "Likes soap."}
    assert ["Guild" in str(conflict) for conflict in ann.conflicts()] == [True]
    import_archive(bob.journal, "Again", export_archive(ann.campaign))
    assert notebook(bob.journal.campaign("Again")) == notebook(ann.campaign)


def test_words_about_someone_who_was_undone_elsewhere_stay_in_sight(tmp_path):
    ann = Copy(tmp_path / "ann.db").begin("Ann", "The bell rang.")
    fay = add(ann.campaign, "Fay")
    bob = Copy(tmp_path / "bob.db").join(ann, "Bob")
    undoing.undo(ann.campaign)
    pages.write(bob.campaign, fay, "Likes soap.")
    meet(ann, bob)
    assert notebook(ann.campaign) == {"Fay": "Likes soap."}


TESS = "Quick. 鐘\n\n  Fears [[Morgan]].\n"
AS_SAVED = {"Tess": TESS, "Morgan": "Sleeps.\n\nWalks.", "Wick": ""}


def test_the_notes_of_a_format_1_journal_become_pages_and_its_undo_still_works(tmp_path):
    """In 1.0.0, Fay was deleted and then Ghost was merged into Morgan."""
    path = shutil.copyfile(FOLDER / "notes-1.db", tmp_path / "old.db")
    (before,) = salvage(path, tmp_path)
    with Journal(path) as journal:
        campaign = journal.campaign("Bell")
        assert (notebook(campaign), checking.check(journal)) == (AS_SAVED, [])
        undoing.undo(campaign), undoing.undo(campaign)
        assert notebook(campaign) == AS_SAVED | {
            "Morgan": "Sleeps.",
            "Ghost": "Walks.",
            "Fay": "Believes in soap.",
        }
    (after,) = salvage(path, tmp_path)
    assert all("Notes on Tess\n\nQuick. 鐘" in each.read_text(encoding="utf-8") for each in (before, after))


@pytest.mark.parametrize("start", ["journal", "archive"])
def test_notes_in_version_1_archives_restore_and_merge(cli, start):
    if start == "journal":
        shutil.copyfile(FOLDER / "notes-1.db", cli.path)
    else:
        cli("import", "Bell", FOLDER / "notes-1.json")
    assert "up to date already" in cli("import", "Bell", FOLDER / "notes-1.json").out
    with Journal(cli.path) as journal:
        assert notebook(journal.campaign("Bell")) == AS_SAVED
        retype(journal.campaign("Bell"), "Tess", "Fears", "Loves")
    cli("import", "Bell", FOLDER / "notes-1-later.json")
    shown = json.loads(cli("page", "show", "Bell", "Tess", "--json").out)
    assert shown["text"] == "Quick and sly. 鐘\n\n  Loves [[Morgan]].\n"
    assert "[[Morgan|the sleeper]]" in cli("export", "Bell").out


def test_a_second_window_is_told_of_a_new_page(journal, campaign):
    other = journal.open(campaign.row)
    entries.write(other, other.chapter().id, "See [[Fay]].")
    fay = add(other, "Fay")
    campaign.refresh()
    assert [each.source.title for each in Links(campaign).to("page", fay)] == ["Chapter 1"]
    assert prose(campaign) == ["See [[Fay]]."]


def test_two_upgraded_copies_of_one_journal_share_their_pages(tmp_path):
    ann, bob = (
        Copy(shutil.copyfile(FOLDER / "notes-1.db", tmp_path / name)) for name in ("ann.db", "bob.db")
    )
    retype(ann.campaign, "Tess", "Quick", "Very quick")
    pages.write(bob.campaign, pages.titled(bob.campaign, "Wick").key, "Owes a favor.")
    meet(ann, bob)
    assert notebook(bob.campaign) == AS_SAVED | {
        "Tess": TESS.replace("Quick", "Very quick"),
        "Wick": "Owes a favor.",
    }
