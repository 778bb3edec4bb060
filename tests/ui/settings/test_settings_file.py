import pytest

from journal_tui.errors import Refusal
from journal_tui.paths import settings_path
from journal_tui.ui.editor.keys import EDITOR_COMMANDS, default_keys
from journal_tui.ui.features.table import COMMANDS, USUAL_KEYS
from journal_tui.ui.settings.choices import read_key
from journal_tui.ui.settings.file import save_settings
from journal_tui.ui.settings.loading import load_preferences


def saved(text, encoding="utf-8"):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_bytes(text.encode(encoding))
    return load_preferences(USUAL_KEYS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_however_it_was_saved(encoding):
    text = 'theme = "Light"\r\n[keys]\r\nmove = [\r\n "Ctrl+G", # mine\r\n "^B"]\r\nfind = []\r\n'
    preferences = saved(text, encoding)
    assert (preferences.theme, preferences.mistakes) == ("light", [])
    assert preferences.keys_of("move") == ["ctrl+g", "ctrl+b"]
    assert preferences.keys_of("bold") == preferences.keys_of("find") == []


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("theme = dark", 'theme = "dark"'),
        ("ascii = True", "lower case"),
        ('theme = "mauve"', "must be one of"),
        ("focus_width = true", "from 30 to 200"),
        ('ascii = "yes"', "true or false"),
        ("speling = false", "“spelling”"),
        ("typewriter = false", "on line 1 already"),
        ('move = "f11"', "under [keys]"),
        ("cards = [", "not valid TOML"),
        ('keys.move = "x"', "needed for typing"),
        ('keys.move = "ctrl+m"', "as Enter"),
        ('keys.move = "hyper+x"', "not a key"),
        ("keys.move = 3", "in quotes"),
        ('keys.mvoe = "f11"', "“move”"),
        ('keys = {move = "f11", find = "f11"}', "given to move"),
    ],
)
def test_a_mistake_names_its_line_and_the_rest_applies(lines, cause):
    preferences = saved(f"typewriter = true\n{lines}\nspelling = false\n")
    (mistake,) = preferences.mistakes
    assert "line 2" in mistake and cause in mistake
    assert preferences.typewriter and not preferences.spelling


def test_saving_keeps_comments_and_mistakes():
    saved('# mine\neditor = "a # b"  # why\noops\n\n[keys]\nmove = "f11" # near\nbold = "ctrl+g"\n')
    changes = {("editor",): "vi", ("ascii",): True, ("keys", "move"): None, ("keys", "find"): []}
    save_settings(settings_path(), changes)
    assert settings_path().read_text() == (
        '# mine\neditor = "vi"  # why\noops\nascii = true\n\n[keys]\n# near\nbold = "ctrl+g"\nfind = []\n'
    )


def test_a_first_save_makes_a_file_that_explains_itself():
    save_settings(settings_path(), {("cards",): "folded", ("keys", "move"): "f11"})
    preferences = load_preferences(USUAL_KEYS)
    assert (preferences.cards, preferences.keys_of("move"), preferences.mistakes) == ("folded", ["f11"], [])
    assert '# cards = "full"\ncards = "folded"' in settings_path().read_text()


def test_a_file_that_is_not_text_is_reported_and_never_overwritten():
    assert "not a text file" in saved("\x89PNG\0\0", "latin-1").mistakes[0]
    with pytest.raises(Refusal):
        save_settings(settings_path(), {("ascii",): True})
    assert settings_path().read_bytes() == b"\x89PNG\0\0"


def test_every_command_has_its_own_name_and_a_key_that_the_file_can_spell():
    assert not COMMANDS.keys() & EDITOR_COMMANDS.keys()
    keys = [*default_keys(), *(command.key for command in COMMANDS.values() if command.key)]
    assert len(set(keys)) == len(keys)
    assert [read_key(key) for key in keys] == keys
