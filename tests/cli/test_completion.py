import click
import pytest
from click.shell_completion import ShellComplete

from journal_tui.cli.root import root


@pytest.mark.parametrize(
    ("words", "typed", "offered"),
    [
        ([], "ex", ["export"]),
        (["show"], "b", ["Bell"]),
        (["play", "Bell"], "magic", ["magic-duel"]),
        (["play", "Bell", "encounter", "--as"], "t", ["Tess"]),
        (["show", "Bell", "--chapter"], "", ["Chapter 1"]),
        (["show", "Nothing", "--chapter"], "", []),
        (["new", "Other", "--rules"], "boo", ["boogie-knights"]),
    ],
)
def test_tab_offers_what_the_journal_holds(cli, words, typed, offered):
    cli("new", "Bell", "--rules", "boarbristle")
    cli("character", "add", "Bell", "Tess", "--set", "house=minerval")
    found = ShellComplete(root, {}, "journal-tui", "").get_completions(["--db", str(cli.path), *words], typed)
    assert [item.value for item in found] == offered


def test_a_saved_bash_script_that_quotes_nothing_is_offered_only_plain_names(cli, monkeypatch):
    for name in ("Bell", "Bell $(touch ran)"):
        cli("new", name, "--rules", "freeform")
    monkeypatch.setenv("_JOURNAL_TUI_COMPLETE", "bash_complete")
    found = ShellComplete(root, {}, "journal-tui", "").get_completions(["--db", str(cli.path), "show"], "B")
    assert [item.value for item in found] == ["Bell"]


def test_the_script_is_printed(cli):
    assert "_JOURNAL_TUI_COMPLETE" in cli("completion", "zsh").out


def parameters(command):
    yield from command.params
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from parameters(command.get_command(None, name))


def test_every_chapter_and_person_that_a_command_takes_is_completed():
    people = {"--as", "--with", "--who", "--pov", "--person", "--around", "--portrait"}
    named = [
        each
        for each in parameters(root)
        if each.metavar == "C" or (each.metavar == "NAME" and people.intersection(each.opts))
    ]
    assert named and [each.opts for each in named if each._custom_shell_complete is None] == []
