import random
import sqlite3
from contextlib import closing

import pytest

from journal_tui.journal import chapters, folding
from journal_tui.journal.exports.export_options import set_publishing
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.sheets import add_person
from tests.support.failures import scribble
from tests.support.saved_journal import fill


def spoil(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        assert db.execute(statement).rowcount


@pytest.mark.parametrize(
    ("statement", "finding", "mendable"),
    [
        ("UPDATE chapter SET words = 77 WHERE id = 1", "word count", True),
        ("UPDATE entry SET words = 77 WHERE kind = 'prose'", "word count", True),
        ("UPDATE chapter SET parent = 99 WHERE id = 3", "cut off", True),
        ("UPDATE chapter SET parent = 3 WHERE id = 1", "cut off", True),
        ("UPDATE checkpoint SET body = '{}'", "sheets cached", True),
        ("UPDATE checkpoint SET effects = '{}'", "changes cached", True),
        ("UPDATE entry SET body = '{' WHERE kind = 'record'", "a card in “Chapter 1”", False),
        ("UPDATE person SET sheet = '['", "the page of Tess", False),
        ("DELETE FROM setting WHERE key = 'pack'", "rules are missing", False),
        ("UPDATE entry SET chapter = 99 WHERE kind = 'prose'", "belong to nothing", False),
    ],
)
def test_check_finds_what_is_wrong(cli, monkeypatch, statement, finding, mendable):
    monkeypatch.setattr(folding, "RECORDS_PER_CHECKPOINT", 1)
    fill(cli.path)
    cli("adjust", "Bell", "--as", "Tess", "--chapter", "1", "--set", "xp=2")
    cli("show", "Bell", "--chapter", "The Duel")
    assert "All is well" in cli("check", "bell").out
    spoil(cli.path, statement)
    assert finding in cli("check", code=1).out
    if mendable:
        cli("check", "--repair")
        assert cli.show("Bell", "--chapter", "1")["chapter"]["words"] == 5


def test_salvage_reads_a_file_without_its_header_or_its_tree(cli, tmp_path):
    fill(cli.path)
    texts = [" ".join(f"p{passage}w{word}é" for word in range(40 * passage**2)) for passage in range(1, 9)]
    for text in texts:
        cli("write", "Bell", stdin=text)
    scribble(cli.path)
    cli.path.write_bytes(wreck := bytes(4096) + cli.path.read_bytes()[4096:])
    for _ in range(2):
        cli("check", "--salvage", tmp_path / "out")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["Bell 2.md", "Bell.md"]
    story = (tmp_path / "out" / "Bell.md").read_text()
    assert "\n\n".join(texts) in story and "> Tess enters the story" in story and "## Cut (deleted)" in story
    assert cli.path.read_bytes() == wreck


def test_salvage_finds_what_was_written_outside_the_text(cli, journal, tmp_path):
    campaign = journal.create("Bell", "freeform")
    cli("write", "Bell", stdin="The bell rang.")
    planned = chapters.plan(campaign, "Unwritten - Tess finds the key", after=1)
    chapters.describe(campaign, planned, notes="Make it rain.", beats="- [ ] The door", part="Winter")
    add_person(campaign, Spot(1), "Tess", secrets="She rang it.", facts={"Fear": "Deep water"})
    set_publishing(campaign, dedication="For my aunt", authors_note="Thanks for reading.")
    campaign.set_setting("rewording/roll", {"game": "Roll dice.", "own": "Throw the bones."})
    cli("check", "--salvage", tmp_path / "out")
    story = (tmp_path / "out" / "Bell.md").read_text()
    assert story.split("## Unwritten")[1].split("##")[0].strip().split("\n\n") == [
        "Part: Winter",
        "Synopsis: Tess finds the key",
        "- [ ] The door",
        "Make it rain.",
    ]
    for words in (
        "She rang it.",
        "Fear: Deep water",
        "For my aunt",
        "Thanks for reading.",
        "Throw the bones.",
    ):
        assert words in story


def test_random_damage_never_shows_a_bug(cli, tmp_path):
    fill(cli.path)
    sound, dice = cli.path.read_bytes(), random.Random(5)
    for _ in range(40):
        spoilt = bytearray(sound)
        for _ in range(150):
            spoilt[dice.randrange(len(sound))] = dice.randrange(256)
        cli.path.write_bytes(spoilt)
        assert cli("check", code=None).code in (0, 1)
        assert cli("check", "--salvage", tmp_path / "out", code=None).code in (0, 1)
