"""A file from `export --editable` comes back whole, whatever has become of its markers."""

import re
from itertools import combinations

import pytest

from journal_tui.journal.draft import Draft
from journal_tui.journal.exports.export_options import ExportOptions
from journal_tui.journal.exports.exporting import export
from journal_tui.journal.history import reshaping
from journal_tui.journal.imports.importing import import_files
from journal_tui.story.records import Record
from tests.support import histories
from tests.support.stories import add_chapter, append, roll

MARKER = re.compile(r"<!-- journal-tui .*?-->")


class Desk:
    def __init__(self, journal, file, **options):
        self.journal, self.file = journal, file
        self.campaign = journal.create("Bell", "freeform", None)
        self.one = add_chapter(self.campaign, "One", "# Up\n\nShe ran home. %%why?%%", roll(), "He sat down.")
        self.two = add_chapter(self.campaign, "Two", "Night came on.\n\nOwls woke.", roll(title="Hide"))
        export(self.campaign, ExportOptions(out=str(file), editable=True, **options))
        self.text = file.read_text()

    def bring(self, text):
        self.file.write_text(text)
        return import_files(self.journal, "Bell", [self.file])

    def story(self):
        self.campaign.refresh()
        told = (histories.told(self.campaign, chapter) for chapter in self.campaign.tree.line())
        return [[Record if part.startswith("{") else part for part in parts] for parts in told]


@pytest.fixture
def desk(journal, tmp_path):
    return Desk(journal, tmp_path / "bell.md", mechanics="full")


def test_without_its_last_marker_both_sides_are_kept_and_the_report_says_so(desk):
    append(desk.campaign, desk.two, "Written in the journal meanwhile.")
    text = desk.text[: desk.text.rindex("<!--")].replace("Owls woke.", "Owls woke.\n\nWritten in the file.")
    report = desk.bring(text)
    expected = [
        "Night came on.",
        "Owls woke.",
        "Written in the file.",
        Record,
        "Written in the journal meanwhile.",
    ]
    assert desk.story()[1] == expected
    assert "both its text and the journal's are kept" in report.remarks[0]
    assert desk.bring(text).chapters[1].fate == "skipped"


@pytest.mark.parametrize("lost", [lost for count in (1, 2) for lost in combinations(range(7), count)])
def test_whichever_markers_are_lost_no_word_is_lost_or_doubled(desk, lost):
    for chapter in (desk.one, desk.two):
        append(desk.campaign, chapter, f"Meanwhile in {chapter.title}.")
    numbers = iter(range(7))
    text = MARKER.sub(lambda marker: "" if next(numbers) in lost else marker[0], desk.text)
    desk.bring(
        text.replace("He sat down.", "Tea.\n\nHe sat down.").replace("Owls woke.", "Bats.\n\nOwls woke.")
    )
    one, two = desk.story()
    assert one == ["# Up", "She ran home. %%why?%%", Record, "Tea.", "He sat down.", "Meanwhile in One."]
    assert two == ["Night came on.", "Bats.", "Owls woke.", Record, "Meanwhile in Two."]


@pytest.mark.parametrize("space", ["\xa0", "\n", "  "])
def test_markers_that_another_program_has_respaced_still_count(desk, space):
    before = desk.story()
    report = desk.bring(MARKER.sub(lambda marker: marker[0].replace(" ", space), desk.text))
    assert (desk.story(), report.remarks) == (before, [])


@pytest.mark.parametrize("cut", [4, 9, 30])
def test_a_file_cut_short_in_its_last_marker_leaves_none_of_it_in_the_text(desk, cut):
    before = desk.story()
    desk.bring(desk.text[:-cut])
    assert desk.story() == before


@pytest.mark.parametrize("mechanics", ["none", "brief", "full"])
@pytest.mark.parametrize("as_first_released", [False, True])
def test_a_quotation_typed_right_under_a_roll_is_kept(journal, tmp_path, mechanics, as_first_released):
    desk = Desk(journal, tmp_path / "bell.md", mechanics=mechanics)
    text = re.sub(r" cards [0-9a-f ]*", " ", desk.text) if as_first_released else desk.text
    desk.bring(text.replace("\n\nHe sat down.", "\n> Beware the bell.\n> It tolls.\n\nHe sat down."))
    assert desk.story()[0][2:] == [Record, "> Beware the bell.", "> It tolls.", "He sat down."]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("> **Tess · Ask", "> Above.\n> **Tess · Ask", ["> Above.", Record]),
        ("> Fay is now", "> Inside.\n> Fay is now", [Record, "> Inside."]),
        ("an enemy", "an enemy for life", [Record, "> Fay is now an enemy for life"]),
        (" -->  \n", " --> Beside.  \n", [Record, "Beside.  "]),
        ("  \n", "\n", [Record]),
    ],
)
def test_words_typed_anywhere_in_a_card_are_kept(desk, old, new, expected):
    desk.bring(desk.text.replace(old, new, 1))
    assert [str(part).strip() for part in desk.story()[0][2:-1]] == [str(part).strip() for part in expected]


def test_the_lines_of_a_roll_changed_since_the_export_do_not_become_prose(desk):
    card = desk.campaign.read.entries(desk.one.id)[1]
    with desk.campaign.edit() as edit:
        edit.update(card, body=card.body.replace("weak hit", "miss").replace("an enemy", "gone"))
    before = desk.story()
    desk.bring(desk.text)
    assert desk.story() == before


def bring_as(desk, name, text):
    (file := desk.file.with_name(name)).write_text(text)
    import_files(desk.journal, "Bell", [file])


