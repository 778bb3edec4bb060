import pytest

from journal_tui.cli.root import run
from journal_tui.journal.journal import Journal
from journal_tui.paths import settings_path


@pytest.fixture
def says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def says(*arguments, code=0):
        assert run(list(arguments)) == code
        printed = capsys.readouterr()
        return (printed.out + printed.err).partition("\n")[0]

    says("new", "Bell", "--rules", "freeform")
    return says


def test_the_setting_is_the_default(says):
    assert says("language", "Bell") == "en: English, British or American, as in your settings"
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text('nonsense\n# language = "de"\nlanguage = "FR"\n', encoding="utf-16")
    assert says("language", "Bell") == "fr: French, as in your settings"
    assert says("language", "Bell", "pt_br") == "pt-BR: Portuguese, Brazilian"
    assert says("language", "Bell", "Polish") == "pl: Polish"
    says("undo", "Bell")
    assert says("language", "Bell").startswith("pt-BR")
    assert says("language", "Bell", "") == "fr: French, as in your settings"


def test_a_slip_is_refused(says):
    assert "German" in says("new", "Other", "--rules", "freeform", "--language", "Germn", code=1)
    assert "Other" not in says("list")


def test_the_language_that_exports_once_kept_still_holds(says):
    journal = Journal()
    journal.campaign("Bell").set_setting("publishing", {"language": "de-AT"})
    journal.store.close()
    assert says("language", "Bell") == "de-AT: German (de-AT)"
    assert says("language", "Bell", "").endswith("as in your settings")


def test_it_syncs_and_goes_into_archives(says, tmp_path):
    says("new", "Cloche", "--rules", "freeform", "--language", "fr")
    says("export", "Cloche", "--format", "json", "--out", "cloche.json")
    says("--db", "second.db", "import", "Cloche", "cloche.json")
    assert says("--db", "second.db", "language", "Cloche") == "fr: French"
    (tmp_path / "place").mkdir()
    says("sync", "Cloche", "--with", "place", "--name", "Ann")
    says("--db", "third.db", "join", "place", "--name", "Bo")
    says("--db", "third.db", "language", "Cloche", "it")
    says("--db", "third.db", "sync", "Cloche")
    says("sync", "Cloche")
    assert says("language", "Cloche") == "it: Italian"
