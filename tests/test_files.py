import errno
import os

import pytest

from journal_tui.errors import Refusal
from journal_tui.files import safe_file_name, write_atomically


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "story.md"
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="no space left"):
        write_atomically(path, b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("story.md", b"old")]


@pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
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
