"""The three actions that roll dice: unopposed, simple, and a round of an extended contest."""

from collections.abc import Mapping
from fractions import Fraction

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import percent
from journal_tui.rules.interface.arguments import read_flag, slug
from journal_tui.rules.interface.questions import OTHER, Dice, Field, Number, Option, Text, Who
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.step_dice.contest import Bout, Contest, begin_round, hand_over, remember_bout, settle
from journal_tui.rules.step_dice.creation import meet
from journal_tui.rules.step_dice.odds import exactly
from journal_tui.rules.step_dice.pack import Rules
from journal_tui.rules.step_dice.picks import THEIR, Picker, Pool, chances
from journal_tui.rules.step_dice.sheet import Sheet, change_hit_points, rely_on_dice, rely_on_wounds
from journal_tui.rules.step_dice.steps import notation
from journal_tui.story.records import Roll

_COMMON = ("describe", "ability", "quality", "bonus")
_OPPOSED = (*_COMMON, "their-ability", "their-quality", "their-bonus", "line")
UNOPPOSED_KEYS = (*_COMMON, "dn", "hurt")
SIMPLE_KEYS = (*_OPPOSED, "hurt", "their-hurt")
EXTENDED_KEYS = (*_OPPOSED, "target", "their-target", "again")


def play_unopposed(rules: Rules, scene: Scene) -> Asking[None]:
    sheet = _able(rules, scene, scene.actor)
    picker = Picker(sheet, scene.settings)
    hurt = _at_risk(rules, scene.settings, "hurt")
    number = rules.read_difficulty(scene.settings["dn"]) if scene.settings.get("dn") else None
    heading = f"{sheet.mention} · {rules.actions['unopposed'].title}"
    scene.title(heading)
    yield from _describe(scene, sheet, scene.settings)
    if number is None:
        question = Number(
            id="dn",
            prompt="What is the difficulty number?",
            low=0,
            default=rules.rulings.usual_dn,
            assume=False,
            notes=(rules.ladder,),
        )
        number = yield from scene.number(question)
    pool = yield from picker.ask(scene, lambda pool: exactly(chances(pool, number)[0]))
    notes = (pool.working(notation(pool.dice)), f"DN {number}: success {exactly(chances(pool, number)[0])}")
    extras = (_risk_field(rules, "hurt", "A failure hurts", hurt, "nothing"),)
    faces = yield from scene.dice(
        Dice(id="dice", prompt=f"Roll {pool.formula}", sides=pool.dice, notes=notes, extras=extras)
    )
    margin = pool.total(faces) - number
    result = "success" if margin >= 0 else "failure"
    _show(scene, pool, faces, after=f" against DN {number}")
    _record(scene, pool, faces, result)
    scene.title(f"{heading} · DN {number} · {result}")
    if margin >= 0:
        hand_over(scene, [sheet.who], "how it works out")
        return
    if hurt:
        _wound(scene, sheet, hurt, -margin)
        _settle_if_in_contest(rules, scene, sheet)
    scene.say(f"The telling goes to the narrator: how it goes wrong for {sheet.mention}.", role="prompt")


def play_simple(rules: Rules, scene: Scene) -> Asking[None]:
    settings, reroll = scene.settings, rules.rulings.reroll_ties
    hurt, their_hurt = _at_risk(rules, settings, "hurt"), _at_risk(rules, settings, "their-hurt")
    mine, theirs = yield from _square_off(rules, scene, settings, "simple")
    extras = (
        _risk_field(rules, "hurt", f"Losing hurts {mine.sheet.name}'s", hurt, "nothing"),
        _risk_field(rules, "their-hurt", f"Losing hurts {theirs.sheet.name}'s", their_hurt, "nothing"),
    )
    margin = yield from _clash(scene, mine, theirs, reroll, extras)
    while margin == 0 and reroll:
        scene.say("A tie: roll again")
        margin = yield from _clash(scene, mine, theirs, reroll, again=True)
    scene.title(f"{scene.record.title} · {_result(margin)}")
    if margin == 0:
        hand_over(scene, [mine.sheet.who, theirs.sheet.who], "how neither gets the better of it")
        return
    winner, loser, at_risk = (mine, theirs, their_hurt) if margin > 0 else (theirs, mine, hurt)
    if at_risk:
        _wound(scene, loser.sheet, at_risk, abs(margin))
        _settle_if_in_contest(rules, scene, loser.sheet)
    hand_over(scene, [winner.sheet.who], f"what happens, and what becomes of {loser.sheet.mention}")


