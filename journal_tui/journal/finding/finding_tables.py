"""The tables and generators that a few typed words may mean, such as “jovian atmosphere”."""

import re

from journal_tui.dice.tables import TableSet
from journal_tui.journal.refereeing.referee import DATASWORN, Referee
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import Offer

_SHORTEST = 3
"""Fewer letters are the start of a move, and would match half the tables."""


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def tables_with_words(tables: TableSet, typed: str) -> list[str]:
    """Each word starts one of the title or of the id's path. Whole words rank first, then the title's."""
    wanted, ranked = words_of(typed), list[tuple[int, int, bool, int, str]]()
    for key in tables if wanted else ():
        title = words_of(tables.title(key))
        path = words_of(key.partition("/")[2] if ":" in key else key)
        in_title = [any(word.startswith(part) for word in title) for part in wanted]
        if all(
            found or any(word.startswith(part) for word in path)
            for found, part in zip(in_title, wanted, strict=True)
        ):
            whole = sum(part in title or part in path for part in wanted)
            ranked.append((-whole, -sum(in_title), len(title) > len(wanted), len(ranked), key))
    return [key for *_, key in sorted(ranked)]


def table_offer(referee: Referee, tables: TableSet, key: str) -> Offer:
    action = referee.tool_action("table")
    return Offer(action=action, title=f"Roll on {tables.title(key)}", settings={"table": key})


def oracle_offers(referee: Referee, state: GameState, typed: str) -> list[Offer]:
    """A generator of that name comes before the tables."""
    if len(typed.strip()) < _SHORTEST:
        return []
    tables, found = referee.toolkit.tables(state), []
    if any(pack.get("system") == DATASWORN for pack in referee.packs):
        from journal_tui.journal.sworn.generating import generator_offers

        found = generator_offers(referee, typed)
    return found + [table_offer(referee, tables, key) for key in tables_with_words(tables, typed)]
