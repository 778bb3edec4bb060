"""Times the exact odds of Boogie Knights' move list and of its questions, from a cold cache.

Run: python benchmarks/picker_odds.py
"""

from collections.abc import Callable
from itertools import pairwise, product
from statistics import median
from time import perf_counter

from journal_tui.dice.features import joint_ways
from journal_tui.rules.interface.play import Play
from journal_tui.rules.interface.questions import Choose
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.plugins.contests.system import Contests
from journal_tui.storage.packs import read_pack
from journal_tui.story.records import Request
from journal_tui.story.rows import Person
from journal_tui.story.world import World

LIMIT_MS = 50
VETERAN = (
    "kung-fu d12+d8, brains d10, cool d12+d4, Banjo d12+d6, Clown d12, Cook d10, Spy d8, Poet d6, Pilot d4"
)


def picker() -> Callable[[], float]:
    """The move list, then every ability and quality option of each roll, for two veterans.

    Its function returns the longest wait for any one of these.
    """
    system = Contests(read_pack("boogie-knights"))
    sheet = system.new_sheet(GameState(World({}), {}), "npc", [("line", VETERAN)]) | {"damage/cool": 3}
    cast = {person.uid: person for person in (Person(name="Hero", kind="pc"), Person(name="Agent"))}
    sheets = dict.fromkeys(cast, sheet)
    state = GameState(World(sheets, sheets), cast)
    hero, agent = cast

    def run() -> float:
        joint_ways.cache_clear()
        system.rules.odds.clear()
        times = [perf_counter()]
        system.offers(state, hero, agent)
        for action, settings in (("unopposed", {"dn": "12"}), ("simple", {}), ("extended", {})):
            times.append(perf_counter())
            play = Play(system, state, Request(action, hero, agent, {"describe": "", **settings}))
            while isinstance(play.question, Choose):
                times.append(perf_counter())
                play.answer(play.question.open_options[1])
        return max(end - start for start, end in pairwise([*times, perf_counter()])) * 1000

    return run


def reference() -> None:
    """One opposed roll of 2d12 a side, by going through every way that it can fall."""
    sum(a + b > c + d for a, b, c, d in product(range(12), repeat=4))


def milliseconds(work: Callable[[], None]) -> float:
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def main() -> int:
    work = picker()
    pairs = [(work(), milliseconds(reference)) for _ in range(31)]
    ours, fixed = map(median, zip(*pairs, strict=True))
    print(
        f"longest wait: {ours:.2f} ms (limit {LIMIT_MS}); reference: {fixed:.2f} ms; ratio {ours / fixed:.2f}"
    )
    return int(ours >= LIMIT_MS)


if __name__ == "__main__":
    raise SystemExit(main())
