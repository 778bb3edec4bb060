import re

import pytest

from journal_tui.errors import Refusal
from journal_tui.journal import chapters
from journal_tui.journal.exports import posting
from journal_tui.journal.exports.export_options import ExportOptions, set_publishing
from journal_tui.journal.exports.exporting import export, follow, last_export, preview, stop_following
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal
from journal_tui.journal.notebook import pages
from journal_tui.journal.play.sheets import add_person, find_person
from tests.support.stories import add_chapter, append, exported, roll


@pytest.fixture
def bell():
    """One, then Two and Three on the main line, with Instead as a branch beside Two."""
    with Journal() as journal:
        campaign = journal.create("Bell", "freeform", "One")
        one = campaign.chapter()
        tess = add_person(campaign, Spot(one.id), "Tess", given=[("grit", "3")], secrets="Two ghosts.").uid
        pages.write(campaign, tess, "She is the ghost.")
        append(campaign, one, "First.", roll(tess), "Second.")
        add_chapter(campaign, "Two", "Middle.", pov=[tess])
        add_person(campaign, Spot(add_chapter(campaign, "Three", "Last.").id), "Latecomer", "npc")
        add_chapter(campaign, "Instead", "What if.", after=one.id, branch=True)
        yield campaign


def titles(text):
    return re.findall("^## (.*)", text, re.M)


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def test_each_scope_has_its_chapters(bell):
    instead = bell.chapter("Instead").id
    assert titles(exported(bell)) == ["One", "Two", "Three"]
    assert titles(exported(bell, scope="through", chapter=instead)) == ["One", "Instead"]
    assert titles(exported(bell, pov=find_person(bell, "Tess"))) == ["Two"]
    assert exported(bell, scope="chapter", chapter=instead) == "# Instead\n\nWhat if.\n"
    everything = exported(bell, scope="all")
    assert titles(everything) == ["One", "Two", "Three", "Instead"]
    assert "- [Two](#two)\n- [Instead](#instead)" in everything


def test_each_level_of_mechanics_says_its_share(bell):
    assert "First.\n\nSecond." in exported(bell, mechanics="none")
    assert "First.\n\n> *Tess · Ask for a Favor · weak hit — Fay is now an enemy*\n\nSecond." in exported(
        bell
    )
    full = exported(bell, mechanics="full")
    assert "[3][5] +0 ambition = 8" in full
    assert full.lower().count("grit: 3") == 3
    assert "the key" not in full
    with_secrets = exported(bell, mechanics="full", secrets=True)
    assert "the key" in with_secrets
    assert "What does it cost" not in with_secrets


def test_the_cast_list_gives_nothing_away(bell):
    early = exported(bell, scope="through", chapter=bell.chapter("Two").id, cast=True)
    assert early.endswith("## Cast\n\n**Tess**\n")
    assert "Latecomer" in exported(bell, cast=True)
    assert "the ghost" in exported(bell, cast=True, notes=True)
    assert "Two ghosts" not in exported(bell, cast=True, notes=True)


def test_sheets_export_alone(bell):
    assert exported(bell, sheets=True).lower() == "# tess\n\n- **grit:** 3\n"


def test_a_preview_of_a_book_is_text(bell):
    assert "First." in preview(bell, ExportOptions(format="epub"))


def test_a_folder_mirrors_the_story_and_spares_other_files(bell, tmp_path):
    (tmp_path / "mine.md").write_text("mine")
    export(bell, ExportOptions(out=str(tmp_path)))
    chapters.describe(bell, bell.chapter("Three"), title="../End?")
    chapters.add(bell, "Between", after=bell.chapter("One").id)
    done = export(bell, last_export(bell))
    assert names(tmp_path) == ["001 One.md", "002 Between.md", "003 Two.md", "004 End.md", "mine.md"]
    assert len(done.written) == 3


def test_one_chapter_sent_to_a_folder_leaves_the_others(bell, tmp_path):
    for title in ("One", "Three"):
        export(bell, ExportOptions(scope="chapter", chapter=bell.chapter(title).id, out=str(tmp_path)))
    assert names(tmp_path) == ["001 One.md", "003 Three.md"]


@pytest.mark.parametrize("name", ["md", "html", "bbcode", "txt", "lonelog"])
def test_a_folder_can_have_a_front_page(bell, tmp_path, name):
    export(bell, ExportOptions(scope="all", out=str(tmp_path), format=name, contents=True, cast=True))
    front = (tmp_path / names(tmp_path)[0]).read_text()
    assert "Instead" in front
    assert "Latecomer" in front


def test_only_force_replaces_a_strange_or_an_edited_file(bell, tmp_path):
    story = tmp_path / "story.md"
    story.write_text("my novel")
    with pytest.raises(Refusal, match="not an export"):
        export(bell, ExportOptions(out=str(story)))
    export(bell, ExportOptions(out=str(story), force=True))
    export(bell, ExportOptions(out=str(story), mechanics="none"))
    story.write_text("edited")
    with pytest.raises(Refusal, match="edited since"):
        export(bell, last_export(bell))
    assert story.read_text() == "edited"


def test_not_even_force_replaces_the_journal(bell):
    with pytest.raises(Refusal, match="journal itself"):
        export(bell, ExportOptions(out=str(bell.store.path), force=True))


def test_a_following_folder_keeps_up_but_spares_edits(bell, tmp_path):
    export(bell, ExportOptions(out=str(tmp_path), follow=True))
    (tmp_path / "002 Two.md").write_text("edited")
    assert follow(bell) == []
    append(bell, bell.chapter("One"), "More.")
    (warning,) = follow(bell)
    assert "002 Two.md" in warning
    assert (tmp_path / "002 Two.md").read_text() == "edited"
    stop_following(bell)
    append(bell, bell.chapter("One"), "Unfollowed.")
    follow(bell)
    assert (tmp_path / "001 One.md").read_text().endswith("More.\n")


def test_a_chapter_is_posted_in_pieces_that_fit(bell):
    set_publishing(bell, format="txt", limit=200)
    long = add_chapter(bell, "Long", "\n\n".join(letter * 150 for letter in "ab"))
    assert posting.posts(bell, long) == ["Long\n====\n\n" + "a" * 150, "b" * 150]


def test_a_posted_chapter_has_changed_only_if_a_reader_would_see_it(bell):
    two = bell.chapter("Two")
    assert posting.standing(bell, two) == ""
    two = posting.mark_posted(bell, two)
    append(bell, two, "%%fix this%%")
    assert posting.standing(bell, two) == "posted"
    append(bell, two, "More.")
    assert posting.standing(bell, two) == "changed"
