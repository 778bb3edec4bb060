import contextlib
import tomllib
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import PACK
from journal_tui.journal.own_rules.keeping import DECK, FIELD, ROLL
from journal_tui.journal.play import corrections, taking_up
from journal_tui.storage.packs import pack_headings, read_pack
from tests.rules.released import games as released_games
from tests.support.own_rules import preview, remove, save

STRESS = {"kind": "meter", "meter-max": "4", "meter-start": "1"}
HOLD_ON = {
    "dice": "2d6 + Grit",
    "2-effects": "stress +1",
    "last-text": "It {slips}",
    "last-effects": "stress+2, Grit-1",
}


def start(journal, cli, rules, name="Bell"):
    cli("new", name, "--rules", rules)
    cli("character", "add", name, "Tess", *(["--set", "house=leontes"] if "boar" in rules else []))
    return journal.campaign(name)


def house_rules(campaign):
    save(campaign, FIELD, "Grit", {"number-start": "2"})
    save(campaign, FIELD, "Stress", STRESS)
    save(campaign, ROLL, "Hold On", HOLD_ON)
    save(campaign, DECK, "Omens", {"row-1": "The Well: What looks back?", "row-2": "Crow, Ash"})
    return campaign


@pytest.fixture
def bell(journal, cli):
    return house_rules(start(journal, cli, "freeform"))


def sheet(cli, name="Bell"):
    return cli.show(name)["characters"]["Tess"]["sheet"]


def plays_by_house_rules(cli, name):
    cli("play", name, "hold-on", "--dice", "3,2")
    assert cli.show(name)["last"] | {"dice": 0} == {
        "action": "hold-on",
        "dice": 0,
        "modifier": 2,
        "total": 7,
        "result": "weak-hit",
    }
    assert "It {slips}" in cli("play", name, "Hold On", "--dice", "1,1").out
    assert (sheet(cli, name)["stress"], sheet(cli, name)["grit"]) == (4, 1)
    assert "What looks back?" in cli("play", name, "draw", "--set", "deck=omens", "--set", "card=well").out
    assert cli.show(name)["decks"]["omens"]["left"] == 2


@pytest.mark.parametrize("rules", ["freeform", "boarbristle"])
def test_own_rules_play_and_are_exported_as_a_short_pack(journal, cli, tmp_path, rules):
    house_rules(start(journal, cli, rules))
    plays_by_house_rules(cli, "Bell")
    cli("rules", "export", f"my-{rules}", "--from", "Bell", "--out", tmp_path / "mine.zip")
    written = tomllib.loads(
        zipfile.ZipFile(tmp_path / "mine.zip").read(f"my-{rules}/my-{rules}.toml").decode()
    )
    assert (written["extends"], list(written["moves"])) == (rules, ["hold-on"])
    cli("rules", "add", tmp_path / "mine.zip")
    start(journal, cli, f"my-{rules}", "Other")
    plays_by_house_rules(cli, "Other")
    cli("rules", "use", "Bell", f"my-{rules}")


def test_an_export_keeps_the_order_of_results(bell, cli, tmp_path):
    save(bell, ROLL, "Try", {"1": "Hurrah!"})
    cli("rules", "export", "mine", "--from", "Bell", "--out", tmp_path)
    cli("rules", "add", tmp_path / "mine.zip")
    assert list(read_pack("mine")["moves"]["try"]["roll"]["results"]) == ["hurrah", "weak-hit", "miss"]


def test_a_changed_copy_of_the_game_is_exported_whole(journal, cli, tmp_path):
    campaign = house_rules(start(journal, cli, "boarbristle"))
    campaign.set_setting(PACK, campaign.settings[PACK] | {"about": "As it was."})
    cli("rules", "export", "my-boar", "--from", "Bell", "--out", tmp_path / "mine.zip")
    assert "As it was." in cli("rules", "add", tmp_path / "mine.zip").out
    start(journal, cli, "my-boar", "Other")
    plays_by_house_rules(cli, "Other")


@pytest.mark.parametrize(
    ("answers", "odds"),
    [
        ({"dice": "2d6+grit"}, "2d6+2: strong hit 42% · weak hit 42% · miss 17%"),  # 15, 15 and 6 of 36
        ({"dice": "2d6-grit", "2-when": "7-9"}, "2d6-2: strong hit 3% · weak hit 25% · miss 72%"),
        (
            {"dice": "(grit)d6kh1", "1-when": "6", "2-when": "4 to 5"},
            "strong hit 31% · weak hit 44% · miss 25%",
        ),
        (
            {"dice": "d20", "1-when": "natural = 1", "2-when": "at most grit * 5"},
            "5% · weak hit 45% · miss 50%",
        ),
        ({"dice": "2d4", "1": "Pair!", "1-when": "doubles", "2": ""}, "Pair! 25% · miss 75%"),
        ({"dice": "3d6", "1": "", "2": "", "last": ""}, "Tess rolls 3d6"),
    ],
)
def test_the_odds_are_shown_before_a_roll_is_saved(bell, answers, odds):
    assert preview(bell, ROLL, answers).endswith(odds)


