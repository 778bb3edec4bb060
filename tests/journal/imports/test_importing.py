import docx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from journal_tui.errors import Refusal
from journal_tui.journal import entries
from journal_tui.journal.exports.export_options import ExportOptions
from journal_tui.journal.exports.exporting import export
from journal_tui.journal.imports.importing import import_files
from journal_tui.storage import revisions
from journal_tui.story.rows import new_uid
from tests.support.stories import add_chapter, append, contents, exported, roll


def bell(journal):
    return contents(journal.campaign("Bell"))


def test_files_come_in_natural_order(journal, bring):
    report = bring(
        {"10.md": "# Ten\n\nc", "2.txt": "b", "1.md": "a", ".obsidian/x.md": "x", "map.png": b"\0"}
    )
    assert bell(journal) == [("1", ["a"]), ("2", ["b"]), ("Ten", ["c"])]
    assert "map.png" in report.remarks[0]


def test_front_matter_gives_titles_and_order_and_the_rest_is_a_note(journal, bring):
    report = bring(
        {"a.md": "---\ntitle: No\nmood: [grim]\norder: 10\n---\nx", "b.md": "---\norder: 9\n---\ny"}
    )
    assert bell(journal) == [("b", ["y"]), ("No", ["%%mood: [grim]%%\n\nx"])]
    assert "front matter" in report.remarks[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Before.\n\n# A\n\na\n## Scene\n# B\nb",
            [("long", ["Before."]), ("A", ["a\n## Scene"]), ("B", ["b"])],
        ),
        ("# Book\n\n## A\n\na\n\n## B\n\nb", [("A", ["a"]), ("B", ["b"])]),
        ("# Book\n\nFor Ann.\n\n## A\na\n## B\nb", [("Book", ["For Ann."]), ("A", ["a"]), ("B", ["b"])]),
        (
            "# A\n\na\n---\n#\n```\n# no\n```\n%%\n# no\n%%",
            [("A", ["a\n---\n#\n```\n# no\n```\n%%\n# no\n%%"])],
        ),
        ("Chapter 1\n\na\n\nCHAPTER TWO: Up\n\nb", [("Chapter 1", ["a"]), ("CHAPTER TWO: Up", ["b"])]),
        ("---\nShe said: go\n---\nHe went.", [("long", ["---\nShe said: go\n---\nHe went."])]),
    ],
)
def test_a_lone_file_is_cut_at_its_headings(journal, bring, text, expected):
    bring({"long.md": text})
    assert bell(journal) == expected


def test_a_guessed_encoding_is_reported_and_can_be_settled(journal, bring):
    files = {"a.txt": "“Café”\r\nNext".encode("cp1252")}
    assert "encoding is a guess, windows-1252" in bring(files, dry_run=True).lines[1]
    assert journal.campaigns() == []
    assert "guess" not in "".join(bring(files, encoding="cp1252").lines)
    assert bell(journal) == [("a", ["“Café”\nNext"])]


@pytest.mark.parametrize("name", ["2.md", "2.docx"])
def test_a_binary_file_is_refused_by_name_and_nothing_changes(journal, bring, name):
    with pytest.raises(Refusal, match=name):
        bring({"1.md": "fine", name: bytes(range(256))})
    assert journal.campaigns() == []


def test_a_failure_midway_changes_nothing(journal, bring, folder):
    def fail(done, _total):
        if done == 2:
            raise Refusal("The disk is full.")

    bring({"1.md": "a"})
    for name in ("2.md", "3.md"):
        (folder / name).write_text(name)
    with pytest.raises(Refusal):
        import_files(journal, "Bell", [folder], progress=fail)
    assert bell(journal) == [("1", ["a"])]


def test_too_much_is_refused_unread(journal, folder):
    with (folder / "huge.md").open("wb") as file:
        file.truncate(101_000_000)
    with pytest.raises(Refusal, match="100 MB"):
        import_files(journal, "Bell", [folder])


def test_a_long_passage_is_cut_at_paragraphs(journal, bring, monkeypatch):
    monkeypatch.setattr(entries, "LONGEST_PASSAGE", 10)
    bring({"a.md": "aaa\n\nbbb\n\nccc"})
    assert bell(journal) == [("a", ["aaa\n\nbbb", "ccc"])]


def test_importing_again_adds_only_what_is_new(journal, bring):
    bring({"1.md": "a\n\nb", "2.md": "c"})
    campaign = journal.campaign("Bell")
    append(campaign, campaign.chapter("1"), roll(), "Mine.")
    report = bring({"1.md": "a\n\nb revised", "3.md": "d"})
    assert [outcome.fate for outcome in report.chapters] == ["updated", "skipped", "added"]
    assert bell(journal) == [("1", ["a\n\nb revised", ["favor"], "Mine."]), ("2", ["c"]), ("3", ["d"])]


def test_another_story_under_an_old_file_name_is_a_new_chapter(journal, bring):
    bring({"draft.md": "The bell rang."})
    bring({"draft.md": "Something else entirely."})
    assert len(bell(journal)) == 2


