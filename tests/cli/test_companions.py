import pytest

from journal_tui import api
from journal_tui.errors import Refusal
from journal_tui.journal.folding import Spot
from journal_tui.journal.history.replaying import Replay
from journal_tui.journal.play.glimpse import glimpse
from journal_tui.storage import packs as pack_storage
from tests.support.omens import add_omens


@pytest.fixture
def bell(cli, tmp_path):
    add_omens(cli, tmp_path)
    cli("new", "Bell", "--rules", "boarbristle", "--also", "omens")
    return cli


def add_tess(cli, name="Bell"):
    cli("character", "add", name, "Tess", "--set", "house=minerval")


def replay_last(journal):
    campaign = journal.campaign("Bell")
    chapter = campaign.chapter().id
    last = campaign.folding.records(chapter)[-1]
    return Replay(campaign, campaign.folding.world(Spot(chapter)), last.record)


def test_a_companion_brings_its_moves_fields_tables_and_decks_but_no_sheets(bell):
    assert bell.show("Bell")["campaign"] == {"dread": 2}
    assert "A cold wind" in bell("play", "Bell", "omen", "--dice", "2,2").out
    shown = bell.show("Bell")
    assert (shown["campaign"], shown["also"]) == ({"dread": 3}, ["omens"])
    assert (shown["last"]["action"], shown["last"]["result"]) == ("omen", "ill")
    bell("play", "Bell", "draw", "--set", "deck=runes")
    assert "Runes: 2 left" in bell("show", "Bell").out
    assert "A crow" in bell("table", "roll", "Bell", "signs", "--dice", "1").out
    add_tess(bell)
    assert "nerve" not in bell.show("Bell")["characters"]["Tess"]["sheet"]
    assert "no move called" in bell("play", "Bell", "steel-yourself", code=1).err
    assert "Ada Example" in bell("rules", "show", "Bell").out


def test_campaign_fields_are_edited_with_or_without_a_character(bell):
    assert "Dread: 2 → 5" in bell("adjust", "Bell", "--set", "dread=5").out
    assert "at most 6" in bell("adjust", "Bell", "--set", "dread=7", code=1).err
    assert "dread" in bell("adjust", "Bell", "--set", "dred=1", code=1).err
    add_tess(bell)
    assert "--as" in bell("adjust", "Bell", "--set", "xp=1", code=1).err
    bell("adjust", "Bell", "--as", "Tess", "--set", "dread=1", "--set", "xp=2")
    shown = bell.show("Bell")
    assert (shown["campaign"]["dread"], shown["characters"]["Tess"]["sheet"]["xp"]) == (1, 2)


def test_what_is_shadowed_is_reached_by_a_qualified_name(bell, tmp_path):
    assert "silent" in bell("play", "Bell", "oracle").out
    bell("play", "Bell", "toolkit/oracle", "--set", "question=Rain?", "--dice", "20")
    assert bell.show("Bell")["last"]["action"] == "toolkit/oracle"
    add_omens(bell, tmp_path, "portents", silent="loud")
    bell("rules", "also", "Bell", "portents")
    assert "loud" in bell("play", "Bell", "portents/oracle").out
    bell("play", "Bell", "portents/omen", "--dice", "1")
    bell("adjust", "Bell", "--set", "dread=0")
    assert bell.show("Bell")["campaign"] == {"dread": 0, "portents/dread": 3}
    bell("adjust", "Bell", "--set", "portents/dread=6")
    assert bell.show("Bell")["campaign"] == {"dread": 0, "portents/dread": 6}
    add_omens(bell, tmp_path, "zodiac", **{"moves.omen": "moves.stars"})
    bell("rules", "also", "Bell", "zodiac")
    assert "Omen (Omens)" in bell("moves", "Bell").out
    listed = [line.split()[0] for line in bell("moves", "Bell").out.splitlines()]
    assert {"omen", "stars", "portents/omen", "oracle", "toolkit/oracle", "roll"} <= set(listed)


def test_cards_find_their_owner_after_a_companion_is_added_or_dropped(cli, journal, tmp_path):
    add_omens(cli, tmp_path)
    cli("new", "Bell", "--rules", "freeform")
    cli("play", "Bell", "oracle", "--set", "question=Rain?", "--dice", "20")
    cli("rules", "also", "Bell", "omens")
    replay = replay_last(journal)
    assert replay.advance() is None and replay.play.output()[0].roll.dice == [20]
    cli("play", "Bell", "oracle")
    cli("rules", "also", "Bell", "omens", "--drop")
    with pytest.raises(Refusal, match="no longer a companion"):
        replay_last(journal)
    cli("undo", "Bell")
    assert "silent" in replay_last(journal).play.output()[0].lines[1].text


