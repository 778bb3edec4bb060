"""Start-up is mostly imports, so what may be imported before the text is on screen is held here."""

import json
import subprocess
import sys
from pathlib import Path

LISTED = Path(__file__).with_name("first_paint.txt")

PROGRAM = """
import json, os, sys
from journal_tui.cli import launch, root
from journal_tui.ui import starting

import_textual = starting.import_textual

def report(app):
    os.write(1, json.dumps([list(sys.modules), app.desk.campaign._tree is not None]).encode())
    os._exit(0)

def import_and_watch():
    import_textual()
    from journal_tui.ui.app import JournalApp
    from journal_tui.ui.editor.widget import ChapterEditor

    run = JournalApp.run
    JournalApp.run = lambda app: run(app, headless=True, size=(120, 40))
    JournalApp._after_first_paint = report
    ChapterEditor._start_styling = lambda editor: None  # in a terminal, it waits for the first paint

starting.import_textual, launch._in_terminal = import_and_watch, lambda: True
root.run(sys.argv[1:])
"""


def test_the_first_paint_imports_only_what_is_listed(cli):
    cli("new", "Bell", "--rules", "boarbristle")
    cli("write", "Bell", stdin="It was *late*.")
    cli("play", "Bell", "2d6")
    command = [sys.executable, "-c", PROGRAM, "--db", cli.path, "open", "Bell"]
    modules, read_every_chapter = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    imported = set(modules)

    ours = {name.removeprefix("journal_tui.") for name in imported if name.startswith("journal_tui.")}
    assert ours - set(LISTED.read_text().split()) == set(), "import these where they are used"
    heavy = {"ssl", "markdown_it", "pygments", "yaml", "tomlkit", "zipfile", "pycrdt", "PIL"}
    unused = {"textual.command", "textual.containers", "textual.widgets._input", "rich.table"}
    assert imported & (heavy | unused) == set()
    assert "textual.app" in imported and not read_every_chapter
