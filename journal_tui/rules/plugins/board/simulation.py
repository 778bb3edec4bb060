"""Seeded games between computer players, through the real rules, and what they add up to."""

from collections import Counter
from typing import Any

from journal_tui.rules.interface.play import Play, roll
from journal_tui.rules.interface.questions import Dice
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.plugins.board.system import BoardSystem
from journal_tui.story.records import Request
from journal_tui.story.rows import Person
from journal_tui.story.world import World

SHARES = 840
"""Those of one win, which up to eight winners can divide exactly."""


def play_games(pack: Pack, players: int, months: int, seeds: list[int]) -> Counter[Any]:
    """Counts that add up across batches. A win goes to the character that the player started with."""
    system = BoardSystem(pack)
    tally: Counter[Any] = Counter({"games": len(seeds)})
    cast = {f"{seat:032x}": Person(uid=f"{seat:032x}", name=str(seat), kind="pc") for seat in range(players)}
    for seed in seeds:
        state = GameState(World({}, {who: {"bot": True} for who in cast}), cast)
        request: Request | None = Request("start", settings={"months": str(months), "seed": str(seed)})
        while request:
            play = Play(system, state, request)
            while isinstance(play.question, Dice):
                play.answer(roll(play.question))
            state.world = play.scene.world
            request = system.automatic(state)
        winners, sheets = system.board(state).leaders(), {who: state.world.fields(who) for who in cast}
        tally["shared"] += len(winners) > 1
        tally["deadly"] += any(sheet["deaths"] for sheet in sheets.values())
        for who, sheet in sheets.items():
            tally.update({"sat": sheet["exams-sat"], "passed": sheet["a-plus"]})
            tally["played", sheet["first-character"]] += 1
            tally["won", sheet["first-character"]] += SHARES // len(winners) if who in winners else 0
    return tally
