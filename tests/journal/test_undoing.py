"""Undo takes back only what still stands as its step left it, whoever has worked there since."""

from contextlib import ExitStack

import pytest

from journal_tui.journal import chapters, entries, undoing
from journal_tui.journal.archives.archive import export_archive, import_archive
from journal_tui.journal.cast import people
from journal_tui.journal.folding import Spot
from journal_tui.journal.history import reshaping, rewriting
from journal_tui.journal.journal import Journal
from journal_tui.journal.notebook import replacing
from journal_tui.journal.play import scripted
from journal_tui.journal.play.sheets import add_person
from journal_tui.journal.safety import trash
from journal_tui.story.rows import Shelf
from tests.support.commands import CommandLine
from tests.support.stories import append, contents, roll


class Pair:
    """Ann's campaign, and Bob, whose work never reaches her undo stack."""

    def __init__(self, stack, folder, apart):
        self.journal = stack.enter_context(Journal(folder / "ann.db"))
        self.other = stack.enter_context(Journal(folder / ("bob.db" if apart else "ann.db")))
        self.apart = apart
        self.ann = self.journal.create("Bell", "freeform")
        entries.write(self.ann, self.ann.chapter().id, "Rain fell.\n\nThe bell rang.")

    def bob(self, work):
        self.pass_on(self.ann, self.other)
        campaign = self.other.campaign("Bell")
        with campaign.edit():
            work(campaign)
        self.pass_on(campaign, self.journal)
        self.ann.refresh()

    def pass_on(self, campaign, journal):
        if self.apart:
            import_archive(journal, "Bell", export_archive(campaign))

    def undo(self):
        message = undoing.undo(self.ann).message
        self.pass_on(self.ann, self.other)
        assert contents(self.other.campaign("Bell")) == contents(self.ann)
        return message

    def titles(self):
        assert len(self.ann.tree.line()) == len(self.ann.tree)
        return [title for title, _ in contents(self.ann)]


@pytest.fixture(params=["archive", "second window"])
def pair(request, tmp_path):
    with ExitStack() as stack:
        yield Pair(stack, tmp_path, apart=request.param == "archive")


def test_a_new_chapter_stays_once_someone_has_rolled_in_it(pair):
    chapters.add(pair.ann, "Two")
    pair.bob(lambda campaign: scripted.play(campaign, scripted.Script("2d6", dice=[4, 5])))
    assert pair.undo().endswith("“Two” stays, because it has words or rolls in it.")
    assert contents(pair.ann)[1:] == [("Two", [["roll"]])]
    undoing.redo(pair.ann)
    assert pair.titles() == ["Chapter 1", "Two"]


@pytest.mark.parametrize("field", ["title", "synopsis", "status"])
def test_a_new_chapter_stays_once_someone_has_described_it(pair, field):
    two = chapters.add(pair.ann, "Two")
    pair.bob(lambda campaign: chapters.describe(campaign, campaign.chapter("Two"), **{field: "Bob's"}))
    assert pair.undo().startswith("Did not undo")
    assert two.id in pair.ann.tree
    assert getattr(pair.ann.chapter(two.id), field) == "Bob's"


def test_an_empty_chapter_goes_and_the_line_closes_up_over_it(pair):
    chapters.add(pair.ann, "End")
    chapters.add(pair.ann, "Two", after=pair.ann.chapter("Chapter 1").id)
    pair.bob(lambda campaign: chapters.add(campaign, "Three", after=campaign.chapter("Two").id))
    pair.undo()
    assert pair.titles() == ["Chapter 1", "Three", "End"]
    undoing.redo(pair.ann)
    assert pair.titles() == ["Chapter 1", "Two", "Three", "End"]


def test_of_a_chapters_details_only_those_left_alone_go_back(pair):
    chapters.describe(pair.ann, pair.ann.chapter(), title="Rain", status="draft", synopsis="Tess wakes.")
    later = {"status": "done", "synopsis": "Tess wakes. Fay comes."}
    pair.bob(lambda campaign: chapters.describe(campaign, campaign.chapter(), **later))
    assert "stays" in pair.undo()
    chapter = pair.ann.chapter()
    assert (chapter.title, chapter.status) == ("Chapter 1", "done")
    assert "Fay comes." in chapter.synopsis


