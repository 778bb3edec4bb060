import shutil

import pytest

from journal_tui.journal import chapters, entries, pictures
from journal_tui.journal.exports.export_options import publishing
from journal_tui.journal.exports.illustrating import pictures_in_use
from journal_tui.journal.folding import Spot
from journal_tui.journal.layout import one_enter
from journal_tui.journal.notebook import pages
from journal_tui.journal.play.sheets import add_person
from journal_tui.ui.features.book import starting
from tests.support.app import running
from tests.support.pictures import drawn
from tests.support.programs import stand_in
from tests.support.stories import exported

CLOSE_TOGETHER = "He knocked twice.\n“Who is it?”\n" * 6


@pytest.fixture
def story(journal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    (tmp_path / "map.png").write_bytes(drawn())
    (tmp_path / "face.jpg").write_bytes(drawn("JPEG", (30, 30)))
    return journal.create("Bell", "freeform")


async def test_a_picture_is_attached_and_one_key_opens_it(journal, story):
    async with running(journal, story) as writer:
        await writer.type("Before.")
        await writer.command("Attach a picture")
        await writer.type("gone.png\n")
        assert "Could not read “gone.png”" in writer.screen
        await writer.press("ctrl+u")
        await writer.type("map.png\tThe old town\nAfter.")
        assert "▣ The old town" in writer.screen and "pictures/" not in writer.screen
        await writer.press("up", "up", "end")
        assert "![The old town](pictures/" in writer.screen
        await writer.press("shift+f2")
        assert "The old town · 40×20" in writer.screen
        await writer.press("escape")
    (use,) = pictures_in_use(story)
    assert pictures.find(story, use.address).data == drawn()
    assert exported(story).endswith(f"Before.\n\n![The old town]({use.address})\n\nAfter.\n")


async def test_the_desktops_viewer_gets_the_very_file(journal, story, tmp_path, monkeypatch):
    for opener in ("xdg-open", "open"):
        stand_in(monkeypatch, opener, "import shutil; shutil.copy(sys.argv[1], 'seen')")
    monkeypatch.setattr("os.startfile", lambda path: shutil.copy(path, "seen"), raising=False)
    monkeypatch.setenv("DISPLAY", "none")
    address = pictures.keep(story, pictures.from_file(tmp_path / "map.png"))
    entries.write(story, story.chapter().id, f"![]({address})")
    async with running(journal, story) as writer:
        await writer.press("home")
        rows = [row for row, _ in writer.desk.editor._pictures if row.text.startswith("▣ Picture")]
        assert (0, 1, "cursor") in rows[0].spans
        assert "open the picture" in writer.screen
        await writer.press("shift+f2", "enter")
        await writer.until(
            lambda: (tmp_path / "seen").exists() and (tmp_path / "seen").read_bytes() == drawn()
        )


async def test_a_cast_page_takes_a_portrait_and_then_another(journal, story):
    who = add_person(story, Spot(story.chapter().id), "Tess").uid
    pages.write(story, who, "Tall.")
    async with running(journal, story) as writer:
        writer.app.shell.run_handler("notebook.details:show_details", who)
        await writer.until(lambda: writer.app.shell.dialog)
        await writer.type("Portrait\nmap.png\n")
        first = pictures.portrait_of(story, who)
        await writer.type("Portrait\n")
        await writer.press("f2")
        await writer.type("face.jpg\n")
    assert first.endswith(".png")
    assert pages.text_of(story, who) == f"![Tess]({pictures.portrait_of(story, who)})\n\nTall."
    assert pictures.portrait_of(story, who).endswith(".jpg")


async def test_a_footnote_is_typed_in_place_and_a_label_leads_to_its_text(journal, story):
    entries.write(story, story.chapter().id, "[^a]: Far below.\n\nMill[^a]")
    async with running(journal, story) as writer:
        await writer.press("shift+f2")
        assert writer.desk.document.cursor == len("[^a]: ")
        await writer.press("shift+f2")
        await writer.type(" and weir")
        await writer.command("Insert a footnote")
        await writer.type("Rebuilt.")
    assert exported(story, format="txt").endswith("Mill[1] and weir[2]\n\n[1] Far below.\n\n[2] Rebuilt.\n")


async def test_the_title_page_and_the_authors_note(journal, story):
    async with running(journal, story) as writer:
        await writer.command("Title page and cover")
        await writer.type("Ann Lee\tA tale\tFor Jo\tmap.png\n")
        await writer.command("Author's note")
        await writer.type("Thank you.\n\nTruly.")
    cover = publishing(story).cover
    assert exported(story) == (
        f"# Bell\n\n*A tale*\n\nby Ann Lee\n\n![Cover]({cover})\n\nFor Jo\n\n"
        "## Chapter 1\n\n## Author’s note\n\nThank you.\n\nTruly.\n"
    )
    async with running(journal, story) as writer:
        await writer.command("Title page and cover")
        await writer.press("up", "ctrl+u", "enter")
    assert (publishing(story).cover, publishing(story).dedication) == ("", "For Jo")


@pytest.mark.parametrize("taken", [True, False])
async def test_one_enter_is_offered_until_it_is_answered(journal, story, monkeypatch, taken):
    monkeypatch.setattr(starting, "PAUSE", 0.01)
    entries.write(story, story.chapter().id, CLOSE_TOGETHER)
    async with running(journal, story) as writer:
        await writer.until(lambda: "seem one Enter apart" in writer.screen)
        await (writer.command("One Enter starts") if taken else writer.press("escape"))
        await writer.type("More.")
        writer.desk.reload()
        await writer.pilot.pause(0.1)
        assert "seem one Enter apart" not in writer.screen
    assert one_enter(story) is taken


async def test_the_editor_shows_the_paragraphs_that_readers_get(journal, story):
    async with running(journal, story) as writer:
        await writer.command("One Enter starts")
        await writer.type("One.\nTwo.\n  low\n  high\nThree.\n\nFour.")
        shown = "\n".join(line.strip(" │") for line in writer.screen.splitlines())
        assert "One.\n\nTwo.\n\nlow\nhigh\n\nThree.\n\nFour." in shown
        await writer.press("up", "up", "up", "end")
        await writer.type("er")
        await writer.command("Read straight through")
        assert "Reading" in writer.screen
        shown = "\n".join(line.strip(" │") for line in writer.screen.splitlines())
        assert "One.\n\nTwo.\n\nlow\nhigher\n\nThree." in shown
    assert exported(story, format="txt").endswith("One.\n\nTwo.\n\n  low\n  higher\n\nThree.\n\nFour.\n")


async def test_the_export_form_offers_one_enter_and_then_portable(journal, story, tmp_path):
    entries.write(story, story.chapter().id, CLOSE_TOGETHER)
    async with running(journal, story, size=(120, 40)) as writer:
        await writer.press("f9")
        assert "seem one Enter apart" in writer.screen
        await writer.press(*["down"] * 5, "right")
        assert "“Portable” keeps" in " ".join(line[:62].strip(" │") for line in writer.screen.splitlines())
        await writer.press("down", "right", "enter")
        await writer.until(lambda: "Exported" in writer.screen)
    assert "He knocked twice.\n\n“Who is it?”\n\n" in (tmp_path / "Bell.md").read_text()


async def test_a_post_recalls_the_chapter_before_in_the_writers_words(journal, story):
    second = chapters.add(story, "Two")
    entries.write(story, second.id, "On.")
    async with running(journal, story) as writer:
        await writer.command("Posting and byline")
        await writer.press(*["down"] * 4, "space")
        assert "Chapter 1" in writer.screen.partition("In this chapter")[2].splitlines()[0]
        await writer.type("\tThe bell *rang*.\n")
        await writer.press("shift+f9")
        assert "[quote][b]Previously:[/b] The bell [i]rang[/i].[/quote]\n\nOn." in writer.app.clipboard


async def test_a_picture_that_no_text_has_is_seen_in_the_trash_and_deleted_there(journal, story, tmp_path):
    address = pictures.keep(story, pictures.from_file(tmp_path / "map.png"))
    async with running(journal, story) as writer:
        await writer.command("Trash")
        await writer.press("tab")
        assert "40×20" in writer.screen
        await writer.press("escape", "delete")
        assert "revisions" in writer.screen
        await writer.press("enter")
    assert pictures.find(story, address) is None
