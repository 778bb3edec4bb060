"""One move being played: the character, what was rolled, and changes to meters that say themselves."""

from collections.abc import Collection

from journal_tui.rules.action_roll.book import Book, Move
from journal_tui.rules.action_roll.hero import (
    LOWEST_MOMENTUM,
    Held,
    Hero,
    boxes_text,
    experience_earned,
)
from journal_tui.rules.action_roll.links import targets
from journal_tui.rules.action_roll.tracks import Track
from journal_tui.rules.interface.scene import Scene
from journal_tui.story.records import mention

OFFERED = "offered"
"""The field that holds what the last move leads on to."""
TABLE = "table:"
COSTS = {"lose-momentum": "momentum", "sacrifice-resources": "supply"}
"""The suffer moves that are no more than a loss on a meter."""


def linked(book: Book, oracles_and_moves: list[str]) -> list[str]:
    """For Datasworn ids: the action ids of the moves, and `TABLE` with the key of each table."""
    found: list[str] = []
    for target in oracles_and_moves:
        found += [book.move_ids[target]] if target in book.move_ids else []
        found += [TABLE + key for key in book.tables(target)]
    return list(dict.fromkeys(found))


class Turn:
    def __init__(self, book: Book, scene: Scene, move: Move) -> None:
        self.book = book
        self.scene = scene
        self.move = move
        self.who = scene.actor
        self.track: Track | None = None
        self.trackless = False
        """The writer has just declined to keep a track."""
        self.asset = move.asset
        """The asset that "your companion" or "your vehicle" means."""
        self.stat = ""
        self.match = False
        self.harmed = False
        self.leads: dict[str, int] = {}
        """What it leads on to, with the amount to suffer there, if any."""

    @property
    def hero(self) -> Hero:
        return self.sheet(self.who)

    @property
    def patient(self) -> str:
        """Who is cared for: the ally that the request names, or else the character."""
        return self.scene.other if self.scene.other and self.scene.is_pc(self.scene.other) else self.who

    def sheet(self, who: str) -> Hero:
        return Hero(self.book, self.scene.world.fields(who))

    def title(self, *more: str) -> None:
        other = [mention(self.scene.other)] if self.scene.other else []
        self.scene.title(" · ".join([mention(self.who), self.move.name, *other, *more]))

    def follow(self, text: str, less: Collection[str] = ()) -> None:
        found = [lead for lead in linked(self.book, targets(text)) if lead not in less]
        for lead in [lead for lead in found if self.stat and lead.endswith(f"/{self.stat}")] or found:
            self.leads.setdefault(lead, 0)

    def change_meter(self, key: str, amount: int, who: str = "") -> None:
        """Momentum or a condition meter. A shared one changes for the whole party."""
        who = who or self.who
        hero = self.sheet(who)
        meter = self.book.meters.get(key)
        blocking = [i.label for k, i in self.book.impacts.items() if key in i.blocks and hero.fields.get(k)]
        if amount > 0 and blocking:
            self.scene.say(f"No {key} regained while {blocking[0]}")
            return
        low, high = (meter.low, meter.high) if meter else (LOWEST_MOMENTUM, hero.most_momentum)
        before = hero.number(key)
        for member in self._sharing(who, bool(meter and meter.shared)):
            self._add(member, key, self.sheet(member).number(key), amount, low, high)
        whose = "" if who == self.who else f" for {mention(who)}"
        self.scene.say(f"{amount:+} {key}{whose}: {before} → {self.sheet(who).number(key)}")
        if before + amount < low:
            self.scene.say(f"{low - before - amount} more must be paid some other way", role="prompt")
            self._lead_to("face-a-setback" if key == "momentum" else "")
        if key == "supply" and amount < 0 and before + amount <= low:
            self._lead_to("out-of-supply")
            if "sacrifice-resources" in self.book.moves:
                self.set_impact("unprepared", True)

    def change_control(self, held: Held, amount: int) -> None:
        self.scene.rely(self.who, "assets", "has", self.had(held.asset), held.asset)
        self._add(self.who, held.field, held.value, amount, 0, held.high)
        self.scene.say(f"{amount:+} {self.hero.label(held)}: {held.value} → {self.hero.number(held.field)}")

    def set_impact(self, key: str, marked: bool, who: str = "") -> None:
        who = who or self.who
        if key in self.book.impacts and bool(self.scene.world.get(who, key)) != marked:
            impact = self.book.impacts[key]
            self.scene.say(f"{mention(who)} is {'now' if marked else 'no longer'} {impact.label}")
            for member in self._sharing(who, impact.shared):
                self.scene.set(member, key, marked)
                cap_momentum(self.book, self.scene, member)

    def mark_legacy(self, key: str, ticks: int) -> None:
        legacy, before = self.book.legacies[key], self.hero.number(key)
        self.scene.add(self.who, key, ticks, 0)
        after = self.hero.number(key)
        self.scene.say(f"{legacy.label.capitalize()} track: {boxes_text(before)} → {boxes_text(after)}")
        if legacy.earns and after > before:
            self.change_experience(experience_earned(after) - experience_earned(before))

    def change_experience(self, amount: int) -> None:
        if amount:
            self.scene.add(self.who, "xp", amount, 0)
            self.scene.say(f"{amount:+} experience, now {self.hero.number('xp')}")

    def had(self, asset: str) -> str:
        return f"{mention(self.who)} had the asset {self.book.asset(asset).name}"

    def finish(self) -> None:
        """Replaces what the last move offered with what this one does."""
        offered = [{"id": lead, "amount": amount} for lead, amount in self.leads.items()]
        if offered != self.scene.world.items(self.who, OFFERED):
            self.scene.set(self.who, OFFERED, offered)
        names = [
            (self.book.moves[lead].name if lead in self.book.moves else lead.capitalize())
            + (f" (-{amount})" if amount else "")
            if not lead.startswith(TABLE)
            else f"the table {self.book.table_title(lead.removeprefix(TABLE))}"
            for lead, amount in self.leads.items()
        ]
        if names:
            self.scene.say(f"Leads to: {', '.join(names)}", role="prompt")

    def _lead_to(self, action: str) -> None:
        if action in self.book.moves:
            self.leads.setdefault(action, 0)

    def _sharing(self, who: str, shared: bool) -> list[str]:
        party = self.scene.present("pc")
        return party if shared and who in party else [who]

    def _add(self, who: str, key: str, now: int, amount: int, low: int, high: int | None) -> None:
        if self.scene.world.get(who, key) is None:
            self.scene.set(who, key, now)
        self.scene.add(who, key, amount, low, high)


def cap_momentum(book: Book, scene: Scene, who: str) -> None:
    """After a new impact, which lowers the maximum."""
    hero = Hero(book, scene.world.fields(who))
    if hero.number("momentum") > (most := hero.most_momentum):
        scene.add(who, "momentum", 0, LOWEST_MOMENTUM, most)
        scene.say(f"{mention(who)}’s momentum falls to its new maximum, {most}")
