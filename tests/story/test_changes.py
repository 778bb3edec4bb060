import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_tui.story.changes import Add, Drop, Put, Reliance, Set
from journal_tui.story.records import Record, Request, fill_mentions, mention
from journal_tui.story.rows import decode_record, encode, new_uid
from journal_tui.story.world import World


def folded(start, *changes):
    world = World({"tess": start})
    world.apply(decode_record(encode(Record(Request("test"), changes=list(changes)))))
    return world.fields("tess")


def test_add_keeps_its_amount_and_the_fold_clamps():
    hit = Add("tess", "health", -3, low=0, high=5)
    assert [folded({"health": start}, hit)["health"] for start in (5, 2)] == [2, 0]
    assert folded({}, Add("tess", "health", 9, low=0, high=5)) == {"health": 5}


def test_items_are_known_by_id():
    one, two, other_one = {"id": "1"}, {"id": "2"}, {"id": "1", "text": "new"}
    start = {"next": [one, two]}
    assert folded(start, Put("tess", "next", other_one))["next"] == [other_one, two]
    assert folded(start, Put("tess", "next", two, first=True))["next"] == [two, one]
    assert folded(start, Drop("tess", "next", "missing"), Drop("tess", "next", "1"))["next"] == [two]
    assert start == {"next": [one, two]}


@pytest.mark.parametrize(
    ("test", "value", "holds", "fails"),
    [
        ("is", 2, 2, 1),
        ("is", 0, None, 1),
        ("at-least", 1, 1, None),
        ("at-most", 1, None, 2),
        ("filled", None, "Singed", None),
        ("empty", None, [], "Singed"),
        ("has", "a", [{"id": "a"}], [{"id": "b"}]),
        ("lacks", "a", None, [{"id": "a"}]),
    ],
)
def test_reliances(test, value, holds, fails):
    reliance = Reliance("tess", "field", test, "why", value)
    assert (reliance.holds({"field": holds}), reliance.holds({"field": fails})) == (True, False)


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from(["fork", "tess", "fay"]), st.integers())))
def test_forks_never_see_each_other(steps):
    worlds, expected = [World({})], [{}]
    for index, action, value in steps:
        index %= len(worlds)
        if action == "fork":
            worlds.append(worlds[index].fork())
            expected.append(dict(expected[index]))
        else:
            worlds[index].change(Set(action, "xp", None, value))
            expected[index][action] = {"xp": value}
    assert [world.entities for world in worlds] == expected


def test_only_our_slots_are_filled():
    who = new_uid()
    assert (
        fill_mentions(f"{mention(who)} wrote {{@x}} and {{0}}", {who: r"T\1ss"}.get)
        == r"T\1ss wrote {@x} and {0}"
    )
