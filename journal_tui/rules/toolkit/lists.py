"""The `thread`, `belonging` and `tie` actions: things that the writer keeps track of in their own words."""

from journal_tui.errors import Refusal
from journal_tui.rules.interface.questions import OTHER, Choose, Option, Text, Who
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.toolkit.asking import begin, headline, name_item, setting
from journal_tui.rules.toolkit.fields import BELONGINGS, LABEL, THREADS
from journal_tui.story.records import mention
from journal_tui.story.world import GAME, tie_key

_NO_TIE = "-"


def keep_thread(scene: Scene) -> Asking[None]:
    name, thread = yield from name_item(scene, "thread", scene.world.items(GAME, THREADS))
    scene.title(f"Thread: {name}", "full")
    if thread is None:
        yield from begin(scene, "open thread", name, "open")
        scene.put(GAME, THREADS, {"id": scene.new_id(), "name": name, "who": scene.request.actor})
        scene.title(f"Thread opened: {name}", "full")
        return
    options = (
        Option("close", "Close it", "the story has answered it"),
        Option("drop", "Drop it", "it no longer matters"),
    )
    ending = yield from scene.choose(Choose(id="do", prompt=name, options=options, default="close"))
    scene.rely(GAME, THREADS, "has", f"the thread “{name}” was open", thread["id"])
    scene.drop(GAME, THREADS, thread["id"])
    scene.title(f"Thread {'closed' if ending == 'close' else 'dropped'}: {name}", "full")


def keep_belonging(scene: Scene) -> Asking[None]:
    owner = scene.actor
    name, item = yield from name_item(scene, "belonging", scene.world.items(owner, BELONGINGS))
    headline(scene, name, level="full")
    if item is None:
        yield from begin(scene, "belonging", name, "gain")
        deed = "gain"
    else:
        options = (Option("lose", "Lose it"), Option("give", "Give it away"), Option("gain", "Gain another"))
        default = "give" if scene.other else "lose"
        deed = yield from scene.choose(Choose(id="do", prompt=name, options=options, default=default))
    if item is None or deed == "gain":
        scene.put(owner, BELONGINGS, {"id": scene.new_id(), "name": name})
        headline(scene, f"gains {name}", level="full")
        return
    scene.rely(owner, BELONGINGS, "has", f"{mention(owner)} had {name}", item["id"])
    scene.drop(owner, BELONGINGS, item["id"])
    if deed == "give":
        receiver = yield from _anyone_else(scene, f"Who gets {name}?")
        scene.put(receiver, BELONGINGS, item)
        headline(scene, f"gives {name} to {mention(receiver)}", level="full")
    else:
        headline(scene, f"loses {name}", level="full")


def name_tie(scene: Scene) -> Asking[None]:
    who = scene.actor
    other = yield from _anyone_else(scene, "A tie to whom, or what?")
    key = tie_key(other, LABEL)
    old = str(scene.world.get(who, key, ""))
    headline(scene, mention(other), level="full")
    if LABEL in scene.settings:
        label = setting(scene, LABEL)
    else:
        hint = f"Type {_NO_TIE} to end the tie" if old else "Such as sister, owes her life, born there"
        prompt = f"What is {mention(other)} to {mention(who)}?"
        label = yield from scene.text(Text(id=LABEL, prompt=prompt, default=old, notes=(hint,)))
    label = "" if label == _NO_TIE else label
    if not (label or old):
        raise Refusal(f"{scene.name(who)} has no tie to {scene.name(other)} to end.")
    scene.set(who, key, label or None)
    headline(scene, mention(other), label or f"no longer {old}", level="full")
    if label and old and label != old:
        scene.say(f"{old} → {label}")


def _anyone_else(scene: Scene, prompt: str) -> Asking[str]:
    everyone = scene.present("pc", "npc", "place", "faction", "thing")
    candidates = tuple(who for who in everyone if who != scene.actor)
    other = scene.other or (
        yield from scene.who(Who(id=OTHER, prompt=prompt, candidates=candidates, new=True))
    )
    if other == scene.actor:
        raise Refusal(f"That needs someone or something other than {scene.name(other)}.")
    return other
