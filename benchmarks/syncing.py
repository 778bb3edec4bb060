"""What syncing a million words costs. Run: python -m benchmarks.syncing

Each figure is a whole command, start-up included: its wall time, its processor time and its peak memory.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.bytecode import compile_the_package
from benchmarks.campaigns import MILLION, NAME, Prose, build
from benchmarks.terminal import Terminal, time_keys

SAMPLES = 5
SENDS = 200
WORDS = 72

Cost = tuple[float, float, float]


def run(journal: Path, *arguments: object, given: str = "") -> Cost:
    command = [sys.executable, "-m", "journal_tui", "--db", journal, *map(str, arguments)]
    started = time.perf_counter()
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True)
    child.stdin.write(given)
    child.stdin.close()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    assert status == 0
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def show(what: str, costs: list[Cost]) -> None:
    wall, processor, memory = map(statistics.median, zip(*costs, strict=True))
    print(f"  {what}: {wall:.2f} s, {processor:.2f} s of processor, {memory:.0f} MB", flush=True)


def size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def send(journal: Path, prose: Prose) -> Cost:
    run(journal, "write", NAME, given=prose.passage(WORDS))
    return run(journal, "sync", NAME)


def measure(first: Path, second: Path, place: Path) -> None:
    prose = Prose(random.Random(place.name))
    print(place.name)
    show("the first sync", [run(first, "sync", NAME, "--with", place)])
    show("joining", [run(second, "join", place)])
    for journal in (first, second):
        run(journal, "backup")  # or an automatic one would run beside what is timed
        run(journal, "sync", NAME)
    show("list, for comparison", [run(first, "list") for _ in range(SAMPLES)])
    show("nothing new", [run(first, "sync", NAME) for _ in range(SAMPLES)])
    sending, taking, before = [], [], size(place)
    for _ in range(SAMPLES):
        sending.append(send(first, prose))
        taking.append(run(second, "sync", NAME))
    show(f"sending a paragraph, in {(size(place) - before) // SAMPLES:,} bytes", sending)
    show("taking it", taking)
    sending = [send(first, prose) for _ in range(SENDS)]
    show(f"sending, after {SENDS} more", [send(first, prose) for _ in range(SAMPLES)])
    show("list, again", [run(first, "list") for _ in range(SAMPLES)])
    show("the slowest of those sends", [max(sending)])
    print(f"  the place: {size(place) / 1e6:.0f} MB; the journal: {first.stat().st_size / 1e6:.0f} MB")


def measure_keys(journal: Path, what: str) -> None:
    """In bursts, each begun just as the pause after the last one starts a sync."""
    with Terminal([sys.executable, "-m", "journal_tui", "--db", str(journal), "open", NAME]) as terminal:
        terminal.wait_for("saved")
        terminal.send("\r" * 50)  # the letters of an earlier run must be off the screen
        keys = []
        for _ in range(8):
            terminal.idle(3)
            keys += time_keys(terminal, 15)
            assert "NOT SAVED" not in terminal.text
    cuts = statistics.quantiles(keys, n=20)
    print(f"a key, {what}: median {cuts[9] * 1000:.1f} ms, 95th percentile {cuts[18] * 1000:.1f} ms")


if __name__ == "__main__":
    compile_the_package()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:  # the last sync outlives its app
        folder = Path(name)
        if os.fork() == 0:  # or this process's memory would count as each child's peak
            build(folder / "first.db", MILLION)
            os._exit(0)
        os.wait()
        print(f"the journal: {(folder / 'first.db').stat().st_size / 1e6:.0f} MB")
        subprocess.run(["git", "init", "--quiet", "--bare", folder / "place.git"], check=True)
        for kind in ("folder", "place.git"):
            measure(folder / "first.db", folder / f"{kind}.db", folder / kind)
        measure_keys(folder / "folder.db", "with a place")
        run(folder / "folder.db", "sync", NAME, "--stop")
        measure_keys(folder / "folder.db", "with none")
