import sys

import pytest

from journal_tui.journal import chapters, entries
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal
from journal_tui.journal.notebook import pages
from journal_tui.journal.play.sheets import add_person
from journal_tui.paths import settings_path
from journal_tui.ui.features.writing import outside_editor
from journal_tui.ui.features.writing.reminders import editing_folder
from tests.support.app import running
from tests.support.stories import add_chapter, roll
from tests.support.systems import command_line


@pytest.fixture
def campaign(journal):
    campaign = journal.create("Bells", "freeform")
    add_person(campaign, Spot(campaign.chapter().id), "Zorvath Quill")
    entries.write(campaign, campaign.chapter().id, "The cat sat. %%feed it%%")
    add_chapter(campaign, "Two", "A Cat and a catalog.", roll(), "The cat left.")
    return campaign


def prose(campaign):
    campaign.refresh()
    read = campaign.read.entries
    return [e.body if e.kind == "prose" else "card" for c in campaign.tree.line() for e in read(c)][1:]


def marked(writer, kind):
    pictures = (picture for picture, _ in writer.desk.editor._pictures)
    return [each.text[start:end] for each in pictures for start, end, name in each.spans if name == kind]


async def test_find_steps_through_matches_and_replaces_one(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+f", *"cat")
        assert marked(writer, "match") == ["Cat", "cat", "cat"] and "1 of 3" in writer.screen
        await writer.press("up")
        assert "3 of 3" in writer.screen and marked(writer, "cursor") == ["cat"]
        await writer.press("f2", "f3", "tab", *"catfish", "enter")
        assert "no match" in writer.screen
        await writer.press("escape")
        assert prose(campaign)[1:] == ["A Cat and a catalog.", "card", "The catfish left."]
        assert marked(writer, "match") == []


async def test_replacing_in_the_campaign_has_a_preview_and_one_undo(journal, campaign):
    before = prose(campaign)
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+f", *"cat", "f3", "f4", "tab", *"dog", "ctrl+r", "down", "space")
        assert "2 places in 2 chapters" in writer.screen and "The cat→dog sat." in writer.screen
        assert prose(campaign) == before
        await writer.press("enter")
        assert prose(campaign) == ["The dog sat. %%feed it%%", before[1], "card", "The dog left."]
        await writer.press("f5")
        assert prose(campaign) == before


async def test_spelling_marks_corrects_learns_and_spares_the_word_being_typed(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("f7")
        await writer.until(lambda: "No misspelt words" in writer.screen)
        await writer.type(" Zorvath’s wierd glimbo. Teh glimbo")
        await writer.until(lambda: marked(writer, "misspelt"))
        assert marked(writer, "misspelt") == ["wierd", "glimbo", "Teh"]
        await writer.press("home")
        assert marked(writer, "misspelt") == ["wierd", "glimbo", "Teh", "glimbo"]
        await writer.press("f7", "enter", "ctrl+n")
        await writer.press("escape")
        assert (marked(writer, "misspelt"), campaign.settings["dictionary"]) == (["Teh"], ["glimbo"])
        line = writer.desk.document.current_line()
        x, y = writer.desk.editor.cursor_screen_offset
        await writer.pilot.click(offset=(x + line.index("Teh") + 1, y), button=3)
        await writer.until(lambda: "Spelling: Teh" in writer.screen)
        await writer.press("enter")
        assert prose(campaign)[-1] == "The cat left. Zorvath’s weird glimbo. The glimbo"
        child = writer.desk.editors.markers[-1].__self__.link.process
    assert child.poll() is not None


async def test_focus_mode_shows_the_text_alone_and_cards_fold(journal, campaign):
    async with running(journal, campaign, size=(120, 40)) as writer:
        await writer.press("f12")
        writer.app.shell.clear_message()
        await writer.pilot.pause()
        rows = writer.screen.split("\n")
        assert [row.strip()[:8] for row in rows if row] == ["A Cat an", "~ Tess ·", "The cat "]
        assert rows[20] == " " * 23 + "The cat left."
        await writer.press("shift+f12")
        assert "Tess" not in writer.screen
        await writer.press("f12")
        assert "Relationships" in writer.screen and "[3][5]" in writer.screen


async def test_counts_goals_statistics_and_notes(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.command("word goals")
        await writer.type("5\n")
        assert "8 words · 3/5 today" in writer.screen
        await writer.type(" Two more")
        await writer.press("ctrl+shift+left")
        assert "1 of 10 words · 5/5 today ✓" in writer.screen
        await writer.command("statistics")
        assert "of 5 · reached" in writer.screen and "streak 1 day" in writer.screen
        await writer.press("2")
        assert "Words by chapter" in writer.screen
        await writer.press("3")
        assert "Zorvath Quill" in writer.screen
        await writer.press("4")
        assert "1 roll · mean 8.00, expected 7.00" in writer.screen
        await writer.press("escape")
        await writer.command("notes to self")
        await writer.type("\nnow ")
        assert "The cat sat. %%now feed it%%" in writer.screen


async def test_a_table_result_lands_in_the_sentence(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.type("\n\nShe met.")
        await writer.press("left", "ctrl+backslash")
        await writer.type("first names\n today")
        await writer.until(lambda: not writer.desk.autosave.pending)
        name = campaign.read.entries(writer.desk.chapter.id)[-2].record.roll.result
        assert name and prose(campaign)[-3:] == ["The cat left.", "card", f"She met {name} today."]


async def test_a_typed_move_is_explained_and_a_prompt_can_be_put_away(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.type("\n/oracle")
        await writer.until(lambda: "Enter Ask the Oracle · yes 50%, no 50%" in writer.screen)
        await writer.press("ctrl+u")
        await writer.until(lambda: "^R Move" in writer.screen)
        await writer.press("f10")
        first = writer.desk.notices.prompt
        await writer.press("f10")
        second = writer.desk.notices.prompt
        assert first != second and second[:30] in writer.screen
        await writer.press("escape")
        assert second[:30] not in writer.screen


async def test_settings_apply_at_once_and_keys_can_be_changed(journal, campaign):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('# mine\nnonsense\n[keys]\nitalic = "ctrl+r"\n')
    async with running(journal, campaign) as writer:
        assert "settings.toml, line 2" in writer.screen
        await writer.command("settings")
        await writer.press("down", "down", "space", "enter")
        await writer.type(' "Oh')
        await writer.press("ctrl+r")
        assert "“*Oh*" in writer.screen
        await writer.command("change keys")
        await writer.type("find and\n")
        await writer.press("x", "ctrl+r")
        assert "would lose it" in writer.screen
        await writer.press("enter", "escape", "ctrl+r")
        assert "Match case" in writer.screen
    assert settings_path().read_text() == (
        '# mine\nnonsense\nsmart_punctuation = true\n[keys]\nitalic = []\nfind = "ctrl+r"\n'
    )


def use_editor(monkeypatch, change, code=0):
    script = "import sys, pathlib; path = pathlib.Path(sys.argv[1]); t = path.read_bytes()\n"
    script += f"path.write_bytes({change}); sys.exit({code})"
    monkeypatch.setenv("VISUAL", command_line([sys.executable, "-c", script]))


async def test_the_outside_editor_loses_nothing(journal, campaign, monkeypatch):
    before = prose(campaign)
    async with running(journal, campaign) as writer:
        monkeypatch.setenv("VISUAL", "no-such-editor")
        await writer.command("your own editor")
        assert "was not found" in writer.screen
        use_editor(monkeypatch, "b''", code=1)
        await writer.command("your own editor")
        assert "came back empty" in writer.screen and prose(campaign) == before
        use_editor(monkeypatch, r"b'A Cat and a catalogue.\r\n\r\nThe dog left.'", code=1)
        await writer.command("your own editor")
        assert prose(campaign)[1:] == ["A Cat and a catalogue.", "card", "The dog left."]
        assert not list(editing_folder(writer.desk).iterdir())
        assert "^Z takes them out" in " ".join(writer.screen.split())
        await writer.press("ctrl+z")
    assert prose(campaign) == before


async def test_text_left_with_an_editor_survives_a_restart_and_a_changed_chapter(
    journal, campaign, monkeypatch, tmp_path
):
    monkeypatch.setattr(outside_editor, "_AT_ONCE", 60)
    use_editor(monkeypatch, "t")
    async with running(journal, campaign) as writer:
        await writer.command("your own editor")
        await writer.press("escape")
        await writer.type(" Inside.")
        (path,) = editing_folder(writer.desk).glob("*/*.md")
    path.write_text(path.read_text().replace("left.", "left. Outside."))
    with Journal(tmp_path / "journal.db") as other:
        elsewhere = other.campaign("Bells")
        chapters.trash(elsewhere, elsewhere.chapter("Two"))
    async with running(journal, journal.campaign("Bells")) as writer:
        assert "still with your editor" in writer.screen
        await writer.command("your own editor")
        await writer.press("enter")
        assert "still with your editor" not in writer.screen
    *_, card, text = prose(campaign)
    assert card == "card" and text == "The cat left. Inside. Outside."


async def test_a_page_and_a_plan_go_to_the_outside_editor(journal, campaign, monkeypatch):
    key, before = pages.add(campaign, "Lore").key, prose(campaign)
    pages.write(campaign, key, "Cats rule.")
    use_editor(monkeypatch, "t.replace(b'rule', b'nap')")
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l")
        await writer.type("lore\n")
        await writer.command("your own editor")
        await writer.type("!")
        await writer.press("shift+f7")
        use_editor(monkeypatch, "b'End on the roof.'")
        await writer.command("your own editor")
    assert pages.text_of(campaign, key) == "Cats nap!."
    assert campaign.chapter().notes == "End on the roof." and prose(campaign) == before


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_page_left_with_an_editor_comes_back(journal, campaign, monkeypatch, deleted):
    page = pages.add(campaign, "Lore")
    pages.write(campaign, page.key, "Cats rule.")
    monkeypatch.setattr(outside_editor, "_AT_ONCE", 60)
    use_editor(monkeypatch, "t")
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l")
        await writer.type("lore\n")
        await writer.command("your own editor")
        await writer.press("escape", "ctrl+f4")
        (path,) = editing_folder(writer.desk).glob("*/*.md")
    path.write_text("Cats rule. Dogs wait.")
    if deleted:
        pages.trash(campaign, page)
    async with running(journal, campaign) as writer:
        await writer.command("your own editor")
        await writer.press("enter")
    assert not path.parent.exists()
    assert ("Dogs wait." in " ".join(prose(campaign))) == deleted
    assert pages.text_of(campaign, page.key) == ("Cats rule." if deleted else "Cats rule. Dogs wait.")
    assert "The cat left." in " ".join(prose(campaign))


async def test_quotes_follow_the_campaigns_language(journal, campaign):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('smart_punctuation = true\nlanguage = "ru"\n')
    async with running(journal, campaign) as writer:
        await writer.type(' "Da"')
        await writer.command("language of this")
        await writer.type("de-at\n")
        assert "German (de-AT)" in writer.screen
        await writer.type(' "Ja"')
        assert "«Da» „Ja“" in writer.screen