def test_two_copies_of_one_export_each_bring_their_edits(desk):
    both = desk.text.replace("He sat down.", "He stood.")
    bring_as(desk, "ann.md", both.replace("Night", "Dusk").replace("Owls woke.", "Owls woke.\n\nBats too."))
    bring_as(desk, "bob.md", both.replace("came on", "came early"))
    one, two = desk.story()
    assert (one[-1], two) == ("He stood.", ["Dusk came early.", "Owls woke.", "Bats too.", Record])


def test_the_same_file_can_take_back_what_it_brought(desk):
    desk.bring(desk.text.replace("Owls woke.", "Owls woke.\n\nBats too."))
    desk.bring(desk.text.replace("Night", "Dusk"))
    assert desk.story()[1] == ["Dusk came on.", "Owls woke.", Record]


def test_a_file_that_undoes_what_its_namesake_changed_is_reported(desk):
    assert desk.bring(desk.text.replace("Owls", "Bats")).remarks == []
    assert desk.bring(desk.text.replace("Owls woke", "Bats flew")).remarks == []
    assert "takes back changes" in desk.bring(desk.text.replace("Night", "Dusk")).remarks[0]


def test_a_file_edited_on_under_another_name_does_not_bring_the_same_words_again(desk):
    desk.bring(text := desk.text.replace("Owls woke.", "Owls woke.\n\nBats too."))
    reword(desk, "\n\nBats too.", "")
    bring_as(desk, "bell 2.md", text.replace("Night", "Dusk"))
    assert desk.story()[1] == ["Dusk came on.", "Owls woke.", Record]


def reword(desk, old, new):
    draft = Draft(desk.campaign, desk.two.id)
    draft.save([block.replace(old, new) if isinstance(block, str) else block for block in draft.blocks()])


def test_a_paragraph_changed_on_both_sides_is_merged_word_by_word(desk):
    reword(desk, "Night", "Dusk")
    report = desk.bring(desk.text.replace("came on", "came early"))
    assert (desk.story()[1], report.remarks) == (["Dusk came early.", "Owls woke.", Record], [])


@pytest.mark.parametrize(
    "deleted", ["%%Conflict 2 of 2: the journal%%\nDusk came on.\n\n", "Dusk came on.\n", "\nDusk came on."]
)
def test_a_conflict_can_be_settled_in_the_file(desk, deleted):
    reword(desk, "Night", "Dusk")
    assert "both versions are kept" in desk.bring(desk.text.replace("Night", "Dark")).remarks[0]
    assert export(desk.campaign, ExportOptions(out=str(desk.file), editable=True, force=True)).warnings
    text = desk.file.read_text()
    assert deleted in text
    desk.bring(text.replace(deleted, ""))
    assert desk.story()[1] == ["Dark came on.", "Owls woke.", Record]


def test_an_edit_in_the_file_follows_a_split_made_since(desk):
    reshaping.split(desk.campaign, reshaping.paragraph_starting(desk.campaign, desk.two, "Owls"), "Three")
    desk.bring(desk.text.replace("Owls woke.", "Owls woke early.\n\nBats too."))
    assert desk.story()[1:] == [["Night came on."], ["Owls woke early.", "Bats too.", Record]]


def test_and_a_merge_of_its_chapter_into_the_one_before(desk):
    reshaping.merge(desk.campaign, desk.one)
    desk.bring(desk.text.replace("Owls woke.", "Owls woke early.").replace("sat down", "sat up"))
    assert [told[3:] for told in desk.story()] == [
        ["He sat up.", "Night came on.", "Owls woke early.", Record]
    ]


WALK = "Tess walked to the far gate.\n\nNo.\n\nFay stood by the old well. %%why?%%"


def with_a_walk(desk):
    """Returns the text of a file whose last chapter, "Walk", has those paragraphs and one more."""
    desk.walk = add_chapter(desk.campaign, "Walk", f"The lane was long and wet.\n\n{WALK}")
    export(desk.campaign, ExportOptions(out=str(desk.file), editable=True, force=True))
    return desk.file.read_text()


@pytest.mark.parametrize("meanwhile", [("", ""), ("old well", "old dry well")])
def test_and_paragraphs_that_were_moved_to_any_other_chapter(desk, meanwhile):
    text = with_a_walk(desk)
    Draft(desk.campaign, desk.walk.id).save(["The lane was long and wet."])
    append(desk.campaign, desk.one, WALK.replace(*meanwhile))
    report = desk.bring(text.replace("Fay stood", "Fay sat").replace("No.", "No!").replace("wet", "dry"))
    one, _, walk = desk.story()
    assert one[4:] == WALK.replace(*meanwhile).replace("stood", "sat").replace(".\n\nF", "!\n\nF").split(
        "\n\n"
    )
    assert (walk, report.remarks) == (["The lane was long and dry."], [])


def test_but_a_copy_that_was_kept_of_the_old_text_is_left_alone(desk):
    text = with_a_walk(desk)
    append(desk.campaign, desk.one, WALK)
    Draft(desk.campaign, desk.walk.id).save(["The lane was long and wet.\n\nTess ran to the far gate."])
    desk.bring(text.replace("far gate", "near gate"))
    one, _, walk = desk.story()
    assert (one[4:], walk[1:]) == (WALK.split("\n\n"), ["Tess ran to the near gate."])


def test_without_its_last_marker_like_paragraphs_in_different_places_are_no_conflict(desk):
    append(desk.campaign, desk.two, "This was written in the journal.")
    text = desk.text[: desk.text.rindex("<!--")]
    desk.bring(text.replace("Night came", "This was written in the file.\n\nNight came"))
    assert desk.story()[1] == [
        *("This was written in the file.", "Night came on.", "Owls woke.", Record),
        "This was written in the journal.",
    ]
