import inspect
import json
import re
from pathlib import Path

import pytest

from journal_tui.api import Campaign, Journal, JournalError
from tests.support.pictures import drawn


def test_the_documented_example_runs(tmp_path, monkeypatch):
    page = (Path(__file__).parents[1] / "docs" / "python-api.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    with Journal("stories.db") as journal:
        assert journal.campaigns() == ["The Bell"]


def test_every_method_works_by_its_documented_names(tmp_path):
    with Journal(path=tmp_path / "journal.db") as journal, Journal(tmp_path / "journal.db") as second_window:
        story = journal.new_campaign(name="Story", rules="boarbristle")
        watcher = second_window.campaign(name="story")
        story.add_character(name="Tess", settings=[("house", "leontes")])
        story.add_character("Fay", npc=True)
        two = story.add_chapter(title="Two", pov=["Tess"])
        story.add_chapter("What If", after="Chapter 1", branch=True)
        story.write(text="Three little words.", chapter=two.id)
        story.adjust(actor="Tess", settings={"friend": True}, other="Fay", chapter="Two")
        assert watcher.name == "Story"
        assert [(chapter.title, chapter.words) for chapter in watcher.chapters()] == [
            ("Chapter 1", 0),
            ("Two", 3),
        ]
        assert watcher.state(chapter="Two")["characters"]["Tess"]["ties"]["Fay"]["friend"] is True
        assert "Tess" in story.undo()
        assert watcher.state("Two")["characters"]["Tess"]["ties"] == {}
        assert "Tess" in story.redo()
        outcome = story.play(
            action="defend-honor", actor="Tess", chapter="Two", dice=[3, 3], settings={"bonus": 2},
            choose=["gain-friend"], who=["Morgan"],
        )  # fmt: skip
        assert (outcome.question, outcome.options) == (None, ())
        assert "strong" in outcome.lines[0]
        assert (
            story.export(format="md", mechanics="none", chapter="Two")
            .decode()
            .endswith("Three little words.\n")
        )
        for mistake in (
            lambda: story.state(999),
            lambda: story.export(mechanics="all"),
            lambda: story.export("pdf"),
        ):
            with pytest.raises(JournalError):
                mistake()


@pytest.fixture
def bell(cli):
    with Journal(cli.path) as journal:
        story = journal.new_campaign("Bell")
        story.add_character("Tess")
        story.write('"Rain," said Tess at [[The Mill]].\n\n***\n\nDawn came late. %%fix%%')
        yield story


def test_the_page_gives_every_method_with_its_true_arguments():
    page = (Path(__file__).parents[1] / "docs" / "python-api.md").read_text(encoding="utf-8")
    for name, method in [*vars(Journal).items(), *vars(Campaign).items()]:
        if inspect.isfunction(method) and not name.startswith("_"):
            given = [*inspect.signature(method).parameters.values()][1:]
            bare = inspect.Signature([each.replace(annotation=each.empty) for each in given])
            assert f"`{name}{bare}`".replace("'", '"') in page


def test_chapters_are_split_outlined_and_trashed(bell, cli):
    assert [scene["words"] for scene in bell.outline()[0]["scenes"]] == [6, 3]
    assert [scene["people"] for scene in bell.timeline()] == [["Tess"], []]
    assert bell.outline() == json.loads(cli("outline", "Bell", "--json").out)["chapters"]
    dawn = bell.split_chapter("Dawn", before="Dawn came")
    assert (dawn.title, dawn.words) == ("Dawn", 3) and bell.chapters()[1] == dawn
    bell.trash_chapter("Dawn")
    assert len(bell.outline()) == 1
    bell.undo()
    assert bell.timeline("Dawn")[-1]["chapter"] == dawn.id


def test_pages_are_added_and_never_replaced(bell):
    bell.add_page("The Mill", "It grinds.", tags="place")
    with pytest.raises(JournalError, match="already"):
        bell.add_page("the mill", "Other words.")
    bell.add_page("the mill", "Slowly.", append=True)
    mill = {"title": "The Mill", "kind": "page", "tags": ["place"], "words": 3}
    assert bell.pages("place") == [mill]
    assert bell.page("The Mill") == mill | {"text": "It grinds.\n\nSlowly.", "backlinks": ["Chapter 1"]}


def test_a_companion_brings_its_fields(bell):
    bell.add_companion("loom")
    bell.adjust(None, {"tension": 6})
    assert (bell.state()["also"], bell.state()["campaign"]["tension"]) == (["loom"], 6)
    bell.drop_companion("loom")
    assert "also" not in bell.state()


def test_what_is_remembered_changes_only_where_it_is_given(bell):
    assert (bell.language(), bell.language("German"), bell.language()) == ("en", "de", "de")
    bell.calendar(months="Frost 90, Thaw 90", weekdays="Sun, Moon")
    wanted = {"months": "Frost 90, Thaw 90", "leap": "", "weekdays": "Sun, Moon", "era": "AF"}
    assert bell.calendar(era="AF") == bell.calendar() == wanted
    bell.book(author="Ann Lee", dedication="For Jo", one_enter=True)
    with pytest.raises(JournalError):
        bell.book(author="Nobody", cover="missing.png")
    told = {key: value for key, value in bell.book(dedication="").items() if value}
    assert told == {"author": "Ann Lee", "one_enter": True}
    assert "„Rain,“" in bell.export("html").decode()
    assert "„" not in bell.export("html", typography=False).decode()


def test_pictures_go_in_and_are_written_beside_an_export(bell, tmp_path):
    for colour in ("red", "blue", "navy"):
        (tmp_path / f"{colour}.png").write_bytes(drawn(colour=colour))
    bell.add_picture(tmp_path / "red.png", caption="A [map] *")
    bell.add_picture(tmp_path / "blue.png", portrait="Tess")
    bell.book(cover=tmp_path / "navy.png")
    assert [each["where"] for each in bell.pictures()] == ["cover", "Chapter 1", "page: Tess"]
    assert bell.pictures()[1]["caption"] == "A [map] *"
    bell.book(cover="")
    assert bell.purge_pictures() == 1
    picture, story = bell.export_to(tmp_path / "out" / "bell.md", notes=True)
    assert picture.read_bytes() == drawn(colour="red") and "fix" in story.read_text(encoding="utf-8")


def test_an_export_takes_the_commands_options(bell, cli, tmp_path):
    bell.add_chapter("What If", after="Chapter 1", branch=True)
    wanted = cli("export", "Bell", "--all", "--toc", "--portable", "--cast").out
    assert bell.export(all=True, contents=True, portable=True, cast=True).decode() == wanted
    (mine := tmp_path / "mine.html").write_text("Not an export.", encoding="utf-8")
    for mistake in (lambda: bell.export_to(mine), lambda: bell.export(chapter=1, all=True)):
        with pytest.raises(JournalError):
            mistake()
    with pytest.raises(TypeError):
        bell.export(out="elsewhere.md")
    bell.write("A mark.[^1]", chapter="Chapter 1")
    with pytest.warns(UserWarning, match="no footnote"):
        bell.export_to(mine, force=True)
    assert "<html" in mine.read_text(encoding="utf-8")


def test_two_copies_sync_and_settle_a_conflict(bell, tmp_path):
    bell.sync(place := tmp_path / "place", writer="Ann")
    with Journal(tmp_path / "bob.db") as journal:
        bobs = journal.join(place, writer="Bob")
        bell.book(subtitle="A Tale")
        bobs.book(subtitle="A Yarn")
        bobs.sync()
    with pytest.warns(UserWarning, match="conflict"):
        assert "Sent your changes" in bell.sync()
    (conflict,) = bell.conflicts()
    bell.settle(conflict, next(side for side in conflict["sides"] if side["writer"] == "Bob"))
    assert (bell.book()["subtitle"], bell.conflicts()) == ("A Yarn", [])
    with pytest.raises(JournalError, match="settled"):
        bell.settle(conflict, conflict["sides"][0])
    bell.stop_syncing()
    with pytest.raises(JournalError, match="no place"):
        bell.sync()


def test_notes_from_a_phone_are_filed_or_discarded(bell, tmp_path):
    (inbox := tmp_path / "place" / "inbox").mkdir(parents=True)
    for title, text in (("a", "Owls at noon."), ("b", "Buy milk.")):
        (inbox / f"{title}.txt").write_text(text, encoding="utf-8")
    bell.sync(inbox.parent)
    owls, milk = sorted(bell.inbox(), key=lambda note: note["title"])
    bell.discard_note(milk)
    bell.file_note(owls)
    assert bell.inbox() == [] and bell.export().decode().endswith("Owls at noon.\n")
    with pytest.raises(JournalError, match="no longer"):
        bell.file_note(milk)


def test_files_are_imported_as_the_command_would(tmp_path):
    (novel := tmp_path / "novel.md").write_text("# Ash\n\na\n\n~\n\nb\n\n# Elm\n\nc\n\n# Oak\n\nd")
    with Journal(tmp_path / "journal.db") as journal:
        trial = journal.import_files("Bell", novel, dry_run=True)
        assert trial["chapters"][0] == {"fate": "added", "title": "Ash", "words": 2}
        assert {"kind": "ornaments", "taken": True, "files": ["novel.md"]} in trial["guesses"]
        with pytest.raises(JournalError, match="ornaments"):
            journal.import_files("Bell", novel, guesses={"ornament": False})
        assert journal.campaigns() == []
        done = journal.import_files("Bell", str(novel), order="3", join="1-2", guesses={"ornaments": False})
        assert "2 chapters added" in done["report"][-1]
        bell = journal.campaign("Bell")
        assert bell.export().decode() == "# Bell\n\n## Oak\n\nd\n\n## Ash\n\na\n\n~\n\nb\n\n### Elm\n\nc\n"


def test_tables_and_rules_are_added_shared_and_removed(tmp_path):
    (geese := tmp_path / "geese.txt").write_text("1 goose\n2 geese")
    with Journal(tmp_path / "journal.db") as journal:
        bell = journal.new_campaign("Bell")
        assert bell.add_tables(geese, numbers="text") == ["geese"]
        shared = journal.export_rules("farm", tmp_path, campaign="Bell")
        assert (shared, journal.add_rules(shared)) == (tmp_path / "farm.zip", "farm")
        farm = journal.new_campaign("Farm", "farm")
        assert "2 geese" in farm.play("table", settings={"table": "geese"}, dice=[2]).lines[0]
        spare = journal.remove_rules("Farm")
        with pytest.raises(JournalError):
            journal.new_campaign("Another", "farm")
        with pytest.raises(JournalError):
            journal.remove_rules("freeform")
        assert journal.add_rules(spare) == "farm"


def test_a_character_enters_in_a_chapter_and_one_answer_needs_no_list(tmp_path):
    with Journal(tmp_path / "journal.db") as journal:
        bell = journal.new_campaign("Bell", "boarbristle")
        bell.add_chapter("Two")
        bell.add_character("Tess", {"house": "minerval"}, chapter="Chapter 1")
        assert "Tess" in bell.state("Chapter 1")["characters"]
        bell.add_character("Morgan", npc=True)
        assert bell.play("encounter", other="Morgan", dice=[3, 3], choose="persuade").question is None


def test_a_move_can_be_played_against_the_rules(tmp_path):
    with Journal(tmp_path / "journal.db") as journal:
        year = journal.new_campaign("Year", "arcane-academy")
        year.add_character("Ann", {"character": "half-giant"})
        year.add_character("Bob", {"bot": True})
        year.play("start", settings={"months": 1, "seed": 1}, dice=[6, 1])
        year.play("move", settings={"room": "library"})
        with pytest.raises(JournalError, match="not in the same room"):
            year.play("duel", other="Bob")
        played = year.play("duel", other="Bob", override=True)
        assert "Played against the rules" in " ".join(played.lines)
