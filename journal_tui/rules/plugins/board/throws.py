"""Rolling a stat, and spending duel tokens on rerolls."""

from typing import Literal

from journal_tui.prose.phrases import counted, percent
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.plugins.board.pack import Stat
from journal_tui.rules.plugins.board.referee import BoardReferee
from journal_tui.rules.plugins.board.wording import successes_text
from journal_tui.story.records import Roll, mention

REROLL = "reroll"
Purpose = Literal["exam", "spell", "duel", "play-off"]


class Reroll(Choose, frozen=True, kw_only=True):
    """The offer of a reroll, with what is at stake in a form that a computer player can weigh."""

    purpose: Purpose
    short: int
    """The successes still missing to pass, or to win."""


class Check:
    """One student's dice for one check."""

    def __init__(self, referee: BoardReferee, who: str, stat: Stat, purpose: Purpose) -> None:
        self.referee, self.who, self.stat, self.purpose = referee, who, stat, purpose
        self.dice = referee.dice(who, stat)
        self.faces: list[int] = []

    @property
    def successes(self) -> int:
        return sum(face >= self.referee.book.rulings.success for face in self.faces)

    @property
    def text(self) -> str:
        faces = "".join(f"[{face}]" for face in self.faces)
        return f"{mention(self.who)} · {self.stat.title()} {faces} = {successes_text(self.successes)}"

    def check(self, needs: int, name: str) -> Asking[bool]:
        book = self.referee.book
        stakes = f"{name} needs {successes_text(needs)}; a die of {book.rulings.success} or more is one."
        odds = f"{self.stat.title()} {self.dice}: {percent(book.check_chance(self.dice, needs))}"
        yield from self.roll(f"{mention(self.who)} rolls for {name}", stakes, f"{odds} before any reroll.")
        yield from self.reroll(needs, stakes)
        self.record("success" if self.successes >= needs else "failure")
        return self.successes >= needs

    def roll(self, prompt: str, *notes: str) -> Asking[None]:
        self.faces = yield from self._ask(self.dice, prompt, notes)
        self.referee.scene.say(self.text, role="dice")

    def reroll(self, needs: int, stakes: str) -> Asking[None]:
        """Offers a token for as long as one could improve the result. Against a rival, any success may."""
        referee, scene = self.referee, self.referee.scene
        while (tokens := referee.student(self.who).tokens) and self.successes < self.dice:
            short = needs - self.successes
            if self.purpose in ("exam", "spell") and not (0 < short <= tokens and needs <= self.dice):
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
            if not (yield offer):
                return
            referee.add(self.who, "duel-tokens", -1)
            lowest = min(self.faces)
            [face] = yield from self._ask(1, f"{mention(self.who)} rerolls a {lowest}", (stakes,))
            self.faces[self.faces.index(lowest)] = face
            scene.say(f"{self.text}, after a duel token turned a {lowest} into a {face}", role="dice")

    def record(self, result: str) -> None:
        self.referee.scene.record.roll = Roll(list(self.faces), [6] * self.dice, self.successes, result)

    def _ask(self, dice: int, prompt: str, notes: tuple[str, ...]) -> Asking[list[int]]:
        # A person who attacks a computer player may type in both sides' dice.
        for_them = self.purpose == "duel" and self.referee.is_computer(self.who)
        player = self.referee.scene.request.actor if for_them else self.who
        return self.referee.roll(f"{self.purpose}-dice", prompt, dice, for_them, player=player, notes=notes)
