"""Every option of every result, against effects typed from the game's rules."""

import pytest

from tests.support.boarbristle import Boarbristle

CONTEST = """
weak | lose-gracefully |
weak | bitter-triumph | +xp 1, +enemy Morgan
weak | enemy-resents | +xp 1, +owed confront-enemy
miss | caught | +next escape-trouble
miss | shaken | +consequence
miss | laid-up | +next leave-infirmary
miss | confront | +next confront-enemy
"""

# result | answers | what changes. A result marked * is rolled with a consequence.
MOVES = {
    "defend-honor": CONTEST
    + """
strong | gain-friend | +xp 1, +friend Morgan
strong | gain-favor | +xp 1, +favor 2 Morgan
strong | lose-enemy | +xp 1, -enemy Foe
strong* | lose-consequence | +xp 1, -consequence
weak | rematch | +owed defend-honor at -1
weak | win-ungracefully lose-friend | +xp 1, -friend Pal
weak | win-ungracefully lose-favor | +xp 1, -favor 1 Morgan
weak | win-unfairly | +xp 1, +next escape-trouble, write
miss* | shaken infirmary | +next leave-infirmary
miss* | shaken detention | +next leave-detention
miss* | shaken danger | +next escape-danger at -1
""",
    "encounter": """
strong | forward | +forward 1
strong* | lose-consequence | -consequence
weak | spend-favor | -favor 1 Morgan, +forward 1
weak | help-first | +next practice-together
weak | persuade | write
weak | bewitch | +next cast-spell
miss | refused |
miss | confront | +next confront-enemy
""",
    # Each costs Morgan's favor, and Minerval's gift on a hit is a secret to write.
    "practice-together": """
strong | keep-going breakthrough learn-secret | -favor 1 Morgan, +xp 1, write
strong* | gain-favor lose-consequence learn-secret | -consequence, write
weak | steady-work | -favor 1 Morgan, write
weak | ripple | -favor 1 Morgan, +xp 1, +next escape-trouble, write
weak | backfire | -favor 1 Morgan, +xp 1, write
weak | lurker | -favor 1 Morgan, +xp 1, +next escape-danger, write
weak | exhausted | -favor 1 Morgan, +xp 1, +consequence, write
miss | interrupted | -favor 1 Morgan
miss | caught | -favor 1 Morgan, +next escape-trouble
miss | lose-friend | -favor 1 Morgan, -friend Pal
miss | confront | -favor 1 Morgan, +next confront-enemy
miss | danger | -favor 1 Morgan, +next escape-danger
""",
    "ask-favor": """
strong | | +favor 2 Morgan
weak | hinder-rival Fay | +favor 2 Morgan, +enemy Fay
weak | trounce-rival Fay | +next magic-duel
weak | carry-message Pal | +next encounter
weak | stand-up | +next defend-honor
weak | help-first | +next practice-together
miss | refused |
miss | confront | +next confront-enemy
""",
    "leave-infirmary": """
strong* | | -consequence
weak* | leave |
weak* | stay | +next leave-infirmary
miss | consequence | +consequence
miss | spend-favor | -favor 1 Morgan
miss | stay | +next leave-infirmary, write
""",
    "leave-detention": """
strong* | | -consequence
weak* | |
miss | spend-favor | -favor 1 Morgan
miss | stay | +next leave-detention, write
""",
    "make-amends": """
strong* | lose-consequence | -consequence
strong* | lose-enemy | -enemy Foe
weak* | spend-favor lose-consequence | -favor 1 Morgan, -consequence
weak* | spend-favor lose-enemy | -favor 1 Morgan, -enemy Foe
weak | let-it-be |
miss | spend-favor | -favor 1 Morgan
miss | lose-friend | -friend Pal
miss | consequence | +consequence
miss | gain-enemy | +enemy Morgan
miss | confront | +next confront-enemy
miss | trouble | +next escape-trouble
""",
    "escape-trouble": """
strong | |
weak | mentor Dean | +friend Dean, +consequence
weak | remedial | +xp 1, +consequence
weak | duel | +next magic-duel
weak | confront | +next confront-enemy
miss | spend-favor | -favor 1 Morgan
miss | consequence | +consequence
miss | lose-friend | -friend Pal
miss | detention | +next leave-detention
miss | confront | +next confront-enemy
""",
    "escape-danger": """
strong | | +xp 1
weak | worn-out | +xp 1, +consequence
weak | spend-favor | -favor 1 Morgan
weak | fetch-help Pal | +next encounter
miss | lose-friend | -friend Pal
miss | injured | +consequence, +next leave-infirmary
miss* | injured | +next leave-infirmary
miss | confront | +next confront-enemy at -1
""",
    "confront-enemy": """
strong | |
weak | duel | +next magic-duel
weak | defend-honor | +next defend-honor
weak | trouble | +next escape-trouble
weak | spell | +next cast-spell
miss | consequence | +consequence
miss | lose-friend | -friend Pal
miss | house-shamed | +next defend-honor at -1
""",
    "magic-duel": CONTEST
    + """
strong | xp | +xp 1
strong* | lose-consequence | -consequence
strong | demand |
weak | tie consequence | +xp 1, +consequence
weak | tie laid-up | +xp 1, +next leave-infirmary
weak | standoff again | +next magic-duel at -1
weak | standoff spell | +next cast-spell
""",
    # Stun, in a duel, where a spell that takes effect brings 1 XP.
    "cast-spell": """
strong | | +xp 1
weak | deflected |
weak | fumble stunned | +xp 1, write
weak | fumble drop-wand | +xp 1, write
weak | fumble collateral | +xp 1, write
weak | fumble rebound | +xp 1, write
weak | force consequence | +xp 1, +consequence
weak | force faint | +xp 1, write
miss | stunned | write
miss | drop-wand | write
miss | collateral | write
miss | rebound | write
miss | confront | +next confront-enemy
""",
    "custom": """
strong | |
weak | | write
miss | | write
miss | confront | +next confront-enemy, write
""",
}
SETTINGS = {"cast-spell": {"spell": "stun", "duel": True}, "custom": {"trait": "bravery"}}
ROWS = [
    (move, *(cell.strip() for cell in row.split("|")))
    for move, table in MOVES.items()
    for row in table.splitlines()
    if row
]


