import zipfile

import pytest

from journal_tui.cli.root import run


@pytest.fixture(autouse=True)
def bell(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "story.md").write_text("# One\n\nFirst.\n\n# Two\n\nSecond.")
    assert run(["import", "Bell", "story.md"]) == 0
    assert "2 chapters added" in capsys.readouterr().out


def test_an_export_goes_to_standard_output(capsys):
    assert run(["export", "bell", "--through", "one"]) == 0
    assert capsys.readouterr().out == "# Bell\n\n## One\n\nFirst.\n"


def test_the_extension_picks_the_format_and_the_author_is_remembered():
    assert run(["export", "Bell", "--author", "Ann", "--out", "first.epub"]) == 0
    assert run(["export", "Bell", "--out", "second.epub"]) == 0
    assert b"<dc:creator>Ann<" in zipfile.ZipFile("second.epub").read("book/package.opf")


def test_following_makes_the_folder(tmp_path):
    assert run(["export", "Bell", "--out", "book", "--follow"]) == 0
    assert (tmp_path / "book" / "002 Two.md").read_text() == "# Two\n\nSecond.\n"


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["export", "Bell", "--all", "--chapter", "One"], 2, "only one"),
        (["export", "Bell", "--pov", "Nobody"], 1, "Nobody"),
        (["export", "Bell", "--out", "story.md"], 1, "--force"),
        (["export", "Bell", "--language", "plain english"], 1, "language code"),
        (["import", "Bell", "missing.md"], 1, "missing.md"),
        (["import", "Bell", "story.md", "--encoding", "klingon"], 1, "klingon"),
    ],
)
def test_a_mistake_names_its_cause(capsys, arguments, code, cause):
    assert run(arguments) == code
    assert cause in capsys.readouterr().err