@pytest.mark.parametrize(
    ("section", "name", "answers", "why"),
    [
        (ROLL, "", {}, "needs a name"),
        (ROLL, "Oracle", {}, "already"),
        (ROLL, "Try", {"dice": "2d6+grti"}, "Did you mean “grit”"),
        (ROLL, "Try", {"dice": "2d6+"}, "can't be read"),
        (ROLL, "Try", {"dice": "2d6+grit", "for": "campaign"}, "isn't on the sheet of whoever"),
        (ROLL, "Try", {"1-when": ""}, "Say when"),
        (ROLL, "Try", {"1-when": "foo(3)"}, "no function"),
        (ROLL, "Try", {"1-effects": "luck +1"}, "no field “luck”"),
        (ROLL, "Try", {"1-effects": "things go well"}, "isn't an effect"),
        (ROLL, "Try", {"1-effects": "table nowhere"}, "no table"),
        (ROLL, "Adjust", {}, "adjust"),
        (FIELD, "Grit", {}, "already"),
        (FIELD, "Total", {}, "total"),
        (FIELD, "D6", {}, "something else"),
        (FIELD, "Luck", {"number-start": "9", "number-max": "3"}, "outside"),
        (FIELD, "Luck", {"kind": "die", "die-start": "d7"}, "d7"),
        (FIELD, "Luck", {"kind": "choice"}, "two options"),
        (DECK, "Tarot", {"row-1": "A"}, "already"),
        (DECK, "Runes", {"row-1": "Sun, sun"}, "same name"),
        (DECK, "Runes", {"cards": "playing-cards", "row-1": "cups: Why?"}, "no card “cups”"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(bell, section, name, answers, why):
    before = bell.own_rules
    with pytest.raises(Refusal, match=why):
        save(bell, section, name, answers)
    assert bell.own_rules == before


PIECES = [
    "grit",
    "Stress",
    "2d6",
    "999d999!",
    "d",
    "(",
    ")",
    "+",
    "-",
    "=",
    " ",
    " or ",
    ",",
    "'",
    "{",
    "total",
    "7",
    "²",
    ".",
]
PIECES += ["table ", "draw ", "tick ", "next ", "gain ", "omens", ":", "other", "me", "/0", "under ", "é"]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["dice", "1", "1-when", "1-text", "1-effects", "last", "row-1"]),
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
)
def test_whatever_is_typed_gives_a_preview_or_a_refusal(bell, key, typed):
    with contextlib.suppress(Refusal):
        assert preview(bell, DECK if key == "row-1" else ROLL, {key: typed.strip()})


def test_every_kind_of_field_can_be_changed_by_a_roll(bell, cli):
    save(bell, FIELD, "Raw Might", {"kind": "die", "die-start": "8"})
    save(bell, FIELD, "Wanted", {"kind": "flag"})
    save(bell, FIELD, "Motto", {"kind": "text", "text-start": "Onward"})
    save(bell, FIELD, "Gear", {"kind": "list", "list-max": "3"})
    season = {
        "kind": "choice",
        "for": "campaign",
        "choice-options": "Early spring, Summer",
        "choice-start": "early spring",
    }
    save(bell, FIELD, "Season", season)
    assert cli.show("Bell")["campaign"] == {"season": "early-spring"}
    effects = (
        "raw might -1, wanted = yes, motto = Don't stop, gear + Rope, season = summer, tick Alarm, draw Omens"
    )
    save(
        bell,
        ROLL,
        "Climb",
        {"dice": "raw might + d4", "last-effects": f"{effects}, stress +1d4 or They see you"},
    )
    cli("play", "Bell", "climb", "--dice", "5,1,2", "--choose", "stress-1d4")
    assert sheet(cli) == {
        "grit": 2,
        "stress": 3,
        "raw-might": "d6",
        "wanted": True,
        "motto": "Don't stop",
        "gear": ["Rope"],
    }
    assert cli.show("Bell")["campaign"] == {"season": "summer"}
    assert "Alarm: 1/6" in cli("show", "Bell").out
    assert "= 5" in cli("play", "Bell", "1d6+grit", "--dice", "3").out


def test_a_roll_can_be_rolled_as_one_of_the_games(journal, cli):
    campaign = start(journal, cli, "boarbristle")
    answers = {"like": "encounter", "on-strong-effects": "gain xp", "on-miss-effects": "next escape trouble"}
    save(campaign, ROLL, "Raid the Cook's Pantry", answers)
    cli("play", "Bell", "raid-the-cooks-pantry", "--dice", "6,6")
    assert sheet(cli)["xp"] == 1
    cli("play", "Bell", "raid-the-cooks-pantry", "--dice", "1,1")
    assert cli.show("Bell")["characters"]["Tess"]["next"] == ["escape-trouble"]


def test_editing_keeps_values_and_removing_spares_what_a_roll_needs(bell, cli):
    cli("adjust", "Bell", "--as", "Tess", "--set", "stress=3")
    save(bell, FIELD, "Strain", {"meter-max": "9"}, old="stress")
    assert "Strain: 3" in cli("show", "Bell").out
    with pytest.raises(Refusal, match="kind can't change"):
        save(bell, FIELD, "Strain", {"kind": "list"}, old="stress")
    with pytest.raises(Refusal, match="break your roll “Hold On”"):
        remove(bell, "stress")
    remove(bell, "hold-on")
    cli("play", "Bell", "hold-on", code=1)
    cli("undo", "Bell")
    cli("play", "Bell", "hold-on")


def test_the_board_game_takes_only_decks(journal, cli, tmp_path):
    campaign = journal.create("Bell", "arcane-academy")
    with pytest.raises(Refusal, match="decks, tables and companions"):
        save(campaign, FIELD, "Grit")
    save(campaign, DECK, "Moods", {"cards": "playing-cards", "row-1": "Heart: Who do you miss?"})
    assert "you miss" in cli("play", "Bell", "draw", "--set", "deck=moods", "--set", "card=QH").out
    assert "companion" in cli("rules", "export", "moods", "--from", "Bell", "--out", tmp_path).out
    cli("rules", "add", tmp_path / "moods.zip")


@pytest.mark.parametrize(
    ("version", "stat", "modifier"),
    [(1, "ambition", 1), (2, "ambition", 1), (2, "playbook", 2), (2, "any", -1)],
)
def test_a_move_from_the_released_form_plays_on_and_outlives_other_rules(
    journal, cli, tmp_path, version, stat, modifier
):
    campaign = start(journal, cli, "boarbristle")
    on = {"strong": {"text": "", "effects": [{"gain": "xp"}], "choose": [], "options": {}}}
    move = {"name": "Ring", "about": "", "stat": stat, "other": "optional", "on": on}
    pack = released_games.load("boarbristle")["pack"]
    ring = ("play", "Bell", "ring", "--dice", "6,6", *(("--set", "trait=cunning") if stat == "any" else ()))
    campaign.set_setting(PACK, pack | {"moves": pack["moves"] | {"ring": move}})
    campaign.set_setting("own moves", ["ring"])
    cli(*ring)
    assert "ring" not in cli("rules", "use", "Bell").out
    assert "already" in cli("rules", "use", "Bell").out
    (tmp_path / "house.toml").write_text(
        f'format = {version}\nid = "house"\ntitle = "House"\nextends = "boarbristle"'
    )
    cli("rules", "add", tmp_path / "house.toml")
    assert "ring" not in cli("rules", "use", "Bell", "house").out
    cli(*ring)
    assert (sheet(cli)["xp"], cli.show("Bell")["last"]["modifier"]) == (2, modifier)
    remove(campaign, "ring")
    cli("play", "Bell", "ring", code=1)


@pytest.mark.parametrize("game", ["my-game", "night-ferry", "hedge-witches"])
def test_a_pack_of_format_2_builds_on_one_of_format_1(cli, tmp_path, game):
    cli("rules", "add", Path(__file__).parents[1] / "rules" / "released" / "packs" / f"{game}.toml")
    more = (
        'format = 2\nid = "more"\ntitle = "More"\nextends = "{}"\n[moves.rest]\neffects = [{{ gain = "{}" }}]'
    )
    (tmp_path / "more.toml").write_text(more.format(game, "vigour"))
    assert cli("rules", "check", tmp_path / "more.toml", code=1).err.count("more.toml:") == 1
    (tmp_path / "more.toml").write_text(more.format(game, "vigour") + "\n[sheet.vigour]")
    cli("rules", "add", tmp_path / "more.toml")


def test_no_shipped_game_fits_the_sheets_of_another(journal):
    games = [pack.id for pack in pack_headings() if not pack.companion]
    for old in games:
        campaign = journal.create(old, old)
        assert [new for new in games if not taking_up.misfit(campaign, read_pack(new))] == [old]


def test_a_corrected_pack_is_offered_once_and_own_rules_outlive_it(journal, cli):
    campaign = house_rules(start(journal, cli, "boarbristle"))
    assert corrections.untold(campaign) is None
    campaign.set_setting(PACK, campaign.settings[PACK] | {"about": "With a mistake."})
    assert corrections.untold(campaign) == read_pack("boarbristle")
    assert corrections.untold(campaign) is None
    assert "has been corrected" in cli("rules", "show", "Bell").out
    assert "Changed: about" in cli("rules", "use", "Bell").out
    plays_by_house_rules(cli, "Bell")
