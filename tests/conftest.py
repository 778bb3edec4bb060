import pytest
from hypothesis import settings

from journal_tui.journal.journal import Journal
from tests.support.commands import CommandLine

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test touches the journals, packs, settings or dictionaries of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("JOURNAL_TUI_HOME", str(home))
    monkeypatch.delenv("JOURNAL_TUI_DB", raising=False)
    monkeypatch.setattr("journal_tui.journal.writing.dictionaries.system_folders", list)
    return home


@pytest.fixture
def journal(tmp_path):
    with Journal(tmp_path / "journal.db") as opened:
        yield opened


@pytest.fixture
def cli(tmp_path):
    """The command line, on the same file as `journal`."""
    return CommandLine(tmp_path / "journal.db")
