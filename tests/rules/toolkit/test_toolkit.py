import re
import tomllib
from collections import Counter

import pytest

from journal_tui.dice.coverage import table_problems
from journal_tui.dice.tables import LINK
from journal_tui.errors import Refusal
from journal_tui.paths import bundled
from journal_tui.rules.interface.play import Play, roll
from journal_tui.rules.interface.supplies import Supplies
from journal_tui.rules.toolkit.actions import Toolkit
from journal_tui.storage.packs import read_pack
from tests.support.boarbristle import Boarbristle
from tests.support.games import Game

SHIPPED = {
    "weather": {"title": "Weather", "rows": ["rain", "fog"]},
    "omen": {"title": "Ill Omens", "rows": ["[[WEATHER]] for [[1d4+1]] days, [[nowhere|far off]]"]},
    "loop": {"rows": ["[[loop]] [[loop]]"]},
}


class Campaign(Game):
    def __init__(self, tables=None):
        super().__init__("freeform")
        self.toolkit = Toolkit(Supplies([{"tables": tables or {}}], lambda: {"tables": SHIPPED}))
        self.tess = self.add("Tess", cool=2, grit="d8")

    def use(self, action, *answers, other=None, **settings):
        return self.play(action, self.tess, other, answers, self.toolkit, **settings)

    def rows(self, who=None):
        return [(row.label, row.value) for row in self.toolkit.sheet(self.table, who or self.tess)]


@pytest.fixture
def game():
    return Campaign()


def test_a_roll_uses_the_sheet_and_relies_on_it(game):
    record = game.use("roll", [5, 3], dice="grit+d4+cool-1 # the lock")
    assert (record.roll.dice, record.roll.sides, record.roll.modifier, record.roll.total) == (
        [5, 3],
        [8, 4],
        1,
        9,
    )
    assert game.text(record) == ["Tess · the lock · Roll grit+d4+cool-1 · 9", "[5] + [3] + 2 cool - 1 = 9"]
    game.adjust(game.tess, cool=3)
    assert [reliance.key for reliance in game.world.broken(record)] == ["cool"]


def test_a_bare_expression_is_a_roll_and_needs_no_character(game):
    actions = ("2D6+1", "d%", "4dF", "cool+d8", "Roll", "duel", "defend", "add-friend", "3d")
    assert [game.toolkit.action_id(name) for name in actions] == [
        *actions[:4],
        "roll",
        None,
        None,
        None,
        None,
    ]
    record = game.play("2d6", answers=[[4, 5]], actions=game.toolkit, dice="+ 1")
    assert (record.request.action, record.roll.total) == ("roll", 10)
    assert Play(game.toolkit, game.table, record.request, record).output()[0].roll == record.roll


def test_the_odds_come_before_the_dice_and_an_explosion_asks_again(game):
    play = game.start("roll", actions=game.toolkit, expression="1d4!")
    assert any(re.fullmatch(r" *1(–\d)? █+ +\d+\.\d%", note) for note in play.question.notes)
    play.answer([4])
    assert play.question.again
    play.answer([2])
    assert game.finish(play).roll.total == 6


def test_fate_dice_run_from_minus_one_to_one(game):
    assert game.use("roll", "-1 0 1 1", dice="4dF").roll.total == 1
    assert set(roll(game.start("roll", actions=game.toolkit, dice="200dF").question)) == {-1, 0, 1}


@pytest.mark.parametrize(
    ("likelihood", "yes"), [("Almost certain", 90), ("even", 50), ("unlikely", 25), ("35%", 35)]
)
def test_the_oracle_says_yes_as_often_as_it_promises(game, likelihood, yes):
    answers = Counter(
        game.use("oracle", [face], question="Locked?", likelihood=likelihood).roll.result
        for face in range(1, 101)
    )
    fifth, no_fifth = yes // 5, (100 - yes) // 5
    assert list(answers.items()) == [
        ("yes, and", fifth),
        ("yes", 3 * fifth),
        ("yes, but", fifth),
        ("no, but", no_fifth),
        ("no", 3 * no_fifth),
        ("no, and", no_fifth),
    ]


def test_a_likelihood_can_lead_the_question(game):
    record = game.use("oracle", [55], question="likely: Is it locked?")
    assert game.text(record)[0] == "Tess · Oracle · Is it locked? · yes"


