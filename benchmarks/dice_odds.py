"""Times exact odds against icepool's, and how quickly the huge is refused. Needs the `test` extra."""

import contextlib
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from icepool import Die

from journal_tui.dice.distribution import odds_of
from journal_tui.dice.notation import parse
from journal_tui.errors import Refusal

LIMIT_MS = 100
# A new Die each time, because icepool caches its results on the object.
CASES: dict[str, Callable[[], Die]] = {
    "100d6": lambda: 100 @ Die(range(1, 7)),
    "4d6kh3": lambda: Die(range(1, 7)).highest(4, 3),
    "20d10kh10": lambda: Die(range(1, 11)).highest(20, 10),
    "10d6!": lambda: 10 @ Die(range(1, 7)).explode(depth=9),
}
HUGE = {
    "999999999d999999999": "999999999d999999999",
    "1000d1000": "1000d1000",
    "10,000 parentheses": "(" * 10_000 + "1" + ")" * 10_000,
}


def best_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times) * 1000


def ours(text: str) -> None:
    with contextlib.suppress(Refusal):
        odds_of(parse(text).term)


def theirs(build: Callable[[], Die]) -> list[Fraction]:
    return list(build().probabilities())


def main() -> int:
    for text, build in CASES.items():
        own, other = best_ms(partial(ours, text)), best_ms(partial(theirs, build))
        print(f"{text:<22}{own:8.2f} ms   icepool {other:8.2f} ms   ratio {own / other:.2f}")
    for name, text in HUGE.items():
        print(f"{name:<22}{best_ms(partial(ours, text)):8.2f} ms to refuse")
    return int(best_ms(partial(ours, "100d6")) > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
