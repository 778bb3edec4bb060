"""Has the engine play one of the toolkit's moves, with the steps that a pack can't say."""

from collections.abc import Callable
from typing import Any

from journal_tui.prose.text import clean_line
from journal_tui.rules.engine import playing, steps
from journal_tui.rules.engine.defaults import move_scope
from journal_tui.rules.engine.game_functions import GAME_FUNCTIONS
from journal_tui.rules.engine.rulebook import Rulebook
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.supplies import Supplies
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.toolkit import cards, lists, oracles, rolls, story_time


def play(pack: Pack, supplies: Supplies, scene: Scene, fields: Callable[..., dict[str, Any]]) -> Asking[None]:
    """Unlike a game's moves, these leave what waits on the actor's sheet alone."""
    rules, action = Rulebook(pack, GAME_FUNCTIONS), scene.request.action
    scene.settings = {key: clean_line(text) for key, text in scene.settings.items()}
    turn, key = Turn(rules, scene, steps.run), action if action in rules.moves else "roll"
    rules.supplies = supplies
    rules.specials = {
        "roll": lambda *_: rolls.roll_dice(turn, fields(scene, turn.actor)),
        "table": lambda *_: oracles.roll_on_table(scene, supplies.tables(scene)),
        "time": lambda *_: story_time.pass_time(scene),
        "due": lambda *_: story_time.set_due(scene, turn.scope.lookup("item").data),
        "read-likelihood": oracles.read_likelihood,
        "answer": oracles.answer,
        "draw": cards.draw,
        "shuffle": cards.shuffle,
        "name": lists.name_item,
        "keep": lists.keep_item,
        "stake": lists.stake_progress,
        "other": lists.anyone_else,
        "tie": lists.name_tie,
    }
    me = turn.me if "campaign" in rules.moves[key].owners else turn.reading.sheet(scene.actor)
    turn.scope = turn.frame = move_scope(me, key, {"other": turn.scope.lookup("other")}, turn.scope)
    turn.own_title = True
    with turn.unwatched():  # a tick still adds up after an edit of the past, whatever count its card shows
        yield from playing.resolve(turn, key)
