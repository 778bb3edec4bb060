import json

import pytest

from journal_tui.formats import sources
from journal_tui.journal.archives import archive_file


@pytest.fixture
def exported(cli, tmp_path, monkeypatch):
    """An archive that is past the limit for other files."""
    cli("new", "Bell", "--rules", "freeform")
    cli("write", "Bell", stdin="The bell rang nine. " * 500)
    cli("export", "Bell", "--out", tmp_path / "bell.json")
    monkeypatch.setattr(archive_file, "ANY_FILE", 5000)
    monkeypatch.setattr(sources, "LARGEST_IMPORT", 5000)
    return tmp_path / "bell.json"


@pytest.mark.parametrize("saved", [bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")])
def test_our_own_archive_is_read_whatever_its_size(cli, exported, saved):
    exported.write_bytes(saved(exported.read_bytes()))
    assert "2,000 words" in cli("import", "Again", exported).out


@pytest.mark.parametrize("out", ["bell.md", "bell.txt", "bell.docx", "chapters/"])
def test_so_is_any_other_export_but_not_a_stranger_of_that_size(cli, exported, tmp_path, out):
    cli("export", "Bell", "--out", f"{tmp_path}/{out}")
    cli("import", "Again", tmp_path / out)
    assert cli("export", "Again").out.count("The bell rang nine.") == 500
    (tmp_path / "other.md").write_text("word " * 2000)
    assert "the limit is" in cli("import", "Again", tmp_path / out, tmp_path / "other.md", code=1).err


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-300],
        lambda data: data[:60] + bytes(9000) + b"}",
        lambda data: json.dumps(json.loads(data) | {"entries": [[]] * 5000}).encode(),
        lambda data: b"[" * 9000,
    ],
)
def test_what_only_looks_like_one_meets_the_limit(cli, exported, spoil):
    exported.write_bytes(spoil(exported.read_bytes()))
    assert "the limit is" in cli("import", "Again", exported, code=1).err
