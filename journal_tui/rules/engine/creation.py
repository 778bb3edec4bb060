"""New characters: the form, what is rolled or placed for them, and the check that the sheet is legal."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from journal_tui.dice.rolling import finish, roll
from journal_tui.dice.terms import Term, written
from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital, indefinite
from journal_tui.rules.engine import editing, entering, steps
from journal_tui.rules.engine.expressions.values import as_list
from journal_tui.rules.engine.free_fields import NEW_FIELDS, new_fields_input
from journal_tui.rules.engine.obstacles import unmet
from journal_tui.rules.engine.rulebook import Rulebook, named, singular
from journal_tui.rules.engine.sheets import FREE_FIELD, NUMBERS, Reading, Slot, catalog_of
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.engine.wording import as_sentence
from journal_tui.rules.interface.arguments import Pairs, read_number
from journal_tui.rules.interface.play import answer_by_chance
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.wording import from_id
from journal_tui.story.changes import Fields
from journal_tui.story.records import Request
from journal_tui.story.rows import Person, PersonKind
from journal_tui.story.world import GAME, World

_NEWCOMER = "0" * 32


class Newcomer:
    """A sheet as the writer has given it so far, in a world of its own."""

    def __init__(self, rules: Rulebook, kind: PersonKind, state: GameState | None = None) -> None:
        world = World({}, {GAME: dict(state.world.fields(GAME))} if state else {})
        cast = {_NEWCOMER: Person(uid=_NEWCOMER, name="A new character", kind=kind)}
        self.scene = Scene(
            GameState(world, cast, state.library if state else None), Request("enter", _NEWCOMER)
        )
        self.me = Reading(rules, self.scene, changing=True).sheet(_NEWCOMER)
        self.rules, self.is_pc = rules, kind == "pc"

    def take(self, given: Pairs, strict: bool = True) -> str:
        """Returns the first mistake; or, if `strict`, raises it."""
        spreads = {member: group for group in self.rules.groups for member in self.placed(group)}
        free = [(key, text) for key, text in given if key not in spreads]
        subject, mistakes = "A player character" if self.is_pc else "An NPC", []
        for slot in self.me.slots():
            for line in slot.rule.start if slot.kind == "list" and isinstance(slot.rule.start, list) else ():
                entering.put_item(self.scene, slot, *entering.read_item(slot, line))
        of_items = [sub for rule in self.rules.fields.values() for sub in rule.fields.values()]
        apart = [(key, text) for key, text in free if any(key in sub.aliases for sub in of_items)]
        for pairs in [free] if strict else ([pair, *apart] for pair in free):
            try:
                editing.enter(self.scene, self.me, pairs, self.me.slots(), subject)
            except Refusal as refusal:
                mistakes.append(str(refusal))
        for group in dict.fromkeys(spreads.values()):
            mistakes.append(self._place(group, [pair for pair in given if spreads.get(pair[0]) == group]))
        for group in self.rules.groups:
            if self.rules.pack.sheet[group].loose and self.rules.pack.sheet[group].spread:
                self._share_out(group)
        if (mistake := next(filter(None, mistakes), "")) and strict:
            raise Refusal(mistake)
        return mistake

    def placed(self, group: str) -> list[str]:
        rule = self.rules.pack.sheet[group]
        return self.rules.groups[group] if self.is_pc and rule.spread and not rule.loose else []

    def _share_out(self, group: str) -> None:
        """Of a loose spread, each given score takes the one nearest to it, and the others the rest."""
        left, slots = [int(score) for score in self.rules.pack.sheet[group].spread], self.me.part(group)
        for given in [slot.stored for slot in slots if slot.stored is not None][: len(left)]:
            left.remove(min(left, key=lambda score: abs(score - given)))
        for slot in [slot for slot in slots if slot.stored is None]:
            least = min(map(int, self.rules.pack.sheet[group].spread))
            self.scene.set(_NEWCOMER, slot.key, left.pop(0) if left else least)

    def _place(self, group: str, given: Pairs) -> str:
        """The typical scores, or else the spread in order, with each wanted one swapped into place."""
        spread, slots = self.rules.pack.sheet[group].spread, self.me.part(group)
        typical = [slot.start() for slot in slots]
        fits = sorted(map(str, typical)) == sorted(map(str, spread))
        scores = dict(zip((slot.id for slot in slots), typical if fits else spread, strict=False))
        wanted, mistake = {}, ""
        for key, text in given:
            try:
                ladder = self.rules.fields[key].ladder
                score = entering.read_die(key, text, ladder) if ladder else read_number(key, text)
            except Refusal as refusal:
                mistake = mistake or str(refusal)
                continue
            donors = [other for other in scores if scores[other] == score]
            if donors and key not in donors:
                donor = min(donors, key=lambda other: other in wanted)
                scores[donor], scores[key] = scores[key], score
            wanted[key] = score
        for key, score in scores.items():
            self.scene.set(_NEWCOMER, key, score)
        if not mistake and any(scores.get(key) != score for key, score in wanted.items()):
            asked = ", ".join(f"{key} {self._score(group, score)}" for key, score in wanted.items())
            one = singular(group, self.rules.pack.sheet[group])
            return f"Each {one} takes one of {self.spread_words(group)}, each used once; {asked} doesn't fit."
        return mistake

    def _score(self, group: str, score: int | str) -> str:
        return f"{score:+}" if self.rules.pack.sheet[group].signed and score else str(score)

    def spread_words(self, group: str) -> str:
        return ", ".join(self._score(group, score) for score in self.rules.pack.sheet[group].spread)

    def fill_in(self) -> None:
        """Stores what wasn't given, in the order of the sheet, and rolls what is rolled."""
        for slot in (each for own in self.me.slots() for each in (own, *own.subslots())):
            kept = slot.rule.value is None and slot.kind != "list" and not slot.rule.keeps_loss
            if not kept or slot.stored is not None:
                continue
            start = slot.start()
            start = finish(roll(start)).total if isinstance(start, Term) else start
            if slot.kind in NUMBERS and (start or not slot.holder):
                self.scene.set(_NEWCOMER, slot.key, entering.within(slot, start))
            elif start:
                self.scene.set(_NEWCOMER, slot.key, start)

    def points(self) -> dict[str, tuple[int, int]]:
        scope, points = self.me.scope(), self.rules.pack.creation.points if self.is_pc else {}
        return {
            from_id(key).lower(): (scope.number(each.spent), scope.number(each.limit))
            for key, each in points.items()
        }

    def problem(self) -> str:
        """What makes a player character illegal, if anything. Points may go unspent."""
        for slot in self.me.slots() if self.is_pc else ():
            if slot.rule.required and not slot.value:
                how = f": set {slot.id} to one of {', '.join(slot.ids())}" if slot.ids() else ""
                what = singular(slot.id, slot.rule) if slot.kind == "list" else slot.id
                return f"A player character needs {indefinite(what.replace('-', ' '))}{how}."
        for name, (spent, limit) in self.points().items():
            if spent > limit:
                return f"That takes {spent} {name}, and a new character has {limit}."
        reason = unmet(self.me.scope(), self.rules.pack.creation.needs) if self.is_pc else ""
        return reason and self.scene.fill(as_sentence(reason))


