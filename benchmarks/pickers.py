"""Times the move picker of every shipped game, with all its odds, in a process that has worked none out yet.

Run: python -m benchmarks.pickers [DATASWORN_FILE]...
"""

import subprocess
import sys
from itertools import product
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.bytecode import compile_the_package
from journal_tui.journal.pack_sharing.fetching import fetch_sound
from journal_tui.journal.refereeing.referee import Referee
from journal_tui.rules.interface.state import GameState
from journal_tui.storage.packs import pack_paths, read_pack
from journal_tui.story.rows import Person
from journal_tui.story.world import World

LIMIT_MS = 50
HEROES = {
    "boarbristle": "house=minerval",
    "boogie-knights": "kung-fu=d8 cool=d8 music-quality=Banjo:d8 quality=Clown:d6",
    "forged-in-the-dark": "prowl=2 skirmish=2 finesse=1 hunt=1 sway=1",
    "fate-condensed": "fight=4 athletics=3 notice=3 physique=2 stunt=Sniper:shoot:attack",
    "24xx": "skill=Stealth:d10 skill=Guns:d12 item=Vest:1",
    "breathless": "bash=d10 dash=d8 think=d6 item=Axe:d10",
    "fifth-edition": "level=5 dex=16 skill=stealth armor=Leather:11:light weapon=Rapier:1d8:finesse",
}


def timings(game: str) -> list[float]:
    """Loading the rules, the first picker, and the second, each against a fixed piece of work."""
    pack = fetch_sound(game).pack if game.endswith(".json") else read_pack(game)
    times = [process_time()]
    referee = Referee(pack)
    times.append(process_time())
    given = [pair.partition("=")[::2] for pair in HEROES.get(game, "").split()]
    hero, foe = Person(name="Hero", kind="pc"), Person(name="Foe")
    sheets = {hero.uid: referee.game.new_sheet(GameState(World({}), {}), "pc", given), foe.uid: {}}
    state = GameState(World(sheets, sheets), {hero.uid: hero, foe.uid: foe})
    spent = [times[1] - times[0]]
    for work in (lambda: referee.offers(state, hero.uid, foe.uid),) * 2 + (reference,):
        start = process_time()
        work()
        spent.append(process_time() - start)
    return [seconds * 1000 for seconds in spent]


def reference() -> None:
    sum(a + b > c + d for a, b, c, d in product(range(12), repeat=4))


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--one"]:
        print(*timings(arguments[1]))
        return 0
    print(f"{'ms of CPU':24}{'load':>8}{'first':>8}{'again':>8}{'first/reference':>17}")
    slowest = 0.0
    for game in [*pack_paths(), *arguments]:
        runs = [
            subprocess.check_output([sys.executable, "-m", "benchmarks.pickers", "--one", game]).split()
            for _ in range(5)
        ]
        load, first, again, fixed = (median(map(float, column)) for column in zip(*runs, strict=True))
        print(f"{Path(game).stem[:23]:24}{load:8.1f}{first:8.1f}{again:8.1f}{first / fixed:17.1f}")
        slowest = max(slowest, first)
    return int(slowest >= LIMIT_MS)


if __name__ == "__main__":
    compile_the_package()
    raise SystemExit(main(sys.argv[1:]))
