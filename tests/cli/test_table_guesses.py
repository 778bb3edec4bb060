"""Tables as Obsidian's Dice Roller has them, and files that can be read two ways."""

import pytest

BEASTS = r"""`dice: [](Beasts.md#^beast)`

| dice: 1d8 | Beast |
| --- | --- |
| 1 | `dice: [](Beasts^ground)` |
| 2 | `dice: [[Beasts#^sky]]` |
| 3 | `dice+: [[Tables/Beasts^sky\|Sky]]\|nodice` |
| 4 | `dice: 2[[#^sky]]` |
| 5 | `dice: [[Beasts^ground]]\|Home` |
| 6 | [[Beasts#^pond]] |
| 7 | `dice: [](Deep%20Sea.md#^fish)` |
| 8 | `dice: 1d4+1\|form` rats |
^beast

| Walker | Home |
| --- | --- |
| vole | bank |
| stoat | wall |

^ground

> [!note]
> | Flier |
> | --- |
> | wren |
> | moth |

^sky

- newt
- frog
^pond

Words.

- not a table
"""


@pytest.fixture
def add(cli, tmp_path):
    def add(name, text, *options, code=0, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        result = cli("table", "add", "Bell", tmp_path / name, *options, code=code)
        return result.out + result.err

    cli("new", "Bell", "--rules", "freeform")
    return add


def rolled(cli, name, dice):
    return cli("table", "roll", "Bell", name, "--dice", dice).out.splitlines()[0]


def test_tables_answer_to_their_ids(cli, add):
    assert "“Deep Sea^fish”, which the campaign doesn't have yet" in add("Beasts.md", BEASTS)
    add("Deep Sea.md", "| Fish |\n|-|\n| cod |\n| eel |\n^fish\n")
    right = {
        "1,2": "stoat, wall",
        "2,1": "wren",
        "3,2": "moth",
        "4,2,1": "moth, wren",
        "5,1": "bank",
        "6,2": "frog",
        "7,2": "eel",
        "8,3": "4 rats",
    }
    for dice, result in right.items():
        assert rolled(cli, "Beasts", dice).endswith(f" {result}"), dice
    for name in ("sky", "^sky", "Beasts^sky"):
        assert rolled(cli, name, "2").endswith(" moth")
    assert "Beasts 5" not in cli("table", "list", "Bell").out


@pytest.mark.parametrize("bullet", ["", "- "])
@pytest.mark.parametrize("name", ["met.txt", "met.md"])
def test_a_guess_about_numbers_is_told_and_can_be_turned(cli, add, name, bullet):
    text = "".join(f"{bullet}{line}\n" for line in ("1 lost pedlar", "2 geese", "3 sleepy guards"))
    told = add(name, text)
    assert "the rolls, so a roll of 2 gives “geese”" in told
    assert "With --numbers text, a roll of 2 gives “2 geese”" in told
    assert "guess" not in add(name, text, "--numbers", "text")
    assert rolled(cli, "met", "2").endswith(" 2 geese")


def test_the_other_guesses(cli, add):
    assert "With --numbers rolls" in add("a.txt", "2-6 wolves\n7 bears\n8-12 bats\n")
    assert "--numbers text" in add("b.txt", "1 pedlar\n2 geese\n5 guards\n", code=1)
    assert "1252; if letters look wrong" in add("c.txt", "café crème\nthé glacé\n", encoding="cp1252")


@pytest.mark.parametrize("text", ["1. geese\n2. guards", "d2\n1 geese\n2 guards", "3 geese\n2 guards"])
def test_what_is_clear_is_not_questioned(add, text):
    assert "guess" not in add("met.txt", text)


def test_datasworns_source_gets_the_right_advice(cli, add, tmp_path):
    text = 'datasworn_version: "0.1.0"\n_id: tiny\ntype: expansion\n'
    assert "add it as rules" in add("oracles.yaml", text, code=1)
    for command in ("add", "check"):
        assert "add the JSON file" in cli("rules", command, tmp_path / "oracles.yaml", code=1).err
