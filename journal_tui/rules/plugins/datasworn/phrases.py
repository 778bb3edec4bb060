"""The stock phrases of an outcome that have one meaning, such as "take +1 momentum"."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from journal_tui.rules.plugins.datasworn.book import BAD_SPOT, IN_CONTROL, INITIATIVE, NO_INITIATIVE


class Effect(NamedTuple):
    kind: str
    key: str = ""
    amount: int = 0
    by_rank: tuple[int, ...] = ()


REWARD_TICKS = (1, 2, 4, 8, 12)
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "twice": 2}
_COUNT = r"(a|one|two|three|\d{1,2})"
_RANKED = r"(?: per [\w' ]+ rank)?:? \(?troublesome=(\d[^)]*?epic=\d+(?: \w+)?)\)?"


def count_of(word: str | None) -> int:
    return 1 if not word else _COUNTS.get(word) or int(word)


def _by_rank(text: str) -> tuple[int, ...]:
    amounts = re.findall(r"(\d+) ?(box)?", text)
    return tuple(int(number) * (4 if box else 1) for number, box in amounts)


def _impact(found: re.Match[str]) -> Effect:
    return Effect("clear" if found[1] == "clear" else "mark", found[2].replace(" ", "-"))


def _meter(found: re.Match[str]) -> Effect:
    return Effect("meter", found[2], int(found[1]))


_PHRASES: list[tuple[str, Callable[[re.Match[str]], Effect]]] = [
    (
        r"take (\+\d) health for (?:you|yourself) and any companions",
        lambda found: Effect("rest", "health", int(found[1])),
    ),
    (
        r"take (?:or give (?:up to )?|up to )(\+\d) (\w+)",
        lambda found: Effect("care", found[2], int(found[1])),
    ),
    (
        r"(?:give them|they suffer(?: an additional)?) ([+-]\d) (health)",
        lambda found: Effect("asset", found[2], int(found[1])),
    ),
    (
        r"set your (?:vehicle's )?(\w+)(?: track)? to \+?(\d)",
        lambda found: Effect("set", found[1], int(found[2])),
    ),
    (r"lose momentum \((-\d)\)", lambda found: Effect("meter", "momentum", int(found[1]))),
    (r"sacrifice resources \((-\d)\)", lambda found: Effect("meter", "supply", int(found[1]))),
    (
        r"endure (harm|stress) \(-?(\d)(?: \w+)?\)",
        lambda found: Effect("owe", f"endure-{found[1]}", int(found[2])),
    ),
    (
        r"make a suffer move \(-(\d)\)(?:, or two suffer moves \(-\d\))?",
        lambda found: Effect("owe", "", int(found[1])),
    ),
    (r"inflict (?:your|\+(\d)) harm", lambda found: Effect("harm", "", int(found[1] or 0))),
    (
        r"(?:add \+(\d) on your next move|make another move now,? and add \+(\d))",
        lambda found: Effect("forward", "", int(found[1] or found[2])),
    ),
    (r"(?:take |suffer |in exchange for )(?:an additional )?([+-]\d) ([a-z]+)", _meter),
    (
        r"mark progress(?: (twice))?(?: on your \w+)?(?:,? per (?:its rank|the rank of the \w+))?",
        lambda found: Effect("progress", "", count_of(found[1])),
    ),
    (
        rf"mark {_COUNT} ticks? on your (\w+?)s? (?:legacy |progress )?track",
        lambda found: Effect("legacy", found[2], count_of(found[1])),
    ),
    (r"mark the bond", lambda found: Effect("legacy", "bond", 1)),
    (r"clear the bond", lambda found: Effect("legacy", "bond", -1)),
    (
        rf"(?:mark a reward on your (\w+?)s? legacy track|take your full legacy reward){_RANKED}",
        lambda found: Effect("legacy", found[1] or "", by_rank=_by_rank(found[2])),
    ),
    (
        rf"make the (?:legacy )?reward one rank lower(?:{_RANKED})?",
        lambda found: Effect("legacy", by_rank=(0, *REWARD_TICKS[:-1])),
    ),
    (rf"mark experience{_RANKED}", lambda found: Effect("xp", by_rank=_by_rank(found[1]))),
    (r"take (\d) experience", lambda found: Effect("xp", "", int(found[1]))),
    (r"clear all but one filled progress", lambda found: Effect("restart")),
    (r"clear all progress", lambda found: Effect("wipe")),
    (
        r"roll both challenge dice, take the lowest value, and clear that number of progress boxes",
        lambda found: Effect("setback"),
    ),
    (r"raise (?:the \w+'s|their) rank by one", lambda found: Effect("rank")),
    (r"now share a bond", lambda found: Effect("bond")),
    (r"(?:are|stay) in control", lambda found: Effect("position", IN_CONTROL)),
    (r"(?:are|stay|the fight begins with you) in a bad spot", lambda found: Effect("position", BAD_SPOT)),
    (r"(?:your foe has|lose) initiative", lambda found: Effect("position", NO_INITIATIVE)),
    (r"(?:have|retain|take) (?:the )?initiative", lambda found: Effect("position", INITIATIVE)),
]
_PATTERNS = [(re.compile(rf"\b(?:{pattern})"), build) for pattern, build in _PHRASES]
_JOINED_BEFORE = re.compile(r"(?:^|[,;] |\b(?:and|but|then|also|you|must|may|or|allies) |§ )$")
_JOINED_AFTER = re.compile(r"$|[,;]| (?:and|but|or|in exchange|§)")
TAKEN = "§"


def find_effects(sentence: str, impacts: Collection[str]) -> tuple[list[Effect], str]:
    """The phrases that stand as clauses of their own, in order, and the sentence with each one as `TAKEN`."""
    found: list[tuple[int, Effect]] = []
    names = "|".join(re.escape(name.replace("-", " ")) for name in impacts) or TAKEN
    marking = re.compile(rf"\b(mark|clear|are now)(?: an?| the)? ({names})(?: debility| impact| condition)?")
    rest = sentence
    for pattern, build in [*_PATTERNS, (marking, _impact)]:
        for hit in pattern.finditer(rest):
            effect = build(hit)
            opens = _JOINED_BEFORE.search(rest[: hit.start()]) or hit[0].startswith("in exchange")
            if opens and _JOINED_AFTER.match(rest, hit.end()) and len(effect.by_rank) in (0, 5):
                found.append((hit.start(), effect))
                rest = rest[: hit.start()] + TAKEN * len(hit[0]) + rest[hit.end() :]
    return [effect for _, effect in sorted(found)], re.sub(f"{TAKEN}+", TAKEN, rest)
