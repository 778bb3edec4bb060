"""The shape of a pack. docs/pack-reference.md describes every key.

A string's annotation tells the checker what it is: an expression, a text with expressions in braces, or
the id of something else in the pack.
"""
# ruff: noqa: RUF012 (msgspec copies a default for each struct)

from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import force_setattr

from journal_tui.rules.heading import PackHeading, Part
from journal_tui.rules.interface.views import Tone


def means(what: str) -> Meta:
    return Meta(extra={"means": what})


Source = Annotated[str, means("expression")]
Expr = Source | int | bool
Target = Annotated[str, means("target")]
Template = Annotated[str, means("text")]
Loose = Annotated[str, means("id or expression")] | int | bool
MoveId = Annotated[str, means("move")]
StepId = Annotated[str, means("shared step")]
OptionId = Annotated[str, means("option")]
Needs = Source | dict[Source, Template]
"""A test, or several, each with what to say if it fails."""
Owner = Literal["pc", "npc", "faction", "place", "thing", "campaign"]

CHANGES = ("gain", "lose", "spend")
FOLLOW_UPS = ("next", "owe", "may")
_ASKS = ("let", "roll", "ask", "choose", "offer")
_LEADS_ON = ("do", "apply", "each", "play", "then", *FOLLOW_UPS)
_TELLS = ("say", "write", "tell", "title")
_CONSULTS = ("table", "draw", "shuffle", "tick", "read", "pick")
_CHANGES_THE_ROLL = ("add", "reroll", "result", "total")
_OTHERS = ("refuse", "stop", "special")
VERBS = (*CHANGES, "set", "reset", *_ASKS, *_LEADS_ON, *_TELLS, *_CONSULTS, *_CHANGES_THE_ROLL, *_OTHERS)


class ModifierRule(Part, frozen=True, kw_only=True):
    add: Expr = 1
    to: str = ""
    """The name that `bonus('name')` sums. Without it, the roll."""
    when: Expr = True
    reason: Template = ""


Modifiers = Source | int | list[Source | ModifierRule]


class Input(Part, frozen=True, kw_only=True):
    """What a field of a sheet and a question have in common: the kind of value that they take."""

    type: Literal[
        "", "number", "meter", "die", "dice", "flag", "condition", "choice", "text", "list", "person"
    ] = ""
    name: str = ""
    about: str = ""
    aliases: list[str] = []
    min: Expr | None = None
    max: Expr | None = None
    ladder: list[str] = []
    options: list[str | int] | dict[str, Any] = []
    source: Source = field(default="", name="from")

    @property
    def kind(self) -> str:
        return self.type or ("die" if self.ladder else "choice" if self.options or self.source else "number")


class Ask(Input, frozen=True, kw_only=True):
    prompt: Template = ""
    notes: list[Template] = []
    default: Loose | None = None
    assume: Expr = True
    asked: Expr | None = None
    """With it, a setting settles the question at once; and where it fails, the default does."""
    likely: Loose | None = None
    """What the picker's odds assume, if not the default."""
    words: dict[str, Expr] = {}
    """What may be typed in place of an answer, and what each word stands for."""
    label: Template = ""
    detail: Template = ""
    """With `label`, how each option reads."""
    optional: bool = False
    when: Expr = True
    needs: Needs = ""
    own: str = ""
    """The label of a last option, which takes the writer's own words."""
    missing: Template = ""
    many: bool = False
    form: Source | bool | None = None
    """With a test, it goes in the form while that holds, and is otherwise asked."""
    first: bool = False
    titled: bool = False
    prose: bool = False
    id: str = ""
    add: Modifiers = []
    effects: "list[Step]" = []

    @property
    def in_form(self) -> bool:
        """Whether it is settled in the roll's form, and not by a question of its own."""
        if self.form is not None:
            return self.form is True
        return self.assume is not False and (self.default is not None or self.optional or self.kind == "flag")