@pytest.mark.parametrize(("move", "result", "answers", "expected"), ROWS)
def test_an_option_does_what_the_rules_say(move, result, answers, expected):
    game = Boarbristle(consequence="Singed" if "*" in result else "")
    other = game.foe if move == "confront-enemy" else game.morgan
    before = game.facts()
    record = game.move(move, result.rstrip("*"), *answers.split(), other=other, **SETTINGS.get(move, {}))
    after = game.facts()
    changes = {f"+{fact}" for fact in after - before} | {f"-{fact}" for fact in before - after}
    changes |= {"write" for line in record.lines if line.role == "prompt"}
    assert changes == set(filter(None, expected.split(", ")))
    assert {change.who for change in record.changes} <= {game.tess}


def test_the_table_above_leaves_no_option_out():
    rules = Boarbristle().system.rules
    for key in MOVES:
        for result, outcome in rules.moves[key].on.items():
            rows = [row for row in ROWS if row[0] == key and row[1].rstrip("*") == result]
            assert rows
            assert set(rules.listed(outcome)) <= {word for row in rows for word in row[2].split()}


@pytest.mark.parametrize(
    ("move", "stat"),
    {
        **dict.fromkeys(("defend-honor", "practice-together", "confront-enemy"), "cunning"),
        **dict.fromkeys(("magic-duel", "cast-spell"), "cunning"),
        **dict.fromkeys(("ask-favor", "escape-trouble"), "ambition"),
        **dict.fromkeys(("leave-infirmary", "make-amends", "escape-danger"), "bravery"),
        **dict.fromkeys(("leave-detention", "homework", "library-research", "spell-practice"), "diligence"),
    }.items(),
)
def test_each_move_rolls_its_trait(move, stat):
    scores = {"ambition": "+0", "bravery": "-1", "cunning": "+2", "diligence": "+1"}
    assert Boarbristle().offer(move).modifier == scores[stat]
