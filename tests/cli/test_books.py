"""Pictures and the rest of a book, from the command line to the files."""

import base64
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import docx
import pytest

from journal_tui.journal import pictures
from journal_tui.journal.cast import people
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.sheets import find_person
from tests.support.pictures import drawn

FILES = {
    "map.png": drawn(size=(1920, 960)),
    "face.jpg": drawn("JPEG"),
    "cover.png": drawn(colour="navy"),
    "secret.png": drawn(colour="red"),
}
PUBLISHED = {data for name, data in FILES.items() if name != "secret.png"}


@pytest.fixture
def bell(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, data in FILES.items():
        Path(name).write_bytes(data)
    cli("new", "Bell", "--rules", "freeform")
    cli("character", "add", "Bell", "Tess")
    cli("write", "Bell", stdin='"Look," said Tess.^[She *would*.]\n\n    Low water,\n      high water.')
    cli("picture", "add", "Bell", "map.png", "--caption", "The <old> town")
    cli("picture", "add", "Bell", "face.jpg", "--portrait", "Tess")
    cli("page", "add", "Bell", "Lair", stdin="Hidden.")
    cli("picture", "add", "Bell", "secret.png", "--page", "Lair")
    cli("export", "Bell", "--cover", "cover.png", "--dedication", "For Jo", "--authors-note", "Thanks.")
    for name in FILES:
        Path(name).unlink()
    return cli


def test_a_web_page_holds_its_pictures(bell):
    page = ElementTree.fromstring(bell("export", "Bell", "--cast", "--format", "html").out)
    assert {base64.b64decode(each.get("src").partition(",")[2]) for each in page.iter("img")} == PUBLISHED
    assert page.findtext(".//figcaption") == page.find(".//figure/img").get("alt") == "The <old> town"


@pytest.mark.parametrize("kind", ["epub", "docx"])
def test_so_does_a_book(bell, kind):
    bell("export", "Bell", "--cast", "--out", f"bell.{kind}")
    archive = zipfile.ZipFile(f"bell.{kind}")
    assert {
        archive.read(name) for name in archive.namelist() if re.search("pictures/|media/", name)
    } == PUBLISHED


def test_in_word_a_wide_picture_fits_the_page_and_keeps_its_shape(bell):
    bell("export", "Bell", "--out", "bell.docx")
    document = docx.Document("bell.docx")
    assert (document.inline_shapes[1].width.inches, document.inline_shapes[1].height.inches) == (6.5, 3.25)
    styled = [(each.style.name, each.text) for each in document.paragraphs]
    assert {("Caption", "The <old> town"), ("Dedication", "For Jo"), ("Heading 1", "Author’s note")} < {
        *styled
    }


def test_an_e_book_opens_with_its_cover_and_ends_with_the_note(bell):
    bell("export", "Bell", "--out", "bell.epub")
    archive = zipfile.ZipFile("bell.epub")
    package = ElementTree.fromstring(archive.read("book/package.opf"))
    cover = package.find(".//{*}item[@properties='cover-image']").get("href")
    assert archive.read(f"book/{cover}") == FILES["cover.png"]
    order = [each.get("idref") for each in package.iterfind(".//{*}itemref")]
    assert order == ["cover", "title", "dedication", "contents", "chapter-1", "chapter-2"]
    assert b"Thanks." in archive.read("book/chapter-2.xhtml")


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="needs epubcheck")
def test_epubcheck_reports_nothing(bell):
    bell("export", "Bell", "--cast", "--pages", "--mechanics", "full", "--out", "bell.epub")
    program = shutil.which("epubcheck")
    command = ["java", "-jar", program] if zipfile.is_zipfile(program) else [program]  # Debian's is the jar
    checked = subprocess.run([*command, "-q", "bell.epub"], capture_output=True)
    assert (checked.returncode, checked.stdout, checked.stderr) == (0, b"", b"")


@pytest.mark.parametrize("out", [("out/bell.md",), ("out/bell.md", "--portable"), ("out/",)])
def test_markdown_has_them_beside_it(bell, out):
    assert "with 3 pictures" in bell("export", "Bell", "--cast", "--out", *out).out
    text = "".join(file.read_text() for file in Path("out").glob("*.md"))
    assert {Path("out", address).read_bytes() for address in re.findall(r"\]\((pic.*?)\)", text)} == PUBLISHED
    assert len([*Path("out/pictures").iterdir()]) == 3


def test_a_folder_loses_a_picture_that_the_story_has_lost_unless_another_export_has_it(bell):
    bell("export", "Bell", "--cast", "--out", "out/")
    bell("export", "Bell", "--chapter", "Chapter 1", "--out", "out/")
    assert len([*Path("out/pictures").iterdir()]) == 3
    bell("export", "Bell", "--out", "out/whole.md")
    bell("export", "Bell", "--cover", "", "--out", "out/")
    assert {file.read_bytes() for file in Path("out/pictures").iterdir()} == PUBLISHED - {FILES["face.jpg"]}


