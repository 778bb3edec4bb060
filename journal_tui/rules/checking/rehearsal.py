"""Tries a pack out, for the mistakes that only show in play: a value that is worked out from itself, say."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic

from journal_tui.errors import Refusal
from journal_tui.rules.checking.problems import Keys
from journal_tui.rules.engine.creation import Newcomer
from journal_tui.rules.engine.expressions.syntax import PackFault
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.play import Play, roll
from journal_tui.rules.interface.questions import Choose, Dice, Number, Question, Who
from journal_tui.rules.interface.state import GameState
from journal_tui.story.records import Answer, Request
from journal_tui.story.rows import Person
from journal_tui.story.world import World

SECONDS = 3
PLAYS = 6
"""Of each move, with other dice and choices."""
_PC, _NPC = "a" * 32, "b" * 32


def faults(game: Engine, moves: list[str] | None = None) -> Iterator[tuple[Keys, PackFault]]:
    moves = list(game.rules.moves) if moves is None else moves
    cast = {
        _PC: Person(uid=_PC, name="Someone", kind="pc"),
        _NPC: Person(uid=_NPC, name="Another", kind="npc"),
    }
    state, chance = GameState(World({}, {_PC: {}, _NPC: {}}), cast), random.Random(0)

    def create(who: str) -> None:
        new = Newcomer(game.rules, cast[who].kind)
        new.take([])
        new.fill_in()
        new.problem()
        state.world.entities[who] = dict(new.scene.world.fields(new.me.id))
        game.creation_form(cast[who].kind, [])
        game.sheet(state, who)
        game.character_json(state, who)
        game.edit_form(state, who, None)

    def play(key: str) -> None:
        actor, other = (_PC, _NPC) if "pc" in game.rules.moves[key].owners else (_NPC, _PC)
        played = Play(
            game, state, Request(key, actor, chance.choice([other, None]), override=True, nonce="0")
        )
        for _ in range(100):
            if played.question is not None:
                played.answer(_any_answer(played.question, chance))

    trials: list[tuple[Keys, Callable[[str], object], str]] = [(("sheet",), create, who) for who in cast]
    trials += [(("moves", key), game.rules_text, key) for key in moves]
    trials += [(("moves", key), play, key) for _ in range(PLAYS) for key in moves]
    end = monotonic() + SECONDS
    for keys, trial, subject in trials:
        with suppress(Refusal):
            try:
                trial(subject) if monotonic() < end else None
            except PackFault as fault:
                yield keys, fault


def _any_answer(question: Question, chance: random.Random) -> Answer:
    if isinstance(question, Dice):
        return roll(question, chance)
    if isinstance(question, Choose):
        return chance.choice(question.open_options)
    if isinstance(question, Who):
        return chance.choice(question.candidates or ["Newcomer"])
    if isinstance(question, Number):
        number = max(question.default or 1, question.low or 0)
        return number if question.high is None else min(number, question.high)
    return question.default or "Something"
