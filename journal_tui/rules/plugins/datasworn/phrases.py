"""The stock phrases of an outcome that have one meaning, such as "take +1 momentum"."""

import re
from collections.abc import Collection
from typing import NamedTuple

from journal_tui.rules.plugins.datasworn.book import BAD_SPOT, IN_CONTROL, INITIATIVE, NO_INITIATIVE


class Effect(NamedTuple):
    """data/sworn/outcomes.toml says what each kind does."""

    kind: str
    key: str = ""
    amount: int = 0
    by_rank: tuple[int, ...] = ()


TAKEN = "§"
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "twice": 2}
_COUNT = r"(?P<n>a|one|two|three|\d{1,2})"
_RANKED = r"(?: per [\w' ]+ rank)?:? \(?troublesome=(?P<ranks>\d[^)]*?epic=\d+(?: \w+)?)\)?"
_EACH_ABILITY = r"take (?P<n>\d) experience for each marked ability"

# What a phrase's groups `key`, `n` and `ranks` catch goes into its effect. Earlier phrases win.
_PHRASES = {
    r"take (?P<n>\+\d) health for (?:you|yourself) and any companions": Effect("rest", "health"),
    r"take (?:or give (?:up to )?|up to )(?P<n>\+\d) (?P<key>\w+)": Effect("care"),
    r"(?:give them|they suffer(?: an additional)?) (?P<n>[+-]\d) health": Effect("asset", "health"),
    r"set your (?:vehicle's )?(?P<key>\w+)(?: track)? to \+?(?P<n>\d)": Effect("set"),
    r"lose momentum \((?P<n>-\d)\)": Effect("meter", "momentum"),
    r"sacrifice resources \((?P<n>-\d)\)": Effect("meter", "supply"),
    r"(?P<key>endure harm|endure stress|withstand damage) \(-?(?P<n>\d)(?: \w+)?\)": Effect("owe"),
    r"make a suffer move \(-(?P<n>\d)\)(?:, or two suffer moves \(-\d\))?": Effect("owe"),
    r"inflict (?:your|\+(?P<n>\d)) harm": Effect("harm"),
    r"add \+(?P<n>\d) on (?:your|the) next move": Effect("forward"),
    r"(?:make (?:another|that) move now,?|swear an iron vow) and add \+(?P<n>\d)": Effect("forward"),
    r"(?<=when you do, )add \+(?P<n>\d) and take \+1 momentum on a hit": Effect("seize"),
    r"(?<=if you do, )add \+(?P<n>\d)": Effect("forward"),
    r"(?:take |suffer |in exchange for )(?:an additional )?(?P<n>[+-]\d) (?P<key>[a-z]+)": Effect("meter"),
    r"mark progress(?: (?P<n>twice))?(?: on your \w+)?(?:,? per (?:its rank|the rank of the \w+))?": Effect(
        "progress", amount=1
    ),
    rf"fill {_COUNT} (?:clock )?segments?": Effect("clock"),
    rf"mark {_COUNT} ticks? on your (?P<key>\w+?)s? (?:legacy |progress )?track": Effect("legacy"),
    r"mark the bond": Effect("legacy", "bond", 1),
    r"clear the bond": Effect("legacy", "bond", -1),
    rf"(?:mark a reward on your (?P<key>\w+?)s? legacy track|take your full legacy reward){_RANKED}": Effect(
        "legacy"
    ),
    rf"make the (?:legacy )?reward one rank lower(?:{_RANKED})?": Effect("legacy", by_rank=(0, 1, 2, 4, 8)),
    rf"mark experience{_RANKED}": Effect("xp"),
    rf"discard a single asset, and {_EACH_ABILITY}": Effect("discard"),
    rf"{_EACH_ABILITY} on your companion asset, and remove it": Effect("discard"),
    r"discard (?:the|an) asset": Effect("discard"),
    r"take (?P<n>\d) experience": Effect("xp"),
    r"clear all but one filled progress": Effect("restart"),
    r"clear all progress": Effect("wipe"),
    r"roll both challenge dice, take the lowest value, and clear that number of progress boxes": Effect(
        "setback"
    ),
    r"raise (?:the \w+'s|their) rank by one": Effect("rank"),
    r"now share a bond": Effect("bond"),
    r"abandon the expedition|lose the connection": Effect("end"),
    r"(?:are|stay) in control": Effect("position", IN_CONTROL),
    r"(?:are|stay|the fight begins with you) in a bad spot": Effect("position", BAD_SPOT),
    r"(?:your foe has|lose) initiative": Effect("position", NO_INITIATIVE),
    r"(?:have|retain|take) (?:the )?initiative|steal initiative from your foe[\w ]*": Effect(
        "position", INITIATIVE
    ),
}
_JOINED_BEFORE = re.compile(
    r"(?:^|[,;] |\b(?:and|but|then|also|you|must|may|or|each|allies(?: in \w+)?) |§ )$"
)
_JOINED_AFTER = re.compile(r"$|[,;]| (?:and|but|or|now,|in exchange|§)")


def count_of(word: str) -> int:
    return _COUNTS.get(word) or int(word)


def _filled_in(effect: Effect, caught: dict[str, str | None]) -> Effect:
    amounts = re.findall(r"(\d+) ?(box)?", caught.get("ranks") or "")
    return Effect(
        effect.kind,
        (caught.get("key") or "").replace(" ", "-") or effect.key,
        count_of(caught.get("n") or str(effect.amount)),
        effect.by_rank or tuple(int(number) * (4 if box else 1) for number, box in amounts),
    )


def find_effects(sentence: str, impacts: Collection[str]) -> tuple[list[Effect], str]:
    """The phrases that stand as clauses of their own, in order, and the sentence with each one as `TAKEN`."""
    names = "|".join(re.escape(name.replace("-", " ")) for name in impacts) or TAKEN
    impact = rf"(?: an?| the)? (?P<key>{names})(?: debility| impact| condition)?"
    phrases = _PHRASES | {f"(?:mark|are now){impact}": Effect("mark"), f"clear{impact}": Effect("clear")}
    found, rest = {}, sentence
    for pattern, usual in phrases.items():
        for hit in re.finditer(rf"\b(?:{pattern})", rest):
            effect = _filled_in(usual, hit.groupdict())
            opens = _JOINED_BEFORE.search(rest[: hit.start()]) or hit[0].startswith("in exchange")
            if opens and _JOINED_AFTER.match(rest, hit.end()) and len(effect.by_rank) in (0, 5):
                found[hit.start()] = effect
                rest = rest[: hit.start()] + TAKEN * len(hit[0]) + rest[hit.end() :]
    return [found[start] for start in sorted(found)], re.sub(f"{TAKEN}+", TAKEN, rest)
