import pytest

from journal_tui.journal import chapters, entries
from journal_tui.storage.search_index import SearchIndex
from journal_tui.story.rows import Shelf
from journal_tui.ui.features.cast import indexing
from tests.support.app import running
from tests.support.cast import add, notes_on, play, prose


@pytest.fixture
def campaign(journal):
    campaign = journal.create("Bell", "freeform")
    tess, morgan = add(campaign, "Tess", "pc"), add(campaign, "Morgan", aliases=("the Sleeper",))
    fay = add(campaign, "Fay")
    entries.write(campaign, campaign.chapter().id, "Morgan hid the silver key.\n\nFay saw Morgan's key.")
    chapters.add(campaign, "Two")
    play(campaign, "tie", tess, morgan, label="rival")
    play(campaign, "tie", morgan, tess, label="owes her")
    play(campaign, "tie", morgan, fay, label="sister")
    play(campaign, "thread", tess, name="Who rang?")
    chapters.add(campaign, "Three")
    return campaign


def person(campaign, name):
    return next(each for each in campaign.cast.values() if each.name == name)


async def test_search_filters_and_selects_the_match(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+g")
        await writer.type("KE")
        assert "2 matches" in writer.screen
        await writer.press("ctrl+t")
        await writer.type("fay\n")
        assert "With Fay" in writer.screen and "1 match" in writer.screen
        await writer.press("enter")
        document = writer.desk.document
        assert (document.current_line(), document.selected_text()) == ("Fay saw Morgan's key.", "key")


async def test_the_index_catches_up_by_itself(journal, campaign, monkeypatch):
    monkeypatch.setattr(indexing, "IDLE", 0.01)
    index = SearchIndex(campaign.read)
    assert index.behind()
    async with running(journal, campaign) as writer:
        await writer.until(lambda: not index.behind())


async def test_names_complete_and_other_text_is_left_alone(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.type("@mo")
        assert "Tab Morgan" in writer.screen
        await writer.press("tab")
        await writer.type(" and @sle\n met @Fay, wrote to tess@morgan.org @ 5 and @Te")
        await writer.press("escape")
        await writer.type("\n@Nobody\nThen @Old Bo")
        await writer.press("tab")
        await writer.type(" came.")
        assert writer.desk.document.current_line() == "Then Old Bo came."
        assert (5, 11, "name") in writer.desk.editor.marker("Then Old Bo came.")
    assert prose(campaign) == [
        "Morgan and the Sleeper met Fay, wrote to tess@morgan.org @ 5 and @Te\n@Nobody",
        "Then Old Bo came.",
    ]
    assert [each.name for each in campaign.cast.values()][3:] == ["Old Bo"]


async def test_a_first_name_keeps_its_full_stop(journal, campaign):
    add(campaign, "Ada Finch")
    async with running(journal, campaign) as writer:
        await writer.type("It was @Ada.\n@ada f\n!")
    assert prose(campaign) == ["It was Ada.\nAda Finch!"]


async def test_notes_survive_escape_and_closing(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l")
        await writer.type("sleeper\n")
        await writer.type("One.\nTwo.")
        await writer.press("escape")
        assert notes_on(campaign, "Morgan") == "One.\nTwo."
        await writer.press("shift+tab")
        await writer.type(" Three.")
    assert notes_on(campaign, "Morgan") == "One.\nTwo. Three."


async def test_a_rename_previews_the_prose(journal, campaign):
    async with running(journal, campaign, 1) as writer:
        await writer.press("left", "left", "left", "left", "left", "left", "left", "left", "shift+f2")
        await writer.press("tab", "end", "enter", "f2")
        await writer.type("Rook\n")
        assert "Morgan→Rook hid the silver key." in writer.screen
        await writer.press("space", "enter")
        assert writer.desk.document.blocks()[-1] == "Morgan hid the silver key.\n\nFay saw Rook's key."
        assert person(campaign, "Rook").aliases == ("the Sleeper", "Morgan")


async def test_a_page_is_made_promoted_and_merged(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l")
        await writer.type("Wren")
        await writer.press("down", "enter", "enter")
        await writer.type("\t\n\nBird, Small\npromote\ncool=2\n")
        wren = person(campaign, "Wren")
        assert (wren.kind, wren.aliases, wren.sheet) == ("pc", ("Bird", "Small"), {"cool": 2})
        await writer.type("merge\nfay\n\n")
        assert campaign.cast[wren.uid].shelf == Shelf.GONE
        assert person(campaign, "Fay").aliases == ("Wren", "Bird", "Small")


async def test_a_page_jumps_to_where_someone_appears(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l")
        await writer.type("fay\t")
        assert "2 chapters, last in “Two”" in writer.screen
        await writer.type("appears")
        await writer.press("enter", "enter", "down", "enter")
        assert (writer.app.shell.dialog, writer.desk.document.selected_text()) == (None, "Fay")


async def test_the_map_moves_in_the_cast_and_in_time(journal, campaign, tmp_path):
    async with running(journal, campaign) as writer:
        await writer.command("Relationship map")
        assert "Tess → Morgan: rival" in writer.screen and "Morgan → Tess: owes her" in writer.screen
        await writer.press("right", "down")
        assert "Morgan → Fay: sister" in writer.screen
        await writer.press("ctrl+e")
        await writer.type(f"{tmp_path}/map.md\n")
        await writer.type("fa\n")
        assert "Morgan → Fay: sister" in writer.screen and "│ Fay ├" in writer.screen
        await writer.press("shift+left", "shift+left")
        assert "no ties as of this chapter" in writer.screen
    assert '|"sister"|' in (tmp_path / "map.md").read_text()


async def test_a_loose_end_leads_to_its_card(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.command("Loose ends")
        assert "Tess · Who rang?" in writer.screen
        await writer.press("enter")
        assert writer.desk.text.card_at_cursor().record.title == "Thread opened: Who rang?"


async def test_the_map_draws_a_tie_that_is_the_same_both_ways_as_one_arrow(journal, campaign, cli):
    tess, fay = (person(campaign, name).uid for name in ("Tess", "Fay"))
    play(campaign, "tie", tess, fay, label="friend")
    play(campaign, "tie", fay, tess, label="friend")
    async with running(journal, campaign) as writer:
        await writer.command("Relationship map")
        assert "◀─ friend ───▶ › Fay" in writer.screen and "Tess ↔ Fay: friend" in writer.screen
        assert writer.screen.count("friend") == 2 and "◀─ owes her ─────╯" in writer.screen
    edges = [line.strip() for line in cli("map", "Bell").out.splitlines() if "friend" in line]
    assert sorted(edges) == ['p1 -->|"friend"| p3', 'p3 -->|"friend"| p1']  # as scripts have always read it