def new_sheet(rules: Rulebook, state: GameState, kind: PersonKind, given: Pairs) -> Fields:
    new = Newcomer(rules, kind, state)
    new.take(given)
    new.fill_in()
    entering.keep_within_limits(new.scene, new.me)
    if problem := new.problem():
        raise Refusal(problem)
    if new.is_pc:
        answer_by_chance(Turn(rules, new.scene, steps.run).run(rules.pack.creation.effects))
    return {key: value for key, value in new.scene.world.fields(_NEWCOMER).items() if value not in (None, [])}


def status(rules: Rulebook, kind: PersonKind, given: Pairs) -> str:
    new = Newcomer(rules, kind)
    mistake = new.take(given, strict=False)
    told = [f"{capital(name)} left: {limit - spent}." for name, (spent, limit) in new.points().items()]
    rolls = any(
        isinstance(slot.start(), Term) and slot.stored is None
        for slot in new.me.slots()
        if slot.kind in NUMBERS
    )
    if problem := mistake or ("" if rolls or not given else new.problem()):
        return " ".join([*told, problem])
    for group in filter(new.placed, rules.groups):
        told.append(f"Place {new.spread_words(group)} in any order; changing one swaps it with another.")
    return " ".join([*told, new.me.scope().text(rules.pack.creation.about) if new.is_pc else ""]).strip()


