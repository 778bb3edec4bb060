"""What a writer means by a few typed words, such as “duel Morgan”."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.journal.play.referee import Referee
from journal_tui.rules.table import Table
from journal_tui.rules.views import Offer


class Meaning(NamedTuple):
    offers: list[Offer]
    """The likeliest first, with whatever the other words say filled in."""
    stranger: str = ""
    """Words left over that name no one yet: perhaps someone new."""
    certain: bool = False


def interpret(referee: Referee, table: Table, actor: str | None, offers: list[Offer], typed: str) -> Meaning:
    """`offers` are the actor's, with no other party."""
    words = typed.split()
    if not words:
        return Meaning(offers)
    action = referee.toolkit.action_id(words[0]) and referee.toolkit.action_id(typed)
    if action and all(offer.action != action for offer in offers):
        return Meaning([Offer(action=action, title=f"Roll {typed.strip()}")], certain=True)
    for count in range(min(len(words), 8), 0, -1):
        if matches := _matching(table, offers, words[:count]):
            rest = " ".join(words[count:])
            other = _person(table, rest, actor) if rest else None
            if other:
                matches = _matching(table, referee.offers(table, actor, other), words[:count]) or matches
            filled = [_filled(referee, offer, rest, other) for offer in matches]
            named = _words(" ".join(words[:count]))
            exact = named in (_words(filled[0].action), _words(filled[0].title))
            alike = [offer for offer in filled if offer.action == filled[0].action and not offer.blocked]
            certain = len(filled) == 1 or (exact and len(alike) < 2)
            taken = other or referee.owner(filled[0].action) is referee.toolkit
            return Meaning(filled, "" if taken else rest, certain)
    return Meaning([])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _matching(table: Table, offers: list[Offer], typed: list[str]) -> list[Offer]:
    wanted = _words(" ".join(typed))
    ranked: list[tuple[bool, bool, int, Offer]] = []
    for offer in offers if wanted else ():
        names = (_words(offer.action), _words(table.fill(offer.title)))
        if all(any(word.startswith(part) for name in names for word in name) for part in wanted):
            ranked.append((wanted not in names, bool(offer.blocked), len(ranked), offer))
    return [offer for *_, offer in sorted(ranked)]


def _person(table: Table, name: str, actor: str | None) -> str | None:
    """Whoever has that name, or alone has a first or last name like it."""
    wanted = name.removeprefix("@").casefold()
    similar = [
        who for who in table.present() if who != actor and wanted in table.name(who).casefold().split()
    ]
    return table.find(wanted) or (similar[0] if len(similar) == 1 else None)


def _filled(referee: Referee, offer: Offer, rest: str, other: str | None) -> Offer:
    tool = referee.owner(offer.action) is referee.toolkit
    if rest and tool and (key := referee.toolkit.main_setting(offer.action)):
        return replace(offer, settings=offer.settings | {key: rest})
    return replace(offer, other=other) if other else offer
