"""Steps for what the writer names: the `item` of a move's `list`, and ties."""

from journal_tui.errors import Refusal
from journal_tui.rules.engine.expressions.values import held
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.sheets import LABEL, Item
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.questions import OTHER, Choose, Option, Text, Who
from journal_tui.rules.interface.scene import Asking
from journal_tui.story.world import GAME, tie_key

_NO_TIE = "-"


def name_item(turn: Turn, step: Step) -> Asking[None]:
    """Settles the `name`, and the `item` that has it unless it is a new one."""
    noun, name = turn.scene.request.action, turn.setting("name")
    by_name: dict[str, Item] = {item.name.casefold(): item for item in held(turn.scope.value("list"))}
    if not name and by_name:
        options = (*(Option(item.id, item.name) for item in by_name.values()), Option("new", f"A new {noun}"))
        chosen = yield Choose(id=noun, prompt=f"Which {noun}?", options=options)
        name = next((item.name for item in by_name.values() if item.id == chosen), "")
    name = name or (yield Text(id="name", prompt=f"Name the {noun}"))
    item = by_name.get(name.casefold())
    turn.frame.names |= {"name": item.name if item else name, "item": item}
    if item and item.slot.sheet.id == GAME:
        turn.rely_on(item, f"the campaign had a {noun}: {item.name}")


def keep_item(turn: Turn, step: Step) -> None:
    """A new `item`, which holds the step's `with`."""
    slot, more = turn.scope.value("list"), {key: turn.scope.value(it) for key, it in step.given.items()}
    data = {"id": turn.scene.new_id(), "name": turn.scope.lookup("name")} | more
    turn.scene.put(slot.sheet.id, slot.key, data)
    turn.bind("item", Item(slot, data))


def stake_progress(turn: Turn, step: Step) -> None:
    """A progress roll relies on how far the `item` had got."""
    slot = turn.scope.lookup("item").part("filled")
    turn.scene.rely(GAME, slot.key, "is", turn.scope.text(step.note), slot.value, modifier=True)


def anyone_else(turn: Turn, step: Step) -> Asking[None]:
    """The other party, who may be a place or a thing too. The step's `note` asks for them."""
    scene = turn.scene
    others = tuple(
        who for who in scene.present("pc", "npc", "place", "faction", "thing") if who != scene.actor
    )
    question = Who(id=OTHER, prompt=turn.scope.text(step.note), candidates=others, new=True)
    turn.other = scene.other or (yield from scene.who(question))
    if turn.other == scene.actor:
        raise Refusal(f"That needs someone or something other than {scene.name(scene.actor)}.")


def name_tie(turn: Turn, step: Step) -> Asking[None]:
    scene, me, key = turn.scene, turn.me, tie_key(str(turn.other), LABEL)
    old, label = str(scene.world.get(me.id, key, "")), turn.setting(LABEL)
    if LABEL not in scene.settings:
        hint = f"Type {_NO_TIE} to end the tie" if old else "Such as sister, owes her life, born there"
        label = yield Text(id=LABEL, prompt=f"What is {turn.them} to {me.name}?", default=old, notes=(hint,))
    label = "" if label == _NO_TIE else label
    if not (label or old):
        raise Refusal(scene.fill(f"{me.name} has no tie to {turn.them} to end."))
    scene.set(me.id, key, label or None)
    turn.set_title(f"{scene.record.title} · {label or f'no longer {old}'}")
    if label and old and label != old:
        scene.say(f"{old} → {label}")
