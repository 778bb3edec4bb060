"""A pack says nothing of continuity, and still gets it."""

import pytest

from journal_tui.journal.history import continuity, rewriting
from tests.support.evenings import Evening, pack_of

PACK = """
[sheet]
might = { start = 1 }
coins = { min = 0 }
wounds = { min = 0 }
keys = { one = "key" }

[moves]
train.effects = [{ gain = "might" }]
earn.effects = [{ gain = "coins", amount = 5 }]
find.effects = [{ gain = "keys" }]
lift = { add = "might", roll = { dice = "d6", results = { yes = "total >= 5", no = true } } }
swagger = { needs = "coins >= 5", effects = [{ say = "heads turn" }] }
strain.effects = [{ gain = "wounds", amount = "might" }]
bleed.effects = [{ gain = "wounds" }, { when = "wounds = 3", lose = "might" }]
unlock = { needs = "keys", effects = [{ say = "it opens" }] }
"""


@pytest.mark.parametrize(
    ("earlier", "later", "problem"),
    [
        (["train"], "lift", "would now give modifier +1, total 4, no"),
        (["earn"], "swagger", "The rules would now say no"),
        (["earn", "earn"], "swagger", None),
        (["train"], "strain", "It would now be: +1 Wounds"),
        (["find"], "unlock", "The rules would now say no"),
        (["earn"], "lift", None),
        (["bleed", "bleed"], "bleed", "Ann had 2 wounds"),
        (["bleed"], "bleed", None),
    ],
)
def test_a_card_is_flagged_only_if_it_would_come_out_differently(tmp_path, earlier, later, problem):
    game = Evening(tmp_path, pack_of(PACK))
    game.add("Ann")
    for action in earlier:
        game.play(action, *(["key=Brass"] if action == "find" else []))
    removed = game.card
    game.play(later, dice=[3] if later == "lift" else [])
    rewriting.commit(game.campaign, rewriting.deleting(game.campaign, removed))
    found = continuity.report(game.campaign)
    assert [problem in each for each in found] == ([True] if problem else [])