class Step(Part, frozen=True, kw_only=True):
    """One of `VERBS` and what qualifies it, or with none of them a block of `effects`."""

    gain: Target = ""
    lose: Target = ""
    spend: Target = ""
    set: dict[Target, Loose] = {}
    reset: Target = ""
    let: dict[str, Expr] = {}
    roll: dict[str, Source] = {}
    ask: dict[str, Ask] = {}
    choose: list[OptionId] = []
    offer: list[OptionId] = []
    do: StepId = ""
    apply: Source = ""
    each: Source = ""
    play: MoveId = ""
    then: MoveId = ""
    next: MoveId = ""
    owe: MoveId = ""
    may: MoveId = ""
    say: Template = ""
    write: Template = ""
    table: Annotated[str, means("table")] = ""
    draw: Annotated[str, means("deck")] = ""
    shuffle: Annotated[str, means("deck")] = ""
    tick: Template = ""
    read: Annotated[str, means("book")] = ""
    pick: Source = ""
    add: Expr | None = None
    reroll: Annotated[str, means("pool")] = ""
    result: Annotated[str, means("result")] = ""
    total: Source = ""
    refuse: Template = ""
    stop: bool = False
    special: Annotated[str, means("special")] = ""
    tell: Template = ""
    """A line of the card to itself, word for word."""
    title: Template = ""

    when: Expr = True
    otherwise: "list[Step]" = field(default_factory=list, name="else")
    effects: "list[Step]" = []
    by: Source = ""
    about: Template | None = None
    quiet: bool = False
    brief: bool = False
    secret: bool = False
    overridable: bool = False
    amount: Expr | None = None
    item: Source = ""
    given: dict[str, Loose] = field(default_factory=dict, name="with")
    call: str = field(default="", name="as")
    who: Annotated[str, means("whom")] = ""
    among: Source = ""
    spare_new: bool = False
    if_none: "list[Step]" = []
    overflow: bool = True
    prompt: Template = ""
    notes: list[Template] = []
    id: str = ""
    options: "dict[str, Choice]" = {}
    picks: Expr = 1
    at: Expr | None = None
    only: dict[str, list[str]] = {}
    note: Template = ""
    after: "list[Step]" = []
    which: Source = ""
    to: str = ""
    size: Expr = 6

    @property
    def verbs(self) -> list[str]:
        return [verb for verb in VERBS if getattr(self, verb) or (verb == "add" and self.add is not None)]

    @property
    def follow_up(self) -> str:
        return self.next or self.owe or self.may

    @property
    def subject(self) -> str:
        return self.gain or self.lose or self.spend


class Choice(Part, frozen=True, kw_only=True):
    label: Template = ""
    about: Template | None = None
    when: Expr = True
    needs: Needs = ""
    repeat: bool = False
    likely: Expr = False
    quiet: bool = False
    """Its label isn't written on the card."""
    effects: list[Step] = []


class Outcome(Part, frozen=True, kw_only=True):
    text: Template = ""
    effects: list[Step] = []
    choose: list[OptionId] = []
    options: dict[str, Choice] = {}
    picks: Expr = 1
    gifts: Source = ""


class Result(Part, frozen=True, kw_only=True):
    name: Template = ""
    about: str = ""
    test: Expr = True
    hit: bool | None = None
    effects: list[Step] = []
    also: list[StepId] = []


class RollRule(Part, frozen=True, kw_only=True):
    like: Annotated[str, means("roll")] = ""
    dice: Source | dict[str, Source] = ""
    draw: Annotated[str, means("deck")] = ""
    against: Expr | None = None
    versus: Source = ""
    """Dice that the total is set against one by one. `beaten` counts those that it is over."""
    when: Expr = True
    """Where it fails, no dice are rolled, and a `result` that a step has named stands."""
    each: dict[str, Source] = {}
    """A name and a list: it is rolled once for each."""
    foresee: dict[Template, Source] = {}
    """Other ways to total it, each with what to call it. Their odds are shown where they differ."""
    against_add: Modifiers = []
    using: Template = ""
    """What the dice are. With `against-using`, each side has a line of the card."""
    against_using: Template = ""
    fractions: bool = False
    total: Source = ""
    add: Modifiers = []
    adds_to: str = ""
    max_modifier: int | None = None
    min_modifier: int | None = None
    bare: bool = False
    ask: dict[str, Ask] = {}
    values: dict[str, Expr] = {}
    notes: list[Template] = []
    quick: Expr = False
    again: Source = ""
    id: str = "dice"
    effects: list[Step] = []
    offers: dict[str, Choice] = {}
    results: dict[str, Source | bool | Result] = {}


class MoveRule(Outcome, frozen=True, kw_only=True):
    """Its own effects and options come before the roll, if it has one."""

    name: str = ""
    about: str = ""
    rules: str = ""
    aliases: list[str] = []
    owners: list[Owner] = field(default_factory=lambda: ["pc"], name="for")
    when: Expr = True
    needs: Needs = ""
    other: Literal["optional", "ask", "required"] = "optional"
    other_tie: Annotated[str, means("tie")] = ""
    ask: dict[str, Ask] = {}
    values: dict[str, Expr] = {}
    cost: list[Step] = []
    free_follow_up: bool = False
    roll: Annotated[str, means("roll")] | RollRule = ""
    add: Modifiers = []
    on: dict[Annotated[str, means("result")], Outcome] = {}
    on_from: Source = ""
    skip: list[StepId] = []
    after: list[Step] = []
    anytime: bool = False
    minor: Expr = False
    suggested: Expr = False
    hint: Template = ""
    """With `figure`, what the picker shows of the move while `hint-when` holds."""
    hint_when: Expr = True
    figure: Template = ""


