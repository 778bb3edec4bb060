import random

import pytest

from journal_tui.story.changes import Add, Drop, Put, Set
from journal_tui.story.net_effects import net_effects
from journal_tui.story.records import Effects
from journal_tui.story.world import World


def any_value(chance):
    items = [{"id": key, "n": 0} for key in chance.sample("abcd", chance.randrange(4))]
    return chance.choice([None, True, "text", chance.randint(-6, 6), chance.randint(-6, 6), items, items])


def any_change(chance, kinds):
    who, key, item = chance.choice("xy"), chance.choice("pq"), chance.choice("abcd")
    low, high = (chance.choice([None, chance.randint(-5, 5)]) for _ in "lh")
    return {
        "add": Add(who, key, chance.randint(-4, 4), low, high),
        "set": Set(who, key, None, any_value(chance)),
        "put": Put(who, key, {"id": item, "n": chance.randrange(9)}, chance.random() < 0.3),
        "drop": Drop(who, key, item),
    }[chance.choice(kinds)]


@pytest.mark.parametrize("kinds", [["add"], ["put", "drop"], ["add", "set", "put", "put", "drop"]])
def test_the_net_effects_do_to_any_sheets_what_the_records_would(kinds):
    chance = random.Random(7)
    for _ in range(1500):
        starts = {who: {key: any_value(chance) for key in chance.sample("pq", 1)} for who in "xyz"}
        slow, quick, net = World(starts), World(starts), []
        for _ in range(chance.randrange(12)):
            effects = Effects([any_change(chance, kinds) for _ in range(2)], chance.sample("xyz", 1))
            slow.apply(effects)
            net.append(effects)
        quick.apply(net_effects(net))
        assert quick.entities == slow.entities
        assert all([*quick.fields(who)] == [*slow.fields(who)] for who in "xyz")


def test_a_field_takes_one_change_however_often_it_is_counted():
    record = Effects([Add("x", "xp", 1, 0), Put("x", "may", {"id": "a"}), Drop("x", "may", "a")])
    assert net_effects([record] * 100).changes == [Add("x", "xp", 100, 99), Drop("x", "may", "a")]
