"""Screens that are open when a friend's changes arrive, and what is said of conflicts."""

import pytest

from journal_tui.journal import chapters
from journal_tui.journal.merging import conflicts
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import scripted
from journal_tui.ui.desk import desk
from tests.support.app import running
from tests.support.commands import CommandLine
from tests.support.copies import Copy, meet


@pytest.fixture
def copies(tmp_path):
    ann = Copy(tmp_path / "ann.db").begin("Ann", "Rain fell on the slates.\n\nThe bell rang nine.")
    for title in ("Tower stairs", "Cellar", "Tower roof"):
        chapters.plan(ann.campaign, title, ann.campaign.tree.line()[-1])
    ann.write("# Dusk\n\nBats flew.\n\n# Night\n\nOwls called.", "Cellar")
    bob = Copy(tmp_path / "bob.db").join(ann, "Bob")
    with ann.journal, bob.journal:
        yield ann, bob


def highlighted(writer):
    return next(line for line in writer.screen.splitlines()[1:] if "› " in line)


async def test_the_outline_keeps_its_filter_and_highlight(copies):
    ann, bob = copies
    async with running(ann.journal, ann.campaign, 1) as writer:
        await writer.press("ctrl+o", *"tower", "down")
        chapters.plan(bob.campaign, "Tower gate", 1)
        chapters.plan(bob.campaign, "Tower well", 1)
        chapters.trash(bob.campaign, bob.campaign.chapter("Tower stairs"))
        ann.take(bob.changes())
        await writer.until(lambda: "Tower gate" in writer.screen)
        assert [each.value.chapter for each in writer.app.shell.dialog.items] == [
            ann.campaign.chapter(f"Tower {where}").id for where in ("well", "gate", "roof")
        ]
        await writer.press("enter")
        assert writer.desk.chapter.title == "Tower roof"


async def test_the_highlight_stays_on_its_scene_and_leaves_a_trashed_chapter(copies):
    ann, bob = copies
    async with running(ann.journal, ann.campaign, 1) as writer:
        await writer.press("ctrl+o", *["down"] * 4)
        assert "Night" in highlighted(writer)
        bob.retype("# Dusk", "# Noon\n\nBees hummed.\n\n# Dusk")
        ann.take(bob.changes())
        await writer.until(lambda: "Noon" in writer.screen)
        assert "Night" in highlighted(writer)
        chapters.trash(bob.campaign, bob.campaign.chapter("Cellar"))
        ann.take(bob.changes())
        await writer.until(lambda: "Tower roof" in highlighted(writer))


async def test_a_chapter_trashed_an_instant_ago_is_not_opened(copies, monkeypatch):
    ann, bob = copies
    monkeypatch.setattr(desk, "WATCH_EVERY", 1000)
    async with running(ann.journal, ann.campaign, 1) as writer:
        await writer.press("ctrl+o", "down")
        chapters.trash(bob.campaign, bob.campaign.chapter("Tower stairs"))
        ann.take(bob.changes())
        await writer.press("enter")
        assert "“Tower stairs” has been put in the trash." in writer.screen
        assert writer.desk.chapter.id == 1


async def test_the_notebook_and_the_trash(copies):
    ann, bob = copies
    pages.add(ann.campaign, "Marsh")
    async with running(ann.journal, ann.campaign, 1) as writer:
        writer.app.shell.run("cast")
        await writer.until(lambda: "Notebook · 1 page" in writer.screen)
        await writer.press(*"mar")
        pages.add(bob.campaign, "Market")
        ann.take(bob.changes())
        await writer.until(lambda: "Notebook · 2 pages" in writer.screen)
        assert "Market" in writer.screen and "Marsh" in highlighted(writer)
        await writer.press("escape")
        await writer.command("Trash")
        chapters.trash(bob.campaign, bob.campaign.chapter("Cellar"))
        ann.take(bob.changes())
        await writer.until(lambda: writer.app.shell.dialog.items)
        assert "Cellar" in highlighted(writer)


@pytest.fixture
def at_odds(copies):
    for copy, weather in zip(copies, ("Snow", "Hail"), strict=True):
        copy.retype("Rain", weather)
    meet(*copies)
    return copies


@pytest.mark.parametrize("noticed", [True, False])
async def test_a_side_edited_elsewhere_is_shown_anew(at_odds, monkeypatch, noticed):
    ann, bob = at_odds
    monkeypatch.setattr(desk, "WATCH_EVERY", 0.05 if noticed else 1000)
    async with running(ann.journal, ann.campaign, 1) as writer:
        await writer.press("f8")
        bob.retype("Hail", "Sleet")
        ann.take(bob.changes())
        if not noticed:
            await writer.press("2")
        await writer.until(lambda: "These are its sides now." in writer.screen)
        assert "Sleet" in str(writer.app.shell.dialog.draw(76, 20))
        await writer.press("2")
    assert ann.told()["Chapter 1"] == ["Sleet fell on the slates.", "The bell rang nine."]


async def test_a_conflict_settled_elsewhere_closes(at_odds):
    ann, bob = at_odds
    async with running(ann.journal, ann.campaign, 1) as writer:
        await writer.press("f8")
        conflicts.take(bob.campaign, bob.conflicts()[0], 0)
        ann.take(bob.changes())
        await writer.until(lambda: "has just been settled elsewhere" in writer.screen)
        assert not writer.app.shell.dialogs


def test_an_old_conflict_is_not_announced_again(at_odds):
    ann, bob = at_odds
    scripted.play(bob.campaign, scripted.Script("1d6", dice=[6]))
    assert ann.take(bob.changes()).changes.remarks == []
    ann.retype("nine", "ten")
    bob.retype("nine", "two")
    (remark,) = ann.take(bob.changes()).changes.remarks
    assert "The bell rang" in remark


@pytest.mark.parametrize("side", "12")
async def test_settling_a_month_played_twice_says_how_to_join_its_two_chapters(tmp_path, side):
    ann, bob = Copy(tmp_path / "ann.db"), Copy(tmp_path / "bob.db")
    with ann.journal, bob.journal:
        commands = [CommandLine(copy.journal.store.path) for copy in (ann, bob)]
        ann.begin("Ann", rules="arcane-academy")
        for name, character in [("Wren", "half-giant"), ("Eel", "caretakers-kid")]:
            commands[0]("character", "add", "Bell", name, "--set", f"character={character}")
        commands[0]("play", "Bell", "start", "--set", "months=3", "--set", "seed=1", "--dice", "6,1")
        bob.join(ann, "Bob")
        for command in commands:
            while command.show("Bell")["game"]["month"] == 1:
                command("play", "Bell", "pass")
            command("write", "Bell", stdin=f"Leaves fell on {command.path.stem}.")
        meet(ann, bob)
        async with running(ann.journal, ann.campaign, size=(80, 24)) as writer:
            await writer.press("f8", side)
            assert "Two chapters are now called “October" in " ".join(writer.screen.split())
            await writer.press("ctrl+o", "home", "down", "enter")
            await writer.command("Merge the chapter with the next")
        september, october = ann.told().values()
        assert len(ann.campaign.tree) == 2 and "Leaves" not in str(september)
        assert {"Leaves fell on ann.", "Leaves fell on bob."} <= set(map(str, october))
