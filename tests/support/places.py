"""Local places to sync with."""

import shutil
import subprocess

import pytest


def git(*arguments):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    return subprocess.run(
        ["git", *who, *map(str, arguments)], check=True, capture_output=True, text=True
    ).stdout


def bare_repository(path, branch="main"):
    git("init", "--bare", f"--initial-branch={branch}", path)
    return path
