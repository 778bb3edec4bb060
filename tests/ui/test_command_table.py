import re
from pathlib import Path

import journal_tui.ui
from journal_tui.ui.editor.keys import default_keys
from journal_tui.ui.features.handlers import AT_DESK, load, needs
from journal_tui.ui.features.table import COMMANDS, FOOTER


def test_every_handler_named_in_a_string_exists():
    sources = [
        path.read_text(encoding="utf-8") for path in Path(journal_tui.ui.__file__).parent.rglob("*.py")
    ]
    handlers = {name for source in sources for name in re.findall(r'"([a-z_.]+:\w+)"', source)}
    assert handlers >= {command.handler for command in COMMANDS.values()}
    assert all(callable(load(handler)) for handler in handlers)


def test_a_command_works_on_the_start_screen_only_if_it_needs_no_campaign():
    for command in COMMANDS.values():
        kinds = needs(load(command.handler))
        assert kinds and command.anywhere != any(kind in AT_DESK for kind in kinds), command.name


def test_no_key_has_two_meanings():
    keys = [command.key for command in COMMANDS.values() if command.key] + list(default_keys())
    assert len(keys) == len(set(keys))
    assert all(COMMANDS[name].footer for name in FOOTER)