class FieldRule(Input, frozen=True, kw_only=True):
    owners: list[Owner] = field(default_factory=lambda: ["pc"], name="for")
    start: Loose | list[str] | None = None
    value: Expr | None = None
    typed: bool = False
    each: "list[str] | dict[str, FieldRule]" = []
    spread: list[int | str] = []
    loose: bool = False
    """Any scores are allowed, and those not given share what is left of the spread."""
    cap: Expr | None = None
    """A maximum that a typed value is brought down to, where `max` refuses it."""
    when: Expr = True
    """An item has this field only while it holds."""
    inline: bool = False
    """An item's field that is stored in the item itself."""
    unique: bool = False
    """Each item of the list has an id of its own, whatever it is called."""
    facts: dict[str, Any] = {}
    fields: "dict[str, FieldRule]" = {}
    one: str = ""
    size: Expr = 1
    repeats: bool = False
    commas: bool = False
    closed: bool = False
    offered: Source = ""
    must_drop: bool = False
    levels: list[str] = []
    described: bool = False
    overflow: list[StepId] = []
    modifiers: Modifiers = []
    next_roll: bool = False
    before: list[Step] = []
    effects: list[Step] = []
    required: bool = False
    asked: Expr | None = None
    editable: Expr = True
    """Whether it can be typed, on a new sheet or by hand."""
    shown: Expr = True
    reads: Template = ""
    signed: bool = False
    pips: Annotated[int, Meta(ge=0, le=40)] = 0
    tone: Tone | dict[Tone, Expr] = "plain"
    label: Template = ""
    key_figure: bool | None = None
    secret: bool = False
    loose_end: bool = False
    json: Expr = True
    stored: str = ""
    keeps_loss: bool = False
    """What is stored is how far it is below its max, so it rises and falls with that."""
    stacks: Annotated[int, Meta(ge=1, le=10)] = 1
    """Past the top of the ladder another die is added and climbs it, up to this many dice."""

    def __post_init__(self) -> None:
        tops = [f"{self.ladder[-1]}+" * count for count in range(self.stacks)] if self.ladder else []
        force_setattr(self, "ladder", [top + die for top in tops for die in self.ladder])

    @property
    def kind(self) -> str:
        counted = self.min is not None or isinstance(self.start, int)
        return "list" if self.one and not (self.type or counted) else super().kind


class TieRule(Part, frozen=True, kw_only=True):
    name: str = ""
    plural: str = ""
    owners: list[Owner] = field(default_factory=lambda: ["pc"], name="for")
    others: list[Owner] = field(default_factory=list, name="with")
    """Whom it can be to, if not anyone. Then it can be edited from either end."""
    mutual: bool = False
    excludes: list[Annotated[str, means("tie")]] = []
    counted: bool = False
    counts_as: Annotated[str, means("tie")] = ""
    hostile: bool = False
    hidden: bool = False
    modifiers: Modifiers = []
    before: list[Step] = []


class EntryRule(Part, frozen=True, kw_only=True):
    """The keys of a catalog's entry that the engine reads. Any others are its facts."""

    name: str = ""
    about: str = ""
    modifiers: Modifiers = []
    effects: list[Step] = []
    on: dict[Annotated[str, means("result")], Outcome] = {}
    gift: Outcome | None = None
    fields: dict[str, FieldRule] = {}
    """Those that it has as an item, beside its list's."""


class Points(Part, frozen=True, kw_only=True):
    spent: Expr = 0
    limit: Expr = 0


class Creation(Part, frozen=True, kw_only=True):
    about: Template = ""
    points: dict[str, Points] = {}
    needs: Needs = ""
    effects: list[Step] = []


class Prompt(Part, frozen=True, kw_only=True):
    text: Template = ""
    effects: list[Step] = []


class DeckRule(Part, frozen=True, kw_only=True):
    name: str = ""
    about: str = ""
    like: Annotated[str, means("deck")] = ""
    cards: list[str] = []
    suits: list[str] = []
    ranks: list[str] = []
    without: list[str] = []
    prompts: dict[str, str] = {}


class BookRule(Part, frozen=True, kw_only=True):
    name: str = ""
    dice: Source = "1"
    prompts: list[Template | list[Template | Prompt]] = []


class PackRules(PackHeading, frozen=True, kw_only=True):
    companion: bool = False
    free_fields: bool = False
    sheet: dict[str, FieldRule] = {}
    ties: dict[str, TieRule] = {}
    creation: Creation = field(default_factory=Creation)
    catalogs: dict[str, dict[str, Annotated[dict[str, Any], means("entry")]]] = {}
    values: dict[str, Expr] = {}
    rolls: dict[str, RollRule] = {}
    steps: dict[str, Choice] = {}
    moves: dict[str, MoveRule] = {}
    decks: dict[str, DeckRule] = {}
    books: dict[str, BookRule] = {}
