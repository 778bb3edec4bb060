"""How long the outline, the corkboard and reading take to open, in a real pty, with 10,000 scenes.

    python -m benchmarks.scenes [--runs 5] [--folder DIR]

Each campaign is built once and kept in the folder. Linux only.
"""

import argparse
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks import campaigns
from benchmarks.bytecode import compile_the_package
from benchmarks.campaigns import NAME
from benchmarks.terminal import Terminal
from benchmarks.views import print_medians, stopwatch
from journal_tui.journal import entries
from journal_tui.journal.folding import Spot
from journal_tui.journal.history.scenes import scenes_of
from journal_tui.journal.journal import Journal
from journal_tui.journal.writing.searching import Searcher
from journal_tui.story.rows import Chapter

SCENES = 10_000
CHAPTERS = (2000, 200)
ESCAPE, OUTLINE, BOARD, READ, HOME = "\x1b", "\x0f", "\x0b", "\x12", "\x1b[H"
PALETTE = "\x10"


def build(path, chapters):
    """A scene has 100 words and a card. A third have a heading and a third a summary, in 20 parts."""
    chance = random.Random(1)
    prose, parent, players = campaigns.Prose(chance), None, None
    with Journal(path) as journal:
        campaign = journal.create(NAME, "boarbristle", first_chapter=None)
        with campaign.edit() as edit:
            for count in range(SCENES):
                number, place = divmod(count, SCENES // chapters)
                if not place:
                    part = "" if number % (chapters // 20) else f"Book {number + 1}"
                    row = Chapter(title=f"Chapter {number + 1}", parent=parent, part=part)
                    spot = Spot(parent := edit.insert(row).id)
                players = players or campaigns.Players(
                    campaign, campaigns.bring_cast(campaign, spot, 30), chance
                )
                marks = (f"## Scene {count}", "* * *", f"* * *\n\n%%Summary: Twist {count}%%")
                entries.add_prose(edit, spot, f"{marks[count % 3]}\n\n{prose.passage(100)}")
                entries.add_record(edit, spot, players.next_record())
        assert sum(len(scenes_of(campaign, chapter)) for chapter in campaign.tree.line()) >= SCENES
        campaign.folding.opening(parent)
        Searcher(campaign).catch_up()


def time_views(path, chapters, samples):
    middle = f"Chapter {chapters // 2}"
    command = [sys.executable, "-m", "journal_tui", "--db", str(path), "open", NAME, "--chapter", middle]
    with Terminal(command) as terminal:
        timed, untimed = stopwatch(terminal, samples)
        terminal.wait_for(middle)
        terminal.idle(4)
        timed("the outline, for the first time", OUTLINE, "(here)")
        untimed(ESCAPE)
        timed("the outline again", OUTLINE, "(here)")
        timed("from there, the corkboard", BOARD, "┏")
        timed("reading straight through", READ, "Reading ·")
        untimed(ESCAPE, BOARD)
        timed("to the top of the outline", HOME, "Book 1 ")
        timed("the first letter of a search", "t", "> t")
        timed("the next letter", "w", "> tw")
        untimed(ESCAPE, ESCAPE, PALETTE, "timeline")
        timed("the timeline, until the nearest chapters show", "\r", "Type a name or a date")
        untimed(ESCAPE, PALETTE, "timeline")
        timed("the timeline, until all of it is there", "\r", "No time has passed")
        untimed(ESCAPE)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()) / "journal-tui-benchmark")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for chapters in CHAPTERS:
        path, samples = options.folder / f"scenes-{chapters}.db", defaultdict(list)
        if not path.exists():
            build(unfinished := path.with_suffix(".part"), chapters)
            unfinished.rename(path)
        for _ in range(options.runs):
            time_views(path, chapters, samples)
        print_medians(samples, f"In {chapters:,} chapters")


if __name__ == "__main__":
    compile_the_package()
    main()
