import random
import re

import pytest

from journal_tui.formats.iron_vault.story import as_page, read_story

MOVE = "`iv-move:Wade|Shadow|4|1|0|2|9|move:marsh/travel/wade`"
WADE = ["Wade · weak hit", "[4] +1 Shadow = 5 vs [2][9]"]
NAME = "`iv-oracle:Name|3|Sedge|oracle_rollable:marsh/name`"
SEDGE = ["Name: Sedge [3]"]


def read(text):
    blocks = read_story(text).blocks
    return [each if isinstance(each, str) else [line.text.strip() for line in each.lines] for each in blocks]


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        (
            "move:Wade|edge|6|3|3|9|9|adds=2(a pole, stout),1",
            ["Wade · strong hit with a match", "Add +2 a pole, stout", "[6] +3 edge +3 adds = 10 vs [9][9]"],
        ),
        (
            "move:Wade|edge|2|3|0|6|9|move:marsh/travel/wade|burn=7:2",
            ["Wade · weak hit", "[2] +3 edge = 5 vs [6][9]", "Burned momentum: 7 → 2"],
        ),
        ("action-roll:Iron|1|1|0|2|3", ["Roll · miss", "[1] +1 Iron = 2 vs [2][3]"]),
        (
            "progress:Arrive|The Fen|7|3|7|Fen.md|move:marsh/arrive",
            ["Arrive · weak hit", "The Fen 7 vs [3][7]"],
        ),
        ("progress:Fen|7|3|7|Fen.md", ["Progress roll · weak hit", "Fen 7 vs [3][7]"]),
        ("noroll:Rest|move:marsh/rest", ["Rest"]),
        ("reroll:vs2|9|1|Iron|2|1|3|9|4", ["Roll · strong hit", "Rerolled: [4] +3 = 7 vs [3][1]"]),
        ("oracle:Sky|12|Fog|oracle_rollable:marsh/sky|cursed=7", ["Sky: Fog [12, cursed die 7]"]),
        ("dice:2d6+1|8", ["2d6+1 = 8"]),
        ("meter:Punt / Integrity|5|3", ["Punt / Integrity: 5 → 3"]),
        ("burn:8|2", ["Burned momentum: 8 → 2"]),
        ("initiative:Position|in control|in a bad spot", ["Position: in control → in a bad spot"]),
        ("initiative:Initiative||has initiative", ["Initiative: has initiative"]),
        ("track-create:Fen|Fen.md", ["Track added: Fen"]),
        ("track-advance:Fen|Fen.md|4|13|dangerous|1", ["Fen: 1/10 → 3¼/10"]),
        ("track-complete:Fen|Fen.md", ["Track completed: Fen"]),
        ("track-reopen:Fen|Fen.md", ["Track reopened: Fen"]),
        ("clock-create:Tide|Tide.md", ["Clock added: Tide"]),
        ("clock-advance:Tide|Tide.md|1|2|1|6", ["Clock Tide: 1 → 2 of 6"]),
        ("clock-advance:Tide|Tide.md|1|2|1|odds=Likely:30:Yes", ["Clock Tide: 1 → 2", "Likely: Yes [30]"]),
        ("clock-resolve:Tide|Tide.md", ["Clock resolved: Tide"]),
        ("entity-create:NPC|Sedge|NPCs/Sedge.md", ["NPC created: Sedge"]),
    ],
)
def test_every_kind_is_a_card(code, lines):
    assert read(f"`iv-{code}` \n") == [lines]


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        (
            f"She slips past. {MOVE} `iv-meter:Momentum|2|3` She is through. `iv-ooc:he is 100% kin`",
            ["She slips past.", [*WADE, "Momentum: 2 → 3"], "She is through. %%he is 100% kin%%"],
        ),
        (f"{MOVE}  `iv-burn:10|2`", [["Wade · strong hit", WADE[1], "Burned momentum: 10 → 2"]]),
        (f'"That is {NAME}, I think."\n\nNext.', ['"That is Sedge, I think."', SEDGE, "Next."]),
        (f"So says  {NAME} Sedge. More.", ["So says Sedge. More.", SEDGE]),
        (f"She tries {MOVE}.\nAgain.", ["She tries.", WADE, "Again."]),
        (f'"Go. {MOVE} Now."', ['"Go. Now."', WADE]),
        (f"*Go. {MOVE} Now.*", ["*Go. Now.*", WADE]),
        (f"> Who? {NAME} And then?\n> {MOVE}\n>\n> So.", ["> Who?", SEDGE, "> And then?", WADE, "> So."]),
        (f"- {NAME}\n- two", [SEDGE, "- two"]),
        (f"## Meeting {NAME}\nText", ["## Meeting Sedge", SEDGE, "Text"]),
        (
            "| a | `iv-dice:d6\\|4` |\n| b | c |\n\nAfter.",
            ["| a | 4 |\n| b | c |", ["d6 = 4"], "After."],
        ),
        ("A `iv-move:Wade|x` b `iv-new:1` `code`", ["A %%iv-move:Wade|x%% b %%iv-new:1%% `code`"]),
        (f"%%{MOVE}%%\n\n````\n{MOVE}\n````", [f"%%{MOVE}%%\n\n````\n{MOVE}\n````"]),
        (
            '> Look.\n> ```iron-vault-mechanics\n> oracle "Name" 3 "Sedge"\n> ```\n> So.',
            ["> Look.", SEDGE, "> So."],
        ),
        ('```mechanics\n- "My own thought"\noracle "Name" 3 "Sedge"\n```', ["%%My own thought%%", SEDGE]),
        ("```iron-vault-truth\ntruth:marsh/fog\n```\nFog.", ["%%iron-vault-truth truth:marsh/fog%%\nFog."]),
        ("```iron-vault-mechanics\nnever closed", ["```iron-vault-mechanics\nnever closed"]),
    ],
)
def test_cards_stand_where_they_were_rolled_and_sentences_stay_whole(text, blocks):
    assert read(text) == blocks


def test_a_page_gets_their_words():
    text = f'**Name:** {NAME} `iv-ooc:hm`\n\n```mechanics\nmove "Rest" {{ meter "health" 1 2 }}\n```\nEnd.'
    assert as_page(text) == "**Name:** Name: Sedge [3] %%hm%%\n\n- Rest\n  - Health: 1 → 2\nEnd."


def test_no_word_is_lost_or_moved():
    dice = random.Random(3)
    marks = [
        MOVE,
        NAME,
        "`iv-ooc:x`",
        "\n",
        "\n\n",
        "> ",
        "- ",
        "# ",
        "| ",
        '"',
        "*",
        ". ",
        " ",
        "%%",
        "```\n",
    ]
    for _ in range(1500):
        text = "".join(dice.choice([*marks, *[f" w{n} "] * 6]) for n in range(14))
        for result in (" ".join(each for each in read(text) if isinstance(each, str)), as_page(text)):
            assert re.findall(r"w\d+", result) == re.findall(r"w\d+", text), text
