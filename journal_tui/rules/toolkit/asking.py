"""What the toolkit's actions have in common."""

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.questions import Choose, Option, Text
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.story.changes import Item
from journal_tui.story.records import Level, mention

NEW = "new"


def headline(scene: Scene, *parts: str, level: Level = "brief") -> None:
    """Titles the card, with the actor first if there is one."""
    actor = scene.request.actor
    scene.title(" · ".join(part for part in (mention(actor) if actor else "", *parts) if part), level)


def setting(scene: Scene, key: str) -> str:
    return clean_line(scene.settings.get(key, ""))


def name_item(scene: Scene, noun: str, items: list[Item]) -> Asking[tuple[str, Item | None]]:
    """The name that the writer means, with the item that has it unless it is a new one."""
    name = setting(scene, "name")
    by_name = {item["name"].casefold(): item for item in items}
    if not name and items:
        options = [Option(item["id"], item["name"]) for item in by_name.values()]
        question = Choose(id=noun, prompt=f"Which {noun}?", options=(*options, Option(NEW, f"A new {noun}")))
        chosen = yield from scene.choose(question)
        name = next((item["name"] for item in items if item["id"] == chosen), "")
    name = name or (yield from scene.text(Text(id="name", prompt=f"Name the {noun}")))
    item = by_name.get(name.casefold())
    return (item["name"] if item else name), item


def begin(scene: Scene, noun: str, name: str, verb: str) -> Asking[None]:
    """Only one thing can be done with a new name. It is still asked, so that naming it is no error."""
    if (wanted := setting(scene, "do").casefold()) not in ("", verb):
        raise Refusal(f"There is no {noun} called “{name}” to {wanted}.")
    yield from scene.choose(Choose(id="do", prompt=name, options=(Option(verb, verb.capitalize()),)))
