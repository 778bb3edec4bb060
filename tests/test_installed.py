"""The package as a wheel lays it out, away from the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Just what pyproject.toml puts in the wheel, each where it says."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    folder = tmp_path_factory.mktemp("site")
    for source, target in ({name: name for name in wheel["packages"]} | wheel["force-include"]).items():
        shutil.copytree(CHECKOUT / source, folder / target)
    return folder


@pytest.fixture
def python(site, tmp_path):
    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-X", "warn_default_encoding", "-W", "error::EncodingWarning", *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(site)},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_it_finds_its_games_and_samples(python):
    python("-m", "journal_tui", "demo", "--no-open")
    listed = python("-m", "journal_tui", "list")
    assert all(game in listed for game in ("boarbristle", "boogie-knights", "arcane-academy"))
    python("-m", "journal_tui", "rules", "new", "ferry")
    assert "No mistakes" in python("-m", "journal_tui", "rules", "check", "ferry.toml")


def test_it_finds_its_themes(python, site):
    code = "from journal_tui.ui.drawing.themes import theme_files; print(*theme_files().values(), sep='\\n')"
    found = [Path(line) for line in python("-c", code).splitlines()]
    assert all(site in path.parents for path in found)
    assert {path.name for path in found} == {path.name for path in (CHECKOUT / "themes").glob("*.toml")}
