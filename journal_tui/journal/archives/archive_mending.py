"""After rows have been joined one by one: putting right what only shows in the whole."""

from itertools import groupby, pairwise

from fractional_indexing import generate_n_keys_between

from journal_tui.journal.archives.archive_format import children_of, reachable
from journal_tui.journal.archives.archive_history import Items, State
from journal_tui.prose.text import name_key
from journal_tui.story.rows import encode

Children = dict[str | None, list[str]]


def mend(state: State, mine: State, theirs: State) -> list[str]:
    """Changes `state`, and says what the writer should know of it."""
    remarks = _bring_back(state, mine, theirs) + _bring_back(state, theirs, mine)
    chapters = state["chapters"]
    _break_loops(chapters)
    remarks += _join_lines(chapters, mine["chapters"], theirs["chapters"])
    for siblings in children_of(chapters).values():
        for before, uid in pairwise(siblings):
            if chapters[uid].fields["rank"] <= (rank := chapters[before].fields["rank"]):
                chapters[uid] = chapters[uid].changed(rank=rank + 1)
    if not any(chapter.live for chapter in chapters.values()):
        first = reachable(chapters)[0]
        chapters[first] = chapters[first].changed(shelf="live")
    entries = state["entries"]
    by_chapter: dict[str, list[str]] = {}
    for uid, entry in entries.items():
        by_chapter.setdefault(entry.fields["chapter"], []).append(uid)
    for uids in by_chapter.values():
        _keep_runs_together(entries, uids, mine["entries"], theirs["entries"])
        _part_ties(entries, uids)
    return remarks + _part_namesakes(state["people"], mine["people"], theirs["people"])


def _bring_back(state: State, side: State, other: State) -> list[str]:
    """Chapters and people that `other` deleted, while `side` went on writing in or about them."""
    seen = other["entries"]
    fresh = [
        state["entries"][uid].fields
        for uid, entry in side["entries"].items()
        if entry.live and not (uid in seen and seen[uid].knows(entry))
    ]
    written_in = {entry["chapter"] for entry in fresh if entry["shelf"] == "live"}
    cards = encode([entry["body"] for entry in fresh if entry["kind"] != "prose"])
    remarks = []
    for kind, label, used in (("chapters", "title", written_in), ("people", "name", cards)):
        for uid, item in side[kind].items():
            if item.live and not state[kind][uid].live and uid in used:
                state[kind][uid] = state[kind][uid].changed(shelf="live")
                remarks.append(f"“{item.fields[label]}” was deleted in one copy and used in the other: kept.")
    return remarks


def _line_from(start: str | None, children: Children) -> list[str]:
    line = [] if start is None else [start]
    while following := children.get(line[-1] if line else None):
        line.append(following[0])
    return line


def _break_loops(chapters: Items) -> None:
    """Chapters moved behind one another, one in each copy, go to the end of the main line."""
    while lost := chapters.keys() - set(reachable(chapters)):
        trail = [min(lost)]
        while (parent := chapters[trail[-1]].fields["parent"]) not in trail:
            trail.append(parent)
        line = _line_from(None, children_of(chapters))
        chapters[parent] = chapters[parent].changed(parent=line[-1] if line else None, rank=0)


def _join_lines(chapters: Items, mine: Items, theirs: Items) -> list[str]:
    """Where each copy continued a line in its own way, one continuation follows the other."""
    remarks = []
    ours, others = _live_children(mine), _live_children(theirs)
    for parent in sorted(ours.keys() & others.keys(), key=str):
        one, two = ours[parent][0], others[parent][0]
        if one in others[parent] or two in ours[parent]:
            continue
        if any(chapters[uid].fields["parent"] != parent for uid in (one, two)):
            continue
        children = _live_children(chapters)
        if not {one, two} <= set(children.get(parent, ())):
            continue
        lines = [_line_from(uid, children) for uid in sorted((one, two))]
        first, second = sorted(lines, key=lambda line: sum(uid in mine and uid in theirs for uid in line))
        rank = min(chapters[uid].fields["rank"] for uid in (one, two))
        chapters[first[0]] = chapters[first[0]].changed(rank=rank)
        ranks = [chapters[uid].fields["rank"] for uid in children_of(chapters).get(first[-1], [])]
        chapters[second[0]] = chapters[second[0]].changed(parent=first[-1], rank=max(ranks, default=-1) + 1)
        before, after = (chapters[uid].fields["title"] for uid in (first[-1], second[0]))
        remarks.append(f"Both copies went on from the same chapter, so “{after}” now follows “{before}”.")
    return remarks


def _live_children(chapters: Items) -> Children:
    """Those that are live, or that a live chapter stands behind."""
    needed: set[str | None] = set()
    for uid in reversed(reachable(chapters)):
        if chapters[uid].live or uid in needed:
            needed |= {uid, chapters[uid].fields["parent"]}
    return children_of({uid: chapter for uid, chapter in chapters.items() if uid in needed})


def _keep_runs_together(entries: Items, uids: list[str], mine: Items, theirs: Items) -> None:
    """What each copy added at one place stays in one piece, rather than shuffled into the other's."""
    uids.sort(key=lambda uid: (entries[uid].fields["position"], uid))
    positions = [entries[uid].fields["position"] for uid in uids]
    for added, together in groupby(uids, key=lambda uid: (uid in mine) != (uid in theirs)):
        run = list(together)
        first = [uid for uid in run if (uid in mine) == (run[0] in mine)]
        if added and len(first) < len(run):
            start = entries[run[0]].fields["position"]
            _spread(entries, first, max((key for key in positions if key < start), default=None), start)


def _part_ties(entries: Items, uids: list[str]) -> None:
    uids.sort(key=lambda uid: (entries[uid].fields["position"], uid))
    groups = [(key, list(tied)) for key, tied in groupby(uids, lambda uid: entries[uid].fields["position"])]
    for (position, tied), (following, _) in zip(groups, [*groups[1:], (None, [])], strict=True):
        if len(tied) > 1:
            _spread(entries, tied[1:], position, following)


def _spread(entries: Items, uids: list[str], after: str | None, before: str | None) -> None:
    for uid, key in zip(uids, generate_n_keys_between(after, before, len(uids)), strict=True):
        entries[uid] = entries[uid].changed(position=key)


def _part_namesakes(people: Items, mine: Items, theirs: Items) -> list[str]:
    """Two people who were given one name, each in a copy, must still be told apart."""
    remarks = []
    taken: dict[str, str] = {}
    for uid in sorted(uid for uid, person in people.items() if person.live):
        name = people[uid].fields["name"]
        twin = taken.setdefault(name_key(name), uid)
        if twin != uid and not any(_namesakes(side, uid, twin) for side in (mine, theirs)):
            people[uid] = people[uid].changed(name=f"{name} ({uid[:4]})")
            remarks.append(f"Each copy has its own “{name}”, so one is now “{people[uid].fields['name']}”.")
    return remarks


def _namesakes(people: Items, one: str, two: str) -> bool:
    both = [people[uid] for uid in (one, two) if uid in people and people[uid].live]
    return len(both) == 2 and name_key(both[0].fields["name"]) == name_key(both[1].fields["name"])
