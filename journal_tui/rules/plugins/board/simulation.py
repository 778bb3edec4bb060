"""Seeded games between computer players, through the real rules, and the figures that they give."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from journal_tui.rules.interface.play import Play, roll
from journal_tui.rules.interface.questions import Dice
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.plugins.board.system import BoardSystem
from journal_tui.story.records import Request
from journal_tui.story.rows import Person
from journal_tui.story.world import World


class Outcome(NamedTuple):
    characters: list[str]
    """Those that the players started with."""
    winners: list[str]
    exams_sat: int
    exams_passed: int
    deaths: int


def play_game(system: BoardSystem, players: int, months: int, seed: int) -> Outcome:
    people = [Person(uid=f"{seat:032x}", name=f"Player {seat + 1}", kind="pc") for seat in range(players)]
    table = GameState(World({}, {person.uid: {"bot": True} for person in people}), {p.uid: p for p in people})
    request: Request | None = Request("start", settings={"months": str(months), "seed": str(seed)})
    while request:
        play = Play(system, table, request)
        while isinstance(play.question, Dice):
            play.answer(roll(play.question))
        table.world = play.scene.world
        request = system.automatic(table)
    board, world = system.board(table), table.world
    sat, passed, deaths = (
        sum(world.number(who, key) for who in board.players) for key in ("exams-sat", "a-plus", "deaths")
    )
    characters = {who: world.get(who, "first-character") for who in board.players}
    return Outcome(
        list(characters.values()), [characters[who] for who in board.leaders()], sat, passed, deaths
    )


def play_games(pack: Pack, players: int, months: int, seeds: list[int]) -> list[Outcome]:
    system = BoardSystem(pack)
    return [play_game(system, players, months, seed) for seed in seeds]


def summarise(system: BoardSystem, outcomes: Iterable[Outcome]) -> dict[str, Any]:
    """A win shared by n counts 1/n. A character that was never dealt has no rate."""
    played: Counter[str] = Counter()
    won: dict[str, Fraction] = {}
    games = sat = passed = deadly = 0
    for outcome in outcomes:
        games += 1
        sat += outcome.exams_sat
        passed += outcome.exams_passed
        deadly += bool(outcome.deaths)
        played.update(outcome.characters)
        for winner in outcome.winners:
            won[winner] = won.get(winner, 0) + Fraction(1, len(outcome.winners))
    characters = {
        character.name: key for key, character in system.book.pack.characters.items() if played[key]
    }
    return {
        "games": games,
        "win_rate": {name: float(won.get(key, 0) / played[key]) for name, key in characters.items()},
        "games_played": {name: played[key] for name, key in characters.items()},
        "exam_pass_rate": passed / max(sat, 1),
        "games_with_death": deadly / games,
    }
