"""Small files that stand for vast ones are refused in little memory, and long real ones are read."""

import random

import pytest

from journal_tui.errors import Refusal
from journal_tui.formats.datasworn.reader import read_datasworn
from journal_tui.formats.escaping import escape
from journal_tui.formats.iron_vault.notes import split_note
from journal_tui.formats.reading.front_matter import read_front_matter
from journal_tui.formats.reading.intake import Intake
from journal_tui.formats.reading.word import package
from journal_tui.formats.sources import read_sources
from journal_tui.formats.tables.reader import read_tables
from journal_tui.journal.exports.export_options import ExportOptions
from journal_tui.journal.exports.exporting import export
from tests.support.stories import add_chapter
from tests.support.zips import memory_under, stating_size, zipped


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def word_file(body, before="", **parts):
    document = f'{before}<w:document xmlns:w="w" xmlns:r="r"><w:body>{body}</w:body></w:document>'
    parts = {
        "_rels/document.xml.rels" if name == "rels" else f"{name}.xml": xml for name, xml in parts.items()
    }
    return zipped({f"word/{name}": xml for name, xml in {**parts, "document.xml": document}.items()})


@pytest.fixture
def read(tmp_path):
    def texts(*files):
        for number, data in enumerate(files):
            (tmp_path / f"{number}.docx").write_bytes(data)
        return [source.text for source in read_sources([tmp_path], Intake())]

    return texts


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
SWOLLEN = {
    "100 MB": lambda: stating_size(word_file(paragraph("a")), 190_000_000),
    "not a Word document": lambda: stating_size(word_file(paragraph("a" * 40_000_000)), 100),
    "5,000,000 tags": lambda: word_file("<a/>" * 5_000_000),
    "300,000 paragraphs": lambda: word_file(paragraph("a") * 310_000),
    "300,000 paragraphs and lines": lambda: word_file(paragraph("a\n" * 300_001)),
    "15,000,000 characters": lambda: word_file(paragraph("word " * 3_000_001)),
    "15,000,000 characters of": lambda: word_file(
        "<w:p>" + '<w:footnoteReference w:id="1"/>' * 10_000 + "</w:p>",
        footnotes=f'<all><w:footnote w:id="1">{paragraph("word " * 100_000)}</w:footnote></all>',
    ),
    "15,000,000 characters of text": lambda: word_file(
        '<w:p><w:hyperlink r:id="a"><w:t>' + "a\n" * 10_000 + "</w:t></w:hyperlink></w:p>",
        rels=f'<all><one Id="a" Target="https:{"x" * 500_000}"/></all>',
    ),
    "200 tags inside": lambda: word_file("<w:tbl>" * 100_000 + "</w:tbl>" * 100_000),
    "5 MB in one tag": lambda: word_file(f'<w:p a="{"x" * 6_000_000}"/>'),
    "names of its tags": lambda: word_file("".join(f"<a{number}/>" for number in range(200_000))),
    "DOCTYPE": lambda: word_file(paragraph("&e9;"), f'<!DOCTYPE d [<!ENTITY e0 "ha">{LAUGHS}]>'),
}


@pytest.mark.parametrize("limit", SWOLLEN)
def test_a_word_file_that_swells_is_refused_with_the_limit(read, limit):
    data = SWOLLEN[limit]()
    with memory_under(30), pytest.raises(Refusal, match=f"0.docx.*{limit}"):
        read(data)


def test_the_word_files_of_an_import_share_the_limit(read):
    with pytest.raises(Refusal, match=r"1\.docx.*15,000,000 characters"):
        read(*[word_file(paragraph("a" * 8_000_000))] * 2)


def test_tags_that_say_nothing_take_no_memory(read):
    data = word_file("<w:p>" + '<w:proofErr w:type="spellStart"/>' * 50_000 + "<w:t>Hi</w:t></w:p>")
    with memory_under(3):
        assert read(data) == ["Hi"]


def test_a_million_words_are_read(read):
    chance = random.Random(1)
    words = ["".join(chance.choices("etaoinshrdlu", k=5)) for _ in range(5000)]
    paragraphs = [" ".join(chance.choices(words, k=50)) for _ in range(20_000)]
    assert read(word_file("".join(map(paragraph, paragraphs)))) == ["\n\n".join(paragraphs)]


def test_our_own_export_is_read_however_well_it_packs(journal, tmp_path, monkeypatch):
    monkeypatch.setattr(package, "LEAST_TEXT", 1000)
    text = "\n\n".join(["All work and no play. " * 50 + "End."] * 1000)
    campaign = journal.create("Bell", "freeform", None)
    add_chapter(campaign, "One", text)
    export(campaign, ExportOptions(out=str(tmp_path / "bell.docx"), format="docx"))
    assert read_sources([tmp_path / "bell.docx"], Intake())[0].text.endswith(f"## One\n\n{text}")


def test_a_long_text_is_escaped_like_a_short_one():
    assert escape("é*b snake_case _x " * 10_000) == "é\\*b snake_case \\_x " * 10_000


ALIASES = [
    f"title: &a {'x' * 5000}\npov: [{'*a,' * 3000}]",
    "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(40)) + "z: 1",
    "tags: &a [*a, *a]",
]


@pytest.mark.parametrize("yaml", ALIASES, ids=["repeated", "merged", "endless"])
def test_front_matter_that_swells_is_not_interpreted(yaml):
    text = f"---\n{yaml}\n---\nStory"
    assert read_front_matter(text)[:3] == ({}, yaml, "Story")
    assert split_note(text) == ({}, text)


def test_modest_aliases_are_read():
    assert split_note("---\na: &a [1]\nb: *a\n---\nStory") == ({"a": [1], "b": [1]}, "Story")


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a," * 20_000 + "a\n" + "b\n" * 20_000, "10,000,000 cells"),
        ("roll,result\n" + '"1-99;1-99;1",a\n' * 20, "100,000 more rows"),
        ("roll,result\n" + f'"1-99;1-99;1",{"a" * 100_000}\n', "20,000,000 more characters"),
    ],
    ids=["ragged", "many ranges", "long result"],
)
def test_a_table_that_swells_is_refused(tmp_path, text, limit):
    (tmp_path / "table.csv").write_text(text)
    with pytest.raises(Refusal, match=limit):
        read_tables(tmp_path / "table.csv")


def test_a_datasworn_name_that_every_table_would_repeat_is_refused():
    oracles = {"all": {"name": "x" * 100_000, "contents": {"one": {"rows": [{"min": 1, "text": "a"}]}}}}
    with pytest.raises(Refusal, match="1,000 characters"):
        read_datasworn({"datasworn_version": "0.1.0", "_id": "big", "oracles": oracles}, lambda _id: None)