def test_a_page_goes_back_fact_by_fact_and_alias_by_alias(pair):
    who = add_person(pair.ann, Spot(pair.ann.chapter().id), "Fay", "npc").uid
    people.describe(pair.ann, who, facts={"Age": "15", "Eyes": "grey"}, aliases=("Fae",))
    later = {"facts": {"Age": "16", "Eyes": "grey", "Pet": "owl"}, "aliases": ("Fae", "Fox")}
    pair.bob(lambda campaign: people.describe(campaign, who, **later))
    pair.undo()
    fay = pair.ann.cast[who]
    assert (fay.facts, fay.aliases) == ({"Age": "16", "Pet": "owl"}, ("Fox",))


def test_a_new_person_stays_once_they_have_taken_part(pair):
    who = add_person(pair.ann, Spot(pair.ann.chapter().id), "Fay", "npc").uid
    pair.bob(lambda campaign: append(campaign, campaign.chapter(), roll(who)))
    assert "Fay stays" in pair.undo()
    assert pair.ann.cast[who].shelf == Shelf.LIVE


def test_a_roll_stays_once_someone_has_changed_it(pair):
    def reroll(campaign):
        card = campaign.read.entries(campaign.chapter().id)[-1]
        with campaign.edit() as edit:
            edit.update(card, body=card.body.replace('"total":9', '"total":12'))

    scripted.play(pair.ann, scripted.Script("2d6", dice=[4, 5]))
    pair.bob(reroll)
    pair.undo()
    assert [card.record.roll.total for card in pair.ann.read.entries_of_kind("record")] == [12]


def test_a_table_stays_once_someone_has_changed_it(pair):
    with pair.ann.edit("adding a table"):
        pair.ann.set_setting("table/Sky", {"title": "Sky", "rows": ["Fog"]})
    pair.bob(lambda campaign: campaign.set_setting("table/Sky", {"title": "Sky", "rows": ["Fog", "Hail"]}))
    pair.undo()
    assert pair.ann.settings["table/Sky"]["rows"] == ["Fog", "Hail"]


def test_a_restored_chapter_stays_once_someone_has_written_in_it(pair):
    chapters.trash(pair.ann, chapters.add(pair.ann, "Two"))
    trash.restore(pair.journal, trash.contents(pair.journal, pair.ann)[0])
    pair.bob(lambda campaign: entries.write(campaign, campaign.chapter("Two").id, "Bob's words."))
    pair.undo()
    assert contents(pair.ann)[1:] == [("Two", ["Bob's words."])]


def test_a_split_is_not_undone_into_a_chapter_that_is_now_in_the_trash(pair):
    passage = pair.ann.read.entries(pair.ann.chapter().id)[0]
    reshaping.split(pair.ann, Spot(passage.chapter, passage.id, 3), "Two")
    pair.bob(lambda campaign: chapters.trash(campaign, campaign.chapter("Chapter 1")))
    pair.undo()
    assert contents(pair.ann) == [("Two", ["The bell rang."])]


def test_a_move_of_chapters_is_not_undone_across_a_later_one(pair):
    _, three = (chapters.add(pair.ann, title) for title in ("Two", "Three"))
    reshaping.move(pair.ann, three, None)
    pair.bob(lambda campaign: chapters.add(campaign, "Four", after=campaign.chapter("Two").id))
    assert pair.undo().startswith("Did not undo")
    assert pair.titles() == ["Three", "Chapter 1", "Two", "Four"]


def test_a_replacement_goes_back_around_what_was_reworded_since(pair):
    def reword(campaign):
        with campaign.edit() as edit:
            passage = campaign.read.entries(campaign.chapter().id)[0]
            entries.set_prose(edit, passage, "Sleet fell.\n\nThe gong rang twice.")

    passage = pair.ann.read.entries(pair.ann.chapter().id)[0]
    with pair.ann.edit("replacing"):
        places = [(replacing.Match(passage, 0, 4), "Snow"), (replacing.Match(passage, 16, 20), "gong")]
        replacing.replace_each(pair.ann, places)
    pair.bob(reword)
    pair.undo()
    assert contents(pair.ann) == [("Chapter 1", ["Sleet fell.\n\nThe bell rang twice."])]


