"""Packs as a script makes and plays them."""

import pytest

from journal_tui.dice.drawing import draw
from journal_tui.dice.rolling import finish
from journal_tui.dice.tables import TableSet


def test_a_new_pack_is_checked_and_added_by_its_id(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("rules", "new", "ferry")
    assert "No mistakes" in cli("rules", "check", "ferry").out
    assert cli("rules", "add", "ferry").out.split()[-1] == "ferry"


@pytest.mark.parametrize(("face", "text"), [(2, "Rain"), (3, "(no row for 3)")])
def test_a_gap_in_a_published_table_does_not_refuse_the_roll(face, text):
    rows = [{"low": 1, "high": 2, "text": "Rain"}, {"low": 4, "text": "Sun"}]
    assert finish(draw(TableSet({"sky": {"rows": rows}}), "sky"), [face]).text == text
