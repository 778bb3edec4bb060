import random

import pytest

from journal_tui.dice.terms import written
from journal_tui.rules.engine.expressions.syntax import PackFault
from journal_tui.rules.engine.expressions.values import held, words
from tests.support.evenings import pack_of
from tests.support.games import Game

PACK = """
[sheet]
harm = { start = 5 }
harm-1 = { start = 2 }
die = { ladder = ["d6", "d8"], start = "d8" }
gear = { one = "item", start = ["Axe:3", "Rope:1"], fields.weight = {} }
"""
PIECES = """harm harm-1 die gear it it.weight me other ( ) ( ) [ ] , , + - * / = < >= !=
and or not in 0 1 7 999999999 'a' ' ` { } . d6 2d6kh1 (harm)d d ! none"""
FUNCTIONS = """if( min( max( count( sum( where( each( best( at( find(
times( sides( mod( field( bonus( by-name( showing( left("""


@pytest.fixture(scope="module")
def scope():
    game = Game(pack_of(PACK))
    who = game.add("Ann")
    return lambda: game.system.sheet_of(game.table, who).scope()


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("harm-1", 2),
        ("harm - 1", 4),
        ("-7 / 2", -4),
        ("1 + 2 * 3 - -1", 8),
        ("not harm < 3 and harm-1 = 2", True),
        ("other.harm or 9", 9),
        ("if(harm > 9, 1, harm > 4, 2, 3)", 2),
        ("sum(gear, it.weight * 2) + count(gear, it > 1)", 9),
        ("best(gear).name", "Axe"),
        ("'rope' in gear and not ('rope' in gear - 'Rope')", True),
        ("die = d8 and die != 'd6' and sides(die + 1) = 9", True),
        ("field('harm', 1) + at([4, 5], 9)", 7),
    ],
)
def test_values(scope, source, value):
    assert held(scope().value(source)) == value


@pytest.mark.parametrize(
    ("source", "dice"),
    [
        ("2d6-1", "2d6-1"),
        ("(harm - 2)d10>=(harm + 2)", "3d10>=7"),
        ("die + harm", "d8+5"),
        ("times(2d4 + 2, 2)", "4d4+2"),
        ("max(die, none, d4!)", "max(d8, d4!)"),
        ("(1 - harm)d6", "0d6"),
        ("4dF", "4dF"),
    ],
)
def test_dice(scope, source, dice):
    assert written(scope().value(source)) == dice


def test_what_a_writer_typed_is_never_worked_out(scope):
    assert scope().inner({"said": "{harm} }{"}).text("{{{said}}} {harm}") == "{{harm} }{} 5"


@pytest.mark.parametrize(
    "source",
    [
        "(" * 500 + "1" + ")" * 500,
        "-" * 1_500 + "1",
        "1+" * 5_000 + "1",
        "999999999 * 999999999",
        "9999d9",
        "1 / 0",
        "__import__('os')",
    ],
)
def test_input_past_a_limit_is_refused(scope, source):
    with pytest.raises(PackFault):
        scope().value(source)


def test_any_text_is_worked_out_or_refused(scope):
    chance, pieces, worked = random.Random(1), [*PIECES.split(), *FUNCTIONS.split()], 0
    for _ in range(6_000):
        source = chance.choice(["", " "]).join(chance.choices(pieces, k=chance.randint(1, 7)))
        try:
            words(scope().value(source + ")" * (source.count("(") - source.count(")"))))
            worked += 1
        except PackFault:
            pass
    assert worked > 300
