"""A step-dice pack of format 1 with other numbers and names. tests/rules/released plays one at length."""

from pathlib import Path

import pytest

from journal_tui.errors import Refusal
from journal_tui.rules.checking.packs import find_problems
from journal_tui.rules.format1.step_dice import translated
from journal_tui.storage.pack_files import check_pack
from journal_tui.storage.packs import read_pack
from tests.support.boogie_knights import Boogie, format_1
from tests.support.games import Game


def test_the_shipped_pack_and_a_translated_one_pass_the_checker():
    assert not find_problems(read_pack("boogie-knights"))
    assert not find_problems(translated(format_1()))


@pytest.mark.parametrize(
    ("lines", "version"),
    [
        ("[damage]\nbase = 3", 1),
        ("format = 1\n[damage]\nbase = 3", 1),
        ("format = 2\nvalues.base-damage = 3", 2),
    ],
)
def test_a_pack_extends_the_game_in_its_own_format(tmp_path, lines, version):
    path = tmp_path / "rough.toml"
    path.write_text(f'id = "rough"\ntitle = "Rough"\nextends = "boogie-knights"\n{lines}\n')
    pack, mistakes = check_pack(path)
    assert (mistakes, pack["format"], "nicknames" in pack["tables"]) == ([], version, True)
    game = Boogie(pack)
    game.punch(game.beau, game.cop, 2, 1)
    assert game.sheet(game.cop)["hp"]["kung-fu"] == 5


def test_the_manuals_house_rules_play(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "boogie-knights.md").read_text(encoding="utf-8")
    (tmp_path / "own.toml").write_text(page.split("```toml")[1].split("```")[0])
    pack, mistakes = check_pack(tmp_path / "own.toml")
    game = Boogie(pack)
    game.punch(game.beau, game.cop, 2, 1, ability="hair")
    assert (mistakes, game.sheet(game.cop)["hp"]["hair"]) == ([], 4)


def test_abilities_may_have_the_names_of_other_things_and_text_stays_text():
    abilities = [{"id": key} for key in ("size", "hurt", "target", "dice", "music")]
    wounds = {"out": "{Gone}", "levels": [{"name": "O'Ouch", "penalty": 4}]}
    game = Game(format_1(abilities=abilities, villain='{the} "Boss"', wounds=wounds, steps=[6, 20]))
    ann = game.add("Ann", size="d20", music_quality="Tuba")
    record = game.play("unopposed", ann, answers=[None, [1]], dn=30, ability="size", quality="", hurt="dice")
    assert "Ann takes 8 damage to dice: 0/6, {Gone}" in game.text(record)
    game.play("heal", ann, ability="dice", amount=5)
    assert (game.json(ann)["sheet"]["wounds"]["dice"], game.json(ann)["sheet"]["penalty"]) == ("O'Ouch", -4)
    told = game.text(game.play("club", name="Band", size=9, members="Ann", mole="Ann"))
    assert 'Ann is secretly {the} "Boss"\'s' in told
    assert game.system.game_json(game.table)["clubs"]["Band"]["size"] == "9"


def test_a_pack_without_what_contests_read_is_refused():
    pack = read_pack("boogie-knights")
    del pack["sheet"]["qualities"]
    with pytest.raises(Refusal, match="needs “qualities”"):
        Game(pack)
