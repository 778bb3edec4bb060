import copy
import os
import random
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from journal_tui.errors import Refusal
from journal_tui.journal.refereeing.referee import shipped_supplies
from journal_tui.rules.checking import rehearsal
from journal_tui.rules.checking.packs import find_problems
from journal_tui.rules.engine import pack as shapes
from journal_tui.storage.pack_files import check_pack
from journal_tui.storage.packs import read_pack
from tests.support.evenings import HEADING
from tests.support.games import Game

SOUND = """
[sheet]
might = { min = 3, max = 18 }
worth = { value = "might * 2" }
mood = { options = ["calm", "cross"] }

[rolls.test]
dice = "d20"
results = { pass = "total <= might", fail = true }

[moves.lift]
roll = "test"
on.fail.effects = [{ lose = "might" }]
"""


@pytest.fixture
def check(tmp_path):
    def check(text):
        (tmp_path / "pack.toml").write_text(HEADING + text, encoding="utf-8")
        return [(mistake.line, mistake.message) for mistake in check_pack(tmp_path / "pack.toml")[1]]

    return check


def test_a_sound_pack(check):
    assert check(SOUND) == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("<= might", "<= mihgt", "Did you mean “might”"),
        ("<= might", "<= might-1", "write might - 1"),
        ("<= might", "<= (might", "needs a “)”"),
        ("<= might", "<= mn(might, 3)", "Did you mean “min”"),
        ("<= might", "<= abs(might, 3)", "takes 1 value"),
        ("<= might", "<= other.mite", "part called “mite”"),
        ("<= might", "<= might and mood = 'clam'", "Did you mean “calm”"),
        ('"d20"', '"d20kh3"', "keep 3 of 1"),
        ('"might * 2"', '"might + d6 > total"', "nothing called “total”"),
        ('"might * 2"', '"worth + 1"', "from itself"),
        ("min = 3, max = 18", "min = 30, max = 18", "min is above max"),
        ("min = 3, max = 18", "min = 3, max = 18, start = 2", "outside its min and max"),
        ("min = 3, max = 18", "min = 3, repeats = true", "repeats goes with the type list"),
        ("min = 3, max = 18", 'modifiers = [{ to = "ac" }]', "bonus('ac')"),
        ('roll = "test"', 'roll = "tset"', "Did you mean “test”"),
        ('pass = "total <= might"', 'pass = "total >= 7", best = "total > 9"', "“best” can never come up"),
        ('pass = "total <= might"', 'pass = "total < 8", best = "total <= 7"', "“best” can never come up"),
        (
            'lose = "might"',
            """draw = "tarot", as = "omen" }, { when = "omen.suit = 'cup'", stop = true""",
            "“cups”",
        ),
        ("on.fail.", "on.fial.", "Did you mean “fail”"),
        ("fail = true", 'fail = "total > might"', "but for the last"),
        ('lose = "might"', 'loose = "might"', "Did you mean “lose”"),
        ('lose = "might"', 'lose = "worth"', "can't be changed"),
        ('lose = "might"', 'lose = "might", say = "ow"', "does one thing"),
        ('lose = "might"', 'say = "ow", amount = 2', "amount goes with"),
        ('lose = "might"', 'say = "ow {"', "lone"),
        ('lose = "might"', 'draw = "taro"', "Did you mean “tarot”"),
        ('lose = "might"', 'table = "wether"', "Did you mean “weather”"),
        ('lose = "might"', "add = 2", "belongs among that roll's offers"),
        ('lose = "might"', 'when = "d6 > 3", lose = "might"', "has to be rolled"),
    ],
)
def test_a_mistake_is_named_once_with_its_line(check, old, new, said):
    text = SOUND.replace(old, new)
    ((line, message),) = check(text)
    assert said in message
    assert line == (HEADING + text[: text.index(new)]).count("\n") + 1


def test_results_without_a_roll_are_not_ignored(check):
    ((_, message),) = check(SOUND.replace('roll = "test"\n', ""))
    assert "no roll" in message


