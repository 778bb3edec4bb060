"""The `clock` and `track` actions. Both fill up, and a track can be rolled on."""

from fractions import Fraction

from journal_tui.prose.phrases import percent
from journal_tui.rules.interface.arguments import read_number
from journal_tui.rules.interface.questions import Choose, Dice, Number, Option
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.toolkit.asking import begin, headline, name_item, setting
from journal_tui.rules.toolkit.fields import CLOCKS, TRACKS, progress, progress_key, progress_text
from journal_tui.rules.toolkit.story_time import set_due
from journal_tui.story.changes import Item
from journal_tui.story.records import Roll
from journal_tui.story.world import GAME, TIME

LARGEST = 100

_RESULTS = (("miss", "miss"), ("weak", "weak hit"), ("strong", "strong hit"))


def keep_meter(scene: Scene) -> Asking[None]:
    noun = scene.request.action
    kind = CLOCKS if noun == "clock" else TRACKS
    name, meter = yield from name_item(scene, noun, scene.world.items(GAME, kind))
    subject = f"{noun.capitalize()}: {name}"
    scene.title(subject)
    if meter is None:
        meter = yield from _make(scene, kind, name)
        scene.title(f"{subject} · {progress_text(scene, meter)}")
        if setting(scene, "due"):
            yield from set_due(scene, meter)
        return
    scene.rely(GAME, kind, "has", f"the {noun} “{name}” was running", meter["id"])
    step = read_number("by", setting(scene, "by") or "1", -LARGEST, LARGEST)
    match (yield from scene.choose(_what_to_do(scene, kind, meter, step))):
        case "finish":
            scene.drop(GAME, kind, meter["id"])
            scene.title(f"{subject} · finished at {progress_text(scene, meter)}")
        case "due":
            yield from set_due(scene, meter)
        case "roll":
            yield from _progress_roll(scene, meter)
        case direction:
            before = progress(scene, meter)
            scene.add(GAME, progress_key(meter), step if direction == "tick" else -step, 0, meter["size"])
            full = progress(scene, meter) == meter["size"]
            scene.title(f"{subject} · {progress_text(scene, meter)}{' · full' if full else ''}")
            scene.say(f"{before} → {progress(scene, meter)}")
            if full and kind == CLOCKS:
                scene.say("Time is up. What happens?", role="prompt")


def _make(scene: Scene, kind: str, name: str) -> Asking[Item]:
    yield from begin(scene, scene.request.action, name, "make")
    parts, usual = ("segments", 6) if kind == CLOCKS else ("boxes", 10)
    size = yield from scene.number(
        Number(id="size", prompt=f"How many {parts}?", low=2, high=LARGEST, default=usual)
    )
    meter = {"id": scene.new_id(), "name": name, "size": size, "who": scene.request.actor}
    scene.put(GAME, kind, meter)
    scene.say(f"Started, with {size} {parts}")
    if filled := read_number("by", setting(scene, "by") or "0", 0, size):
        scene.add(GAME, progress_key(meter), filled, 0, size)
    return meter


def _what_to_do(scene: Scene, kind: str, meter: Item, step: int) -> Choose:
    filled, size = progress(scene, meter), meter["size"]

    def moved(amount: int) -> str:
        return f"to {max(0, min(size, filled + amount))}/{size}"

    options = [
        Option("tick", "Tick" if kind == CLOCKS else "Mark progress", moved(step)),
        Option("back", "Turn back", moved(-step)),
        Option("finish", "Finish", "takes it off the sheet"),
    ]
    if kind == TRACKS:
        options.insert(1, Option("roll", "Progress roll", _progress_odds(filled, size)))
    elif TIME in scene.world.fields(GAME) or "due" in (setting(scene, "do"), *scene.settings):
        options.append(Option("due", "Set when it falls due", "it fills when the story's time gets there"))
    usual = "due" if setting(scene, "due") else "tick"
    prompt = f"{meter['name']} {progress_text(scene, meter)}"
    return Choose(id="do", prompt=prompt, options=tuple(options), default=usual, assume=True)


def _progress_odds(filled: int, size: int) -> str:
    beats = Fraction(max(0, filled - 1), size)
    strong, miss = beats**2, (1 - beats) ** 2
    return f"strong {percent(strong)}, weak {percent(1 - strong - miss)}, miss {percent(miss)}"


def _progress_roll(scene: Scene, meter: Item) -> Asking[None]:
    name, filled, size = meter["name"], progress(scene, meter), meter["size"]
    notes = (f"Progress {filled} must beat each die", _progress_odds(filled, size))
    faces = yield from scene.dice(
        Dice(id="faces", prompt=f"Progress roll: {name}", sides=(size, size), notes=notes)
    )
    result, words = _RESULTS[sum(filled > face for face in faces)]
    scene.rely(GAME, progress_key(meter), "is", f"“{name}” stood at {filled}", filled, modifier=True)
    headline(scene, f"Progress roll: {name}", words)
    scene.say(f"Progress {filled} against [{faces[0]}][{faces[1]}]", role="dice")
    scene.record.roll = Roll(dice=faces, sides=[size, size], total=filled, result=result)
    if result == "miss":
        scene.say("It isn't over. What stands in the way?", role="prompt")
        return
    scene.drop(GAME, TRACKS, meter["id"])
    scene.say("The track is finished")
    if result == "weak":
        scene.say("It is done, but at what cost?", role="prompt")
