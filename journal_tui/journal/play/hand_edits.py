"""An edit by hand, shared out between the game and the companions whose campaign fields it names."""

from journal_tui.errors import Refusal, suggestion
from journal_tui.journal.refereeing.guests import Companion
from journal_tui.journal.refereeing.referee import Referee
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.story.world import GAME


def form(referee: Referee, state: GameState, who: str, other: str | None) -> list[Field]:
    """`who` may be `GAME`, for the campaign's fields alone."""
    fields = referee.game.edit_form(state, who, other)
    for companion in _concerned(referee, state, who, other):
        fields = fields + companion.engine.edit_form(state, GAME, None)
    return fields


def apply(referee: Referee, scene: Scene) -> None:
    from journal_tui.rules.engine import editing, entering
    from journal_tui.rules.engine.sheets import Reading

    who, game = scene.request.actor or GAME, referee.game
    if companions := _concerned(referee, scene, who, scene.other):
        own = editing.keys(scene, game.sheet_of(scene, who))
        own += [field.key for field in referee.game.edit_form(scene, who, None)] if who != GAME else []
    for companion in companions:
        sheet = Reading(companion.engine.rules, scene, changing=True).sheet(GAME)
        known = editing.keys(scene, sheet)
        taken = [key for key in scene.settings if key not in own and companion.bare(key) in known]
        given = [(companion.bare(key), text) for key in taken for text in scene.given(key)]
        scene.settings = {key: text for key, text in scene.settings.items() if key not in taken}
        editing.enter(scene, sheet, given, sheet.slots(), "The campaign")
        if given:
            entering.keep_within_limits(scene, sheet)
    if not scene.settings:
        scene.title("The campaign · Edited by hand", "full")
        return
    if who == GAME:
        known = editing.keys(scene, game.sheet_of(scene, GAME))
        for key in (key for key in scene.settings if key not in known):
            names = referee.game_json(scene).get("campaign", ())
            hint = suggestion(key, names) or " For someone's sheet, name them with --as."
            raise Refusal(f"The campaign has no field “{key}”.{hint}")
    referee.game.adjust(scene)


def _concerned(referee: Referee, state: GameState, who: str, other: str | None) -> list[Companion]:
    return referee.companions if other is None and (who == GAME or state.is_pc(who)) else []