def play_extended(rules: Rules, scene: Scene) -> Asking[None]:
    contest, settings = Contest(rules, scene), scene.settings
    repeat = read_flag("again", settings.get("again", ""))
    if repeat:
        _able(rules, scene, scene.actor)
        bout = contest.bout(scene.actor)
        if bout is None or scene.other not in (None, bout.foe):
            raise Refusal(f"{scene.name(scene.actor)} has no such round to play again.")
        scene.other, settings = bout.foe, {"describe": "", **bout.settings, **settings}
        scene.involve(bout.foe)
    target, their_target = _at_risk(rules, settings, "target"), _at_risk(rules, settings, "their-target")
    mine, theirs = yield from _square_off(rules, scene, settings, "extended")
    target, their_target = target or mine.ability, their_target or theirs.ability
    begin_round(scene, contest, mine.sheet.who, theirs.sheet.who)
    extras = (
        _risk_field(rules, "target", f"A win hurts {theirs.sheet.name}'s", target),
        _risk_field(rules, "their-target", f"A loss hurts {mine.sheet.name}'s", their_target),
    )
    margin = yield from _clash(scene, mine, theirs, False, extras, quick=repeat)
    scene.title(f"{scene.record.title} · round {contest.rounds} · {_result(margin)}")
    remember_bout(scene, mine.sheet.who, _bout(mine, theirs, target, their_target))
    remember_bout(scene, theirs.sheet.who, _bout(theirs, mine, their_target, target))
    if margin == 0:
        scene.say("No damage")
        hand_over(scene, [mine.sheet.who, theirs.sheet.who], "how neither gives ground")
        return
    winner, loser, at_risk = (mine, theirs, target) if margin > 0 else (theirs, mine, their_target)
    _wound(scene, loser.sheet, at_risk, abs(margin))
    if winners := settle(scene, contest):
        hand_over(scene, winners, f"how it ends, and what becomes of {loser.sheet.mention}")
    else:
        hand_over(scene, [winner.sheet.who], f"how this round goes against {loser.sheet.mention}")


def _square_off(
    rules: Rules, scene: Scene, settings: Mapping[str, str], action: str
) -> Asking[tuple[Pool, Pool]]:
    """The description, the opponent, and what each side rolls."""
    sheet = _able(rules, scene, scene.actor, action)
    picker = Picker(sheet, settings)
    heading = f"{sheet.mention} · {rules.actions[action].title}"
    scene.title(heading)
    foe = _opponent(rules, scene, scene.other, action) if scene.other else None
    yield from _describe(scene, sheet, settings)
    if foe is None:
        foe = _opponent(rules, scene, (yield from _ask_opponent(rules, scene, action)), action)
    scene.title(f"{heading} · {foe.mention}")
    if foe.blank:
        yield from meet(scene, foe)
    elif settings.get("line"):
        raise Refusal(f"{foe.name} already has dice; adjust the sheet to change them.")
    their_picker = Picker(foe, settings, THEIR)
    reroll = action == "simple" and rules.rulings.reroll_ties

    def my_chance(pool: Pool) -> str:
        answer = their_picker.likely(pool)
        return f"{exactly(chances(pool, answer, reroll)[0])} against {answer.formula}"

    mine = yield from picker.ask(scene, my_chance)
    theirs = yield from their_picker.ask(
        scene, lambda pool: f"{sheet.name} wins {exactly(chances(mine, pool, reroll)[0])}", mine
    )
    return mine, theirs


def _ask_opponent(rules: Rules, scene: Scene, action: str) -> Asking[str]:
    contest = Contest(rules, scene)
    foes = contest.foes(scene.actor) if action == "extended" else []
    bout = contest.bout(scene.actor) if foes else None
    others = [who for who in scene.present() if who != scene.actor and who not in foes]
    unable = {who for who in others if Sheet(rules, scene, who).out or (foes and contest.yielded(who))}
    able = [who for who in others if scene.request.override or who not in unable]
    default = bout.foe if bout else foes[0] if len(foes) == 1 else None
    question = Who(id=OTHER, prompt="Against whom?", candidates=(*foes, *able), default=default, new=True)
    scene.other = yield from scene.who(question)
    return scene.other


def _opponent(rules: Rules, scene: Scene, who: str, action: str) -> Sheet:
    if who == scene.actor:
        raise Refusal(f"{scene.name(who)} needs someone else as an opponent.")
    return _able(rules, scene, who, action)