def test_a_freeform_pack_of_format_1_cannot_have_moves_that_do_nothing():
    pack = {"format": 1, "id": "mine", "title": "Mine", "system": "freeform", "moves": {"go": {}}}
    assert [problem.keys for problem in find_problems(pack)] == [("moves",)]


def test_a_stat_of_3_to_18_is_allowed_in_format_1():
    move = {"stat": "str", "on": {"weak": {}, "miss": {}}}
    pack = {
        "format": 1,
        "id": "mine",
        "title": "Mine",
        "system": "moves",
        "stats": {"str": {"min": 3, "max": 18}},
    }
    assert find_problems(pack | {"moves": {"go": move}}) == []
    game = Game(pack | {"moves": {"go": move}})
    assert game.json(game.add("Ann"))["sheet"]["str"] == 3


@pytest.mark.parametrize(
    "text",
    [
        "[values]\nv0 = '1'\n"
        + "".join(f"v{n} = 'v{n - 1} + v{n - 1}'\n" for n in range(1, 60))
        + "[moves.go]\nneeds = 'v59'",
        "[steps.on]\neffects = [{ do = 'on' }, { do = 'on' }]\n[moves.go]\neffects = [{ do = 'on' }]",
        "[sheet.echo]\neffects = [{ gain = 'echo' }]\n[moves.go]\neffects = [{ gain = 'echo' }]",
        "[values]\nten = '[1,2,3,4,5,6,7,8,9,0]'\n[moves.go]\nneeds = '"
        + "sum(ten, " * 12
        + "1"
        + ")" * 12
        + "'",
    ],
)
def test_a_pack_that_would_never_end_is_reported_and_cannot_hang_the_picker(check, tmp_path, text):
    assert len(check(text)) == 1
    game = Game(check_pack(tmp_path / "pack.toml")[0])
    ann = game.add("Ann")
    assert [offer.action for offer in game.system.offers(game.table, ann, None)] == ["go"]
    with pytest.raises(Refusal):
        game.play("go", ann)


def test_a_roll_too_large_to_count_is_played_without_odds(check, tmp_path):
    assert check("[moves.go.roll]\ndice = '60d100'\nresults = { yes = 'doubles', no = true }") == []
    game = Game(check_pack(tmp_path / "pack.toml")[0])
    ann = game.add("Ann")
    assert game.system.offers(game.table, ann, None)[0].odds == ()
    assert game.play("go", ann, answers=[[1] * 60]).roll.result == "yes"


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize(
    "game", ["24xx", "breathless", "lighthouse", "loom", "fifth-edition", "forged-in-the-dark"]
)
def test_a_damaged_pack_is_either_reported_or_plays(game, monkeypatch):
    monkeypatch.setattr(rehearsal, "PLAYS", 1)
    sound, chance = read_pack(game), random.Random(game)
    for _ in range(1_500 if os.environ.get("JOURNAL_TUI_LONG") else 12):
        pack = copy.deepcopy(sound)
        every = list(places(pack))
        (holder, key), (donor, donated) = chance.choice(every), chance.choice(every)
        holder[key] = copy.deepcopy(
            chance.choice([*[donor[donated]] * 8, 0, -3, True, "", "x", "d6", [], {}, 1.5, ["x"]])
        )
        if not find_problems(pack, shipped_supplies()):
            played = Game(pack)
            with suppress(Refusal):
                who = played.add("Ann")
                assert len(played.system.offers(played.table, who, None)) <= len(pack["moves"]) + 1


def test_the_reference_has_every_key():
    page = (Path(__file__).parents[3] / "docs" / "pack-reference.md").read_text(encoding="utf-8")
    structs = [
        each for each in vars(shapes).values() if isinstance(each, type) and issubclass(each, shapes.Part)
    ]
    keys = {field.encode_name for struct in structs for field in msgspec.structs.fields(struct)}
    assert sorted(key for key in keys if not any(f"{mark}{key}" in page for mark in "`[. {")) == []
