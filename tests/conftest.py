from pathlib import Path

import pytest
from hypothesis import settings

from journal_tui.journal.journal import Journal
from journal_tui.ui.shell.second_keys import TELLING_VARIABLES
from tests.support.commands import CommandLine

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val):
    """pytest puts a test's id in an environment variable, whose length Windows limits."""
    if isinstance(val, str | bytes) and len(val) > 200:
        return f"{val[:20]!a} of {len(val)}"
    return None


@pytest.fixture(autouse=True, scope="session")
def files_in_utf_8():
    """On Windows too. The product names its own encodings, which test_encodings.py holds it to."""
    read, write = Path.read_text, Path.write_text
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Path,
            "read_text",
            lambda path, encoding="utf-8", *more, **named: read(path, encoding, *more, **named),
        )
        patch.setattr(
            Path,
            "write_text",
            lambda path, text, encoding="utf-8", errors=None, newline="\n": write(
                path, text, encoding, errors, newline
            ),
        )
        yield


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test touches the journals, packs, settings or dictionaries of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("JOURNAL_TUI_HOME", str(home))
    for variable in ("JOURNAL_TUI_DB", *TELLING_VARIABLES):
        monkeypatch.delenv(variable, raising=False)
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
