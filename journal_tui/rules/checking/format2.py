"""Every mistake in a pack of format 2: its shape first, then its names, and last how it plays."""

from collections.abc import Mapping
from typing import Any

from journal_tui.errors import Refusal
from journal_tui.rules.catalog import load_system
from journal_tui.rules.checking import rehearsal, structure
from journal_tui.rules.checking.names import Names
from journal_tui.rules.checking.problems import Keys, Problem, hint
from journal_tui.rules.checking.shapes import Fitted
from journal_tui.rules.engine.decks import Deck
from journal_tui.rules.engine.pack import EntryRule, PackRules
from journal_tui.rules.engine.rulebook import ENTRY_KEYS
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.supplies import Supplies
from journal_tui.rules.interface.system import Pack
from journal_tui.story.world import World

_NO_ONE = GameState(World({}), {})


def find_problems(pack: Pack, shipped: Mapping[str, Any], moves: list[str] | None = None) -> list[Problem]:
    """`shipped` has the tables and decks of every campaign. With `moves`, only those are tried out."""
    fitted = Fitted(dict(pack), PackRules)
    for keys, _, entry in [use for use in fitted.uses if use.means == "entry"]:
        rule = Fitted({key: entry[key] for key in ENTRY_KEYS if key in entry}, EntryRule, keys)
        facts = {
            key: value
            for key, value in fitted.data["catalogs"][keys[1]][keys[2]].items()
            if key not in ENTRY_KEYS
        }
        fitted.data["catalogs"][keys[1]][keys[2]] = facts | rule.data
        fitted.problems, fitted.uses, fitted.tables = (
            fitted.problems + rule.problems,
            fitted.uses + rule.uses,
            fitted.tables + rule.tables,
        )
    game = load_system(fitted.data)
    assert isinstance(game, Engine)
    game.supplies = Supplies([fitted.data], lambda: shipped)
    problems = [problem for table in fitted.tables for problem in structure.table_problems(*table)]
    problems += [*structure.pack_problems(game.rules), *_decks(game)]
    names, holders = (
        Names(game.rules, game.supplies.decks(), game.supplies.tables(_NO_ONE)),
        {keys: data for keys, _, data in fitted.tables},
    )
    for use in fitted.uses:
        holder = next(
            (holders[use.keys[:end]] for end in range(len(use.keys), -1, -1) if use.keys[:end] in holders), {}
        )
        problems += [Problem(use.keys, message) for message in names.problems(use, holder)]
    problems += names.unread(fitted.uses, fitted.tables)
    explained = {problem.keys for problem in fitted.problems} | {
        problem.keys[:-1] for problem in fitted.problems
    }
    problems = fitted.problems + [problem for problem in problems if problem.keys not in explained]
    if not problems:
        places: dict[str, Keys] = {
            use.value: use.keys for use in reversed(fitted.uses) if isinstance(use.value, str)
        }
        problems = [
            Problem(places.get(fault.source, keys), str(fault))
            for keys, fault in rehearsal.faults(game, moves)
        ]
    return list(dict.fromkeys(problems))


def _decks(game: Engine) -> list[Problem]:
    problems, decks = [], game.supplies.decks()
    for key, rule in game.rules.pack.decks.items():
        try:
            deck = Deck(decks, key, _NO_ONE)
        except Refusal as refusal:
            problems.append(Problem(("decks", key), str(refusal)))
            continue
        known = {name: card for card in deck.whole for name in (card.suit, card.rank, card.id) if name}
        for section, names in (
            ("prompts", {name: name for name in rule.prompts}),
            ("without", dict(enumerate(rule.without))),
        ):
            for at, name in names.items():
                if name not in known and (deck.whole or not rule.like):
                    message = f"This deck has no card, rank or suit called “{name}”.{hint(name, known)}"
                    problems.append(Problem(("decks", key, section, at), message))
        if len({card.id for card in deck.whole}) < len(deck.whole):
            problems.append(
                Problem(("decks", key), "Two of this deck's cards have the same name; number them.")
            )
    return problems
