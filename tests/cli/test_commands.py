"""The command line's contract: names, flags, exit codes and JSON keys."""

import subprocess
import sys

import pytest


@pytest.fixture
def bell(cli):
    cli("new", "Bell", "--rules", "boarbristle")
    cli("character", "add", "Bell", "Tess", "--set", "house=minerval")
    cli("character", "add", "Bell", "Morgan", "--npc")
    return cli


def tess(cli, *arguments):
    return cli.show("Bell", *arguments)["characters"]["Tess"]


def test_show_has_the_documented_keys(bell):
    bell("write", "bell", stdin="The bell rang nine.\r\n")
    bell(
        "play",
        "BELL",
        "encounter",
        "--as",
        "tess",
        "--with",
        "morgan",
        "--dice",
        "4,5",
        "--choose",
        "forward",
    )
    shown = bell.show("Bell")
    assert shown["rules"] == "boarbristle"
    assert shown["chapter"] | {"id": 0} == {
        "id": 0,
        "title": "Chapter 1",
        "parent": None,
        "words": 4,
        "pov": ["Tess"],
    }
    assert shown["last"] == {
        "action": "encounter",
        "dice": [4, 5],
        "modifier": 2,
        "total": 11,
        "result": "strong",
    }
    assert {"house": "minerval", "cunning": 2, "xp": 0, "forward": 1, "consequence": None}.items() <= tess(
        bell
    )["sheet"].items()


