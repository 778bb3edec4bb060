"""The extended contest: who is on which side, round by round. It is kept in the world, under GAME."""

from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.rules.interface.questions import Choose, Option, Who
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.wording import names
from journal_tui.rules.step_dice.pack import Rules
from journal_tui.rules.step_dice.sheet import Sheet
from journal_tui.story.records import mention
from journal_tui.story.world import GAME

MEMBERS = "contest"
BOUTS = "contest/bouts"
ROUNDS = "contest/rounds"
ENDING = "contest/ending"
SIDES = (0, 1)
NO_CONTEST = "No contest is going on."


class Bout(NamedTuple):
    """Someone's last round: against whom, and the settings that would play it again."""

    foe: str
    settings: dict[str, str]


class Contest:
    """The running contest, or else the last one."""

    def __init__(self, rules: Rules, table: GameState) -> None:
        self.rules = rules
        self.table = table

    @property
    def rounds(self) -> int:
        return self.table.world.number(GAME, ROUNDS)

    @property
    def ending(self) -> str:
        return str(self.table.world.get(GAME, ENDING, ""))

    @property
    def running(self) -> bool:
        return not self.ending and all(map(self.standing, SIDES))

    def members(self, side: int) -> list[str]:
        return [item["id"] for item in self.table.world.items(GAME, MEMBERS) if item["side"] == side]

    def side_of(self, who: str | None) -> int | None:
        return next((side for side in SIDES if who in self.members(side)), None)

    def yielded(self, who: str) -> bool:
        return any(item["id"] == who and item["yielded"] for item in self.table.world.items(GAME, MEMBERS))

    def standing(self, side: int) -> list[str]:
        cast = self.table.cast
        return [
            who
            for who in self.members(side)
            if who in cast
            and not (cast[who].shelf or self.yielded(who) or Sheet(self.rules, self.table, who).out)
        ]

    def foes(self, who: str) -> list[str]:
        side = self.side_of(who)
        return self.standing(1 - side) if side is not None and self.running else []

    def bout(self, who: str) -> Bout | None:
        """Their last round, if it can be played again."""
        for item in self.table.world.items(GAME, BOUTS):
            foe, settings = item["foe"], item["settings"]
            if item["id"] == who and foe in self.foes(who) and who in self.foes(foe):
                picked = ((who, settings["quality"]), (foe, settings["their-quality"]))
                if all(
                    not name or Sheet(self.rules, self.table, one).find_quality(name) for one, name in picked
                ):
                    return Bout(foe, settings)
        return None


def begin_round(scene: Scene, contest: Contest, actor: str, other: str) -> None:
    """Puts the pair on opposite sides, in a new contest if none is running, and counts the round."""
    if not contest.running:
        fresh: dict[str, object] = {MEMBERS: [], BOUTS: [], ROUNDS: 0, ENDING: ""}
        for key, value in fresh.items():
            if scene.world.get(GAME, key):
                scene.set(GAME, key, value)
        _place(scene, actor, 0)
        _place(scene, other, 1)
    else:
        scene.rely(GAME, ENDING, "empty", "the contest was still going on")
        side, their_side = contest.side_of(actor), contest.side_of(other)
        if side is None:
            side = _natural_side(contest, actor) if their_side is None else 1 - their_side
        _enlist(scene, contest, actor, side)
        _enlist(scene, contest, other, 1 - side)
    scene.add(GAME, ROUNDS, 1)


def remember_bout(scene: Scene, who: str, bout: Bout) -> None:
    item = {"id": who, "foe": bout.foe, "settings": bout.settings}
    if item not in scene.world.items(GAME, BOUTS):
        scene.put(GAME, BOUTS, item)


def settle(scene: Scene, contest: Contest) -> list[str]:
    """Ends the contest if only one side is left standing, and returns its winners."""
    if contest.running or contest.ending:
        return []
    winners = [who for side in SIDES for who in contest.standing(side)]
    end(scene, f"{names(winners)} {'wins' if len(winners) == 1 else 'win'}" if winners else "no one wins")
    return winners


def end(scene: Scene, ending: str) -> None:
    scene.set(GAME, ENDING, ending)
    scene.say(f"The contest is over: {ending}")


def hand_over(scene: Scene, winners: list[str], what: str) -> None:
    scene.say(f"The telling goes to {names(winners)}: {what}.", role="prompt")


def play_join(rules: Rules, scene: Scene) -> Asking[None]:
    contest = _running(rules, scene)
    fighting = [who for side in SIDES for who in contest.standing(side)]
    who = scene.actor
    if who in fighting:
        able = [one for one in scene.present() if one not in fighting and not Sheet(rules, scene, one).out]
        question = Who(id="joining", prompt="Who joins the contest?", candidates=tuple(able), new=True)
        who = scene.other if scene.other and scene.other not in fighting else (yield from scene.who(question))
    if hindrance := Sheet(rules, scene, who).hindrance:
        scene.refuse(hindrance)
    default = contest.standing(_natural_side(contest, who))[0]
    ally = yield from scene.who(
        Who(
            id="side",
            prompt=f"Beside whom does {mention(who)} stand?",
            candidates=tuple(fighting),
            default=scene.other if scene.other in fighting else default,
        )
    )
    _rely_on_member(scene, ally)
    _place(scene, who, contest.side_of(ally) or 0)
    scene.title(f"{mention(who)} joins the contest beside {mention(ally)}")


def play_yield(rules: Rules, scene: Scene) -> Asking[None]:
    contest = _running(rules, scene)
    side = contest.side_of(scene.actor)
    if side is None:
        raise Refusal(f"{scene.name(scene.actor)} is not in the contest.")
    _rely_on_member(scene, scene.actor)
    ours, theirs = contest.standing(side), contest.standing(1 - side)
    groups = {"side": ours, "them": theirs}
    options = [
        Option("side", scene.fill(names(ours)), "This side yields, and loses the contest."),
        Option("them", scene.fill(names(theirs)), "The other side yields, and loses the contest."),
    ]
    for who in (who for group in (ours, theirs) if len(group) > 1 for who in group):
        key = "alone" if who == scene.actor else who
        groups[key] = [who]
        options.append(Option(key, scene.name(who), "Bows out alone; the contest goes on."))
    options.append(Option("both", "Both sides", "The contest breaks off with no winner."))
    question = Choose(
        id="yielding", prompt="Who yields?", options=tuple(options), default="side", assume=True
    )
    people = groups.get((yield from scene.choose(question)))
    if people is None:
        scene.title("Both sides break off the contest")
        end(scene, "no one wins")
        return
    scene.involve(*people)
    scene.title(f"{names(people)} {'yields' if len(people) == 1 else 'yield'}")
    for who in people:
        _place(scene, who, contest.side_of(who) or 0, yielded=True)
    if winners := settle(scene, contest):
        hand_over(scene, winners, f"how it ends, and what becomes of {names(people)}")


def _running(rules: Rules, scene: Scene) -> Contest:
    contest = Contest(rules, scene)
    if not contest.running:
        raise Refusal(NO_CONTEST)
    scene.rely(GAME, ENDING, "empty", "the contest was still going on")
    return contest


def _natural_side(contest: Contest, who: str) -> int:
    """Heroes side with heroes, and everyone else against them."""
    is_pc = contest.table.is_pc
    heroes = max(SIDES, key=lambda side: sum(map(is_pc, contest.members(side))))
    return heroes if is_pc(who) else 1 - heroes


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
