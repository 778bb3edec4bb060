import zipfile
from xml.etree import ElementTree

import pytest

from journal_tui.journal.exports import posting
from journal_tui.journal.exports.export_options import ExportOptions, publishing, set_publishing
from journal_tui.journal.exports.exporting import export
from journal_tui.journal.history import reshaping
from journal_tui.journal.imports.importing import import_files
from journal_tui.journal.language import language_of
from journal_tui.journal.layout import one_enter, set_one_enter
from tests.support.copies import Copy, meet
from tests.support.stories import add_chapter, append, exported


def test_a_footnote_follows_its_mark_when_a_chapter_is_split(journal):
    campaign = journal.create("Bell", "freeform", "One")
    one = campaign.chapter()
    append(campaign, one, "Mill[^1]\n\nWeir[^2]\n\n[^1]: Old.\n\n[^2]: New.")
    two = reshaping.split(campaign, reshaping.paragraph_starting(campaign, one, "Weir"), "Two")
    for chapter, text in ((one, "Mill[1]\n\n[1] Old.\n"), (two, "Weir[1]\n\n[1] New.\n")):
        assert exported(campaign, format="txt", scope="chapter", chapter=chapter.id).endswith(
            f"===\n\n{text}"
        )
        assert text in exported(campaign, format="txt")


def test_a_markdown_post_needs_neither_files_nor_footnotes_of_the_site(journal):
    campaign = journal.create("Bell", "freeform", "One")
    append(campaign, campaign.chapter(), "Mill^[Old.]\n\n![Map](pictures/0123456789ab.png)")
    set_publishing(campaign, format="md")
    assert posting.posts(campaign, campaign.chapter()) == [
        "# One\n\nMill\\[1\\]\n\n\\[Picture: Map\\]\n\n\\[1\\] Old."
    ]


def test_the_language_that_the_first_release_stored_outlives_a_new_byline(journal):
    campaign = journal.create("Bell", "freeform")
    campaign.set_setting("publishing", {"language": "de", "author": "Ann"})
    set_publishing(campaign, dedication="Für Jo")
    assert (language_of(campaign), publishing(campaign).author) == ("de", "Ann")


def test_two_writers_each_add_to_the_book_and_a_clash_keeps_both(tmp_path):
    ann = Copy(tmp_path / "ann.db").begin("Ann", "Once.")
    bo = Copy(tmp_path / "bo.db").join(ann, "Bo")
    set_publishing(ann.campaign, dedication="For Jo", authors_note="Thanks from Ann.")
    set_publishing(bo.campaign, subtitle="A tale", authors_note="Love from Bo.")
    set_one_enter(bo.campaign, True)
    meet(ann, bo)
    book = publishing(ann.campaign)
    assert (book.dedication, book.subtitle, one_enter(ann.campaign)) == ("For Jo", "A tale", True)
    (clash,) = ann.conflicts()
    assert [choice.text for choice in clash.choices] == ["Thanks from Ann.", "Love from Bo."]


def test_a_reminder_gives_away_nothing_of_a_chapter_that_is_only_planned(journal):
    campaign = journal.create("Bell", "freeform", "One")
    append(campaign, campaign.chapter(), "Once.")
    with campaign.edit() as edit:
        edit.update(add_chapter(campaign, "Two"), planned=True, synopsis="The twist.")
    last = add_chapter(campaign, "Three", "On.")
    assert "**Previously:** One" in exported(campaign, scope="chapter", chapter=last.id, previously=True)


@pytest.mark.parametrize(("kind", "page"), [("docx", "word/document.xml"), ("epub", "book/chapter-1.xhtml")])
def test_control_characters_from_an_archive_spoil_no_book(journal, tmp_path, kind, page):
    source = Copy(tmp_path / "ann.db").begin("Ann", "Once-upon.").campaign
    set_publishing(source, author="Ann-Lee")
    export(source, ExportOptions(out=str(tmp_path / "a.json"), format="json"))
    edited = (tmp_path / "a.json").read_text(encoding="utf-8")
    for old, new in [
        (f'"{source.chapter().title}"', r'"\u001b[32mThe\nWeir\u001b[0m"'),
        ("Once-upon", r"Once\u0000upon"),
        ("Ann-Lee", r"Ann\u0007Lee"),
    ]:
        assert old in edited
        edited = edited.replace(old, new)
    (tmp_path / "b.json").write_text(edited, encoding="utf-8")
    import_files(journal, "Copy", [tmp_path / "b.json"])
    export(journal.campaign("Copy"), ExportOptions(out=str(tmp_path / f"a.{kind}"), format=kind))
    with zipfile.ZipFile(tmp_path / f"a.{kind}") as book:
        read = {
            name: ElementTree.fromstring(book.read(name)) for name in book.namelist() if "ml" in name[-2:]
        }
    assert {"The Weir", "Once upon."} <= {*read[page].itertext()}
    assert "by Ann Lee" in {words for each in read.values() for words in each.itertext()}