def test_a_turn_of_a_board_game_stays_once_the_next_has_been_played(tmp_path):
    ann, bob, file = CommandLine(tmp_path / "a.db"), CommandLine(tmp_path / "b.db"), tmp_path / "year.json"
    ann("new", "Year", "--rules", "arcane-academy")
    ann("character", "add", "Year", "Ann", "--set", "character=half-giant")
    ann("character", "add", "Year", "Bob", "--set", "character=caretakers-kid")
    ann("play", "Year", "start", "--set", "seed=1", "--dice", "6,1")
    ann("play", "Year", "study")
    ann("export", "Year", "--out", file)
    bob("import", "Year", file)
    bob("play", "Year", "study")
    bob("export", "Year", "--out", file, "--force")
    ann("import", "Year", file)
    assert "Play has gone on" in ann("undo", "Year").out
    assert ann.show("Year")["characters"] == bob.show("Year")["characters"]


@pytest.fixture
def year(cli):
    cli("new", "Year", "--rules", "arcane-academy")
    cli("character", "add", "Year", "Ann", "--set", "character=half-giant")
    cli("character", "add", "Year", "Bob", "--set", "character=caretakers-kid")
    cli("play", "Year", "start", "--set", "seed=1", "--dice", "6,1")
    cli("play", "Year", "study")
    return cli


def test_a_turn_is_undone_though_a_what_if_from_before_it_has_played_on(year, journal):
    campaign = journal.campaign("Year")
    main = campaign.chapter()
    rewriting.branch_at(campaign, campaign.read.entries(main.id)[-1], "Else")
    year("play", "Year", "study")
    before = year.show("Year", "--chapter", str(main.id))
    year("play", "Year", "study", "--chapter", str(main.id))
    assert year("undo", "Year").out.startswith("Undid")
    assert year.show("Year", "--chapter", str(main.id)) == before


def test_no_turn_is_slipped_into_the_past_of_a_branch(year, journal):
    main = str(journal.campaign("Year").chapter().id)
    year("chapter", "add", "Year", "Still empty")
    year("chapter", "add", "Year", "Else", "--after", main, "--branch")
    year("play", "Year", "study")
    before = year.show("Year", "--chapter", "Else")
    assert "has gone on" in year("play", "Year", "study", "--chapter", main, code=1).err
    year("play", "Year", "study", "--chapter", "Still empty")
    assert year.show("Year", "--chapter", "Else") == before


@pytest.mark.parametrize("deeds", ["|C rB", "|B |D rC", "|C rB |B", "|C rC rD", "rB |C rD"])
def test_a_roll_inside_a_passage_comes_back_to_its_place_with_the_splits_around_it(journal, deeds):
    campaign = journal.create("Bell", "freeform")
    entries.write(campaign, 1, "\n\n".join("ABCDE"))

    def told():
        passages = [
            [e.body.split() if e.words else ["roll"] for e in campaign.read.entries(c)] for c in line()
        ]
        return [[word for passage in chapter for word in passage] for chapter in passages]

    def line():
        return campaign.tree.line()

    states = [told()]
    for deed, letter in deeds.split():
        chapter = campaign.chapter(next(c for c, text in zip(line(), told(), strict=True) if letter in text))
        passage = next(
            each for each in campaign.read.entries(chapter.id) if each.words and letter in each.body
        )
        spot = Spot(chapter.id, passage.id, passage.body.index(letter))
        if deed == "|":
            reshaping.split(campaign, spot, letter)
        else:
            with campaign.edit("a roll") as edit:
                entries.add_record(edit, spot, roll())
        states.append(told())
    for step, expected in [(undoing.undo, states[-2::-1]), (undoing.redo, states[1:])] * 2:
        assert [step(campaign) and told() for _ in expected] == expected
