import re
from pathlib import Path

import pytest

from journal_tui.api import Journal, JournalError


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
