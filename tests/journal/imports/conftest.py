import pytest

from journal_tui.journal.imports.importing import ImportOptions, import_files


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "book").mkdir()
    return tmp_path / "book"


@pytest.fixture
def bring(journal, folder):
    """Writes files to a folder and imports it as the campaign "Bell"."""

    def bring(files, **options):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return import_files(journal, "Bell", [folder], ImportOptions(**options))

    return bring
