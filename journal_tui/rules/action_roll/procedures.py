"""What a move does around its roll. Datasworn has this only as prose, so the known moves are named here."""

from collections.abc import Callable

from journal_tui.rules.action_roll import rolls, tracks
from journal_tui.rules.action_roll.advancing import advance
from journal_tui.rules.action_roll.approaches import Stat
from journal_tui.rules.action_roll.links import plain
from journal_tui.rules.action_roll.oracles import consult
from journal_tui.rules.action_roll.outcomes import read_loosely
from journal_tui.rules.action_roll.resolve import resolve
from journal_tui.rules.action_roll.turn import COSTS, OFFERED, Turn
from journal_tui.rules.interface.arguments import read_number
from journal_tui.rules.interface.questions import Choose, Number, Option
from journal_tui.rules.interface.scene import Asking

AMOUNT_KEYS = ("amount", "harm", "stress", "damage")
_SUFFERS = {
    "endure-harm": "health",
    "endure-stress": "spirit",
    "companion-endure-harm": "health",
    "companion-takes-a-hit": "health",
    "withstand-damage": "integrity",
}


def play_move(turn: Turn) -> Asking[None]:
    turn.title()
    yield from _PROCEDURES.get(turn.move.key, _by_the_text)(turn)
    turn.finish()


def _by_the_text(turn: Turn) -> Asking[None]:
    move = turn.move
    if move.roll == "action":
        yield from rolls.play_outcome(turn, (yield from rolls.action_roll(turn)))
    elif move.roll == "progress":
        yield from _finish_track(turn)
    elif move.roll == "legacy":
        yield from rolls.legacy_rolls(turn)
    else:
        outcome = read_loosely(move.text, turn.book.impacts, turn.book.meters)
        consulted = yield from consult(turn)
        if move.group == "fate":
            outcome = outcome._replace(picks=(), wanted=0)
        if not (consulted and move.group == "fate"):
            yield from resolve(turn, outcome)
        for lead in consulted:
            turn.leads.pop(lead, None)


def _finish_track(turn: Turn) -> Asking[None]:
    result = yield from rolls.progress_roll(turn)
    yield from rolls.play_outcome(turn, result)
    if (track := turn.track) is None or not turn.move.outcomes or track.kind == "connection":
        return
    if result != "miss":
        tracks.close(turn.scene, track, "fulfilled" if track.kind == "vow" else "finished")
    elif track.kind in ("combat", "scene challenge"):
        tracks.close(turn.scene, track, "lost")


def _begin(turn: Turn) -> Asking[None]:
    turn.track = yield from tracks.start(turn.scene, turn.scene.settings.get("kind") or turn.move.track)
    if turn.move.roll == "action":
        yield from _by_the_text(turn)
    else:
        turn.follow(turn.move.text)
        if "clock" in turn.move.text:
            turn.leads["clock"] = 0


def _travel(turn: Turn) -> Asking[None]:
    turn.track = yield from tracks.pick(turn.scene, turn.move.track, may_start=True)
    turn.trackless = turn.track is None
    yield from _by_the_text(turn)


def _connect(turn: Turn) -> Asking[None]:
    result = yield from rolls.action_roll(turn)
    turn.scene.say(plain(turn.move.outcomes.get(result, "")).replace("\n", " "), role="prompt")
    turn.follow(turn.move.outcomes.get(result, ""))
    if result != "miss":
        name = turn.scene.name(turn.scene.other) if turn.scene.other else ""
        yield from tracks.start(turn.scene, turn.move.track, name)


def _mark_progress(turn: Turn) -> Asking[None]:
    scene = turn.scene
    track = yield from _require_track(turn)
    if track and track.bonded and turn.move.roll == "action":
        turn.track = track
        yield from _roll_with(turn, Stat(track.rank, track.rank, track.level))
    elif track:
        turn.title(track.name)
        tracks.mark(scene, track, read_number("times", scene.settings.get("times") or "1", -10, 10))