def test_mechanics_blocks_become_cards_and_other_blocks_stay(journal, bring):
    mechanics = 'move "Strike" {\n  roll "iron" action=2 adds=0 stat=3 vs1=1 vs2=9\n}'
    other = "```dataview\nLIST\n```"
    report = bring({"a.md": f"She swung.\n```iron-vault-mechanics\n{mechanics}\n```\n{other}"})
    assert bell(journal) == [("a", ["She swung.", ["imported"], other])]
    assert "dataview" in report.remarks[0]
    assert bring({}).chapters[0].fate == "skipped"


def test_a_word_document_keeps_its_chapters_and_emphasis(journal, bring, folder):
    document = docx.Document()
    document.add_heading("One", 1)
    paragraph = document.add_paragraph("2 * 3 is ")
    paragraph.add_run("very ").italic = True
    paragraph.add_run("odd.")
    document.add_paragraph("#")
    document.add_heading("Two", 1)
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, "ab", strict=True):
        cell.text = text
    document.save(folder / "novel.docx")
    bring({})
    assert bell(journal) == [("One", ["2 \\* 3 is *very* odd.\n\n* * *"]), ("Two", ["a | b"])]


@pytest.mark.parametrize("mechanics", ["none", "brief", "full"])
def test_an_editable_export_comes_back_with_its_rolls_and_notes(journal, tmp_path, mechanics):
    campaign = journal.create("Bell", "freeform", None)
    chapter = add_chapter(campaign, "One", "# Up\n\nShe ran. %%why?%%", roll(), "He sat.")
    file = tmp_path / "one.md"
    options = ExportOptions(out=str(file), editable=True, mechanics=mechanics)
    export(campaign, options)
    assert "why?" not in file.read_text()
    append(campaign, chapter, roll(), "Later.")
    for old, new in [
        ("She ran", "She fled"),
        ("fled", "flew"),
        ("# One", "# First"),
        ("He sat.", "He sat.\n\nHm."),
    ]:
        file.write_text(file.read_text().replace(old, new))
        assert import_files(journal, "Bell", [file]).chapters[0].fate == "updated"
    assert import_files(journal, "Bell", [file]).chapters[0].fate == "skipped"
    assert bell(journal) == [
        ("First", ["# Up\n\nShe flew. %%why?%%", ["favor"], "He sat.\n\nHm.", ["favor"], "Later."])
    ]
    oldest = revisions.listed(campaign.read, chapter.id)[-1]
    assert "She ran." in revisions.passages(campaign.read, oldest.id)[0][1]
    assert export(campaign, options).written == [file]


LINES = [
    *("word", "    indented", "1984. Year", "<sighs>", "---", "* * *", "#", "", "> quote", "- dash", "two  "),
    *(
        "**「你好」**他说",
        "[[A|b]]",
        "a\\b",
        "title: x",
        "100%",
        "Chapter 2",
        "<!-- journal-tui roll 12345678 -->",
    ),
]
PROSE = st.lists(st.sampled_from(LINES), max_size=8).map(lambda lines: "\n".join([" Start", *lines, "end "]))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(
    texts=st.lists(PROSE, min_size=1, max_size=3),
    folder=st.booleans(),
    marked=st.booleans(),
    front=st.booleans(),
)
def test_prose_survives_export_and_import(journal, tmp_path, texts, folder, marked, front):
    campaign = journal.create(new_uid(), "freeform", None)
    for number, text in enumerate(texts):
        add_chapter(campaign, f"*Part* <{number}> #", text)
    out = f"{tmp_path / campaign.name}{'/' if folder else '.md'}"
    export(campaign, ExportOptions(out=out, editable=marked, front_matter=front))
    before = exported(campaign)
    for name in (campaign.name, f"copy of {campaign.name}"):
        import_files(journal, name, [tmp_path / out])
        assert contents(journal.campaign(name)) == [
            (f"*Part* <{n}> #", [text]) for n, text in enumerate(texts)
        ]
    assert exported(campaign) == before


VAULT = {
    "Saga.md": "---\niron-vault-kind: campaign\n---\n",
    "Characters/Kira.md": "---\niron-vault-kind: character\nname: Kira\nedge: 3\nhealth: 4\n---\nA scout.",
    "Clocks/Storm.md": "---\niron-vault-kind: clock\nname: Storm\nsegments: 6\nprogress: 2\n---\n",
    "Locations/Ford.md": "Shallow in summer.",
    "Journals/1.md": "She reached [[Ford|the ford]].",
}


def test_an_iron_vault_folder_brings_its_cast_and_clocks_once(journal, bring):
    bring(VAULT)
    bring({})
    assert bell(journal) == [("1", [["enter"], "She reached [[Ford|the ford]].", ["imported"]])]
    campaign = journal.campaign("Bell")
    kinds = [(person.name, person.kind) for person in campaign.cast.values()]
    assert sorted(kinds) == [("Ford", "place"), ("Kira", "pc"), ("Saga", "thing")]
    assert "Storm (2/6)" in exported(campaign, mechanics="full")
