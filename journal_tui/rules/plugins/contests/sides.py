"""The steps that change a contest: finding an opponent, a round, joining, yielding and the end."""

from journal_tui.errors import Refusal
from journal_tui.rules.engine.expressions.values import as_list, plain, words
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.questions import OTHER, Choose, Option, Text, Who
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.wording import names
from journal_tui.rules.plugins.contests import one_line
from journal_tui.rules.plugins.contests.contest import (
    ACTED,
    BOUTS,
    ENDING,
    MEMBERS,
    OUT,
    ROUNDS,
    SIDES,
    Contest,
)
from journal_tui.rules.plugins.contests.naming import meant, split_names
from journal_tui.story.records import mention
from journal_tui.story.world import GAME

GROUP_PLAY = "group-play"
ROUND = "extended"
"""The move that is a round of a contest."""


def opponent(turn: Turn, step: Step) -> Asking[None]:
    """Asks who it is, with the actor's foes first, and for their dice if they have none."""
    scene, contest, me = turn.scene, Contest(turn.rules, turn.scene), turn.me.id
    if turn.other is None:
        foes = contest.foes(me) if scene.request.action == ROUND else []
        bout = contest.bout(me) if foes else None
        likely = [getattr(each, "id", "") for each in as_list(turn.scope.value(step.given.get("likely")))]
        others = sorted((who for who in turn.anyone() if who not in foes), key=lambda who: who not in likely)
        unable = [who for who in others if contest.is_out(who) or (foes and contest.yielded(who))]
        able = [who for who in others if scene.request.override or who not in unable]
        default = bout.foe if bout else foes[0] if len(foes) == 1 else None
        question = Who(id=OTHER, prompt="Against whom?", candidates=(*foes, *able), default=default, new=True)
        turn.other = scene.other = yield from scene.who(question)
    them = turn.reading.sheet(turn.other)
    if not them.part(one_line.ABILITIES):
        raise Refusal(f"{scene.name(them.id)} has no dice to roll; pick a person.")
    if one_line.is_blank(them):
        yield from one_line.meet(turn, them)
    elif turn.setting(one_line.LINE):
        raise Refusal(f"{scene.name(them.id)} already has dice; adjust the sheet to change them.")
    them.part(OUT).value  # noqa: B018  # read, so that the card relies on it


def begin_round(turn: Turn, step: Step) -> None:
    """Puts the pair on opposite sides, in a new contest if none is running.

    A new round begins when both have acted in this one, or when the actor takes a second turn.
    """
    scene, contest, actor, other = turn.scene, Contest(turn.rules, turn.scene), turn.me.id, turn.other or ""
    if not contest.running:
        fresh: dict[str, object] = {MEMBERS: [], BOUTS: [], ACTED: [], ROUNDS: 0, ENDING: ""}
        for key, value in fresh.items():
            if scene.world.get(GAME, key):
                scene.set(GAME, key, value)
        _place(scene, actor, 0)
        _place(scene, other, 1)
    else:
        _running(turn)
        side, their_side = contest.side_of(actor), contest.side_of(other)
        if side is None:
            side = contest.natural_side(actor) if their_side is None else 1 - their_side
        _enlist(scene, contest, actor, side)
        _enlist(scene, contest, other, 1 - side)
    acted = contest.acted()
    if not acted or acted.get(actor) or {actor, other} <= acted.keys():
        scene.add(GAME, ROUNDS, 1)
        if acted:
            scene.set(GAME, ACTED, [])
    if contest.rules_say(GROUP_PLAY):
        for who in (actor, other):
            scene.put(GAME, ACTED, {"id": who, "began": who == actor or contest.acted().get(who, False)})


def remember_round(turn: Turn, step: Step) -> None:
    """So that either side can play it again with the same dice."""
    scope = turn.scope
    for who, foe, own, theirs in (
        (turn.me.id, turn.other, "", "their-"),
        (turn.other, turn.me.id, "their-", ""),
    ):
        settings = {
            "target": scope.value(f"{own}target.id"),
            "their-target": scope.value(f"{theirs}target.id"),
        }
        for key, side in ("", own), ("their-", theirs):
            quality = scope.value("their-quality" if side else "added")
            settings[f"{key}ability"] = scope.value(f"{side}rolled.id")
            settings[f"{key}quality"] = words(quality) if plain(quality) else ""
        if (item := {"id": who, "foe": foe, "settings": settings}) not in turn.scene.world.items(GAME, BOUTS):
            turn.scene.put(GAME, BOUTS, item)


def settle(turn: Turn, step: Step) -> None:
    """Ends the contest if only one side is left standing. `as` names its winners."""
    turn.bind(step.call, [turn.reading.sheet(who) for who in _settle(turn)])


def _settle(turn: Turn) -> list[str]:
    contest = Contest(turn.rules, turn.scene)
    if contest.running or contest.ending:
        return []
    winners = [who for side in SIDES for who in contest.standing(side)]
    _end(turn.scene, winners)
    return winners


def break_off(turn: Turn, step: Step) -> None:
    if Contest(turn.rules, turn.scene).running:
        _end(turn.scene, [])


def _end(scene: Scene, winners: list[str]) -> None:
    ending = f"{names(winners) or 'no one'} {'win' if winners[1:] else 'wins'}"
    scene.set(GAME, ENDING, ending)
    scene.say(f"The contest is over: {ending}")