def test_a_move_waits_with_its_dice_and_is_one_undo(bell):
    waiting = bell("play", "Bell", "defend-honor", "--dice", "3,3", code=3)
    assert "--choose bitter-triumph" in waiting.out
    assert "waiting" in bell("play", "Bell", "magic-duel", code=1).err
    assert "--who" in bell("play", "Bell", "--choose", "bitter-triumph", code=3).out
    bell("play", "Bell", "--who", "Fay")
    assert bell.show("Bell")["last"]["dice"] == [3, 3]
    assert tess(bell)["ties"]["Fay"] == {"friend": False, "enemy": True, "favors": 0}
    bell("undo", "Bell")
    assert list(bell.show("Bell")["characters"]) == ["Tess", "Morgan"]
    assert (tess(bell)["sheet"]["xp"], bell.show("Bell")["open"]) == (0, None)
    bell("redo", "Bell")
    assert tess(bell)["sheet"]["xp"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "Bel", "encounter"], "Did you mean “Bell”"),
        (["play", "Bell", "encunter"], "encounter"),
        (["play", "Bell", "encounter", "--as", "Tes"], "Tes"),
        (["play", "Bell", "encounter", "--with", "Nobody"], "Nobody"),
        (["play", "Bell", "encounter", "--with", "Tess"], "own other party"),
        (["play", "Bell", "encounter", "--with", "Morgan", "--dice", "7,1"], "no face 7"),
        (["play", "Bell", "encounter", "--with", "Morgan", "--dice", "3"], "d6 d6"),
        (["play", "Bell", "encounter", "--with", "Morgan", "--dice", "1,1,1"], "More dice"),
        (["play", "Bell", "encounter", "--with", "Morgan", "--dice", "a,b"], "whole number"),
        (["play", "Bell", "encounter", "--with", "Morgan", "--dice", "3,3", "--choose", "nope"], "nope"),
        (
            ["play", "Bell", "encounter", "--with", "Morgan", "--dice", "3,3", "--choose", "spend-favor"],
            "favor",
        ),
        (["play", "Bell", "encounter", "--with", "Morgan", "--set", "bonsu=1"], "bonus"),
        (["play", "Bell", "--choose", "forward"], "No move is waiting"),
        (["character", "add", "Bell", "tess"], "already"),
        (["character", "add", "Bell", "Fay", "--set", "house=nowhere"], "nowhere"),
        (["character", "add", "Bell", "Fay", "--set", "house=leontes", "--set", "cunning=5"], "+2"),
        (["adjust", "Bell", "--as", "Tess", "--set", "xp=lots"], "whole number"),
        (["adjust", "Bell", "--as", "Tess", "--set", "xp"], "KEY=VALUE"),
        (["chapter", "add", "Bell", "Two", "--after", "99"], "no chapter"),
        (["chapter", "add", "Bell", "Two", "--pov", "Nobody"], "Nobody"),
        (["chapter", "add", "Bell", " "], "needs a name"),
        (["new", "bell", "--rules", "freeform"], "already"),
        (["new", "Other", "--rules", "chess"], "chess"),
        (["redo", "Bell"], "nothing to redo"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(bell, journal, arguments, cause):
    before = list(journal.store.db.connection().iterdump())
    refused = bell(*arguments, code=1)
    assert cause in refused.err
    assert refused.err.count("\n") == 1
    assert list(journal.store.db.connection().iterdump()) == before


def test_bad_usage_exits_with_2(cli):
    cli("new", "Bell", code=2)
    cli("dance", code=2)


def test_chapters_go_at_the_end_in_between_or_on_a_branch(bell):
    first = bell.show("Bell")["chapter"]["id"]
    third = int(bell("chapter", "add", "Bell", "Three").out.split()[-1])
    second = int(bell("chapter", "add", "Bell", "Two", "--after", first).out.split()[-1])
    bell("adjust", "Bell", "--as", "Tess", "--set", "xp=2")
    bell("chapter", "add", "Bell", "Four")
    bell("chapter", "add", "Bell", "What If", "--after", first, "--branch")
    parents = {
        title: bell.show("Bell", "--chapter", title)["chapter"]["parent"]
        for title in ("Two", "Three", "Four", "What If")
    }
    assert parents == {"Two": first, "Three": second, "Four": third, "What If": first}
    assert [tess(bell, "--chapter", title)["sheet"]["xp"] for title in ("Four", "What If")] == [2, 0]


def test_undo_never_removes_words(bell):
    bell("chapter", "add", "Bell", "Empty")
    assert "Empty" in bell("undo", "Bell").out
    bell("show", "Bell", "--chapter", "Empty", code=1)
    bell("chapter", "add", "Bell", "Two")
    bell("write", "Bell", stdin="Words to keep.")
    bell("play", "Bell", "ask-favor", "--with", "Morgan", "--dice", "6,6")
    bell("write", "Bell", stdin="And more.")
    while bell("undo", "Bell", code=None).code == 0:
        pass
    assert "Words to keep.\n\nAnd more." in bell("export", "Bell").out
    assert bell.show("Bell")["characters"] == {}


def test_moves_shows_exact_odds_and_reasons(bell):
    lines = {line.split()[0]: line for line in bell("moves", "Bell", "--with", "Morgan").out.splitlines()}
    assert all(part in lines["magic-duel"] for part in ("+2", "83%", "5/12"))  # 30 of 36 rolls make 5 or more
    assert "can't be played" in lines["confront-enemy"]


def test_the_demo_is_added_once(cli):
    cli("demo")
    listed = cli("list").out
    cli("demo")
    assert cli("list").out == listed
    assert all(rules in listed for rules in ("boarbristle", "boogie-knights", "arcane-academy"))
    cli("check")


def test_commands_never_import_textual(tmp_path):
    program = (
        "import sys; from journal_tui.cli.root import run; "
        "commands = ('--help', 'new A --rules boarbristle', 'show A', 'export A'); "
        "assert not any(run(['--db', sys.argv[1], *words.split()]) for words in commands); "
        "sys.exit('textual' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", program, tmp_path / "j.db"], capture_output=True).returncode
        == 0
    )


def test_the_samples_are_not_on_the_undo_stack(cli, journal):
    cli("demo")
    for row in journal.campaigns():
        assert "nothing to undo" in cli("undo", row.name, code=1).err


def test_a_setting_removed_since_is_whole_again_after_undo_and_redo(cli, journal):
    campaign = journal.create("Bell", "freeform")
    with campaign.edit("setting a goal"):
        campaign.set_setting("goal", 500)
    campaign.set_setting("goal", None)
    cli("undo", "Bell")
    cli("redo", "Bell")
    cli("check")
    assert journal.campaign("Bell").settings["goal"] == 500
