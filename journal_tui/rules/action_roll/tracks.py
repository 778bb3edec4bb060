"""Vows and other ranked progress tracks. Each is an item on a sheet, with its ticks in a field of its own."""

from typing import NamedTuple

from journal_tui.errors import Refusal, suggestion
from journal_tui.rules.action_roll.hero import FULL_TRACK, TICKS_PER_BOX, boxes_text
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.questions import Choose, Option, Text
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.story.changes import Item

FIELD = "progress"
RANKS = {"troublesome": 12, "dangerous": 8, "formidable": 4, "extreme": 2, "epic": 1}
"""The ticks in one mark of progress."""
_NAME_KEYS = ("track", "vow", "name")


class Track(NamedTuple):
    owner: str
    id: str
    name: str
    kind: str
    rank: str
    ticks: int = 0
    bonded: bool = False

    @property
    def field(self) -> str:
        return f"ticks.{self.id}"

    @property
    def score(self) -> int:
        return min(self.ticks, FULL_TRACK) // TICKS_PER_BOX

    @property
    def level(self) -> int:
        """From 1 for troublesome to 5 for epic."""
        return list(RANKS).index(self.rank) + 1

    @property
    def item(self) -> Item:
        return {"id": self.id, "name": self.name, "kind": self.kind, "rank": self.rank, "bonded": self.bonded}

    @property
    def standing(self) -> str:
        return f"{self.rank}, {'bonded' if self.bonded else boxes_text(self.ticks)}"


def tracks_of(table: GameState, who: str) -> list[Track]:
    found = [Track(who, **item) for item in table.world.items(who, FIELD)]
    return [track._replace(ticks=table.world.number(who, track.field)) for track in found]


def within_reach(table: GameState, who: str, kind: str = "") -> list[Track]:
    """A character's own tracks, then those of allies, who may share a vow, a journey or a fight."""
    party = dict.fromkeys([who, *table.present("pc")])
    return [track for owner in party for track in tracks_of(table, owner) if kind in ("", track.kind)]


def given_name(scene: Scene) -> str:
    return next((scene.settings[key] for key in _NAME_KEYS if scene.settings.get(key)), "")


def pick(scene: Scene, kind: str, may_start: bool = False) -> Asking[Track | None]:
    """The track that the request names, the only one of its kind, or the writer's choice."""
    known = within_reach(scene, scene.actor, kind)
    if name := given_name(scene):
        everything = [*known, *within_reach(scene, scene.actor)]
        found = [track for track in everything if name == track.id or slug(name) == slug(track.name)]
        if not found and may_start:
            return (yield from start(scene, kind))
        found = found or [track for track in known if slug(name) in slug(track.name)]
        if not found:
            hint = suggestion(name, (track.name for track in everything))
            raise Refusal(f"There is no {kind or 'track'} called “{name}”.{hint}")
        known = found[:1] if slug(found[0].name) == slug(name) else found
    if not known:
        return (yield from start(scene, kind)) if may_start else None
    by_id: dict[str, Track] = {}
    for track in known:
        by_id[slug(track.name) if slug(track.name) not in by_id else track.id] = track
    options = tuple(Option(key, track.name, track.standing) for key, track in by_id.items())
    track = by_id[
        (yield from scene.choose(Choose(id="which", prompt=f"Which {kind or 'track'}?", options=options)))
    ]
    scene.rely(track.owner, FIELD, "has", f"“{track.name}” was under way", track.id)
    return track


def start(scene: Scene, kind: str, name: str = "") -> Asking[Track | None]:
    """Asks for a name and a rank. With neither, the writer keeps no track."""
    kind = kind.casefold() or "track"
    name = given_name(scene) or name
    if not name:
        prompt = "What do you vow?" if kind == "vow" else f"Name this {kind}, to keep a track for it"
        name = yield from scene.text(Text(id="name", prompt=prompt, optional=True))
    if not name and "rank" not in scene.settings:
        return None
    options = tuple(Option(rank, rank.capitalize(), _pace(ticks)) for rank, ticks in RANKS.items())
    question = Choose(id="rank", prompt="What rank is it?", options=options, default="dangerous")
    rank = yield from scene.choose(question)
    track = Track(scene.actor, scene.new_id(), name or f"{rank.capitalize()} {kind}", kind, rank)
    scene.put(track.owner, FIELD, track.item)
    scene.say(f"New {kind}: {track.name} ({rank})")
    return track


def current(scene: Scene, track: Track) -> Track:
    return next((now for now in tracks_of(scene, track.owner) if now.id == track.id), track)


def shift(scene: Scene, track: Track, ticks: int) -> None:
    before = current(scene, track).ticks
    scene.add(track.owner, track.field, ticks, 0, FULL_TRACK)
    scene.say(f"{track.name}: {boxes_text(before)} → {boxes_text(current(scene, track).ticks)}")


def mark(scene: Scene, track: Track, times: int = 1) -> None:
    shift(scene, track, RANKS[current(scene, track).rank] * times)


def raise_rank(scene: Scene, track: Track) -> None:
    track = current(scene, track)
    if track.level < len(RANKS):
        raised = track._replace(rank=list(RANKS)[track.level])
        scene.put(track.owner, FIELD, raised.item)
        scene.say(f"{track.name} is now {raised.rank}")


def close(scene: Scene, track: Track, how: str) -> None:
    scene.drop(track.owner, FIELD, track.id)
    scene.say(f"{track.name}: {how}")
    if track.kind == "combat" and not within_reach(scene, scene.actor, "combat"):
        for who in dict.fromkeys([scene.actor, *scene.present("pc")]):
            if scene.world.get(who, "position"):
                scene.set(who, "position", "")
        scene.say("The fight is over")


def _pace(ticks: int) -> str:
    count, unit = (ticks // TICKS_PER_BOX, "boxes") if ticks >= TICKS_PER_BOX else (ticks, "ticks")
    return f"each mark is {count} {unit if count > 1 else unit.removesuffix('s').removesuffix('e')}"
