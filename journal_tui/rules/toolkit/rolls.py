"""The `roll` action: any dice, with names from the actor's sheet."""

from typing import Any

from msgspec.structs import replace

from journal_tui.dice.distribution import AT_A_KEYSTROKE, odds_of
from journal_tui.dice.histogram import histogram, summary
from journal_tui.dice.notation import Expression, parse
from journal_tui.dice.rolling import roll
from journal_tui.dice.terms import FATE_DIE, flat_modifiers, pools
from journal_tui.errors import Refusal
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.asking import ask_faces
from journal_tui.rules.interface.questions import Dice, Text
from journal_tui.rules.interface.scene import Asking
from journal_tui.story.records import Modifier, Roll, mention

_HISTOGRAM_ROWS = 11


def roll_dice(turn: Turn, known: dict[str, Any]) -> Asking[None]:
    scene, actor, text = turn.scene, turn.actor, turn.setting("dice", "expression")
    if scene.request.action != "roll":
        text = f"{scene.request.action} {text}".strip()
        scene.record.request = replace(
            scene.request, action="roll", settings={**scene.settings, "dice": text}
        )
    if not text:
        examples = ("Such as 2d6+1, d8+d4, 4d6kh3, 1d6!, 4dF, d% or 6d6>=5",)
        text = yield Text(id="dice", prompt="Roll what?", notes=examples)
    text, _, purpose = (part.strip() for part in text.partition("#"))
    fields = {**known, **(scene.world.fields(actor) if actor else {})}
    names = {key: value for key, value in fields.items() if type(value) in (int, str) and "/" not in key}
    expression = parse(text, names)
    scene.title(
        " · ".join(filter(None, (actor and mention(actor), turn.setting("for") or purpose, f"Roll {text}")))
    )
    rolled = yield from ask_faces(
        roll(expression.term), Dice(prompt=f"Roll {text}", notes=_notes(expression))
    )

    scene.title(f"{scene.record.title} · {rolled.total}")
    scene.say(f"{rolled.working} = {rolled.total}", role="dice")
    for name, value in expression.named.items():
        if actor:
            scene.rely(actor, name, "is", f"{mention(actor)} had {name} {value}", value, modifier=True)
    modifiers = [Modifier(part.value, part.name or "bonus") for part in flat_modifiers(expression.term)]
    scene.record.roll = Roll(
        dice=rolled.faces,
        sides=[die.sides for die in rolled.dice],
        total=rolled.total,
        result=str(rolled.total),
        modifier=sum(modifier.amount for modifier in modifiers),
        modifiers=modifiers,
    )


def _notes(expression: Expression) -> tuple[str, ...]:
    notes = [f"{name} is {value}" for name, value in expression.named.items()]
    if any(pool.die == FATE_DIE for pool in pools(expression.term)):
        notes.append("Type each Fate die as +, - or 0")
    try:
        odds = odds_of(expression.term, AT_A_KEYSTROKE)
    except Refusal:
        return tuple(notes)
    return (*notes, summary(odds), *histogram(odds, _HISTOGRAM_ROWS))
