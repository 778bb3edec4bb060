import json

import pytest

from journal_tui.cli.root import run

SMALL = ["simulate", "--rules", "arcane-academy", "--players", "2", "--months", "1"]


def figures(capsys, *more):
    assert run([*SMALL, "--json", *more]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_figures_depend_on_the_seed_and_not_on_the_workers(capsys, private_home):
    alone = figures(capsys, "--games", "45", "--workers", "1")
    assert figures(capsys, "--games", "45", "--workers", "2") == alone
    assert figures(capsys, "--games", "45", "--workers", "1", "--seed", "2")["win_rate"] != alone["win_rate"]
    assert (alone["games"], sum(alone["games_played"].values())) == (45, 90)
    wins = sum(rate * alone["games_played"][name] for name, rate in alone["win_rate"].items())
    assert wins == pytest.approx(45)
    assert alone["shared_wins"] == 0
    assert 0 < alone["exam_pass_rate"] < 1
    assert not list(private_home.iterdir())


def test_without_a_play_off_wins_are_shared(capsys, tmp_path):
    pack = tmp_path / "friendly.toml"
    heading = 'format = 1\nid = "friendly"\ntitle = "Friendly"\nextends = "arcane-academy"\n'
    pack.write_text(heading + "rulings.play-off = false\n")
    assert run(["rules", "add", str(pack)]) == 0
    capsys.readouterr()
    found = figures(capsys, "--rules", "friendly", "--games", "20")
    assert 0.3 < found["shared_wins"] < 1  # one exam has only two results
    assert sum(
        rate * found["games_played"][name] for name, rate in found["win_rate"].items()
    ) == pytest.approx(20)


def test_the_report_is_on_stdout_and_progress_on_stderr(capsys):
    assert run([*SMALL, "--games", "2"]) == 0
    out, err = capsys.readouterr()
    assert "Exams passed: " in out
    assert "Playing" in err


@pytest.mark.parametrize(
    ("more", "why"),
    [
        (["--players", "9"], "at most 8"),
        (["--games", "0"], "at least 1"),
        (["--months", "0"], "at least 1"),
        (["--rules", "freeform"], "no computer players"),
    ],
)
def test_bad_input_is_refused(capsys, more, why):
    assert run([*SMALL, *more]) == 1
    assert why in capsys.readouterr().err
