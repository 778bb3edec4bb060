"""Rolling a stat, and spending duel tokens on rerolls."""

from typing import Literal

from journal_tui.prose.phrases import counted, percent
from journal_tui.rules.interface.questions import Choose, Dice, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.plugins.board.odds import check_chance
from journal_tui.rules.plugins.board.pack import Stat
from journal_tui.rules.plugins.board.referee import Referee
from journal_tui.rules.plugins.board.wording import faces_text, successes_text
from journal_tui.story.records import Roll, mention

REROLL = "reroll"
Purpose = Literal["exam", "spell", "duel"]


class Reroll(Choose, frozen=True, kw_only=True):
    """The offer of a reroll, with what is at stake in a form that a computer player can weigh."""

    purpose: Purpose
    short: int
    """The successes still missing to pass, or to win."""


class Throw:
    """One student's dice for one check."""

    def __init__(self, referee: Referee, who: str, stat: Stat, purpose: Purpose) -> None:
        self.referee = referee
        self.who = who
        self.stat = stat
        self.purpose = purpose
        self.faces: list[int] = []

    @property
    def successes(self) -> int:
        return sum(face >= self.referee.book.rulings.success for face in self.faces)

    @property
    def text(self) -> str:
        total = successes_text(self.successes)
        return f"{mention(self.who)} · {self.stat.title()} {faces_text(self.faces)} = {total}"

    def roll(self, prompt: str, *notes: str) -> Asking[None]:
        self.faces = list((yield from self._ask(self.referee.dice(self.who, self.stat), prompt, notes)))
        self.referee.scene.say(self.text, role="dice")

    def reroll(self, needs: int, stakes: str) -> Asking[None]:
        """Offers a token for as long as one could improve the result; in a duel, the margin counts."""
        referee, scene = self.referee, self.referee.scene
        while (tokens := referee.student(self.who).tokens) and self.successes < len(self.faces):
            short = needs - self.successes
            if self.purpose != "duel" and not (0 < short <= tokens and needs <= len(self.faces)):
                return
            offer = Reroll(
                id=REROLL,
                prompt=f"{mention(self.who)}: spend a duel token to reroll a miss?",
                player=self.who,
                optional=True,
                options=(Option(REROLL, "Reroll one die", f"{counted(tokens, 'token')} in hand"),),
                notes=(self.text, stakes),
                purpose=self.purpose,
                short=short,
            )
            if not (yield from scene.choose(offer)):
                return
            referee.add(self.who, "duel-tokens", -1)
            lowest = min(self.faces)
            [face] = yield from self._ask(1, f"{mention(self.who)} rerolls a {lowest}", (stakes,))
            self.faces[self.faces.index(lowest)] = face
            scene.say(f"{self.text}, after a duel token turned a {lowest} into a {face}", role="dice")

    def as_roll(self, result: str) -> Roll:
        return Roll(list(self.faces), [6] * len(self.faces), self.successes, result)

    def _ask(self, dice: int, prompt: str, notes: tuple[str, ...]) -> Asking[list[int]]:
        referee, actor = self.referee, self.referee.scene.request.actor
        # A person who attacks a computer player may type in both sides' dice.
        for_them = self.purpose == "duel" and referee.is_computer(self.who)
        question = Dice(
            id=f"{self.purpose}-dice",
            prompt=prompt,
            player=actor if for_them else self.who,
            quick=for_them,
            sides=(6,) * dice,
            seed=referee.next_seed(),
            notes=notes,
        )
        return (yield from referee.scene.dice(question))


def check(referee: Referee, who: str, stat: Stat, needs: int, purpose: Purpose, name: str) -> Asking[bool]:
    throw, dice = Throw(referee, who, stat, purpose), referee.dice(who, stat)
    success = referee.book.rulings.success
    stakes = f"{name} needs {successes_text(needs)}; a die of {success} or more is one."
    odds = f"{stat.title()} {dice}: {percent(check_chance(dice, needs, success))} before any reroll."
    yield from throw.roll(f"{mention(who)} rolls for {name}", stakes, odds)
    yield from throw.reroll(needs, stakes)
    passed = throw.successes >= needs
    referee.scene.record.roll = throw.as_roll("success" if passed else "failure")
    return passed