def test_a_companion_is_a_copy_that_an_archive_carries(bell, tmp_path):
    bell("play", "Bell", "omen", "--dice", "1")
    bell("rules", "remove", "omens")
    bell("export", "Bell", "--format", "json", "--out", tmp_path / "bell.json")
    other = type(bell)(tmp_path / "other.db")
    other("import", "Bell", tmp_path / "bell.json")
    other("play", "Bell", "omen", "--dice", "3")
    assert other.show("Bell")["campaign"] == {"dread": 4}


def test_a_companion_is_free_of_the_board_games_turn(cli, tmp_path):
    add_omens(cli, tmp_path)
    cli("demo", "--no-open")
    name = next(line.split("  ")[0] for line in cli("list").out.splitlines() if "arcane-academy" in line)
    cli("rules", "also", name, "omens")
    cli("play", name, "omen", "--dice", "1")
    assert cli.show(name)["campaign"]["dread"] == 3
    cli("undo", name)
    assert cli.show(name)["campaign"]["dread"] == 2


def test_a_companion_alone_has_freeforms_sheets(cli, tmp_path):
    add_omens(cli, tmp_path)
    cli("new", "Bell", "--rules", "omens")
    cli("character", "add", "Bell", "Tess", "--set", "job=smuggler")
    assert cli.show("Bell")["characters"]["Tess"]["sheet"] == {"nerve": 0, "job": "smuggler"}


@pytest.mark.parametrize(
    ("also", "why"), [("omen", "omens"), ("boarbristle", "game already"), ("freeform", "no tables")]
)
def test_a_bad_companion_leaves_no_campaign(bell, also, why):
    assert why in bell("new", "Other", "--rules", "boarbristle", "--also", also, code=1).err
    assert "Other" not in bell("list").out


def test_the_api_starts_a_campaign_with_another_games_tables(cli):
    with api.Journal(cli.path) as journal:
        journal.new_campaign("Bell", also=["boogie-knights"])
    table = next(iter(pack_storage.read_pack("boogie-knights")["tables"]))
    cli("table", "roll", "Bell", table)


def test_another_games_moves_that_change_sheets_stay_behind(cli):
    cli("new", "Bell", "--rules", "freeform", "--also", "boogie-knights", "--also", "forged-in-the-dark")
    listed = {line.split()[0] for line in cli("moves", "Bell").out.splitlines()}
    assert "fortune" in listed and not listed & {"end-adventure", "npc", "club"}


@pytest.mark.parametrize(
    ("game", "dice"),
    [
        ("fifth-edition", "d20"),
        ("forged-in-the-dark", "a pool of d6"),
        ("fate-condensed", "4dF"),
        ("loom", "2d10"),
        ("lighthouse", "cards"),
    ],
)
def test_a_games_dice_are_read_from_its_rules(game, dice):
    assert glimpse(pack_storage.read_pack(game)).startswith(f"Played with {dice} · ")


def test_a_writers_pack_keeps_an_id_that_we_now_use(cli, tmp_path):
    cli("new", "Early", "--rules", "24xx")
    add_omens(cli, tmp_path, "24xx")
    add_omens(cli, tmp_path, "24xx")
    cli("new", "Theirs", "--rules", "24xx")
    cli("new", "Ours", "--rules", "shipped/24xx")
    assert "Omens" in cli("rules", "show", "Theirs").out
    assert "already" in cli("rules", "use", "Ours").out and cli.show("Ours")["rules"] == "shipped/24xx"
    assert "wouldn't fit" in cli("rules", "use", "Early", code=1).err
    cli("rules", "remove", "24xx")
    assert "already" in cli("rules", "use", "Ours").out
    assert "corrected" not in cli("rules", "show", "Theirs").out
    assert "wouldn't fit" in cli("rules", "use", "Theirs", code=1).err


def test_two_packs_with_one_id_for_a_deck_each_keep_their_own(cli, tmp_path):
    casting = {
        "[moves.omen]": '[moves.cast]\nfor = ["campaign"]\neffects = [{ draw = "runes" }]\n[moves.omen]'
    }
    add_omens(cli, tmp_path, **casting)
    add_omens(cli, tmp_path, "portents", **casting)
    cli("new", "Bell", "--rules", "boarbristle", "--also", "omens", "--also", "portents")
    cli("play", "Bell", "omens/cast", "--set", "card=sun")
    cli("play", "Bell", "portents/cast", "--set", "card=sun")
    cli("play", "Bell", "draw", "--set", "deck=portents/runes", "--set", "card=ice")
    drawn = {key: deck["drawn"] for key, deck in cli.show("Bell")["decks"].items()}
    assert drawn == {"runes": ["sun"], "portents/runes": ["sun", "ice"]}
    cli("play", "Bell", "shuffle", "--set", "deck=runes")
    cli("rules", "also", "Bell", "omens", "--drop")
    assert cli.show("Bell")["decks"] == {"runes": {"left": 1, "drawn": ["sun", "ice"]}}
