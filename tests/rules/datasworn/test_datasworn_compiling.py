import pytest

from journal_tui.formats.datasworn.reader import read_datasworn
from journal_tui.journal.own_rules.keeping import FIELD, ROLL
from journal_tui.rules.checking.packs import find_problems
from tests.rules.released import games
from tests.support.datasworn import holding, move, pack, ruleset, stat, table
from tests.support.games import Game
from tests.support.own_rules import save


@pytest.mark.parametrize("game", ["ironsworn-like", "starforged-like"])
def test_a_compiled_game_is_a_sound_pack_of_format_2(game):
    compiled = games.present_pack(games.load(game)["source"])
    assert (compiled["format"], find_problems(compiled)) == (2, [])


def test_a_game_with_only_oracles_is_sound_and_has_a_sheet():
    bare = pack({key: part for key, part in ruleset().items() if key not in ("rules", "moves", "assets")})
    assert find_problems(bare) == []
    game = Game(bare)
    assert game.json(game.add("Wren"))["sheet"]["momentum"] == 2


@pytest.mark.parametrize(
    "base", [games.load("starforged-like")["pack"], pack()], ids=["format 1", "format 2"]
)
def test_an_expansion_adds_onto_its_ruleset(base):
    skate = move("ice/skate", ("Take +2 momentum.", "Fair.", "Bad."), [stat("edge")])
    expansion = {"_id": "ice", "datasworn_version": "0.1.0", "type": "expansion", "ruleset": "marsh"}
    game = Game(read_datasworn(expansion | {"moves": {"ice": holding(skate)}}, {"marsh": base}.get))
    who = game.add("Wren", asset="Heron")
    game.play("skate", who, answers=[[6, 1, 2]])
    game.play("wade", who, answers=["edge", [6, 1, 2]])
    assert game.json(who)["sheet"]["momentum"] == 2 + 2 + 1


def test_braces_and_quotes_in_a_file_stay_text():
    odd = "{momentum} 'a' \"b\" {"
    data = ruleset()
    outcomes = (f"{odd}. Choose one.\n\n* {odd}: Take +1 momentum.\n* Or not.", "Fair.", "Bad.")
    data["moves"]["odd"] = holding(
        move("odd/odd", outcomes, [stat("edge")], name=odd, tracks={"category": odd})
    )
    game = Game(pack(data))
    who = game.add("Wren")
    lines = game.text(game.play("odd", who, answers=[[6, 1, 2], "1"]))
    assert (lines[0], lines[3]) == (f"Wren · {odd} · strong hit", f"{odd}: Take +1 momentum.")
    assert not [offer for offer in game.system.offers(game.table, who, None) if offer.blocked]


@pytest.mark.parametrize(
    "held", [games.load("starforged-like")["pack"], pack()], ids=["format 1", "format 2"]
)
def test_the_writers_own_fields_and_rolls_play_beside_the_games(journal, cli, held):
    campaign = journal.create("Fen", held)
    cli("character", "add", "Fen", "Wren", "--set", "iron=3")
    save(campaign, FIELD, "Grit", {"number-start": "2"})
    save(campaign, ROLL, "Hold On", {"dice": "2d6 + Iron", "last-effects": "supply-2, Grit-1"})
    cli("play", "Fen", "hold-on", "--dice", "1,1")
    cli("play", "Fen", "wade", "--set", "stat=iron", "--dice", "6,1,2")
    sheet = cli.show("Fen")["characters"]["Wren"]["sheet"]
    assert (sheet["grit"], sheet["supply"], sheet["momentum"]) == (1, 3, 3)
    assert "Hold On" in cli("moves", "Fen").out


def test_a_move_with_several_tables_suggests_its_own():
    tables = {
        key: table(f"fate/{key}", (1, 100, {"text": "Rain"}), name=key.replace("_", " "))
        for key in ("pay_the_price", "story_complication")
    }
    data = ruleset()
    data["moves"]["fate"] = holding(move("fate/pay_the_price", text="Roll.", oracles=tables))
    game = Game(pack(data))
    assert game.start("pay-the-price", game.add("Wren")).question.default == "pay-the-price"
