"""The ways in which a cast falls into groups: factions, tags, and any field such as a house."""

from collections.abc import Iterator
from typing import NamedTuple

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.cast.relationships import Web
from journal_tui.story.rows import Person

_KINDS = {
    "pc": "Player characters",
    "npc": "NPCs",
    "faction": "Factions",
    "place": "Places",
    "thing": "Things",
}
_LONGEST_NAME = 30


class Grouping(NamedTuple):
    label: str
    groups: dict[str, list[str]]
    """Everyone is in one at least. Those whom the grouping doesn't place come last, by their kind."""


def groupings(campaign: Campaign, web: Web) -> list[Grouping]:
    """The most telling first: one that places most of the characters, and makes real groups of them."""
    people = sorted(
        campaign.live_cast, key=lambda each: (each.kind != "pc", each.retired, each.name.casefold())
    )
    found: dict[str, dict[str, list[str]]] = {}
    spelling: dict[tuple[str, str], str] = {}
    for person in people:
        for label, group in _memberships(campaign, web, person):
            label = label.casefold()
            group = spelling.setdefault((label, group.casefold()), group)
            members = found.setdefault(label, {}).setdefault(group, [])
            if person.uid not in members[-1:]:
                members.append(person.uid)
    characters = {person.uid for person in people if person.kind in ("pc", "npc")}

    def rank(label: str) -> tuple[bool, bool, bool, int]:
        placed = _members(found[label]) & characters
        return (
            2 * len(placed) < len(characters),
            label != "faction",
            len(found[label]) >= len(placed),
            -len(placed),
        )

    telling = [label for label, groups in found.items() if len(_members(groups)) > 1]
    return [
        *(Grouping(label, _with_the_rest(found[label], people)) for label in sorted(telling, key=rank)),
        Grouping("kind", _with_the_rest({}, people)),
    ]


def _memberships(campaign: Campaign, web: Web, person: Person) -> Iterator[tuple[str, str]]:
    if person.kind == "faction":
        yield "faction", person.name
    else:
        tied = (campaign.cast[who] for who in web.neighbours.get(person.uid, ()))
        yield from (("faction", each.name) for each in tied if each.kind == "faction")
    yield from (("tag", tag) for tag in person.tags)
    rows = campaign.referee.game.sheet(web.state, person.uid) if person.kind in ("pc", "npc") else []
    fields = [(row.label, web.state.fill(row.value)) for row in rows if not (row.secret or row.meter)]
    for label, value in (*person.facts.items(), *fields):
        if label.strip() and 0 < len(value) <= _LONGEST_NAME and not any(map(str.isdigit, value)):
            yield label.strip(), value


def _members(groups: dict[str, list[str]]) -> set[str]:
    return {who for members in groups.values() for who in members}


def _with_the_rest(groups: dict[str, list[str]], people: list[Person]) -> dict[str, list[str]]:
    placed, whole = _members(groups), dict(sorted(groups.items(), key=lambda group: group[0].casefold()))
    for kind, title in _KINDS.items():
        if rest := [person.uid for person in people if person.kind == kind and person.uid not in placed]:
            some = any(person.kind == kind and person.uid in placed for person in people)
            name = f"Other {title if kind == 'npc' else title.lower()}" if some else title
            whole[name] = whole.get(name, []) + rest
    return whole