def test_a_table_rolls_on_other_tables_and_dice(game):
    record = game.use("table", [2], [3], table="ill omens")
    assert (record.roll.result, record.roll.dice) == ("fog for 4 days, far off", [2, 3])


def test_a_loop_of_tables_ends(game):
    assert "left unrolled" in game.text(game.use("table", table="loop"))[-1]


def test_later_tables_win():
    game = Campaign({"Weather": {"rows": ["hail"]}})
    assert game.use("table", table="weather").roll.result == "hail"
    game.table.library["table/WEATHER"] = {"rows": ["frogs"], "aliases": ["sky"]}
    assert game.use("table", table="sky").roll.result == "frogs"
    assert list(game.toolkit.tables(game.table)) == ["WEATHER", "omen", "loop"]
    with pytest.raises(Refusal, match="Did you mean “WEATHER”"):
        game.use("table", table="wether")


@pytest.mark.parametrize("pack", ["freeform", "boarbristle", "boogie-knights", "arcane-academy"])
def test_shipped_tables_are_whole_and_their_links_lead_somewhere(game, pack):
    general = tomllib.loads((bundled("data") / "tables" / "general.toml").read_text(encoding="utf-8"))
    tables = Toolkit(Supplies([read_pack(pack)], lambda: general)).tables(game.table)
    assert {"names", "places", "actions", "themes", "twists"} <= set(tables)
    for table in tables.values():
        assert table_problems(table) == []
        for link in LINK.finditer(" ".join(table.rows)):
            assert tables.find(link[1]) or re.fullmatch(r"\dd\d(\+\d)?", link[1])


def test_a_clock_fills_no_further_than_its_size(game):
    game.use("clock", 4, name="Dawn")
    game.use("clock", "tick", name="dawn")
    assert game.rows() == [("Clocks", ""), ("Dawn", "1/4")]
    assert game.text(game.use("clock", name="Dawn", do="tick", by=9))[0] == "Clock: Dawn · 4/4 · full"
    game.use("clock", "Dawn", "finish")
    assert game.rows() == []
    with pytest.raises(Refusal, match="no clock called “Dawn” to tick"):
        game.use("clock", name="Dawn", do="tick")


@pytest.mark.parametrize(("faces", "result"), [([5, 1], "strong"), ([5, 6], "weak"), ([6, 10], "miss")])
def test_progress_must_beat_the_dice_and_a_hit_ends_the_track(game, faces, result):
    game.use("track", name="The pass", size=10, by=6)
    assert game.use("track", "roll", faces, name="The pass").roll.result == result
    assert bool(game.rows()) == (result == "miss")


def test_a_thread_is_a_loose_end_until_it_is_closed(game):
    game.use("thread", name="Who rang the bell?")
    assert [(end.kind, end.text) for end in game.toolkit.loose_ends(game.table)] == [
        ("thread", "Who rang the bell?")
    ]
    closed = game.use("thread", "close", name="who rang the bell?")
    assert game.toolkit.loose_ends(game.table) == []
    assert list(game.world.broken(closed))


def test_belongings_are_gained_given_and_lost(game):
    morgan = game.add("Morgan", kind="npc")
    game.use("belonging", name="Candle")
    game.use("belonging", "gain", name="candle")
    assert game.rows() == [("Belongings", ""), ("Candle", "×2")]
    game.use("belonging", "give", other=morgan, name="Candle")
    game.use("belonging", "lose", name="Candle")
    assert (game.rows(), game.rows(morgan)[1]) == ([], ("Candle", "×1"))
    assert game.json(morgan)["sheet"] == {}


def test_a_tie_can_be_to_a_place_and_can_end(game):
    mill = game.add("The Mill", kind="place")
    game.use("tie", "The Mill", "born there")
    assert [(row.other, row.text) for row in game.toolkit.ties(game.table, game.tess)] == [
        (mill, "born there")
    ]
    assert game.system.ties(game.table, game.tess) == []
    assert game.text(game.use("tie", "-", other=mill)) == ["Tess · The Mill · no longer born there"]
    assert game.toolkit.ties(game.table, game.tess) == []


def test_a_tool_leaves_follow_ups_waiting():
    game = Boarbristle()
    game.move("encounter", "strong", other=game.morgan)
    game.adjust(game.tess, next="homework", owed="defend-honor")
    before = game.json(game.tess)
    game.play("clock", game.tess, actions=Toolkit(Supplies([])), name="Dawn", size=4)
    assert (game.json(game.tess), bool(before["may"])) == (before, True)
