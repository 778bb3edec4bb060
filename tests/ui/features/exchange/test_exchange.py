import pytest

from journal_tui.journal import entries
from journal_tui.journal.archives.archive import export_archive
from journal_tui.journal.campaign import PACK
from journal_tui.journal.exports import exporting, posting
from journal_tui.journal.exports.export_options import ExportOptions, publishing
from journal_tui.journal.journal import Journal
from journal_tui.journal.play import packs, tables
from journal_tui.storage.packs import pack_paths
from journal_tui.ui.features.exchange import following
from tests.support.app import running


@pytest.fixture
def story(journal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    campaign = journal.create("Bell", "boarbristle")
    entries.write(campaign, campaign.chapter().id, "Rain on the *slates*.")
    return campaign


async def answer(writer, keys, then):
    await writer.type(keys)
    await writer.until(lambda: then in writer.screen)


async def test_a_folder_is_previewed_and_imported_from_the_start_screen(journal, tmp_path):
    (tmp_path / "Novel").mkdir()
    for number in (2, 10):
        (tmp_path / "Novel" / f"{number}.md").write_text(f"# Day {number}\n\nWords of day {number}.")
    async with running(journal) as writer:
        await writer.type("3Import\n")
        await answer(writer, f"{tmp_path}/Novel\n", "2 chapters added")
        assert journal.campaigns() == []
        await answer(writer, "\n", "Words of day")
        assert [chapter.title for chapter in writer.desk.campaign.read.chapters()] == ["Day 2", "Day 10"]
        assert writer.app.shell.dialog is None


async def test_an_import_begins_in_a_new_campaigns_empty_chapter(journal, tmp_path):
    (tmp_path / "one.md").write_text("# Day 1\n\nWords of day 1.")
    async with running(journal, journal.create("Novel", "freeform")) as writer:
        await writer.command("Import")
        await answer(writer, f"{tmp_path}/one.md\n", "1 chapter added")
        await answer(writer, "\n", "Words of day")
        assert [chapter.title for chapter in writer.desk.campaign.read.chapters()] == ["Day 1"]


async def test_an_archive_finds_its_own_campaign_and_the_screen_follows(journal, story, tmp_path, cli):
    (tmp_path / "bell.json").write_bytes(export_archive(story))
    elsewhere = type(cli)(tmp_path / "desktop.db")
    elsewhere("import", "Other name", "bell.json")
    elsewhere("write", "Other name", stdin="From the desktop.")
    with Journal(elsewhere.path) as desktop:
        (tmp_path / "bell.json").write_bytes(export_archive(desktop.campaign("Other name")))
    async with running(journal, story) as writer:
        await writer.command("Import")
        await answer(writer, "nothing.json\n", "no such file")
        await writer.press("ctrl+u")
        await answer(writer, "bell.json\n", "Import into “Bell”?")
        await answer(writer, "\n", "From the desktop.")
    assert len(journal.campaigns()) == 1


async def test_one_key_copies_the_chapter_and_marks_it_posted(journal, story):
    async with running(journal, story) as writer:
        await writer.press("shift+f9")
        assert "Rain on the [i]slates[/i]." in writer.app.clipboard
    assert posting.standing(story, story.chapter()) == "posted"


async def test_a_long_chapter_is_copied_part_by_part_and_posted_only_at_the_end(journal, story):
    for word in ("one", "two"):
        entries.write(story, story.chapter().id, f"{word} " * 40)
    async with running(journal, story) as writer:
        await writer.command("Posting and byline")
        await writer.press("down", "down", "down")
        await writer.type("250\n")
        assert publishing(story).limit == 250
        await writer.press("shift+f9", "escape")
        assert posting.standing(story, story.chapter()) == ""
        await writer.press("shift+f9")
        assert "one one" in writer.app.clipboard and "two" not in writer.app.clipboard
        await writer.press("enter")
        assert "two two" in writer.app.clipboard
        await writer.press("enter")
    assert posting.standing(story, story.chapter()) == "posted"


async def test_a_folder_follows_at_a_pause_and_on_closing(journal, story, tmp_path, monkeypatch):
    exporting.export(story, ExportOptions(out=str(tmp_path / "sync"), follow=True))
    file = tmp_path / "sync" / "001 Chapter 1.md"
    monkeypatch.setattr(following, "PAUSE", 0.05)
    async with running(journal, story) as writer:
        await writer.type(" Then hail.")
        await writer.until(lambda: "Then hail." in file.read_text(), 30)
        monkeypatch.setattr(following, "PAUSE", 600)
        await writer.type(" Then sun.")
    assert "Then sun." in file.read_text()


async def test_rules_are_started_checked_mended_and_added(journal, story, tmp_path):
    async with running(journal, story) as writer:
        await writer.command("New rules")
        await writer.type("ferry\n")
        file = tmp_path / "ferry.toml"
        sound = file.read_text()
        file.write_text(f'titel = "x"\n{sound}')
        await writer.command("Add a game or other rules")
        await answer(writer, "\n", "ferry.toml:1:")
        file.write_text(sound)
        await answer(writer, "\n", "No mistakes found")
        assert "ferry" not in pack_paths()
        await answer(writer, "\n", "Added “Ferry”")
    assert "ferry" in pack_paths()


async def test_an_added_move_outlives_taking_up_house_rules_which_can_be_undone(
    journal, story, cli, tmp_path
):
    (tmp_path / "house.toml").write_text(
        'format = 1\nid = "house"\ntitle = "House"\nextends = "boarbristle"\n'
    )
    cli("rules", "add", "house.toml")
    async with running(journal, story) as writer:
        await writer.command("Add a move")
        await answer(writer, "Ring the Bell\n", "Added “Ring the Bell”")
        await writer.command("Take up edited")
        await writer.press("down")
        await answer(writer, "\n", "Changed: title")
        await writer.press("enter")
        assert story.row.rules == "house" and "ring-the-bell" in story.referee.game.pack["moves"]
        await writer.press("f5")
        assert story.row.rules == story.settings[PACK]["id"] == "boarbristle"
        await writer.command("Rules of this")
        assert packs.describe(story.settings[PACK])[0] in writer.screen


@pytest.mark.parametrize(
    ("third", "keys", "second"), [(3, ["enter"], "geese"), (3, ["2"], "2 geese"), (5, ["enter"], "2 geese")]
)
async def test_the_writer_says_what_a_lists_numbers_are(journal, story, tmp_path, third, keys, second):
    (tmp_path / "met.txt").write_text(f"1 lost pedlar\n2 geese\n{third} sleepy guards\n")
    async with running(journal, story) as writer:
        await writer.command("Your tables")
        await writer.press("ctrl+n", "m", "e", "tab", "enter")
        assert "Part of the results: a roll of 2 gives “2 geese”" in writer.screen
        await writer.press(*keys)
        assert tables.own_tables(story)["met"].text_at(2) == second


async def test_tables_are_added_and_removed(journal, story, tmp_path):
    (tmp_path / "weather.txt").write_text("[Rain]\nFog\n")
    async with running(journal, story) as writer:
        await writer.command("Your tables")
        await writer.press("ctrl+n", "w", "e", "tab", "enter")
        assert "1  [Rain]" in writer.screen
        await writer.press("delete", "escape")
        assert not tables.own_tables(story)
        await writer.press("f5")
        assert list(tables.own_tables(story)) == ["weather"]
