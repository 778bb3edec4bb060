"""What a release wrote for other computers is still read."""

import shutil

import pytest

from tests.support.saved_sharing import PACKS, PLACE, saved_pack


def test_the_saved_place_is_joined_and_played_on(cli, tmp_path):
    shutil.unpack_archive(PLACE, tmp_path / "place")
    cli("join", tmp_path / "place")
    cli("check")
    story = cli("export", "Bell", "--pages").out
    assert all(words in story for words in ("The bell rang nine. 鐘 🔔", "Nobody came.", "It leans."))
    assert "data:image/png" in cli("export", "Bell", "--format", "html").out
    state = cli.show("Bell")
    assert (state["characters"]["Tess"]["sheet"]["stress"], state["time"]["text"]) == (3, "Day 3")
    assert "success" in cli("play", "Bell", "fortune", "--dice", "6").out
    assert "expected" in cli("play", "Bell", "scene", "--dice", "12").out.lower()
    cli("sync", "Bell")


@pytest.mark.parametrize("name", PACKS)
def test_a_saved_pack_has_no_mistakes(cli, name):
    assert "No mistakes" in cli("rules", "check", saved_pack(name, 2)).out