def form(rules: Rulebook, kind: PersonKind, given: Pairs) -> list[Field]:
    new = Newcomer(rules, kind)
    firsts = [
        (slot.id, slot.ids()[0]) for slot in new.me.slots() if new.is_pc and slot.rule.required and slot.ids()
    ]
    with suppress(Refusal):
        new.take([*firsts, *given], strict=False)
    asked = [slot for slot in new.me.slots() if _is_asked(slot, given)]
    fields = [field for slot in asked for field in _fields(new, slot, given)]
    return [*fields, new_fields_input(dict(given).get(NEW_FIELDS, ""))] if rules.pack.free_fields else fields


def _is_asked(slot: Slot, given: Pairs) -> bool:
    """Unless the pack says, what play fills in isn't: meters, conditions and the like."""
    rule, me = slot.rule, slot.sheet
    if slot.derived and not (rule.asked and rule.one in me.rules.setters.get(me.kind, ())):
        return False
    if not slot.scope.holds(rule.editable) or (rule is FREE_FIELD and slot.id not in dict(given)):
        return False
    usual = rule.kind not in ("meter", "condition") and not (rule.levels or rule.next_roll)
    return usual if rule.asked is None else slot.scope.holds(rule.asked)


def _fields(new: Newcomer, slot: Slot, given: Pairs) -> Iterator[Field]:
    rule, typed = slot.rule, dict(given)
    if slot.kind == "list":
        yield from _list_fields(new, slot, given)
        return
    field = entering.form_field(slot, slot.id)
    group = next((group for group, members in new.rules.groups.items() if slot.id in members), "")
    if group and new.placed(group) and (spread := new.rules.pack.sheet[group].spread):
        options = tuple(
            Option(str(score), f"{score:+}" if rule.signed else str(score)) for score in dict.fromkeys(spread)
        )
        yield replace(field, kind="choice", options=options)
    elif rule.stacks > 1:
        single = rule.ladder[: len(rule.ladder) // rule.stacks]
        yield replace(field, kind="choice", options=tuple(Option(die, die) for die in single))
    elif slot.kind in NUMBERS and isinstance(start := slot.start(), Term):
        yield replace(
            field, kind="text", value=typed.get(slot.id, ""), hint=f"Empty to roll {written(start)}"
        )
    else:
        yield field if field.kind == "choice" else replace(field, value=typed.get(slot.id, field.value))


def _list_fields(new: Newcomer, slot: Slot, given: Pairs) -> Iterator[Field]:
    """A row for each item, and an empty one while there is room."""
    rule, key = slot.rule, singular(slot.id, slot.rule)
    rows = [text for name, text in given if name == key and text.strip() and text != entering.NONE]
    listed = as_list(slot.scope.value(rule.offered)) if rule.offered and new.is_pc else []
    if rule.offered and new.is_pc and not listed:
        return
    options = (Option(entering.NONE, "None"), *(Option(each.id, each.name, each.about) for each in listed))
    hint = rule.about or (f"As {entering.item_pattern(slot)}" if entering.typed_fields(rule) else "Optional")
    fits = slot.limits[1] is None or len(slot.value) < slot.limits[1]
    wanted = type(rule.asked) is not int or len(rows) < rule.asked
    row = Field(key=key, label=slot.name if slot.derived else from_id(key))
    for text in [*rows, ""] if fits and wanted else rows:
        if listed:
            yield replace(row, kind="choice", value=text or entering.NONE, options=options)
        else:
            yield replace(row, value=text, hint=hint)
    made_up = [] if slot.derived else [item for item in slot.value if not named(catalog_of(slot), item.id)]
    for each in made_up[0].subslots() if made_up else ():
        if each.rule.aliases:
            yield replace(entering.form_field(each, each.rule.aliases[0]), label=each.name)
