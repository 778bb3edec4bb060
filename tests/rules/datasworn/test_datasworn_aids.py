"""Abilities as tick boxes, each in words made up to follow the real ones' patterns."""

import pytest

from tests.rules.datasworn.test_datasworn_mechanics import WADE, aid, asset
from tests.rules.datasworn.test_datasworn_rulings import MATCH, MISS, NOTHING, STRONG, WEAK, Wren
from tests.support.datasworn import holding, move, pack, ruleset, stat

LOSE = "[Lose Momentum](datasworn:move:marsh/suffer/lose_momentum)"
WHEN = f"When you {WADE}"


def with_otter(text, *enhances):
    """Wren has momentum 2 and spirit 3, the otter has health 3, and wading itself changes nothing."""
    data, health = ruleset(), {"field_type": "condition_meter", "max": 4, "value": 3}
    data["moves"]["travel"] = holding(move("travel/wade", NOTHING, [stat("iron")]))
    data["assets"]["gear"] = holding(asset("otter", aid(text, *enhances), health=health))
    return Wren(pack(data), asset="Otter", spirit=3)


@pytest.mark.parametrize(
    ("text", "answers", "add", "momentum", "spirit"),
    [
        (f"{WHEN}, add +1; if you [Rest](move:marsh/travel/rest), add +2.", [STRONG], 1, 2, 3),
        (f"{WHEN}, add +its health.", [STRONG], 3, 2, 3),
        (f"{WHEN} for home, add +heart.", [STRONG], 2, 2, 3),
        (f"{WHEN}, add +2 and {LOSE} (-1).", [MISS], 2, 1, 3),
        (f"{WHEN}, you may suffer -1 spirit and add +1 (decide before rolling).", [MISS], 1, 2, 2),
        (f"{WHEN}, add +1. On a hit, take +2 momentum.", [WEAK], 1, 4, 3),
        (f"{WHEN}, add +1. On a hit, take +2 momentum.", [MISS], 1, 2, 3),
        (f"{WHEN}, roll +wits. If you do, take +2 momentum on a strong hit.", [WEAK], 0, 2, 3),
        (f"{WHEN}, take +1 momentum or +1 spirit on a hit.", [WEAK, "2"], 0, 2, 4),
        (f"{WHEN} and score a strong hit with a match, grin; take +1 momentum.", [STRONG], 0, 2, 3),
        (f"{WHEN} and score a strong hit with a match, grin; take +1 momentum.", [MATCH], 0, 3, 3),
        (f"{WHEN} and score a strong hit, you may dive. If you do, take +1 momentum.", [WEAK], 0, 2, 3),
        (f"{WHEN}, add +2 and take +1 spirit on a hit, but count a weak hit as a miss.", [WEAK], 2, 2, 3),
    ],
)
def test_a_ticked_ability_gives_and_costs_what_it_says(text, answers, add, momentum, spirit):
    wren = with_otter(text, "move:*/*/wade")
    card = wren.play("wade", *answers, otter_1=True)
    assert (card.roll.modifier, wren["momentum"], wren["spirit"]) == (1 + add, momentum, spirit)


@pytest.mark.parametrize(
    "text",
    [
        f"{WHEN}, hum. On a hit, add +1 when you next sing.",
        f"{WHEN}, hum. On a hit, add +1 when using the tune.",
        f"{WHEN}, hum. If the birds answer, take +1 momentum.",
        f"{WHEN}, add +luck.",
        f"{WHEN} and do not roll a 1 on your action die, you may reroll that die.",
        f"{WHEN}, hum. Then, when you first sing, reroll any dice.",
    ],
)
def test_what_is_for_another_moment_has_no_box(text):
    assert not [row for row in with_otter(text, "move:*/*/wade").asked("wade").extras if row.kind == "flag"]


@pytest.mark.parametrize(
    ("text", "offered", "not_offered"),
    [
        ("you may reroll your action die if its value is less than the otter's health", [2, 9, 9], [3, 9, 9]),
        ("and score a miss, you may reroll both challenge dice", MISS, WEAK),
        ("and roll a 1 on your action die, you may reroll that die", MISS, [2, 9, 9]),
    ],
)
def test_a_reroll_is_offered_only_when_its_condition_holds(text, offered, not_offered):
    wren = with_otter(f"When you make a move, {text}.")
    assert wren.asked("wade", offered, otter_1=True).id == "rerolling"
    assert wren.asked("wade", not_offered, otter_1=True) is None


def test_a_cost_in_momentum_is_paid_before_it_can_be_burned():
    wren = with_otter(f"When you make a move in haste, add +1 and {LOSE} (-2).")
    wren.game.adjust(wren.id, momentum=7)
    assert wren.asked("wade", [1, 6, 6]).id == "burning"
    assert wren.asked("wade", [1, 6, 6], otter_1=True) is None
