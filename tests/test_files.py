import errno
import os
from pathlib import Path
from threading import Timer

import pytest

from journal_tui.errors import Refusal
from journal_tui.files import remove_folder, safe_file_name, shell_word, write_atomically
from tests.support.systems import WINDOWS, needs_modes, on_windows


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "story.md"
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="no space left"):
        write_atomically(path, b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("story.md", b"old")]


def test_a_file_that_another_program_has_open_for_a_moment_is_replaced(tmp_path):
    (path := tmp_path / "story.md").write_bytes(b"old")
    (scanner := Timer(0.1, path.open("rb").close)).start()
    write_atomically(path, b"new")
    scanner.join()
    assert path.read_bytes() == b"new"


@on_windows
def test_a_file_that_stays_open_is_left_as_it_was_and_the_cause_is_named(tmp_path):
    (path := tmp_path / "story.docx").write_bytes(b"old")
    with path.open("rb"), pytest.raises(Refusal, match="open in another program"):
        write_atomically(path, b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("story.docx", b"old")]


def test_a_folder_goes_with_its_read_only_files(tmp_path):
    (objects := tmp_path / "mirror" / "objects").mkdir(parents=True)
    (objects / "pack").touch()
    (objects / "pack").chmod(0o444)
    remove_folder(tmp_path / "mirror")
    assert list(tmp_path.iterdir()) == []


def test_a_printed_path_is_quoted_as_the_shell_reads_it():
    assert shell_word(Path("tales/bell.db")) == (r"tales\bell.db" if WINDOWS else "tales/bell.db")
    assert shell_word(Path("My tales")) == ('"My tales"' if WINDOWS else "'My tales'")


@needs_modes
def test_a_private_file_is_written_through_its_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_atomically(tmp_path / "link", b"words", private=True)
    assert (tmp_path / "real").read_bytes() == b"words"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../../etc/passwd", "etc passwd"),
        ('Who? "Me": <no>', "Who Me no"),
        ("..", "Untitled"),
        ("CON", "CON_"),
        ("--force\n", "force"),
        ("x" * 300, "x" * 120),
        ("a" + "🐉" * 300, "a" + "🐉" * 29),
    ],
)
def test_any_title_makes_a_legal_name(title, name):
    assert safe_file_name(title) == name
