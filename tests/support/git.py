"""Repositories on this computer, and a git that knows nothing of whoever runs the tests."""

import os
import shutil
import subprocess

import pytest


@pytest.fixture
def git_config(tmp_path, monkeypatch):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    config = tmp_path / "gitconfig"
    config.write_text("[user]\nname = Ada\nemail = ada@example.org\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(config))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return config


def git(folder, *arguments):
    subprocess.run(["git", *map(str, arguments)], cwd=folder, check=True, capture_output=True)


def commit(folder, files):
    """Makes the repository if it is missing. Returns its URL."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    for arguments in (["init"], ["add", "--all"], ["commit", "--message=Rules"]):
        git(folder, *arguments)
    return folder.as_uri()


def stand_in(folder, monkeypatch, program, script):
    """Puts a shell script before the real program."""
    if os.name == "nt":
        pytest.skip("the stand-in is a shell script")
    (folder / "bin").mkdir(exist_ok=True)
    (folder / "bin" / program).write_text(f"#!/bin/sh\n{script}\n")
    (folder / "bin" / program).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}")
