"""Keys with the reference open beside keys without, and how long the reference takes to open. Linux only.

python -m benchmarks.reference [--runs 3] [--folder DIR]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks import campaigns
from benchmarks.bytecode import compile_the_package
from benchmarks.campaigns import LAST_WORD, NAME
from benchmarks.speed import ESCAPE, KEYS_A_RUN, restored
from benchmarks.terminal import Terminal, time_keys
from journal_tui.journal.journal import Journal
from journal_tui.ui.panes.panes import WISHES

CHOOSE, SWITCH, BACK, PALETTE = "\x1b[1;2S", "\x1b[Z", "\x1b[15;2~", "\x10"
ALONE = "a key, with no reference"

samples = defaultdict(list)


def layouts(path):
    with Journal(path) as journal:
        campaign = journal.campaign(NAME)
        long, same = (str(campaign.chapter(title).id) for title in ("Long", "Medium"))
        page = campaign.live_cast[0].uid
    return {
        ALONE: {},
        "a key, beside a chapter of 100,000 words": {"reference": ["chapter", long]},
        "a key, beside the same chapter": {"reference": ["chapter", same]},
        "a key, while it follows names": {"reference": ["page", page], "following": True},
    }


def start(path, wishes):
    with Journal(path) as journal:
        journal.campaign(NAME).set_setting(WISHES, wishes or None)
    command = [sys.executable, "-m", "journal_tui", "--db", str(path), "open", NAME, "--chapter", "Medium"]
    return Terminal(command, 160, 50)


def processor_seconds(terminal):
    """Of its main thread. Other programs don't blur this as they do the time to the screen."""
    return int(Path(f"/proc/{terminal.process.pid}/schedstat").read_text().split()[0]) / 1e9


def time_typing(label, path, wishes):
    with restored(path, "Medium"), start(path, wishes) as terminal:
        terminal.wait_for(LAST_WORD)
        terminal.idle(4)
        before = processor_seconds(terminal)
        samples[label, "to the screen"] += time_keys(terminal, KEYS_A_RUN)
        samples[label, "processor"].append((processor_seconds(terminal) - before) / (KEYS_A_RUN * 1.2))


def time_opening(path):
    def timed(label, keys, shown):
        before, sent = processor_seconds(terminal), terminal.send(keys)
        samples[label, "to the screen"].append(terminal.wait_for(shown) - sent)
        samples[label, "processor"].append(processor_seconds(terminal) - before)
        terminal.idle(0.5)

    def choose(label, words, shown, listing="open the list of references"):
        timed(listing, CHOOSE, "A page, chapter")
        timed("filter that list", f"\x1b[200~{words}\x1b[201~", f"> {words}")
        timed(label, "\r", shown)

    with start(path, {}) as terminal:
        terminal.wait_for(LAST_WORD)
        terminal.idle(4)
        choose("open the first reference", "osric page", "─ Osric", "open that list for the first time")
        choose("open a chapter of 100,000 words", "long chapter", "─ Long ─")
        choose("open a page", "wren page", "─ Wren")
        choose("open a sheet", "osric sheet", "─ Osric's sheet")
        choose("open a move's rules", "duel rules", "─ Magic Duel")
        timed("go back", BACK, "─ Osric's sheet")
        timed("go to the reference", SWITCH, "━ Osric's sheet")
        terminal.send(ESCAPE)
        terminal.idle(0.5)
        terminal.send(f"{PALETTE}whole cast")
        terminal.idle(1)
        timed("open the map of the whole cast", "\r", "─ The whole cast")


def report():
    medians = {key: statistics.median(values) * 1000 for key, values in samples.items()}
    print(f"{'':44}{'to the screen':>20}{'processor':>20}")
    for label in dict.fromkeys(label for label, _ in samples):
        cells = []
        for measure in ("to the screen", "processor"):
            ratio = medians[label, measure] / medians[ALONE, measure]
            cells.append(
                f"{medians[label, measure]:.1f} ms" + (f" × {ratio:.2f}" if label.startswith("a key") else "")
            )
        print(f"{label:44}{cells[0]:>20}{cells[1]:>20}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()) / "journal-tui-benchmark")
    options = parser.parse_args()
    os.environ["JOURNAL_TUI_HOME"] = str(options.folder / "home")
    path = options.folder / "million.db"
    if not path.exists():
        campaigns.build(path.with_suffix(".part"), campaigns.MILLION)
        path.with_suffix(".part").rename(path)
    for upkeep in (
        ["search", NAME, campaigns.RARE_WORD],
        ["backup", "--automatic"],
    ):  # as in a journal in daily use
        subprocess.run(
            [sys.executable, "-m", "journal_tui", "--db", path, *upkeep], check=True, capture_output=True
        )
    try:
        for _ in range(options.runs):  # they take turns, so a busy moment is shared among them
            for label, wishes in layouts(path).items():
                time_typing(label, path, wishes)
            time_opening(path)
    finally:
        with Journal(path) as journal:
            journal.campaign(NAME).set_setting(WISHES, None)
    report()


if __name__ == "__main__":
    compile_the_package()
    main()
