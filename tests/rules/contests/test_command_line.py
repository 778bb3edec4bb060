"""The game through the real journal. Each command opens the file afresh, as after a restart."""

import json
import shlex

import pytest

from journal_tui.cli.root import run
from journal_tui.journal import samples
from journal_tui.journal.journal import Journal
from journal_tui.paths import bundled


@pytest.fixture
def command(capsys):
    def call(line, code=0):
        assert run(shlex.split(line)) == code
        return capsys.readouterr().out

    return call


def test_a_contest_survives_restarts_a_refusal_and_a_chapter_break(command):
    command("new B --rules boogie-knights")
    command("character add B Beau --set music-quality=Banjo:d6")
    command("character add B Cop --npc --set 'line=cool d8'")
    command("play B extended --with Cop --set ability=cool --set quality=banjo --dice 3,3,2")
    command("chapter add B Later")
    command("play B extended --set again=true --dice 7,1,1", code=1)
    command("play B extended --set again=true --dice 1,1,3")
    shown = json.loads(command("show B --json"))
    assert (shown["contest"]["round"], shown["last"]["result"]) == (2, "tie")
    assert shown["characters"]["Cop"]["sheet"]["hp"]["cool"] == 6


def test_the_sample_plays_through_and_keeps_its_secret(command):
    with Journal() as journal:
        samples.add(journal, bundled("data") / "samples" / "boogie-knights.toml")
    export = "export 'Last Skate at the Starlite' --mechanics full"
    assert "Inspector Drabb yields" in command(export)
    assert "secretly" not in command(export).casefold()
    assert "Smiling Lou is secretly" in command(f"{export} --secrets")
