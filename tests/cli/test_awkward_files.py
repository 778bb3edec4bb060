"""Files as people really save them, and exports to places that are already in use."""

import json
import tomllib

import pytest

from journal_tui.decoding import plain_spaces
from journal_tui.errors import Refusal
from journal_tui.files import safe_file_name
from journal_tui.ui.drawing.themes import load_theme
from journal_tui.ui.settings.file import read_settings
from tests.support.datasworn import ruleset


@pytest.fixture
def bell(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("new", "Bell", "--rules", "freeform")
    for name in ("Tess", "Wick"):
        cli("character", "add", "Bell", name)
        cli("chapter", "add", "Bell", name, "--pov", name)
    return cli


@pytest.mark.parametrize("part", [("--pov", "Tess"), ("--through", "Tess"), ("--chapter", "Tess")])
def test_exporting_a_part_removes_no_other_chapters_file(bell, tmp_path, part):
    bell("export", "Bell", "--out", "story/")
    bell("export", "Bell", *part, "--out", "story/")
    found = sorted(file.name for file in (tmp_path / "story").iterdir())
    assert found == ["001 Chapter 1.md", "002 Tess.md", "003 Wick.md"]


@pytest.mark.parametrize("command", ["export Bell", "map Bell", "backup"])
@pytest.mark.parametrize("suffix", ["", "-wal", "-shm"])
def test_nothing_is_written_over_the_journal(bell, command, suffix):
    assert (
        "the journal itself" in bell(*command.split(), "--force", "--out", f"journal.db{suffix}", code=1).err
    )


@pytest.mark.parametrize("command", ["export Bell", "map Bell", "backup"])
def test_someone_elses_file_is_replaced_only_when_asked(bell, tmp_path, command):
    theirs = tmp_path / "theirs.md"
    theirs.write_text("Mine.")
    assert "--force" in bell(*command.split(), "--out", theirs, code=1).err
    assert theirs.read_text() == "Mine."
    bell(*command.split(), "--out", theirs, "--force")
    bell("adjust", "Bell", "--as", "Tess", "--with", "Wick", "--set", "label=cousin")
    bell(*command.split(), "--out", theirs)
    assert theirs.read_bytes() != b"Mine."


def test_a_file_where_a_folder_is_needed_is_named(bell, tmp_path):
    (tmp_path / "story").touch()
    assert bell("export", "Bell", "--out", "story/", code=1).err == "“story” is a file, not a folder.\n"


def test_an_extension_never_hides_markdown(bell, tmp_path):
    assert "html or docx" in bell("export", "Bell", "--out", "bell.pdf", code=1).err
    assert not (tmp_path / "bell.pdf").exists()
    bell("export", "Bell", "--out", "bell.htm")
    assert "<body>" in (tmp_path / "bell.htm").read_text(encoding="utf-8")


def test_a_file_name_keeps_to_what_the_system_can_spell(monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "latin-1")
    assert safe_file_name("Café 你好 nine") == "Café nine"


def test_no_break_spaces_are_kept_inside_strings():
    source = 'a~=~"x~\\"~y"~# it\'s\nb~=~[~\'~\',~"""\n"~"""~]'.replace("~", "\xa0")
    assert tomllib.loads(plain_spaces(source)) == {"a": 'x\xa0"\xa0y', "b": ["\xa0", '"\xa0']}


def test_toml_copied_from_a_web_page_is_read(bell, tmp_path, private_home):
    bell("rules", "new", "ferry")
    pack = tmp_path / "ferry.toml"
    pack.write_text(pack.read_text("utf-8").replace(" = ", "\xa0=\xa0"), "utf-8")
    assert "No mistakes" in bell("rules", "check", pack).out
    (tmp_path / "settings.toml").write_text("focus_width\xa0= 60", "utf-8")
    assert read_settings(tmp_path / "settings.toml", {}).focus_width == 60
    themes = private_home / "config" / "themes"
    themes.mkdir(parents=True)
    (themes / "sea.toml").write_text('primary\xa0= "#224488"', "utf-8")
    assert load_theme("sea").primary == "#224488"
    (themes / "sea.toml").write_text('dark = "false"')
    with pytest.raises(Refusal, match="without quotes"):
        load_theme("sea")


@pytest.mark.parametrize("command", ["rules add", "import Copy"])
def test_a_slip_in_json_is_named_by_its_line(bell, tmp_path, command):
    whole = json.dumps(ruleset(), indent=1)
    lines = (whole if command == "rules add" else bell("export", "Bell", "--format", "json").out).split("\n")
    file = tmp_path / "edited.json"
    file.write_text("\n".join([*lines[:3], "// mine", *lines[3:]]), "utf-8")
    assert "line 4, column 1" in bell(*command.split(), file, code=1).err
    file.write_text("\n".join(lines[:9]), "utf-8")
    assert "cut short" in bell(*command.split(), file, code=1).err
