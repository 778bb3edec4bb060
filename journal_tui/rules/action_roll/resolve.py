"""Plays out an outcome: applies what is sure, asks its choices, and offers adjustments for the rest."""

import re
from collections.abc import Iterable, Sequence

from journal_tui.prose.phrases import capital
from journal_tui.rules.action_roll import effects
from journal_tui.rules.action_roll.links import EMBEDDED, plain
from journal_tui.rules.action_roll.outcomes import MATCH, Outcome, Pick, Step
from journal_tui.rules.action_roll.phrases import Effect
from journal_tui.rules.action_roll.tracks import within_reach
from journal_tui.rules.action_roll.turn import COSTS, Turn
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking

Way = tuple[Effect, ...]


def resolve(turn: Turn, outcome: Outcome) -> Asking[None]:
    scene = turn.scene
    for line in filter(str.strip, plain(outcome.prose).replace(EMBEDDED, "").split("\n")):
        scene.say(line.strip(), role="prompt")
    doubts = yield from _run(turn, outcome.steps)
    left = dict(enumerate(outcome.picks, 1))
    for _ in range(outcome.wanted):
        options = tuple(_option(turn, str(number), pick) for number, pick in left.items())
        prompt = "Choose one" if len(left) == len(outcome.picks) else "Choose another"
        notes = (plain(outcome.prose).split("\n")[0],)
        question = Choose(id="choice", prompt=prompt, options=options, optional=outcome.optional, notes=notes)
        if not (answer := (yield from scene.choose(question))):
            break
        pick = left.pop(int(answer))
        scene.say(plain(pick.text))
        doubts += yield from _run(turn, pick.steps)
    yield from _offer_adjustments(turn, doubts)


def _run(turn: Turn, steps: Sequence[Step]) -> Asking[list[Step]]:
    """Returns the steps that are left to the writer."""
    doubts = []
    previous = None
    for step in _allow_for_match(turn, steps):
        # "Otherwise" is judged by how things stood before its "if" took effect.
        condition = step.condition
        if condition and previous == condition._replace(wanted=not condition.wanted):
            continue
        if not _holds(turn, step):
            continue
        previous = condition
        # "Lose Momentum (-1)" is carried out here, so it isn't also a move to go on to.
        paid = {
            effect.key for way in step.ways for effect in way if effect.kind == "meter" and effect.amount < 0
        }
        turn.follow(step.text, less=[action for action, key in COSTS.items() if key in paid])
        if not (step.sure and all(effects.is_possible(turn, effect) for way in step.ways for effect in way)):
            doubts.append(step)
        elif step.ways:
            ways = {str(number): way for number, way in enumerate(step.ways, 1)}
            options = tuple(Option(key, capital(effects.describe(turn, way))) for key, way in ways.items())
            question = Choose(id="cost", prompt=plain(step.text), options=options)
            yield from _apply(turn, ways[(yield from turn.scene.choose(question)) if len(ways) > 1 else "1"])
    return doubts


def _allow_for_match(turn: Turn, steps: Sequence[Step]) -> Iterable[Step]:
    """On a match, "mark progress twice" stands in for "mark progress". Other overlaps aren't sure."""
    special = [step for step in steps if turn.match and step.condition and step.condition.key == MATCH]
    kinds = {effect[:2] for step in special if step.sure for way in step.ways for effect in way}
    for step in steps:
        overlap = {effect[:2] for way in step.ways for effect in way} & kinds
        if step in special or not overlap:
            yield step
        elif overlap == {("progress", "")}:
            yield step._replace(
                ways=tuple(tuple(e for e in way if e.kind != "progress") for way in step.ways)
            )
        else:
            yield step._replace(sure=False)


def _holds(turn: Turn, step: Step) -> bool:
    if step.condition is None:
        return True
    key, wanted, on_asset = step.condition
    if key == MATCH:
        return turn.match == wanted
    if on_asset:
        held = [held.value for held in turn.hero.controls(turn.asset) if held.key == key]
        return bool(any(held) or (key in turn.book.impacts and turn.hero.fields.get(key))) == wanted
    cared_for = "under your care" in step.text or any(e.kind == "care" for way in step.ways for e in way)
    hero = turn.sheet(turn.patient if cared_for else turn.who)
    return bool(hero.fields.get(key) if key in turn.book.impacts else hero.number(key) > 0) == wanted


def _apply(turn: Turn, way: Way) -> Asking[None]:
    for effect in way:
        yield from effects.apply(turn, effect)


def _option(turn: Turn, key: str, pick: Pick) -> Option:
    label, colon, detail = plain(pick.text).partition(": ")
    steps = [step for step in pick.steps if _holds(turn, step)]
    blocked = "" if steps else "its condition isn't met"
    return Option(key, label if colon else label.rstrip("."), detail, blocked)


def _offer_adjustments(turn: Turn, doubts: list[Step]) -> Asking[None]:
    """What the text may mean, once each, and steps of one for whatever else it names."""
    if not [track for track in within_reach(turn.scene, turn.who, "combat") if track != turn.track]:
        doubts = [step for step in doubts if "fight continues" not in step.text]
    suggested = [
        way
        for step in doubts
        for way in step.ways
        if all(effects.is_possible(turn, effect) for effect in way)
    ]
    ways = {f"apply-{number}": way for number, way in enumerate(dict.fromkeys(suggested), 1)}
    steps = _single_steps(turn, " ".join(plain(step.text) for step in doubts).casefold())
    if any("segment" in step.text for step in doubts):
        turn.leads.setdefault("clock", 0)
    notes = tuple(plain(step.text) for step in doubts)
    while ways or steps:
        offered = ways | {key: way for key, way in steps.items() if way not in ways.values()}
        options = tuple(Option(key, capital(effects.describe(turn, way))) for key, way in offered.items())
        question = Choose(
            id="adjust", prompt="Does any of this apply?", options=options, optional=True, notes=notes
        )
        if not (answer := (yield from turn.scene.choose(question))):
            return
        ways.pop(answer, None)
        yield from _apply(turn, offered[answer])


def _single_steps(turn: Turn, text: str) -> dict[str, Way]:
    found: dict[str, Way] = {}
    own = ("momentum", *turn.book.meters)
    on_assets = [held.key for held in turn.hero.controls(turn.asset) if held.control.kind == "number"]
    for key in dict.fromkeys([*own, *on_assets]):
        if re.search(rf"\b{re.escape(key)}\b", text):
            for amount in (1, -1):
                effect = Effect("meter", key, amount)
                if effects.is_possible(turn, effect):
                    found[f"{key}{amount:+}"] = (effect,)
    if re.search(r"\d experience", text):
        found["xp+1"] = (Effect("xp", "", 1),)
    return found
