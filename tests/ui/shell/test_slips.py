import pytest

from journal_tui.ui.features.table import COMMANDS
from journal_tui.ui.shell.dialogs.matching import ListItem, matching
from tests.support.app import running

ITEMS = [ListItem(name, command.title, detail=command.help) for name, command in COMMANDS.items()]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("new chaptr", "new_chapter"),
        ("exprot", "export"),
        ("outlime", "outline"),
        ("statisstics", "statistics"),
        ("qit", None),
        ("zzzz", None),
    ],
)
def test_one_slip_in_a_word_of_four_letters_or_more_is_forgiven(typed, meant):
    found = [item.value for item in matching(ITEMS, typed, forgiving=True)]
    assert meant in found[:2] if meant else found == []
    assert matching(ITEMS, typed) == []


def test_a_slip_is_looked_for_only_when_nothing_matches():
    items = [ListItem(1, "Cart"), ListItem(2, "Cast")]
    assert [item.value for item in matching(items, "cast", forgiving=True)] == [2]


async def test_the_palette_forgives(journal):
    async with running(journal, journal.create("Bell", "freeform")) as writer:
        await writer.command("new chaptr")
        assert writer.app.shell.dialog.title == "New chapter"
