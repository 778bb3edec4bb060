"""The game as a writer meets it: through the command line, the store and the export."""

import pytest

from tests.support.arcane_academy import pack
from tests.support.commands import CommandLine


@pytest.fixture
def command(tmp_path):
    command = CommandLine(tmp_path / "journal.db")
    command("new", "Year", "--rules", "arcane-academy")
    command("character", "add", "Year", "Ann", "--set", "character=half-giant")
    command("character", "add", "Year", "Bob", "--set", "bot=true", "--set", "character=caretakers-kid")
    command("play", "Year", "start", "--set", "months=2", "--set", "seed=1", "--dice", "6,1")
    return command


def test_a_year_leaves_a_chapter_a_month_and_a_chronicle(command):
    assert "Ann's turn" in command("play", "Year", "rest", "--as", "Bob", code=1).err
    for _ in range(2):
        command("play", "Year", "auto")
        command("play", "Year", "pass")
    command("play", "Year", "auto")
    game = command.show("Year")["game"]
    assert (game["month"], game["over"], bool(game["winners"])) == (2, True, True)
    lines = command("export", "Year", "--mechanics", "brief").out.splitlines()
    assert [line.split(":")[0] for line in lines if line.startswith("## ")] == ["## September", "## October"]
    # The arrivals and prize day; and each month's opening, two turns, event and exam.
    assert sum(line[:1].isalpha() or line[:1] == "“" for line in lines) == 2 + 2 * 5 + (
        "play-off" in str(lines)
    )
    assert not [line for line in lines if line.startswith((">", "*"))]
    assert "Top Student" in lines[-1]


def test_replaying_after_an_undo_draws_the_same_card(command):
    command("play", "Year", "study")
    hand = command.show("Year")["characters"]["Ann"]["sheet"]["hand"]
    command("undo", "Year")
    assert command.show("Year")["characters"]["Ann"]["sheet"]["hand"] == hand[:-1]
    command("play", "Year", "rest")
    command("play", "Year", "study")
    assert command.show("Year")["characters"]["Ann"]["sheet"]["hand"] == hand


def test_a_death_waits_for_the_players_answer(command):
    command("adjust", "Year", "--as", "Ann", "--set", "health=1")
    asked = command("play", "Year", "duel", "--with", "Bob", "--dice", "1,1,1,1,1,6,6", code=3).out
    assert "--choose return" in asked
    assert "--choose retire" in asked
    command("play", "Year", "--choose", "retire")
    shown = command.show("Year")
    assert (shown["characters"]["Ann"]["sheet"]["status"], shown["game"]["turn"]) == ("retired", "Bob")
    assert (shown["last"]["action"], shown["last"]["result"]) == ("duel", "loss")


def test_the_sample_is_a_finished_game_that_ends_as_its_prose_says(command):
    command("demo", "--no-open")
    shown = command.show("The Caretaker's Key")
    assert (shown["game"]["over"], shown["game"]["winners"]) == (True, ["Wren"])
    assert shown["characters"]["Percival"]["sheet"]["a-plus"] == 1


def test_an_export_in_the_middle_of_a_game_keeps_hands_hidden(command):
    drawn = command("play", "Year", "study").out.split(" drew ")[1].split(" (")[0]
    assert drawn in command("show", "Year").out
    assert drawn not in command("export", "Year", "--mechanics", "full").out


def test_a_full_export_has_the_detail_after_each_paragraph_and_a_name_stays_text(command):
    command("new", "Stars", "--rules", "arcane-academy")
    for name, character in (("*Ann*", "half-giant"), ("Bob", "caretakers-kid")):
        command("character", "add", "Stars", name, "--set", f"character={character}")
    command("play", "Stars", "start", "--dice", "6,1")
    command("play", "Stars", "duel", "--with", "Bob", "--dice", "6,1,1,1,1,1,1")
    story, _ = command("export", "Stars", "--mechanics", "full").out.split("\n\n### ")
    *_, told, detail = story.split("\n\n")
    assert r"\*Ann\*" in told
    assert not told.startswith(">")
    assert detail.startswith(">")
    assert "1 success" in detail


@pytest.mark.parametrize("own_title", [False, True])
def test_a_chapter_follows_a_replaced_exam_unless_the_writer_has_named_it(journal, cli, own_title):
    cli("new", "Year", "--rules", "arcane-academy")
    cli("character", "add", "Year", "Ann", "--set", "character=time-traveller")
    cli("play", "Year", "start", "--set", "bots=1", "--set", "seed=1", "--dice", "6,1")
    if own_title:
        campaign = journal.campaign("Year")
        with campaign.edit() as edit:
            edit.update(campaign.chapter(), title="First Days")
    before = cli.show("Year")["chapter"]["title"]
    cli("play", "Year", "ability")
    shown = cli.show("Year")
    followed = f"September: {pack()['exams'][shown['game']['exam']]['name']}"
    assert shown["chapter"]["title"] == ("First Days" if own_title else followed)
    assert before != followed
    cli("undo", "Year")
    assert cli.show("Year")["chapter"]["title"] == before
