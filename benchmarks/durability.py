"""Kills the app at random moments of nonstop typing and play, in a real pty, and sees what is left.

Run: python -m benchmarks.durability [--kills 500] [--seed 1] [--jobs 2]
It exits with 1 if a promise was broken. docs/safety.md has the method and the figures.
"""

import argparse
import json
import os
import random
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.terminal import Terminal
from journal_tui.journal import chapters, undoing
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal
from journal_tui.journal.play.playing import Move, open_entry
from journal_tui.journal.play.sheets import add_person
from journal_tui.journal.safety import checking
from journal_tui.storage import steps

CAMPAIGN = "Trial"
PROMISE = 1.0
"""Seconds of typing that a kill may cost."""
_WORD = re.compile(r"w(\d+)x")
_LONGEST_TYPING = 2.4
_DUELS = [f"\r/magic duel Morgan\r{faces}\r\r" for faces in ("1 1", "6 6")]
"""With dice of our own, so that one choice follows, and no question that would take the next words."""


@dataclass
class Typing:
    sent: list[float] = field(default_factory=list)
    """When each word was typed."""
    moves: list[tuple[int, str]] = field(default_factory=list)
    """Each move's action, after how many words."""
    shown: int = 0
    """Words that have reached the screen."""
    killed: float = 0.0


@dataclass
class Outcome:
    words: int
    moves: int
    lost_seconds: float
    faults: list[str]


def prepare(path: Path) -> None:
    with Journal(path) as journal:
        campaign = journal.create(CAMPAIGN, "boarbristle")
        start = Spot(campaign.chapter().id)
        add_person(campaign, start, "Tess", given=[("house", "minerval")])
        add_person(campaign, start, "Morgan", "npc")


def command(path: Path) -> list[str]:
    return [sys.executable, "-m", "journal_tui", "--db", str(path), "open", CAMPAIGN]


def trial(path: Path, dice: random.Random, allowed: float = PROMISE) -> Outcome:
    """Each one writes a new branch of the same journal, so the file has been through every kill before."""
    with Journal(path) as journal:
        campaign = journal.campaign(CAMPAIGN)
        chapter = chapters.add(campaign, "Again", after=campaign.tree.line()[0], branch=True).id
    with Terminal(command(path), 80, 24) as terminal:
        terminal.wait_for("Tess", timeout=120)
        typing = _type(terminal, dice)
        terminal.process.kill()
        typing.killed = time.perf_counter()
        terminal.process.wait()
    with Journal(path) as journal:
        outcome = _judge(journal.campaign(CAMPAIGN), chapter, typing, allowed)
        outcome.faults += map(str, checking.check(journal))
    return outcome


def _type(terminal: Terminal, dice: random.Random) -> Typing:
    typing, end = Typing(), time.perf_counter() + dice.uniform(0.05, _LONGEST_TYPING)
    duel_after = dice.randrange(1, 25)
    for number in count():
        if number == duel_after or dice.random() < 0.06:
            terminal.send(dice.choice(_DUELS) if number == duel_after else "\r/2d6+1\r\r")
            typing.moves.append((number, "magic-duel" if number == duel_after else "roll"))
        typing.sent.append(terminal.send(f"w{number}x "))
        terminal.idle(min(dice.uniform(0.05, 0.15), max(0.001, end - time.perf_counter())))
        typing.shown = max([typing.shown, *(int(word) + 1 for word in _WORD.findall(terminal.text))])
        if time.perf_counter() >= end:
            break
    return typing


def _judge(campaign: Campaign, chapter: int, typing: Typing, allowed: float) -> Outcome:
    entries, faults = campaign.read.entries(chapter), []
    words = [int(word) for entry in entries if entry.kind == "prose" for word in _WORD.findall(entry.body)]
    if words != list(range(len(words))):
        faults.append(f"words are missing, doubled or out of order: {words}")
    lost = typing.killed - typing.sent[len(words)] if len(words) < len(typing.sent) else 0.0
    if lost > allowed:
        faults.append(
            f"{lost:.2f} s of typing was lost; {typing.shown - len(words)} of its words had been shown"
        )
    played = [entry.record.request.action for entry in entries if entry.kind == "record"]
    asked = [action for _, action in typing.moves]
    finished = [action for after, action in typing.moves if after < max(typing.shown, len(words))]
    if played != asked[: len(played)] or len(played) < len(finished):
        faults.append(f"{finished} had finished, but the journal has {played}")
    if waiting := open_entry(campaign):
        Move.resume(campaign, waiting)
        undoing.undo(campaign)
    top = steps.top(campaign.read, undone=False)
    records = [entry.id for entry in entries if entry.kind == "record"]
    if records and (top is None or records[-1] not in [change.id for change in top.changes]):
        faults.append("the last move is in the text but not on the undo stack")
    return Outcome(len(words), len(played), lost, faults)


def series(seed: int, kills: int) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["JOURNAL_TUI_HOME"] = folder
        path, dice, outcomes = Path(folder) / "journal.db", random.Random(seed), []
        prepare(path)
        for number in range(kills):
            outcomes.append(trial(path, dice))
            print(f"seed {seed}, kill {number + 1}: {outcomes[-1]}", file=sys.stderr)
        return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="journals tried at once")
    options = parser.parse_args()
    shares = [len(range(job, options.kills, options.jobs)) for job in range(options.jobs)]
    with ProcessPoolExecutor(options.jobs) as pool:
        outcomes = [each for part in pool.map(series, count(options.seed), shares) for each in part]
    lost = sorted(round(outcome.lost_seconds, 2) for outcome in outcomes)
    faults = [fault for outcome in outcomes for fault in outcome.faults]
    figures = {
        "kills": len(outcomes),
        "words kept": sum(outcome.words for outcome in outcomes),
        "moves kept": sum(outcome.moves for outcome in outcomes),
        "seconds lost": {"median": median(lost), "p99": lost[len(lost) * 99 // 100], "most": lost[-1]},
        "faults": faults,
    }
    print(json.dumps(figures, indent=2))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
