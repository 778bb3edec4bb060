import json

import pytest

from journal_tui.storage.packs import added_folder
from tests.support.datasworn import ruleset


@pytest.fixture
def ferry(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("rules", "new", "night-ferry").out.splitlines()[-1] == str(tmp_path / "night-ferry.toml")
    return tmp_path / "night-ferry.toml"


def test_a_new_pack_checks_is_added_and_can_be_played(cli, ferry):
    assert "No mistakes" in cli("rules", "check", ferry).out
    assert cli("rules", "add", ferry).out.splitlines()[-1] == "night-ferry"
    listed = [line.split()[0] for line in cli("rules", "list").out.splitlines()]
    ours = {"boarbristle", "boogie-knights", "arcane-academy", "freeform", "loom", "lighthouse"}
    open_games = {"forged-in-the-dark", "fate-condensed", "24xx", "breathless", "fifth-edition"}
    assert set(listed) == {"night-ferry", *ours, *open_games}
    cli("new", "Crossing", "--rules", "night-ferry")
    assert cli.show("Crossing")["rules"] == "night-ferry"


def test_a_pack_with_mistakes_is_reported_by_line_and_not_added(cli, ferry):
    ferry.write_text('titel = "Oops"\n' + ferry.read_text())
    for command in ("check", "add"):
        assert f"{ferry}:1:" in cli("rules", command, ferry, code=1).err
    assert "night-ferry" not in cli("rules", "list").out


@pytest.mark.parametrize("content", [b"", b"{", b'{"rows": []}', b"[" * 50_000, b"\x89PNG\r\n"])
def test_a_json_file_that_is_not_datasworn_is_refused(cli, tmp_path, content):
    (tmp_path / "x.json").write_bytes(content)
    assert "x.json" in cli("rules", "add", tmp_path / "x.json", code=1).err


def test_a_damaged_added_pack_does_not_hide_the_others(cli, ferry):
    cli("rules", "add", ferry)
    (added_folder() / "night-ferry.json").write_text("{")
    assert "boarbristle" in cli("rules", "list").out
    assert "damaged" in cli("new", "Crossing", "--rules", "night-ferry", code=1).err


def test_a_campaign_takes_up_an_edited_pack_only_when_told_and_can_undo_that(cli, ferry):
    cli("rules", "add", ferry)
    cli("new", "Crossing", "--rules", "night-ferry")
    ferry.write_text(ferry.read_text().replace('"Night Ferry"', '"Day Ferry"'))
    cli("rules", "add", ferry)
    assert "Night Ferry" in cli("rules", "show", "Crossing").out
    assert "Changed: title" in cli("rules", "use", "Crossing").out
    assert "Day Ferry" in cli("rules", "show", "Crossing").out
    assert "another kind of game" in cli("rules", "use", "Crossing", "boogie-knights", code=1).err
    cli("undo", "Crossing")
    assert "Night Ferry" in cli("rules", "show", "Crossing").out


def test_a_table_is_added_rolled_replaced_and_removed(cli, tmp_path):
    cli("new", "Bell", "--rules", "freeform")
    (tmp_path / "weather.txt").write_text("Rain\nFog\nSun\n")
    assert "Added" in cli("table", "add", "Bell", tmp_path / "weather.txt").out
    assert "Fog" in cli("table", "roll", "Bell", "WEATHER", "--dice", "2").out
    assert cli.show("Bell")["last"]["result"] == "Fog"
    cli("table", "roll", "Bell", "weather", "--dice", "4", code=1)
    (tmp_path / "Weather.csv").write_text("1-5,Hail\n6,Snow\n")
    assert "Replaced" in cli("table", "add", "Bell", tmp_path / "Weather.csv").out
    assert "Hail" in cli("table", "roll", "Bell", "weather", "--dice", "4").out
    cli("table", "remove", "Bell", "weather")
    assert "1d6, 2 rows" not in cli("table", "list", "Bell").out
    cli("undo", "Bell")
    assert "1d6, 2 rows" in cli("table", "list", "Bell").out


def test_an_iron_vault_campaign_plays_on_once_its_datasworn_file_is_added(cli, tmp_path):
    (tmp_path / "marsh.json").write_text(json.dumps(ruleset()), encoding="utf-16")
    added = cli("rules", "add", tmp_path / "marsh.json").out
    assert "A. Reed" in added and "CC BY 4.0" in added and added.splitlines()[-1] == "marsh"
    notes = {
        "Fen.md": "iron-vault-kind: campaign\nironvault: {playset: {type: globs, lines: ['*:marsh/**']}}",
        "Wren.md": "iron-vault-kind: character\nname: Wren\nedge: 3\nhealth: 2\nmomentum: 4",
        "Vow.md": "iron-vault-kind: progress\ntrack-type: Vow\nrank: dangerous\nprogress: 28",
    }
    (tmp_path / "vault" / "Journals").mkdir(parents=True)
    (tmp_path / "vault" / "Journals" / "Day 1.md").write_text("Wren poles out.")
    for name, facts in notes.items():
        (tmp_path / "vault" / name).write_text(f"---\n{facts}\n---\n")
    cli("import", "Fen", tmp_path / "vault")
    shown = cli.show("Fen")
    assert shown["rules"] == "marsh"
    assert [shown["characters"]["Wren"]["sheet"][key] for key in ("edge", "health", "momentum")] == [3, 2, 4]
    cli("play", "Fen", "fulfill-your-vow", "--dice", "6,7", code=None)
    assert cli.show("Fen")["last"]["result"] == "weak"  # 28 ticks are 7 boxes, which beat only the 6
