"""The action roll and the progress roll, from the choice of a stat to the outcome."""

from journal_tui.prose.phrases import percent
from journal_tui.rules.action_roll import odds, tracks
from journal_tui.rules.action_roll.approaches import Stat, aids, aids_for, every_stat, stats_for
from journal_tui.rules.action_roll.hero import BAD_SPOT, TICKS_PER_BOX, Hero
from journal_tui.rules.action_roll.links import plain
from journal_tui.rules.action_roll.outcomes import read_outcome
from journal_tui.rules.action_roll.resolve import resolve
from journal_tui.rules.action_roll.turn import Turn
from journal_tui.rules.interface.arguments import read_choice, read_flag, read_number, slug
from journal_tui.rules.interface.questions import Choose, Dice, Field, Number, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.story.records import Modifier, Roll, mention


def choose_stat(turn: Turn, again: Stat | None = None) -> Asking[Stat]:
    """A setting may name any stat or meter: the fiction may allow one that the move doesn't list.

    With `again`, the same way as before, at its present value.
    """
    scene, hero = turn.scene, turn.hero
    stats = stats_for(hero, turn.move, aids_for(turn.move, aids(hero)))
    if given := again.id if again else scene.settings.get("stat"):
        known = {stat.id: stat for stat in (*every_stat(hero), *stats)}
        meant = [stat for stat in stats if slug(given) in (slug(stat.label), stat.id.rpartition(".")[2])]
        stat = meant[0] if meant and slug(given) not in known else known[read_choice("stat", given, known)]
    elif not stats and turn.move.approaches:
        question = Number(id="value", prompt="What does this roll add?", low=0, high=odds.BEST_SCORE)
        stat = Stat("value", "given", (yield from scene.number(question)))
    else:
        known = {stat.id: stat for stat in stats or every_stat(hero)}
        options = tuple(_stat_option(hero, stat) for stat in known.values())
        best = max(known.values(), key=lambda stat: stat.value).id
        stat = known[
            (yield from scene.choose(Choose(id="stat", prompt="Roll with", options=options, default=best)))
        ]
    turn.stat, turn.asset = stat.id, stat.asset or turn.asset
    return stat


def action_roll(turn: Turn, stat: Stat | None = None) -> Asking[str]:
    scene, who = turn.scene, turn.who
    if given := scene.settings.get("result"):
        result = read_choice("result", given, odds.RESULTS)
        turn.title(f"automatic {odds.RESULTS[result]}")
        return result
    stat = stat or (yield from choose_stat(turn))
    modifiers = _modifiers(turn, stat)
    modifier, momentum = sum(part.amount for part in modifiers), turn.hero.number("momentum")
    sums = " ".join(f"{part.amount:+} {part.reason}" for part in modifiers)
    notes = _notes(turn, sums, modifier, momentum)
    question = Dice(id="roll", prompt=turn.move.name, sides=(6, 10, 10), notes=notes, extras=_extras(turn))
    die, *challenge = yield from scene.dice(question)
    score = odds.action_score(die, modifier, momentum)
    shown = f"[{die}]"
    if die == -momentum:
        shown = f"[{die}] cancelled by momentum"
        scene.rely(who, "momentum", "is", f"{mention(who)} had {momentum} momentum", momentum, modifier=True)
    elif momentum > -die:
        why = f"{mention(who)}’s momentum didn't cancel the action die"
        scene.rely(who, "momentum", "at-least", why, 1 - die, modifier=True)
    capped = " (capped)" if score == odds.BEST_SCORE < die + modifier else ""
    scene.say(f"{shown} {sums} = {score}{capped} vs [{challenge[0]}][{challenge[1]}]", role="dice")
    if forward := turn.hero.number("forward"):
        scene.add(who, "forward", -forward, 0)
    result = _announce(turn, score, challenge)
    if (yield from _burn(turn, result, challenge)):
        score = momentum
        result = _announce(turn, score, challenge)
    scene.record.roll = Roll([die, *challenge], [6, 10, 10], score, result, modifier, modifiers)
    if result != "miss" and (gain := read_number("on-hit", scene.settings.get("on-hit") or "0", -10, 10)):
        turn.change_meter("momentum", gain)
    return result


def progress_roll(turn: Turn) -> Asking[str]:
    scene = turn.scene
    if "progress" not in scene.settings:
        turn.track = yield from tracks.pick(scene, turn.move.track)
    if track := turn.track:
        why = f"“{track.name}” had {track.score} progress"
        scene.rely(track.owner, track.field, "at-least", why, track.score * TICKS_PER_BOX, modifier=True)
        scene.rely(track.owner, track.field, "at-most", why, (track.score + 1) * TICKS_PER_BOX - 1, True)
        return (yield from _against(turn, track.score, track.name))
    question = Number(id="progress", prompt="How many boxes of progress are filled?", low=0, high=10)
    return (yield from _against(turn, (yield from scene.number(question)), "progress"))


