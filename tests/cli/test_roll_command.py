import json

import pytest
from click.testing import CliRunner

from journal_tui.cli.roll import roll


def run(*arguments):
    return CliRunner().invoke(roll, arguments)


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        (["2d6+1", "--dice", "4,5"], "10"),
        (["2d6", "-1", "--dice", "4 5"], "8"),
        (["4dF", "--dice", "-1,-,0,+"], "-1"),
        (["d66", "--dice", "35"], "35"),
        (["d66", "--dice", "3,5"], "35"),
        (["d%", "--dice", "00"], "100"),
        (["3d1"], "3"),
    ],
)
def test_the_total_is_printed_last(arguments, total):
    assert run(*arguments).output.split()[-1] == total


def test_odds_as_json():
    assert json.loads(run("2d2", "--odds", "--json").output) == {"2": "1/4", "3": "1/2", "4": "1/4"}


def test_odds_say_where_explosions_stop():
    output = run("1d6!", "--odds").output
    assert "at most 9 times" in output
    assert "1/36" in output


@pytest.mark.parametrize("arguments", [[], ["2d6", "--ods"], ["2d6", "--odds", "--dice", "1,1"]])
def test_bad_usage(arguments):
    assert run(*arguments).exit_code == 2
