"""Whatever a writer types stays text: in every command, every export and every dialog."""

import base64
import html
import json
import re
import shutil
import zipfile
import zlib
from xml.etree import ElementTree

import pytest

from journal_tui.formats.registry import BOOK_FORMATS, FORMAT_TITLES
from journal_tui.journal.journal import Journal
from journal_tui.ui.features.table import COMMANDS
from tests.support.app import running
from tests.support.commands import CommandLine

PIECES = ("[/]", "[bold]", "{0}", "%s", "'q'", '"Q"', "<b>&", "🎲", "你好", "שלום")
ODD = f"../../{' '.join(PIECES)} \x1b[31m\x1b]0;title\x07\x9b2J {'long' * 75}"
OBEYED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
PLACES = ("Saga", "Title", "Hero", "Rival", "Singed", "Row", "Prose", "Note", "Disco", "Quality")
SAGA, TITLE, HERO, RIVAL, SINGED, ROW, PROSE, NOTE, DISCO, QUALITY = (f"{ODD} {place}" for place in PLACES)


def holds(text, place):
    """Every piece is there, in order, up to the word that tells the places apart."""
    pattern = ".{0,4}".join(map(re.escape, ("../../", *PIECES)))
    return re.search(rf"{pattern}.{{0,20}}(long){{75}} {place}", text)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    cli = CommandLine(folder / "journal.db")
    (folder / "omens.txt").write_text(f"{ROW}\n{ROW}\n", encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JOURNAL_TUI_HOME", str(folder))
        printed = [
            cli("new", SAGA, "--rules", "boarbristle"),
            cli("character", "add", SAGA, HERO, "--set", "house=minerval", "--set", f"goal={ODD}"),
            cli("character", "add", SAGA, RIVAL, "--npc"),
            cli("chapter", "add", SAGA, TITLE, "--pov", HERO),
            cli("write", SAGA, stdin=f"{PROSE}\n\n%%{NOTE}%%"),
            cli("adjust", SAGA, "--as", HERO, "--with", RIVAL, "--set", "friend=true", "--set", "favors=1"),
            cli("adjust", SAGA, "--as", HERO, "--set", f"consequence={SINGED}"),
            cli("table", "add", SAGA, folder / "omens.txt"),
            cli("table", "roll", SAGA, "omens"),
            cli("new", DISCO, "--rules", "boogie-knights"),
            cli("character", "add", DISCO, HERO, "--npc", "--set", f"quality={QUALITY}:d6"),
        ]
    assert not OBEYED.search("".join(result.out + result.err for result in printed))
    return cli.path


@pytest.fixture
def cli(written, tmp_path, monkeypatch):
    deep = tmp_path / "one" / "two" / "three"
    deep.mkdir(parents=True)
    monkeypatch.chdir(deep)
    return CommandLine(shutil.copy(written, deep / "journal.db"))


def files_outside(folder):
    return [path for path in folder.parents[2].rglob("*") if path.is_file() and folder not in path.parents]


@pytest.mark.parametrize(
    ("arguments", "places"),
    [
        (("list",), "Saga Disco"),
        (("show", SAGA), "Title Hero Rival Singed"),
        (("show", DISCO), "Quality"),
        (("moves", SAGA, "--as", HERO, "--with", RIVAL), ""),
        (("play", SAGA, "ask-favor", "--as", HERO, "--with", RIVAL, "--dice", "1,1"), "Hero Rival"),
        (("play", SAGA, "oracle", "--set", f"question={PROSE}"), "Prose"),
        (("table", "roll", SAGA, "omens"), "Row"),
        (("table", "list", SAGA), ""),
        (("search", SAGA, "prose"), "Title"),
        (("map", SAGA), ""),
        (("rules", "show", SAGA), ""),
        (("undo", SAGA), ""),
        (("check",), ""),
        (("backup",), ""),
    ],
)
def test_a_command_prints_it_as_text(cli, arguments, places):
    result = cli(*arguments, code=None)
    assert result.code in (0, 3), result.err
    assert result.out and not OBEYED.search(result.out + result.err)
    assert [place for place in places.split() if not holds(result.out, place)] == []


@pytest.mark.parametrize(
    "arguments",
    [
        ("show", ODD),
        ("show", SAGA, "--chapter", ODD),
        ("new", "Other", "--rules", ODD),
        ("play", SAGA, ODD),
        ("moves", SAGA, "--as", ODD),
        ("adjust", SAGA, "--as", HERO, "--set", f"{ODD}=1"),
        ("import", SAGA, ODD),
        ("export", SAGA, "--out", f"out/out/{ODD}"),
        ("export", SAGA, "--format", ODD),
        ("export", SAGA, "--language", ODD),
        ("table", "add", SAGA, ODD),
        ("table", "roll", SAGA, ODD),
        ("rules", "new", ODD),
        ("rules", "add", ODD),
        ("restore", ODD),
        ("roll", ODD),
        ("simulate", "--rules", ODD),
        ("list", ODD),
        (f"--{ODD}",),
        (ODD,),
    ],
)
def test_a_refusal_quotes_it_as_text(cli, arguments):
    result = cli(*arguments, code=None)
    assert result.code in (1, 2)
    assert result.err and not OBEYED.search(result.out + result.err)
    assert files_outside(cli.path.parent) == []


@pytest.mark.parametrize("words", [*PIECES, '"', "%", "a AND", "NEAR(", "*", ODD])
def test_any_words_can_be_searched_for(cli, words):
    result = cli("search", SAGA, words, code=None)
    assert "could not be read" not in result.err and not OBEYED.search(result.out)


def test_the_state_in_json_has_it(cli):
    state = cli.show(SAGA)
    hero = next(name for name in state["characters"] if holds(name, "Hero"))
    assert holds(state["chapter"]["title"], "Title")
    assert holds(state["characters"][hero]["sheet"]["consequence"], "Singed")


def test_a_name_is_found_whether_or_not_its_accents_are_composed(cli):
    cli("character", "add", SAGA, "E\u0301owyn", "--npc")
    assert "owyn" in cli("adjust", SAGA, "--as", HERO, "--with", "\u00e9owyn", "--set", "friend=true").out


def read_back(path, format):
    """The words that a reader of the file would see."""
    if format in ("epub", "docx"):
        with zipfile.ZipFile(path) as book:
            assert not [name for name in book.namelist() if ".." in name]
            parts = [book.read(name) for name in book.namelist() if name.endswith(("xml", "html", "opf"))]
        return "\n".join("".join(ElementTree.fromstring(part).itertext()) for part in parts)
    text = path.read_text(encoding="utf-8")
    if format == "html":
        assert "<b>" not in text
        return html.unescape(re.sub("<[^>]*>", "", text))
    if format == "json":
        archive = json.loads(text)
        bundles = [
            json.loads(zlib.decompress(base64.b64decode(each))) for each in archive["bundles"].values()
        ]
        return json.dumps([archive, bundles], ensure_ascii=False).replace('\\"', '"')
    if format == "bbcode":
        return re.sub(r"\[/?(?:b|i|noparse)\]|\u200b", "", text)
    return re.sub(r"\\(\W)", r"\1", text)


@pytest.mark.parametrize("out", ["story", "story/"])
@pytest.mark.parametrize("format", FORMAT_TITLES)
def test_an_export_keeps_it_and_stays_in_its_folder(cli, format, out):
    cli("export", SAGA, "--format", format, "--mechanics", "full", "--cast", "--notes", "--toc", "--out", out)
    story = cli.path.with_name("story")
    files = sorted(story.iterdir()) if out.endswith("/") else [story]
    assert files_outside(cli.path.parent) == []
    assert all(len(file.name.encode()) < 140 and file.name.isprintable() for file in files)
    text = "\n".join(read_back(file, format) for file in files)
    if format in BOOK_FORMATS:
        text = text.replace("‘q’", "'q'").replace("“Q”", '"Q"')
    assert not OBEYED.search(text)
    books_of_one_chapter = format in ("epub", "docx") and len(files) > 1
    places = ["Title", "Hero", "Rival", "Singed", "Row", "Prose", "Note"] + ["Saga"] * (
        not books_of_one_chapter
    )
    assert [place for place in places if not holds(text, place)] == []


def test_an_archive_restores_it(cli):
    cli("export", SAGA, "--out", "saga.json")
    cli("import", "Copy", "saga.json")
    assert cli.show("Copy")["characters"] == cli.show(SAGA)["characters"]


def test_a_salvage_stays_in_its_folder(cli):
    cli("check", "--salvage", "saved")
    assert files_outside(cli.path.parent) == []
    assert any(holds(file.read_text("utf-8"), "Prose") for file in cli.path.with_name("saved").iterdir())


async def test_every_command_of_the_app_shows_it_as_text(cli, monkeypatch):
    monkeypatch.setenv("VISUAL", "true")
    with Journal(cli.path) as journal:
        async with running(journal, journal.campaign(SAGA), size=(120, 40)) as writer:
            app, shown = writer.app, {}
            # Search hides all but the chapter's title, so it goes before those that open another chapter.
            names = sorted(COMMANDS, key=lambda name: name != "search")
            for name in (name for name in names if name not in ("quit", "campaigns", "undo_play")):
                app.shell.run(name)
                await app.shell.ready()
                await writer.press()
                shown[name] = writer.screen
                while app.shell.dialog:
                    await writer.press("escape")
                if name == "player_safe":  # left on, it would refuse many of the others
                    app.shell.run(name)
                    await app.shell.ready()
                    await writer.press("enter")
                assert app.is_running and not app.trouble, name
            app.shell.run("campaigns")
            await writer.until(lambda: app.shell.dialog)
            await writer.press()
            shown["campaigns"] = writer.screen
    assert [name for name, screen in shown.items() if OBEYED.search(screen)] == []
    about_the_app = {"help", "palette", "keys"}
    assert {name for name, screen in shown.items() if "[/] [bold] {0} %s" not in screen} <= about_the_app
