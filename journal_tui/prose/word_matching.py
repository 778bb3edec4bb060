"""Which word of an earlier text each one of a later text came from."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from journal_tui.prose.matching import UNSPACED, linked_groups
from journal_tui.prose.sentences import link_sentences, sentences

_SPACED_WORD = re.compile(rf"\s*(?:(?:(?!{UNSPACED})\w)+|\S)(?:\s+\Z)?")
_MOVED = 3
"""Words and marks in a row that are taken to have moved, and not to have been written again."""


def spaced_words(text: str) -> list[str]:
    """Its words and marks, each with the space before it. Joined, they are the text."""
    return _SPACED_WORD.findall(text)


def match_words(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """For each of the `spaced_words` in `new` that has a forerunner, its index in `old`."""
    ours, theirs = _by_sentence(old), _by_sentence(new)
    texts = (
        ["".join(words[at] for at in own) for own in side] for words, side in ((old, ours), (new, theirs))
    )
    found: dict[int, int] = {}
    for earlier, later in linked_groups((link.old, link.new) for link in link_sentences(*texts)):
        before, after = (
            [at for each in earlier for at in ours[each]],
            [at for each in later for at in theirs[each]],
        )
        aligned = _align([old[at].strip() for at in before], [new[at].strip() for at in after])
        found |= {after[now]: before[was] for now, was in aligned.items()}
    return found


def _by_sentence(words: Sequence[str]) -> list[range]:
    ends = list(accumulate(map(len, words)))
    cuts = [bisect_right(ends, end) for end in accumulate(map(len, sentences("".join(words))))]
    return list(map(range, [0, *cuts], cuts))


def _align(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Phrases that have kept their order, then those that have moved, then the rest.

    The rest come last, or a comma that happens to be in order would be taken from a phrase that moved.
    """
    if old == new:
        return {at: at for at in range(len(new))}
    shortest = min(len(old), len(new))
    head = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - head) if old[~at] != new[~at]), shortest - head)
    ends = [{at: at for at in range(head)}, {len(new) + ~at: len(old) + ~at for at in range(tail)}]
    found = _together(end for end in ends if len(end) >= _MOVED)
    in_order = _shared_runs(old, new, found)
    found |= _together(run for run in in_order if len(run) >= _MOVED)
    while phrases := [run for run in _shared_runs(old, new, found) if len(run) >= _MOVED]:
        found |= _together(phrases)
    taken = set(found.values())
    found |= {at: was for at, was in _together(in_order).items() if at not in found and was not in taken}
    # A word or two have moved if they are much of all that seems new.
    left = len(new) - len(found)
    return found | _together(
        run for run in _shared_runs(old, new, found) if len(run) >= max(min(2, left), left / 2)
    )


def _shared_runs(old: Sequence[str], new: Sequence[str], found: dict[int, int]) -> list[dict[int, int]]:
    """Among the words that are not matched yet, the runs that both have in the same order."""
    from difflib import SequenceMatcher

    taken = set(found.values())
    before = [at for at in range(len(old)) if at not in taken]
    after = [at for at in range(len(new)) if at not in found]
    matcher = SequenceMatcher(None, [old[at] for at in before], [new[at] for at in after])
    return [
        dict(zip(after[later : later + size], before[earlier : earlier + size], strict=True))
        for earlier, later, size in matcher.get_matching_blocks()
    ]


def _together(runs: Iterable[dict[int, int]]) -> dict[int, int]:
    return {later: earlier for run in runs for later, earlier in run.items()}
