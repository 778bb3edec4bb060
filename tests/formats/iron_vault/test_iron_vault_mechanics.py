import random

import pytest

from journal_tui.formats.iron_vault.kdl import parse
from journal_tui.formats.iron_vault.mechanics import read_nodes

BLOCK = r"""
actor name="[[Cast/Wren.md|Wren]]" {
    move "[Wade](move:marsh\/travel\/wade)" {
        add 1 "a stout pole"
        roll "edge" action=2 adds=1 stat=3 vs1=7 vs2=8
        burn from=9 to=2
    }
}
- "The \"ford\" holds."
oracle-group "Stranger" { oracle "Name" 12 "Sedge"; oracle name="Mood" result="Wary" roll=80 }
"""


def read_mechanics(block):
    return read_nodes(parse(block))


def cards(block):
    return [[line.text for line in record.lines] for record in read_mechanics(block)]


def test_a_block_becomes_read_only_cards():
    assert cards(BLOCK) == [
        [
            "Wren · Wade · strong hit",
            "Add +1 a stout pole",
            "[2] +3 edge +1 adds = 6 vs [7][8]",
            "Burned momentum: 9 → 2",
            'The "ford" holds.',
        ],
        ["Stranger: Sedge, Wary", "Name: Sedge [12]", "Mood: Wary [80]"],
    ]
    for record in read_mechanics(BLOCK):
        assert (record.request.action, record.fixed, record.changes) == ("imported", True, [])
        assert [line.level for line in record.lines[:2]] == ["brief", "full"]


@pytest.mark.parametrize(
    ("block", "title"),
    [
        (
            'move id="move:marsh/travel/wade_in" { roll "iron" 4 1 0 2 2 }',
            "Wade In · strong hit with a match",
        ),
        ("roll 1 1 0 5 6\nreroll action=5", "Roll · weak hit"),
        ('move "End" { progress-roll 4 4 9 }', "End · miss"),
        (
            'progress "Fen" from-boxes=1 from-ticks=1 rank="dangerous" steps=2',
            "Fen (dangerous): 1¼/10 → 5¼/10",
        ),
        ('clock "[[Flood]]" from=1 to=2 out-of=4', "Clock Flood: 1 → 2 of 4"),
        ('meter "health" 3 2 because="leeches"', "Health: 3 → 2 (because leeches)"),
        ('juggle "three eels" height=2', 'juggle "three eels" height=2'),
        ('roll "edge" action="lost"', 'roll "edge" action="lost"'),
        ('roll 1 1 0 5 6\nreroll action="6"', "Roll · strong hit"),
        ('oracle "Type" 9 "[Sacred](marsh/oracles/sacred)"', "Type: Sacred [9]"),
        ('die-roll "Harm" 4', "Harm: [4]"),
        (
            'oracle "Peril" 99 "Roll twice" { oracle "Peril" 1 "Fog"; oracle "Peril" 7 "Ice" }',
            "Peril: Roll twice [99]: Fog, Ice",
        ),
        ('oracle-group "Sky" { oracle "Rain" 1 "Light" 10 true { oracle "Cursed" 2 "Red" } }', "Sky: Red"),
    ],
)
def test_nodes_are_read_or_kept_as_text(block, title):
    assert cards(block)[0][0] == title


def test_a_question_has_its_own_card_and_a_curse_replaces_its_result():
    move, question, weather = read_mechanics(
        """move "Face Danger" { roll "Edge" action=1 adds=0 stat=1 vs1=8 vs2=9 }
        // unseen
        - "Is the hatch locked?" { oracle name="Likely" result="Yes" roll=33 }
        oracle name="Weather" result="Light rain" roll=12 cursed=10 replaced=true {
            oracle name="Cursed Weather" result="Blood rain" roll=40
        }"""
    )
    assert [[line.text for line in each.without_secrets().lines] for each in (move, question, weather)] == [
        ["Face Danger · miss", "[1] +1 Edge = 2 vs [8][9]"],
        ["Is the hatch locked? · Yes", "Likely: Yes [33]"],
        ["Weather: Blood rain [12, cursed die 10]", "  Cursed Weather: Blood rain [40]"],
    ]
    assert "Light rain" in weather.lines[-1].text


def test_a_damaged_block_never_raises_and_keeps_its_words():
    chance = random.Random(4)
    for _ in range(400):
        cut = chance.randrange(len(BLOCK))
        block = BLOCK[:cut] + chance.choice(["{", "}", "=", '"', "\n", " 5 ", "{" * 3000]) + BLOCK[cut:]
        text = str(cards(block))
        assert sum(word in text for word in ("stout", "holds", "Sedge", "Wary")) >= 3
