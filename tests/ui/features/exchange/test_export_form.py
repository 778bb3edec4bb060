import threading
import zipfile

import pytest

from journal_tui.journal import chapters, entries
from journal_tui.journal.exports import exporting
from tests.support.app import running


@pytest.fixture
def story(journal, tmp_path, monkeypatch):
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    campaign = journal.create("Bell", "freeform")
    entries.write(campaign, campaign.chapter().id, "Rain on the [slates].")
    entries.write(campaign, chapters.add(campaign, "Dawn").id, "The bell rang.")
    return campaign


async def test_two_keys_export_the_story_and_say_where_it_is(journal, story, tmp_path):
    async with running(journal, story, size=(120, 40)) as writer:
        await writer.press("f9")
        assert "Rain on the [slates]." in writer.screen
        await writer.press("enter")
        await writer.until(lambda: writer.app.shell.footer.message)
        assert str(tmp_path / "desk" / "Bell.md") in writer.app.shell.footer.message[0]
    assert "The bell rang." in (tmp_path / "desk" / "Bell.md").read_text()


async def test_two_keys_repeat_the_last_export_with_what_was_typed_since(journal, story, tmp_path):
    async with running(journal, story) as writer:
        await writer.press("f9", "c", "down", "down", "down", "down")
        await writer.type("~/dawn.txt\n")
        await writer.until((tmp_path / "dawn.txt").exists)
        await writer.until(lambda: writer.app.shell.footer.message)
        await writer.type(" Twice.")
        await writer.press("f9", "enter")
        await writer.until(lambda: "Twice." in (tmp_path / "dawn.txt").read_text())
    assert "Rain" not in (tmp_path / "dawn.txt").read_text()
    assert exporting.last_export(story).format == "txt"


async def test_only_the_options_of_the_format_are_shown(journal, story, tmp_path):
    async with running(journal, story) as writer:
        await writer.press("f9")
        assert "As typed" in writer.screen and "Rolls" not in writer.screen
        await writer.press("down", "f")
        assert "As typed" not in writer.screen and "Rolls" in writer.screen
        await writer.press("e", "enter")
        await writer.until(lambda: writer.app.shell.footer.message)
    assert zipfile.ZipFile(tmp_path / "desk" / "Bell.epub").read("mimetype") == b"application/epub+zip"


async def test_someone_elses_file_is_replaced_only_when_the_writer_says_so(journal, story, tmp_path):
    theirs = tmp_path / "desk" / "Bell.md"
    theirs.write_text("A shopping list")
    async with running(journal, story) as writer:
        await writer.press("f9", "enter")
        await writer.until(lambda: "Overwrite?" in writer.screen)
        await writer.press("escape")
        assert theirs.read_text() == "A shopping list"
        await writer.press("enter")
        await writer.until(lambda: "Overwrite?" in writer.screen)
        await writer.press("enter")
        await writer.until(lambda: "The bell rang." in theirs.read_text())


async def test_tab_completes_a_folder(journal, story, tmp_path):
    (tmp_path / "manuscripts").mkdir()
    async with running(journal, story) as writer:
        await writer.press("f9", "down", "down", "down", "right", "down")
        await writer.type("~/manu")
        await writer.press("tab", "enter")
        await writer.until(lambda: writer.app.shell.footer.message)
    names = sorted(path.name for path in (tmp_path / "manuscripts").iterdir())
    assert names == ["001 Chapter 1.md", "002 Dawn.md"]


async def test_slow_work_shows_its_progress_and_can_be_stopped(journal, story, tmp_path, monkeypatch):
    may_go_on, render = threading.Event(), exporting._rendered

    def slowly(campaign, options, progress):
        made = render(campaign, options, progress)
        may_go_on.wait(10)
        return made

    monkeypatch.setattr(exporting, "_rendered", slowly)
    async with running(journal, story) as writer:
        await writer.press("f9", "enter")
        await writer.until(lambda: "Exporting" in writer.screen and "█" in writer.screen)
        await writer.press("escape")
        may_go_on.set()
        await writer.until(lambda: "Stopped" in writer.screen)
    assert list((tmp_path / "desk").iterdir()) == []
