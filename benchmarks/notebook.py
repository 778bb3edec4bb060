"""How long the notebook's views take to open, in a real pty, with 2,000 linked pages beside a million words.

    python -m benchmarks.notebook [--runs 4] [--folder DIR]

The campaign is built once and kept in the folder. Linux only.
"""

import argparse
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks import campaigns
from benchmarks.bytecode import compile_the_package
from benchmarks.campaigns import LAST_WORD, NAME
from benchmarks.terminal import Terminal
from benchmarks.views import print_medians, stopwatch
from journal_tui.journal import entries
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal
from journal_tui.journal.notebook import plans
from journal_tui.journal.writing.searching import Searcher
from journal_tui.story.rows import Chapter

PAGES, WORDS_A_PAGE, LINKS_A_PAGE = 2000, 150, 4
HUB = "Hub of Everything"
"""Every other page links to it, and every tenth chapter."""
ENTER, ESCAPE, TAB, BACKSPACE, NOTEBOOK, OUTLINE, NEW, SEARCH = (
    "\r",
    "\x1b",
    "\t",
    "\x7f",
    "\x0c",
    "\x0f",
    "\x0e",
    "\x07",
)
PLAN, CLOSE = "\x1b[18;2~", "\x1b[1;5S"


def add_notebook(path):
    chance = random.Random(2)
    prose = campaigns.Prose(chance)
    titles = [HUB, *(f"{prose.passage(2).strip('.*')} {number}" for number in range(1, PAGES))]
    with Journal(path) as journal:
        campaign = journal.campaign(NAME)
        with campaign.edit() as edit:
            for title in titles:
                page = edit.insert(
                    Chapter(kind="page", title=title, tags=(chance.choice(["lore", "rules"]),))
                )
                links = (f"[[{each}]]" for each in [HUB, *chance.sample(titles, LINKS_A_PAGE - 1)])
                entries.add_prose(edit, Spot(page.id), f"{prose.passage(WORDS_A_PAGE)} {' '.join(links)}")
            for chapter in campaign.tree.line()[:-10:10]:
                entries.add_prose(edit, Spot(chapter), f"[[{HUB}]] and [[{chance.choice(titles)}]].")
            long = campaign.chapter("Long")
            edit.update(long, notes=prose.passage(2000))
            plans.add_beats(campaign, long.id, "\n".join(prose.passage(8) for _ in range(12)), 0)
        Searcher(campaign).catch_up()


def time_views(path, samples):
    with Terminal(
        [sys.executable, "-m", "journal_tui", "--db", str(path), "open", NAME, "--chapter", "Long"]
    ) as terminal:
        timed, untimed = stopwatch(terminal, samples)
        terminal.wait_for(LAST_WORD)
        terminal.idle(4)
        timed("the notebook's list", NOTEBOOK, "Notebook ·")
        timed("the first letter typed there", "h", "> h")
        untimed("ub of every")
        timed("a page that all others link to", ENTER, "Tags, rename")
        terminal.idle(0.5)
        untimed(TAB, "\x1b[B")
        timed("the list of those", ENTER, "go there")
        untimed(ESCAPE, CLOSE, NOTEBOOK, "hub of every")
        timed("that page again, until its “Linked from” shows", ENTER, "Linked from")
        untimed(CLOSE, "[")
        timed("the offers after `[[`", "[", "leave it")
        untimed(2 * BACKSPACE)
        timed("a chapter's plan", PLAN, "Plan of Long")
        untimed(CLOSE, OUTLINE)
        timed("planning in the outline", NEW, "chapter's title")
        untimed(ESCAPE, ESCAPE, SEARCH, "hu")
        timed("a key in search, matching every page", "b", "> hub")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()) / "journal-tui-benchmark")
    options = parser.parse_args()
    path, samples = options.folder / "notebook.db", defaultdict(list)
    if not path.exists():
        options.folder.mkdir(parents=True, exist_ok=True)
        campaigns.build(path, campaigns.MILLION._replace(records=6000))
        add_notebook(path)
    for _ in range(options.runs):
        time_views(path, samples)
    print_medians(samples)


if __name__ == "__main__":
    compile_the_package()
    main()
