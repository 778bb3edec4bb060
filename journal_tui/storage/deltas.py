"""One text as the difference from another, so that revisions share what didn't change."""

import re

Delta = list[str | tuple[int, int]]
"""New text, and the start and length of stretches of the older text."""

_SENTENCE = re.compile(r"[^.\\\n。]{0,400}.?", re.DOTALL)
_WORTH_A_REFERENCE = 16


def between(old: str, new: str) -> Delta:
    """Its stretches never add up to more than all of `old`, so a short delta can't stand for a vast text."""
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    delta: Delta = [(0, head)] if head else []
    known = {found[0]: found.start() for found in _SENTENCE.finditer(old, head, len(old) - tail)}
    fresh: list[str] = []
    left = len(old) - head - tail
    for sentence in _SENTENCE.findall(new, head, len(new) - tail) if known else [new[head : len(new) - tail]]:
        last = delta[-1] if delta and not fresh else None
        if len(sentence) > left:
            fresh.append(sentence)
        elif isinstance(last, tuple) and old.startswith(sentence, sum(last)):
            delta[-1] = last[0], last[1] + len(sentence)
            left -= len(sentence)
        elif len(sentence) >= _WORTH_A_REFERENCE and sentence in known:
            delta += ["".join(fresh), (known[sentence], len(sentence))]
            fresh, left = [], left - len(sentence)
        else:
            fresh.append(sentence)
    delta += ["".join(fresh), (len(old) - tail, tail) if tail else ""]
    return [part for part in delta if part]


def applied(old: str, delta: Delta) -> str:
    return "".join(part if isinstance(part, str) else old[part[0] : part[0] + part[1]] for part in delta)


def _shared(one: str, other: str) -> int:
    """How many characters they start alike with."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one.startswith(other[low:middle], low):
            low = middle
        else:
            high = middle - 1
    return low