def test_a_picture_in_a_note_stays_at_home(bell):
    address = re.search(r"(\S+) .*page: Lair", bell("picture", "list", "Bell").out)[1]
    bell("write", "Bell", stdin=f"%%![]({address})%%")
    bell("export", "Bell", "--out", "out/bell.md")
    assert not Path("out", address).exists()


def test_where_a_picture_cannot_go_its_caption_does(bell):
    for options in (["--format", "txt"], ["--format", "bbcode"], ["--format", "html", "--no-pictures"]):
        assert re.search(r"\[Picture: The \S+ town\]", bell("export", "Bell", *options).out)
    assert "give --out" in bell("export", "Bell").err


def test_what_is_missing_is_said_and_the_rest_exported(bell):
    bell("write", "Bell", stdin="Lost[^why]\n\n![Gone](pictures/0123456789ab.png)")
    done = bell("export", "Bell", "--format", "html")
    assert "[Picture: Gone]" in done.out
    assert "1 picture (pictures/0123456789ab.png)" in done.err and "no footnote for [^why]" in done.err


def test_a_refused_picture_changes_nothing(bell):
    before = bell("export", "Bell").out
    Path("big.png").write_bytes(drawn() + bytes(10 * 2**20))
    Path("fine.png").write_bytes(drawn(colour="pink"))
    assert "over 10 MB" in bell("picture", "add", "Bell", "big.png", code=1).err
    assert "not a picture's file" in bell("export", "Bell", "--author", "A", "--cover", ".", code=1).err
    assert "no page" in bell("picture", "add", "Bell", "fine.png", "--page", "None", code=1).err
    assert bell("export", "Bell").out == before


def test_an_archive_and_a_copied_person_carry_their_pictures(bell, journal):
    bell("export", "Bell", "--out", "bell.json")
    elsewhere = type(bell)(Path("other.db"))
    elsewhere("import", "Bell", "bell.json")
    wanted = ("export", "Bell", "--cast", "--format", "html")
    assert elsewhere(*wanted).out == bell(*wanted).out
    source, target = journal.campaign("Bell"), journal.create("Sequel", "freeform")
    copy = people.copy_to(source, Spot(source.chapter().id), find_person(source, "Tess"), target)
    assert pictures.find(target, pictures.portrait_of(target, copy.uid)).data == FILES["face.jpg"]


def test_one_chapter_has_no_front_or_back_and_may_recall_the_last(bell, journal):
    campaign = journal.campaign("Bell")
    with campaign.edit() as edit:
        edit.update(campaign.chapter(), synopsis="Tess finds a map. %%It is forged.%%")
    bell("chapter", "add", "Bell", "Two")
    bell("write", "Bell", stdin="On.")
    assert bell("export", "Bell", "--chapter", "Two").out == "# Two\n\nOn.\n"
    recalled = bell("export", "Bell", "--chapter", "Two", "--previously", "--notes", "--language", "de").out
    assert recalled == "# Two\n\n> **Was bisher geschah:** Tess finds a map.\n\nOn.\n"


def test_a_gamebooks_note_is_outside_its_paths(bell):
    bell("chapter", "add", "Bell", "Left")
    bell("chapter", "add", "Bell", "Right", "--after", "Chapter 1", "--branch")
    page = ElementTree.fromstring(bell("export", "Bell", "--all", "--format", "html").out)
    assert page.findtext(".//main/section/h2") == "Author’s note"


def test_one_enter_is_offered_and_remembered(bell):
    bell("write", "Bell", stdin="He knocked.\nNo one came.\n" * 8)
    assert "--one-enter" in bell("export", "Bell", "--out", "a.html").err
    assert bell("export", "Bell", "--out", "a.html", "--one-enter").err == ""
    assert "<p>He knocked.</p>" in bell("export", "Bell", "--format", "html").out
    assert '"Look,"' in bell("export", "Bell", "--format", "html", "--no-typography").out


def test_a_friend_who_joins_and_a_restored_backup_make_the_same_book(bell):
    wanted = ("export", "Bell", "--cast", "--format", "html")
    book = bell(*wanted).out
    Path("shared").mkdir()
    bell("sync", "Bell", "--with", "shared", "--name", "Ann")
    friend = type(bell)(Path("friend.db"))
    friend("join", "shared", "--name", "Bo")
    bell("backup", "--out", "copy.db")
    restored = type(bell)(Path("restored.db"))
    restored("restore", "copy.db")
    assert friend(*wanted).out == restored(*wanted).out == book