def _develop(turn: Turn) -> Asking[None]:
    """With no connection on the sheet, it is the roll for a bond that is kept some other way."""
    kept = tracks.within_reach(turn.scene, turn.who, turn.move.track)
    yield from _mark_progress(turn) if kept and "stat" not in turn.scene.settings else _by_the_text(turn)


def _give_up(turn: Turn) -> Asking[None]:
    track = yield from _require_track(turn)
    if track:
        turn.title(track.name)
        tracks.close(turn.scene, track, "forsaken" if track.kind == "vow" else "ended")
    if turn.move.ids:
        yield from _by_the_text(turn)
    if track and "equal to the rank" in turn.move.text and "endure-stress" in turn.leads:
        turn.leads["endure-stress"] = track.level


def _require_track(turn: Turn) -> Asking[tracks.Track | None]:
    """The game's own moves still happen in the story when no track is kept."""
    track = yield from tracks.pick(turn.scene, turn.move.track)
    if track is None and not turn.move.ids:
        turn.scene.refuse("There is no progress track yet; start one first.")
    elif track is None:
        turn.scene.say(f"No {turn.move.track or 'track'} is on the sheet", role="prompt")
    return track


def _pay(turn: Turn) -> Asking[None]:
    key = COSTS[turn.move.key]
    turn.change_meter(key, -(yield from _amount(turn, key, default=1)))


def _suffer(turn: Turn) -> Asking[None]:
    """The loss comes first, with what a meter can't take going to momentum, and then the roll."""
    key, own = _SUFFERS[turn.move.key], turn.move.key.startswith("endure")
    stat = None if own else (yield from rolls.choose_stat(turn))
    held = next((held for held in turn.hero.asset_meters(key) if held.asset == turn.asset), None)
    if own or held:
        amount = yield from _amount(turn, turn.hero.label(held) if held else key, default=0)
        taken = min(amount, level := held.value if held else turn.hero.number(key))
        if taken:
            turn.change_control(held, -taken) if held else turn.change_meter(key, -taken)
        if amount > taken:
            turn.change_meter("momentum", taken - amount)
        if amount and level > taken and "you choose to" in turn.move.text:
            options = (Option("resist", "Roll to resist it"), Option("accept", "Take it without rolling"))
            question = Choose(id="resist", prompt="Resist?", options=options, default="resist", assume=True)
            if (yield from turn.scene.choose(question)) == "accept":
                return
        stat = yield from rolls.choose_stat(turn, stat)
    yield from _roll_with(turn, stat)


def _roll_with(turn: Turn, stat: Stat | None) -> Asking[None]:
    yield from rolls.play_outcome(turn, (yield from rolls.action_roll(turn, stat)))


def _amount(turn: Turn, what: str, default: int) -> Asking[int]:
    scene = turn.scene
    for key in AMOUNT_KEYS:
        if key in scene.settings:
            return abs(read_number(key, scene.settings[key], -20, 20))
    offered = scene.world.items(turn.who, OFFERED)
    owed = next((item["amount"] for item in offered if item["id"] == scene.request.action), 0)
    question = Number(
        id="amount", prompt=f"How much {what} is lost?", low=0, high=20, default=owed or default
    )
    return (yield from scene.number(question))


_PROCEDURES: dict[str, Callable[[Turn], Asking[None]]] = {
    **dict.fromkeys(("swear-an-iron-vow", "enter-the-fray", "begin-the-scene", "discover-a-site"), _begin),
    **dict.fromkeys(("undertake-a-journey", "undertake-an-expedition"), _travel),
    **dict.fromkeys(("reach-a-milestone", "mark-progress"), _mark_progress),
    **dict.fromkeys(("forsake-your-vow", "face-defeat", "end-progress"), _give_up),
    **dict.fromkeys(COSTS, _pay),
    **dict.fromkeys(_SUFFERS, _suffer),
    **dict.fromkeys(("advance", "gain-asset"), advance),
    "start-progress": _begin,
    "make-a-connection": _connect,
    "develop-your-relationship": _develop,
}