def _able(rules: Rules, scene: Scene, who: str, action: str = "") -> Sheet:
    sheet, contest = Sheet(rules, scene, who), Contest(rules, scene)
    if scene.cast[who].kind not in ("pc", "npc"):
        raise Refusal(f"{sheet.name} has no dice to roll; pick a person.")
    if sheet.hindrance:
        scene.refuse(sheet.hindrance)
    if action == "extended" and contest.yielded(who) and contest.running:
        scene.refuse(f"{sheet.mention} has yielded, and must join the contest again first.")
    return sheet


def _describe(scene: Scene, sheet: Sheet, settings: Mapping[str, str]) -> Asking[None]:
    if settings.get("describe") != "":
        question = Text(id="describe", prompt=f"What does {sheet.mention} try?", optional=True)
        if description := (yield from scene.text(question)):
            scene.say(description)


def _clash(
    scene: Scene,
    mine: Pool,
    theirs: Pool,
    reroll: bool,
    extras: tuple[Field, ...] = (),
    quick: bool = False,
    again: bool = False,
) -> Asking[int]:
    """Rolls both sides at once, and returns the actor's margin."""
    notes = [f"{pool.sheet.mention}: {pool.working(notation(pool.dice))}" for pool in (mine, theirs)]
    faces = yield from scene.dice(
        Dice(
            id="reroll" if again else "dice",
            prompt=f"{'A tie. Again, roll' if again else 'Roll'} {mine.formula} against {theirs.formula}",
            sides=mine.dice + theirs.dice,
            notes=(*notes, _outlook(*chances(mine, theirs, reroll))),
            extras=extras,
            quick=quick,
            again=again,
        )
    )
    my_faces, their_faces = faces[: len(mine.dice)], faces[len(mine.dice) :]
    margin = mine.total(my_faces) - theirs.total(their_faces)
    _show(scene, mine, my_faces, before=f"{mine.sheet.mention} ")
    _show(scene, theirs, their_faces, before=f"{theirs.sheet.mention} ")
    _record(scene, mine, my_faces, _result(margin))
    return margin


def _outlook(win: Fraction, tie: Fraction) -> str:
    tied = f" · tie {percent(tie)}" if tie else ""
    return f"Success {exactly(win)}{tied} · failure {percent(1 - win - tie)}"


def _result(margin: int) -> str:
    return "tie" if margin == 0 else "success" if margin > 0 else "failure"


def _show(scene: Scene, pool: Pool, faces: list[int], before: str = "", after: str = "") -> None:
    shown = "".join(f"[{face}]" for face in faces)
    scene.say(f"{before}{pool.working(shown)} = {pool.total(faces)}{after}", role="dice")
    rely_on_dice(scene, pool.sheet, pool.ability)
    if pool.quality:
        rely_on_dice(scene, pool.sheet, pool.quality)
    rely_on_wounds(scene, pool.sheet)


def _record(scene: Scene, pool: Pool, faces: list[int], result: str) -> None:
    scene.record.roll = Roll(
        faces, list(pool.dice), pool.total(faces), result, pool.modifier, list(pool.modifiers)
    )


def _wound(scene: Scene, sheet: Sheet, ability: str, margin: int) -> None:
    damage = sheet.rules.damage.dealt(margin)
    change_hit_points(scene, sheet, ability, -damage)
    scene.say(f"{sheet.mention} takes {damage} damage to {ability}: {sheet.health(ability)}")


def _settle_if_in_contest(rules: Rules, scene: Scene, sheet: Sheet) -> None:
    contest = Contest(rules, scene)
    if sheet.out and contest.side_of(sheet.who) is not None:
        settle(scene, contest)


def _at_risk(rules: Rules, settings: Mapping[str, str], key: str) -> str:
    value = settings.get(key, "")
    return "" if slug(value) in ("", "none", "nothing", "false") else rules.read_ability(value)


def _risk_field(rules: Rules, key: str, label: str, value: str, harmless: str = "") -> Field:
    ids = [harmless, *rules.ability_ids] if harmless else rules.ability_ids
    options = tuple(Option(option_id, option_id) for option_id in ids)
    return Field(key=key, label=label, kind="choice", value=value or harmless, options=options)


def _bout(mine: Pool, theirs: Pool, target: str, their_target: str) -> Bout:
    settings = {"target": target, "their-target": their_target}
    for prefix, pool in (("", mine), (THEIR, theirs)):
        settings[f"{prefix}ability"] = pool.ability
        settings[f"{prefix}quality"] = pool.quality.name if pool.quality else ""
    return Bout(theirs.sheet.who, settings)
