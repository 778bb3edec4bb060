import pytest

from journal_tui.journal import chapters, samples
from journal_tui.journal.cast.groupings import groupings
from journal_tui.journal.cast.relationships import Web
from journal_tui.paths import bundled
from tests.support.app import running
from tests.support.cast import add, end_of, play


@pytest.fixture
def court(journal):
    campaign = journal.create("Court", "freeform")
    tess = add(campaign, "Tess", "pc", tags=("spy",), facts={"Age": "12"})
    guild, fay = add(campaign, "The Guild", "faction"), add(campaign, "Fay", tags=("Spy", "cook"))
    add(campaign, "Morgan", facts={"faction": "the guild", "Age": "13"})
    add(campaign, "Osric")
    add(campaign, "The Tower", "place")
    chapters.add(campaign, "Two")
    play(campaign, "tie", tess, guild, label="member")
    play(campaign, "tie", fay, tess, label="rival")
    return campaign


def named(campaign):
    return {
        way.label: {group.casefold(): list(map(campaign.name_of, who)) for group, who in way.groups.items()}
        for way in groupings(campaign, Web(campaign, end_of(campaign)))
    }


def test_everyone_is_in_a_group_of_each_grouping_and_the_most_telling_is_first(court):
    ways = named(court)
    assert list(ways) == ["faction", "tag", "kind"]
    assert ways["faction"] == {
        "the guild": ["Tess", "Morgan", "The Guild"],
        "other npcs": ["Fay", "Osric"],
        "places": ["The Tower"],
    }
    assert (ways["tag"]["spy"], ways["tag"]["cook"]) == (["Tess", "Fay"], ["Fay"])


def test_a_school_falls_into_its_houses(journal):
    label, groups = next(
        iter(named(samples.add(journal, bundled("data") / "samples" / "boarbristle.toml")).items())
    )
    assert (label, groups["beavertail"], groups["leontes"]) == ("house", ["Wick", "Dr. Amsel"], ["Fay"])


async def test_ties_show_beside_the_names_as_of_any_chapter(journal, court):
    async with running(journal, court) as writer:
        await writer.command("whole cast")
        assert "Tess: Fay ◀ rival · The Guild ▶ member" in writer.screen
        await writer.press("right")
        assert "Fay: Tess ▶ rival" in writer.screen
        await writer.press("shift+left")
        assert "Fay: no ties as of this chapter" in writer.screen
        await writer.press("shift+right", "enter")
        assert "│ Fay ├" in writer.screen
        await writer.press("escape")
        await writer.type("tow")
        assert "Osric" not in writer.screen
        await writer.press("tab")
        assert writer.app.panes.reference.subject.title == "The Tower · place"


async def test_the_grouping_is_remembered_and_any_size_will_do(journal, court):
    async with running(journal, court) as writer:
        await writer.command("whole cast")
        await writer.press("ctrl+t")
        await writer.type("tag\n")
        await writer.press("escape")
        await writer.command("Relationship map")
        await writer.press("ctrl+t")
        for size in ((30, 8), (6, 4), (1, 1), (200, 50), (80, 24)):
            await writer.pilot.resize_terminal(*size)
            await writer.press("down", "left")
        assert "by tag" in writer.screen and "cook · 1" in writer.screen


async def test_boxes_that_just_fill_the_width_are_not_cut(journal):
    campaign = samples.add(journal, bundled("data") / "samples" / "boarbristle.toml")
    async with running(journal, campaign, size=(120, 40)) as writer:
        await writer.command("Map of the whole cast")
        row = next(line for line in writer.screen.splitlines() if "Leontes · 1" in line)
        assert "…" not in row