def legacy_rolls(turn: Turn) -> Asking[None]:
    """One roll on a track that every character has, or one on each of them."""
    scene, move = turn.scene, turn.move
    keys = [source.key for approach in move.approaches for source in approach.sources]
    if not any(approach.method == "all" for approach in move.approaches):
        options = tuple(
            Option(key, key.replace("-", " ")) for key in dict.fromkeys(keys or turn.book.legacies)
        )
        keys = [(yield from scene.choose(Choose(id="stat", prompt="Which track?", options=options)))]
    for key in keys:
        turn.stat, ticks = key, turn.hero.number(key)
        name = key.replace("-", " ")
        scene.rely(turn.who, key, "is", f"{mention(turn.who)} had {ticks} ticks of {name}", ticks, True)
        yield from play_outcome(turn, (yield from _against(turn, turn.hero.legacy_score(key), name)))


def play_outcome(turn: Turn, result: str) -> Asking[None]:
    text = turn.move.outcomes.get(result, "")
    yield from resolve(turn, read_outcome(text, turn.book.impacts, turn.book.meters))


def _against(turn: Turn, score: int, name: str) -> Asking[str]:
    scene, bad_spot = turn.scene, turn.hero.in_bad_spot(turn.move)
    notes = (f"{name}: {score}", odds.describe(odds.progress_odds(score, bad_spot)), *_reminders(turn))
    challenge = yield from scene.dice(Dice(id="roll", prompt=turn.move.name, sides=(10, 10), notes=notes))
    scene.say(f"{name} {score} vs [{challenge[0]}][{challenge[1]}]", role="dice")
    if bad_spot:
        scene.rely(turn.who, "position", "is", f"{mention(turn.who)} was {BAD_SPOT}", BAD_SPOT, modifier=True)
        scene.say("From a bad spot, only a strong hit with a match counts in full")
    result = _announce(turn, score, challenge, bad_spot)
    scene.record.roll = Roll(challenge, [10, 10], score, result)
    return result


def _announce(turn: Turn, score: int, challenge: list[int], bad_spot: bool = False) -> str:
    result = odds.result_of(score, challenge, bad_spot)
    turn.match = challenge[0] == challenge[1]
    turn.title(odds.RESULTS[result] + (" with a match" if turn.match else ""))
    return result


def _burn(turn: Turn, result: str, challenge: list[int]) -> Asking[bool]:
    scene, momentum, reset = turn.scene, turn.hero.number("momentum"), turn.hero.reset
    better = odds.result_of(momentum, challenge)
    order = list(odds.RESULTS)
    if order.index(better) >= order.index(result):
        return False
    if "burn" in scene.settings:
        wanted = read_flag("burn", scene.settings["burn"])
    else:
        option = Option(
            "burn", f"Burn momentum for a {odds.RESULTS[better]}", f"momentum {momentum} → {reset}"
        )
        prompt = f"A {odds.RESULTS[result]}. Burn momentum?"
        question = Choose(id="burning", prompt=prompt, options=(option,), optional=True)
        wanted = bool((yield from scene.choose(question)))
    if wanted:
        scene.rely(turn.who, "momentum", "at-least", f"{mention(turn.who)} had {momentum} momentum", momentum)
        scene.set(turn.who, "momentum", reset)
        scene.say(f"Burned momentum: {momentum} → {reset}")
    return wanted


def _modifiers(turn: Turn, stat: Stat) -> list[Modifier]:
    scene, who = turn.scene, turn.who
    if stat.field:
        scene.rely(who, stat.field, "is", f"{mention(who)} had {stat.value} {stat.label}", stat.value, True)
    adds = sum(read_number(key, scene.settings.get(key) or "0", -20, 20) for key in ("bonus", "adds"))
    if forward := turn.hero.number("forward"):
        scene.rely(who, "forward", "is", f"{mention(who)} had {forward:+} for the next move", forward, True)
    more = [Modifier(forward, "advantage"), Modifier(adds, "adds")]
    return [Modifier(stat.value, stat.label), *(part for part in more if part.amount)]


def _notes(turn: Turn, sums: str, modifier: int, momentum: int) -> tuple[str, ...]:
    chances = odds.action_odds(modifier, momentum)
    notes = [sums, odds.describe(chances)]
    if momentum < 0:
        notes.append(f"Momentum {momentum} cancels an action die of {-momentum}")
    elif (burning := odds.burning_odds(modifier, momentum)) != chances:
        notes.append(f"Burning {momentum} momentum: {odds.describe(burning)}")
    return (*notes, *_reminders(turn))


def _reminders(turn: Turn) -> list[str]:
    hero = turn.hero
    return [f"{hero.asset_name(a.asset)}: {plain(a.ability.text)}" for a in aids_for(turn.move, aids(hero))]


def _extras(turn: Turn) -> tuple[Field, ...]:
    given = turn.scene.settings
    extras = [Field(key="bonus", label="Adds", kind="number", value=given.get("bonus", "0"))]
    if turn.hero.assets or tracks.within_reach(turn.scene, turn.who, "connection"):
        extras.append(
            Field(key="on-hit", label="Momentum on a hit", kind="number", value=given.get("on-hit", "0"))
        )
    if turn.move.group == "recover":
        results = (Option("", "roll"), Option("strong", "automatic strong hit"))
        extras.append(Field(key="result", label="Result", kind="choice", options=results))
    return tuple(extras)


def _stat_option(hero: Hero, stat: Stat) -> Option:
    chances = odds.action_odds(stat.value + hero.number("forward"), hero.number("momentum"))
    hit = f"{percent(1 - chances[-1][1])} to hit"
    return Option(
        stat.id, f"{stat.label.capitalize()} {stat.value:+}", " · ".join(filter(None, (hit, stat.when)))
    )
