"""A core word names one type, so that it means the same in any file."""

import re
from pathlib import Path

import pytest

import journal_tui

PACKAGE = Path(journal_tui.__file__).parent
HOMES = {
    "Block": "prose/blocks.py",
    "Campaign": "journal/campaign.py",
    "Card": "formats/manuscript.py",
    "Change": "story/changes.py",
    "Chapter": "story/rows.py",
    "Document": "prose/document.py",
    "Draft": "journal/draft.py",
    "Edit": "storage/edit.py",
    "Entry": "story/rows.py",
    "Fields": "story/changes.py",
    "Item": "rules/engine/sheets.py",
    "Journal": "journal/journal.py",
    "Line": "story/records.py",
    "Link": "story/tree.py",
    "Mark": "prose/blocks.py",
    "Move": "journal/play/playing.py",
    "Outcome": "rules/engine/pack.py",
    "Page": "journal/notebook/pages.py",
    "Person": "story/rows.py",
    "Reader": "storage/reader.py",
    "Record": "story/records.py",
    "Referee": "journal/refereeing/referee.py",
    "Revision": "storage/revisions.py",
    "Row": "story/rows.py",
    "Rulebook": "rules/engine/rulebook.py",
    "Span": "rules/interface/views.py",
    "Spot": "journal/folding.py",
    "Turn": "rules/engine/turn.py",
}
SOURCES = {
    path.relative_to(PACKAGE).as_posix(): path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")
}


@pytest.mark.parametrize("word", HOMES)
def test_no_other_module_defines_it(word):
    definition = re.compile(rf"^(class {word}\b|{word}(: \w+)? = )", re.MULTILINE)
    home = HOMES[word]
    found = [name for name, source in SOURCES.items() if definition.search(source)]
    assert [name for name in found if name != "api.py"] == [home]  # which keeps the names that it promised
