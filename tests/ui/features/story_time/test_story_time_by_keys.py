"""Passing time, the calendar, ages and the timeline, by keys."""

import pytest

from tests.support.app import running
from tests.support.cast import add
from tests.support.histories import begin


@pytest.fixture
def story(journal):
    return begin(journal, "freeform")


async def test_the_header_and_an_age_follow_the_time_and_the_timeline_leads_to_a_scene(journal, story):
    async with running(journal, story, size=(120, 40)) as writer:
        await writer.type("/time 30 December 1976\nWren rows out.\n")
        await writer.until(lambda: "Thu 30 Dec 1976" in writer.screen.splitlines()[0])
        await writer.command("Set someone's age")
        await writer.type("wren\n\t1 Jan 1963\n")
        assert "birth is noted as 1 Jan 1963" in writer.screen
        await writer.until(lambda: _age(writer) == "13")
        await writer.type("/time +2 days\nEel follows.\n/time -5 years\nEel was small.\n")
        await writer.until(lambda: "Sat 1 Jan 1972" in writer.screen.splitlines()[0] and _age(writer) == "9")
        await writer.command("Timeline")
        listed = writer.screen[writer.screen.index("Type a name") :]
        assert (
            listed.index("Sat 1 Jan 1972") < listed.index("Thu 30 Dec 1976") < listed.index("Sat 1 Jan 1977")
        )
        await writer.type("wren\nAlone, ")
        await writer.until(lambda: "Alone, Wren rows out." in writer.screen and _age(writer) == "13")


def _age(writer):
    return next((row.value for row in writer.desk.game.moment.sheet if row.label == "Age"), None)


async def test_the_writer_s_calendar_names_the_days(journal, story):
    async with running(journal, story) as writer:
        await writer.command("Calendar")
        await writer.type("Frost 30, Thaw\n")
        assert "its number of days" in writer.screen
        await writer.type(" 20\tMoon, Tide\n/time 30 frost 1\n/time tomorrow\n")
        await writer.until(lambda: "Moon 1 Thaw 1" in writer.screen.splitlines()[0])
        await writer.command("Calendar")
        await writer.type("\t\t\tthaw every 2 years\n/time 20 thaw 2\n/time tomorrow\n")
        await writer.until(lambda: "21 Thaw 2" in writer.screen.splitlines()[0])


async def test_the_timeline_shortens_a_name_only_to_one_that_tells_who_it_is(journal):
    story = journal.create("Bell", "freeform")
    for name in ("Tess Vane", "The Miller", "Captain Reed", "Fred Marsh", "Fred Tanner"):
        add(story, name)
    add(story, "Salt Guild", "faction")
    async with running(journal, story, size=(120, 40)) as writer:
        await writer.type("Vane met The Miller.\n\n* * *\n\nMarsh, Reed and the Salt Guild left.")
        await writer.command("Timeline")
        assert "Tess, The Miller" in writer.screen and "Fred Marsh, Captain Reed, Salt Guild" in writer.screen


async def test_the_timeline_says_how_to_pass_time_only_until_some_has(journal, story):
    async with running(journal, story) as writer:
        await writer.type("Rain.\n")
        await writer.command("Timeline")
        assert "No time has passed" in writer.screen
        await writer.press("escape")
        await writer.type("/time +2 days\n")
        await writer.command("Timeline")
        assert "Type a name or a date" in writer.screen and "No time has passed" not in writer.screen