def join(turn: Turn, step: Step) -> Asking[None]:
    scene, contest, people = turn.scene, _running(turn), [turn.me.id]
    fighting = [who for side in SIDES for who in contest.standing(side)]
    able = [who for who in scene.present() if who not in fighting and not contest.is_out(who)]
    if len(named := split_names(scene, turn.setting("joining"))) > 1:
        people = [meant(scene, name) or scene.introduce(name) for name in named]
    elif turn.me.id in fighting:
        question = Who(id="joining", prompt="Who joins the contest?", candidates=tuple(able), new=True)
        people = [
            scene.other if scene.other and scene.other not in fighting else (yield from scene.who(question))
        ]
    for who in people:
        if not contest.sheet(who).part(one_line.ABILITIES):
            raise Refusal(f"{scene.name(who)} has no dice to roll; pick a person.")
        if who in fighting:
            raise Refusal(f"{scene.name(who)} is in the contest already.")
        if who != turn.me.id and contest.is_out(who):
            scene.refuse(words(contest.sheet(who).part(OUT)))
    default = scene.other if scene.other in fighting else contest.standing(contest.natural_side(people[0]))[0]
    prompt = f"Beside whom {'do' if people[1:] else 'does'} {names(people)} stand?"
    ally = yield from scene.who(Who(id="side", prompt=prompt, candidates=tuple(fighting), default=default))
    while (
        contest.rules_say(GROUP_PLAY) and not named and (left := [who for who in able if who not in people])
    ):
        question = Who(id="also", prompt="Anyone else on that side?", candidates=tuple(left), optional=True)
        if not (more := (yield from scene.who(question))):
            break
        people.append(more)
    scene.involve(*people)
    _rely_on_member(scene, ally)
    for who in people:
        _place(scene, who, contest.side_of(ally) or 0)
    turn.set_title(f"{names(people)} {'join' if people[1:] else 'joins'} the contest beside {mention(ally)}")


def who_was_there(turn: Turn, step: Step) -> Asking[None]:
    """`as` names the heroes: all of them, unless the writer takes some out."""
    scene, heroes = turn.scene, turn.scene.present("pc")
    everyone = ", ".join(map(scene.name, heroes))

    def read(typed: str) -> list[str]:
        found = {name: meant(scene, name) for name in split_names(scene, typed)}
        for name, who in found.items() if typed != everyone else ():
            if who not in heroes:
                raise Refusal(f"“{name}” is not one of the heroes: {everyone}.")
        return [who for who in heroes if typed == everyone or who in found.values()]

    if turn.setting("heroes") or (heroes[1:] and turn.scope.holds(GROUP_PLAY)):
        prompt = "Who was there? Take out anyone who wasn't."
        question = Text(
            id="heroes",
            prompt=prompt,
            default=everyone,
            read=lambda typed: typed if read(typed) else everyone,
        )
        heroes = read((yield question))
    turn.bind(step.call, [turn.reading.sheet(who) for who in heroes])


def give_up(turn: Turn, step: Step) -> Asking[None]:
    scene, contest = turn.scene, _running(turn)
    side = contest.side_of(turn.me.id)
    if side is None:
        raise Refusal(f"{scene.name(turn.me.id)} is not in the contest.")
    _rely_on_member(scene, turn.me.id)
    ours, theirs = contest.standing(side), contest.standing(1 - side)
    groups = {"side": ours, "them": theirs}
    options = [
        Option("side", scene.fill(names(ours)), "This side yields, and loses the contest."),
        Option("them", scene.fill(names(theirs)), "The other side yields, and loses the contest."),
    ]
    for who in (who for group in (ours, theirs) if len(group) > 1 for who in group):
        key = "alone" if who == turn.me.id else who
        groups[key] = [who]
        options.append(Option(key, scene.name(who), "Bows out alone; the contest goes on."))
    options.append(Option("both", "Both sides", "The contest breaks off with no winner."))
    question = Choose(
        id="yielding", prompt="Who yields?", options=tuple(options), default="side", assume=True
    )
    people = groups.get((yield question))
    if people is None:
        turn.set_title("Both sides break off the contest")
        _end(scene, [])
        return
    scene.involve(*people)
    turn.set_title(f"{names(people)} {'yields' if len(people) == 1 else 'yield'}")
    for who in people:
        _place(scene, who, contest.side_of(who) or 0, yielded=True)
    if winners := _settle(turn):
        telling = f"The telling goes to {names(winners)}: how it ends, and what becomes of {names(people)}."
        scene.say(telling, role="prompt")


def _running(turn: Turn) -> Contest:
    contest = Contest(turn.rules, turn.scene)
    if not contest.running:
        raise Refusal("No contest is going on.")
    turn.scene.rely(GAME, ENDING, "empty", "the contest was still going on")
    return contest


def _enlist(scene: Scene, contest: Contest, who: str, side: int) -> None:
    was = contest.side_of(who)
    if was == side and not contest.yielded(who):
        _rely_on_member(scene, who)
        return
    scene.say(f"{mention(who)} {'changes sides' if was == 1 - side else 'joins the contest'}")
    _place(scene, who, side)


def _place(scene: Scene, who: str, side: int, yielded: bool = False) -> None:
    scene.put(GAME, MEMBERS, {"id": who, "side": side, "yielded": yielded})


def _rely_on_member(scene: Scene, who: str) -> None:
    scene.rely(GAME, MEMBERS, "has", f"{mention(who)} was in the contest", who)
