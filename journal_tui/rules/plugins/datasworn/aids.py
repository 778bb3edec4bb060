"""What an asset's ability gives to a roll, and what that costs, as tick boxes of the roll's form."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from journal_tui.rules.plugins.datasworn.links import plain, targets
from journal_tui.rules.plugins.datasworn.outcomes import SENTENCE_END


class Clause(NamedTuple):
    words: str
    parts: dict[str, str]
    """The groups of `_CLAUSE` that it has."""
    only: str
    """How the roll must fall: a key of `FALLS`."""


FALLS = {"": "true", "hit": "hit", "strong hit": "result = 'strong'", "miss": "not hit"}
FALLS |= {f"{fall} with a match": f"{test} and match" for fall, test in FALLS.items() if fall}
FALLS |= {"1 on your action die": "dice = 1"}
_FALL = f"(?P<only>{'|'.join(sorted(filter(None, FALLS), key=len, reverse=True))})"
_GAIN = r"(?:take \+\d \w+(?: (?:or|and) \+\d \w+)?|mark progress|inflict \+\d harm)"
_CLAUSE = re.compile(
    r"(?:,? (?:and|but)(?: must)? |, )?(?P<words>add \+(?:its )?(?P<add>\w+)"
    r"|reroll (?P<reroll>any dice|your action die|(?:any|one|both) challenge (?:dice|die))"
    r"(?: if its value is less than (?:your|the) (?:[\w ]+'s )?(?P<under>\w+))?"
    r"|count a (?P<was>strong|weak) hit as a (?P<now>strong|weak|miss)(?: hit)?"
    r"|(?P<cost>suffer -\d \w+|(?:lose momentum|sacrifice resources) \(-\d\))"
    r"|(?P<owe>(?:endure harm|endure stress|withstand damage) \(-?\d(?: \w+)?\))"
    rf"|(?P<gain>{_GAIN}(?: (?:and|or) {_GAIN})?))(?: on a {_FALL})?"
)
_START = re.compile(r"(?:(?<=[,:;•] )|(?<= and )|(?<= may )|(?<= also )|(?<= first )|^)(?=\w)")
_GATE = re.compile(rf"(?:^on|score|roll) an? {_FALL}(?=,| as you| on that)")
_NOT_NOW = re.compile(
    r"\b(?:next|they add|an ally makes|all dice|match|miss|hit|die|burn|instead)\b(?! of \+\w+\))"
    r"|(?:suffer|lose|add|take|reroll|mark|make) [^,]* (?:and|or) $|but first $|\bdo not\b"
    r"|^then, (?:when|one time)|for the duration"
)
_A_COST = re.compile(r"\[[^]]*\]\([^)]*/suffer/[^)]*\) \(-?\d")
_GOES_ON = re.compile(r"on a|then, |if you do, ")


def read_aids(text: str, move_ids: Collection[str], own_roll: bool = False) -> Iterator[list[Clause]]:
    """Each box's clauses. Where the ability has its `own_roll`, "on a hit" is about that one."""
    own, meant = {known.rpartition("/")[2] for known in move_ids}, True
    box, before = list[Clause](), ""
    for sentence in re.split(rf"\n|; (?=if |when |on a )|{SENTENCE_END.pattern}", text):
        words = plain(sentence).casefold().replace("’", "'").rstrip(". ")
        words = re.sub(r" \(decide \w+ rolling\)| before rolling", "", words)
        words = re.sub(r"(on your action die\b.*reroll) that die", r"\1 your action die", words)
        clauses, trigger = _clauses(words, before if words.startswith("if you do") else "")
        named = targets(_A_COST.sub("", sentence))
        if named or words.startswith("when"):  # any other sentence goes on about the same move
            meant = not named or any(link.rpartition("/")[2] in own for link in named)
        elsewhere = any("gain" in each.parts and not (each.only or named) for each in clauses)
        elsewhere = elsewhere or (own_roll and words.startswith("on a"))
        if elsewhere or not meant or _NOT_NOW.search(_GATE.sub("", trigger)):
            clauses = []
        if not (box and clauses and _GOES_ON.match(words)):
            yield from [box] if _gives(box) else []
            box = []
        box, before = box + clauses, words
    yield from [box] if _gives(box) else []


def _gives(box: list[Clause]) -> bool:
    return any(clause.parts.keys() & {"add", "reroll", "gain"} for clause in box)


def _clauses(words: str, before: str) -> tuple[list[Clause], str]:
    """The stock phrases that a sentence ends in, and its other words. It may hang on the one `before`."""
    for start in _START.finditer(words):
        found, at, trigger = [], start.start(), words[: start.start()]
        gate = next((each["only"] for each in _GATE.finditer(before + trigger)), "")
        while clause := _CLAUSE.match(words, at):
            parts, at = {key: part for key, part in clause.groupdict().items() if part}, clause.end()
            said = re.sub("^add |take ", "", clause["words"])
            found.append(Clause(said, parts, clause["only"] or gate))
        later = any("add" in each.parts and each.only for each in found)  # it is for some other roll
        if found and not later and re.match(r"$| when (?!making|using)| as you ", words[at:]):
            return found, trigger
    return [], words
