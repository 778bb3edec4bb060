"""The story's time in a campaign: on branches, after edits of the past, and on the timeline."""

import json

import pytest

from journal_tui.journal.history import continuity, reshaping, rewriting
from journal_tui.journal.history.timeline import Timeline
from tests.support.histories import cards


class Story:
    def __init__(self, cli, journal):
        self.cli, self.journal = cli, journal
        cli("new", "Bell", "--rules", "freeform")
        cli("character", "add", "Bell", "Tess Marlow")
        cli("character", "add", "Bell", "Fay")

    @property
    def campaign(self):
        campaign = self.journal.campaign("Bell")
        campaign.refresh()
        return campaign

    def time(self, when, code=0):
        return self.cli("play", "Bell", "time", "--set", f"when={when}", code=code)

    def clock(self, *settings, code=0):
        given = [part for each in ("name=Exam", *settings) for part in ("--set", each)]
        return self.cli("play", "Bell", "clock", *given, code=code)

    def write(self, text):
        self.cli("write", "Bell", stdin=text)

    def chapter(self, title, *flags):
        return int(self.cli("chapter", "add", "Bell", title, *flags).out.split()[-1])

    def now(self, *flags):
        return self.cli.show("Bell", *flags)["time"]["text"]

    def timeline(self):
        scenes = json.loads(self.cli("timeline", "Bell", "--json").out)["scenes"]
        return [(each["time"], each["name"], each["people"]) for each in scenes]


@pytest.fixture
def story(cli, journal):
    return Story(cli, journal)


def test_a_story_that_keeps_no_time_shows_none(story):
    story.write("Fay waits.")
    assert "time" not in story.cli.show("Bell")
    assert story.timeline() == [(None, "Fay waits.", ["Fay"])]


def test_each_branch_has_its_own_date_and_follows_an_edit_of_the_past(story):
    story.time("1 March 1977")
    story.time("+2 days")
    first = story.campaign.chapter().id
    main = story.chapter("Main")
    story.time("+1 week")
    other = story.chapter("What if", "--after", first, "--branch")
    story.time("+1 day")
    assert [story.now("--chapter", each) for each in (main, other)] == [
        "Thursday 10 March 1977",
        "Friday 4 March 1977",
    ]
    campaign = story.campaign
    rewriting.commit(campaign, rewriting.deleting(campaign, cards(campaign, first)[-1]))
    assert [story.now("--chapter", each) for each in (main, other)] == [
        "Tuesday 8 March 1977",
        "Wednesday 2 March 1977",
    ]
    assert not any(continuity.scan(campaign))


def test_a_weekday_that_no_longer_falls_there_is_a_continuity_problem(story):
    for when in ("1 March 1977", "+1 day", "Friday"):
        story.time(when)
    campaign = story.campaign
    rewriting.commit(campaign, rewriting.deleting(campaign, cards(campaign)[-2]))
    assert [problem.entry for problem in continuity.scan(campaign) if problem] == [cards(campaign)[-1].id]


def test_a_clock_falls_due_once_and_keeps_its_distance_when_days_get_dates(story):
    story.clock("size=4", "due=+3 days")
    assert "falls due" not in story.time("+1 day").out
    story.time("10 May 1977")
    assert "due Thu 12 May 1977" in story.cli("show", "Bell").out
    assert "isn't ahead" in story.clock("due=9 May 1977", code=1).err
    assert "falls due" not in story.time("tomorrow").out
    assert "Exam falls due" in story.time("tomorrow").out
    assert "Exam: 4/4" in story.cli("show", "Bell").out
    assert "falls due" not in story.time("tomorrow").out


def test_the_timeline_puts_flashbacks_in_their_true_place(story):
    story.write("Before any date, Tess packs.")
    story.time("1 March 1977")
    story.write("Tess meets Fay.\n\n* * *\n\nMarlow is alone. %%Fay is hiding.%%")
    first = story.campaign.chapter().id
    story.chapter("Exams")
    story.time("+1 month")
    story.write("Fay fails.")
    story.time("-10 years")
    story.write("Fay remembers.")
    story.time("+10 years")
    story.write("And wakes.")
    back = story.chapter("That night")
    reshaping.set_flashback(story.campaign, story.campaign.chapter(back), first)
    story.write("What Tess did.")
    story.chapter("Last")
    story.write("The end.")
    assert story.timeline() == [
        ("Saturday 1 April 1967", "Fay remembers.", ["Fay"]),
        (None, "Before any date, Tess packs.", ["Tess Marlow"]),
        ("Tuesday 1 March 1977", "Tess meets Fay.", ["Tess Marlow", "Fay"]),
        ("Tuesday 1 March 1977", "Marlow is alone.", ["Tess Marlow"]),
        ("Tuesday 1 March 1977", "What Tess did.", ["Tess Marlow"]),
        ("Friday 1 April 1977", "Fay fails.", ["Fay"]),
        ("Friday 1 April 1977", "And wakes.", []),
        ("Friday 1 April 1977", "The end.", []),
    ]
    timeline = Timeline(story.campaign)
    list(timeline.read())
    assert [each.name for each in timeline.happenings if each.out_of_order] == [
        "Fay remembers.",
        "What Tess did.",
    ]


def test_dates_keep_their_numbers_under_another_calendar_and_undo_brings_ours_back(story):
    story.time("31 March 1977")
    story.cli("calendar", "Bell", "--months", "Frost 30, Thaw 30, Bloom 30", "--era", "AE")
    assert story.now() == "30 Bloom 1977 AE"
    assert "Frost 30, Thaw 30, Bloom 30" in story.cli("calendar", "Bell").out
    story.cli("undo", "Bell")
    assert story.now() == "Thursday 31 March 1977"


def test_a_game_s_own_move_called_time_keeps_its_name(cli, tmp_path):
    pack = tmp_path / "sand.toml"
    pack.write_text(
        'format = 2\nid = "sand"\ntitle = "Sand"\n[moves.time]\nfor = ["campaign"]\ntext = "Sand runs."\n'
    )
    cli("rules", "add", pack)
    cli("new", "Bell", "--rules", "sand")
    assert "Sand runs." in cli("play", "Bell", "time").out
    cli("play", "Bell", "toolkit/time", "--set", "when=+2 days")
    assert cli.show("Bell")["time"]["text"] == "Day 3"


@pytest.mark.parametrize(("enough", "names"), [(2, "C1 C2"), (3, "B1 B2 C1 C2"), (9, "B1 B2 C1 C2 D1 D2")])
def test_the_nearest_chapters_are_read_only_until_there_are_scenes_enough(cli, journal, enough, names):
    story, ids = Story(cli, journal), {}
    for title in "ABCD":
        ids[title] = story.chapter(title)
        story.write(f"{title}1\n\n* * *\n\n{title}2")
    assert [each.name for each in Timeline(story.campaign).around(ids["C"], 1, enough)] == names.split()
