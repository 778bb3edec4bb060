"""Applies the effects that an outcome's phrases stand for, and spells them out beforehand."""

from collections.abc import Iterable

from journal_tui.rules.action_roll import tracks
from journal_tui.rules.action_roll.hero import TICKS_PER_BOX, Held
from journal_tui.rules.action_roll.phrases import Effect
from journal_tui.rules.action_roll.turn import Turn
from journal_tui.rules.interface.questions import Choose, Dice, Option
from journal_tui.rules.interface.scene import Asking

_LEGACY_OF_TRACK = {"vow": "quest", "expedition": "discoverie", "connection": "bond"}
_HARM = (Option("2", "2 harm", "a deadly weapon"), Option("1", "1 harm", "unarmed, or a simple weapon"))
_WORDING = {
    "meter": "{amount:+} {key}",
    "care": "{amount:+} {key}",
    "rest": "{amount:+} {key}, for companions too",
    "asset": "{amount:+} {key} for the asset",
    "set": "set {key} to {amount}",
    "harm": "inflict harm",
    "forward": "{amount:+} on the next move",
    "progress": "mark progress ×{amount}",
    "xp": "{amount:+} experience",
    "restart": "clear all but one box",
    "wipe": "clear the track",
    "setback": "roll to lose progress",
    "rank": "raise the rank",
    "bond": "share a bond",
    "position": "{key}",
    "mark": "mark {key}",
    "clear": "clear {key}",
}


def describe(turn: Turn, effects: Iterable[Effect]) -> str:
    return ", ".join(_describe(turn, effect) for effect in effects)


def is_possible(turn: Turn, effect: Effect) -> bool:
    """Whether the sheet has what the effect works on."""
    match effect.kind:
        case "meter" | "care" | "asset":
            return _is_own_meter(turn, effect) or _asset_meter(turn, effect.key) is not None
        case "set":
            return _asset_meter(turn, effect.key) is not None
        case "legacy" | "xp" if effect.by_rank and turn.track is None:
            return False
        case "legacy":
            return bool(_legacy(turn, effect))
        case "restart" | "setback" | "rank" | "bond":
            return turn.track is not None
        case "wipe":
            return turn.track is not None or turn.stat in turn.book.legacies
    return True


def apply(turn: Turn, effect: Effect) -> Asking[None]:
    scene, key, amount = turn.scene, effect.key, _amount(turn, effect)
    match effect.kind:
        case "meter" | "care" if _is_own_meter(turn, effect):
            turn.change_meter(key, amount, turn.patient if effect.kind == "care" else turn.who)
        case "meter" | "care" | "asset" | "set":
            if held := _asset_meter(turn, key):
                turn.change_control(held, amount - held.value if effect.kind == "set" else amount)
        case "rest":
            turn.change_meter(key, amount)
            for held in turn.hero.asset_meters(key):
                turn.change_control(held, amount)
        case "owe":
            _owe(turn, key, amount)
        case "forward":
            scene.add(turn.who, "forward", amount)
            scene.say(f"{amount:+} on the next move")
        case "legacy":
            turn.mark_legacy(_legacy(turn, effect), amount)
        case "xp":
            turn.change_experience(amount)
        case "position":
            if scene.world.get(turn.who, "position") != key:
                scene.set(turn.who, "position", key)
                scene.say(key.capitalize())
        case "mark":
            turn.set_impact(key, True)
        case "clear":
            turn.set_impact(key, False, turn.patient)
        case "wipe" if turn.track is None:
            turn.mark_legacy(turn.stat, -turn.hero.number(turn.stat))
        case _:
            yield from _on_track(turn, effect)


def _on_track(turn: Turn, effect: Effect) -> Asking[None]:
    scene = turn.scene
    if not (turn.track or turn.trackless):
        turn.track = yield from tracks.pick(scene, turn.move.track, may_start=True)
    if turn.track is None:
        turn.trackless = True
        scene.say("No track is kept for this progress", role="prompt")
        return
    track = tracks.current(scene, turn.track)
    match effect.kind:
        case "progress":
            tracks.mark(scene, track, effect.amount)
        case "harm":
            harm = effect.amount
            if not turn.harmed:
                question = Choose(id="harm", prompt="What is your harm?", options=_HARM, default="2")
                harm += int((yield from scene.choose(question)))
            turn.harmed = True
            tracks.mark(scene, track, harm)
        case "restart":
            tracks.shift(scene, track, min(TICKS_PER_BOX - track.ticks, 0))
        case "wipe":
            tracks.shift(scene, track, -track.ticks)
        case "setback":
            faces = yield from scene.dice(Dice(id="setback", prompt="Progress lost", sides=(10, 10)))
            scene.say(f"[{faces[0]}][{faces[1]}] lose {min(faces)} progress", role="dice")
            tracks.shift(scene, track, -min(faces) * TICKS_PER_BOX)
        case "rank":
            tracks.raise_rank(scene, track)
        case "bond":
            scene.put(track.owner, tracks.FIELD, track._replace(bonded=True).item)
            scene.say(f"A bond with {track.name}")


def _owe(turn: Turn, action: str, amount: int) -> None:
    """Without an action: any suffer move that the character could make."""
    hero = turn.hero
    for known, move in turn.book.moves.items():
        controls = [s.key for way in move.approaches for s in way.sources if s.kind == "control"]
        if known == action or (
            not action and move.group == "suffer" and all(map(hero.asset_meters, controls))
        ):
            turn.leads[known] = amount


def _describe(turn: Turn, effect: Effect) -> str:
    amount = _amount(turn, effect)
    if effect.kind == "legacy":
        legacy = turn.book.legacies.get(_legacy(turn, effect))
        return (
            f"{amount:+} {'tick' if abs(amount) == 1 else 'ticks'} of {legacy.label if legacy else 'legacy'}"
        )
    if effect.kind == "owe":
        return f"{effect.key.replace('-', ' ') or 'a suffer move'} (-{amount})"
    return _WORDING[effect.kind].format(amount=amount, key=effect.key.replace("-", " ")).removesuffix(" ×1")


def _amount(turn: Turn, effect: Effect) -> int:
    return effect.by_rank[turn.track.level - 1] if effect.by_rank and turn.track else effect.amount


def _is_own_meter(turn: Turn, effect: Effect) -> bool:
    return effect.kind != "asset" and (effect.key == "momentum" or effect.key in turn.book.meters)


def _asset_meter(turn: Turn, key: str) -> Held | None:
    found = turn.hero.asset_meters(key)
    found = [held for held in found if held.asset == turn.asset] or found
    return found[0] if len(found) == 1 else None


def _legacy(turn: Turn, effect: Effect) -> str:
    stem = effect.key or _LEGACY_OF_TRACK.get(turn.move.track, "")
    return next((key for key in turn.book.legacies if stem and key.startswith(stem)), "")
