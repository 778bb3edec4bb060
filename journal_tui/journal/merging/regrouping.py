"""Finding, among the paragraphs that a writer has changed, those that passed words to one another."""

from collections import Counter
from typing import NamedTuple

from journal_tui.prose.matching import linked_groups
from journal_tui.prose.sentences import SentenceLink, link_paragraphs

_MOST = 200
"""Paragraphs rewritten at once, past which it is a new text rather than an edit."""


class Regrouping(NamedTuple):
    """Indexes of lines, in order."""

    old: list[int]
    new: list[int]


def find(old: dict[int, str], new: dict[int, str], found: dict[int, int]) -> list[Regrouping]:
    """`found` has the old line that each new one came from. Within a regrouping, this corrects it."""
    kept = {at: was for at, was in found.items() if at in new and old.get(was, new[at]) == new[at]}
    later = [at for at in new if at not in kept]
    earlier = sorted(old.keys() - {was for at, was in found.items() if at in kept or at not in new})
    deleted = set(earlier) - set(found.values())
    if not (earlier and later and 1 < len(later) + len(deleted) <= _MOST):
        return []
    links = _links(old, new, earlier, later, found)
    pairs = [(link.old, link.new) for link in links] + [(found[at], at) for at in later if at in found]
    groups = []
    for group in map(Regrouping._make, linked_groups(pairs)):
        if len(group.old) + len(group.new) > 2:
            _pass_on_ids(group, links, found)
        elif group.new[0] in found:
            continue  # a paragraph was edited, and no more
        groups.append(group)
    return groups


def _links(
    old: dict[int, str], new: dict[int, str], earlier: list[int], later: list[int], found: dict[int, int]
) -> list[SentenceLink]:
    """Between changed lines. A mark stands for each unchanged one beside them, to show which are near."""
    before, after = {at: old[at] for at in earlier}, {at: new[at] for at in later}
    marks = {
        at: was
        for at, was in found.items()
        if at not in after and any(at + step in after or was + step in before for step in (-1, 1))
    }
    before |= {was: f"\0{was}" for was in marks.values()}
    after |= {at: f"\0{was}" for at, was in marks.items()}
    return [link for link in link_paragraphs(before, after) if link.new not in marks]


def _pass_on_ids(group: Regrouping, links: list[SentenceLink], found: dict[int, int]) -> None:
    """A line is the first paragraph that it has whole, or else the one that it has most of.

    Of several lines that one was parted into, the first keeps its id.
    """
    shares = {at: Counter[int]() for at in group.new}
    for link in (link for link in links if link.new in shares):
        shares[link.new][link.old] += link.words
    homes = Counter(source for share in shares.values() for source in share)
    taken = set()
    for line, share in shares.items():
        found.pop(line, None)
        whole = [source for source in share if homes[source] == 1]
        for source in [*whole, *(source for source, _ in share.most_common())][:1]:
            if source not in taken:
                found[line] = source
                taken.add(source)
