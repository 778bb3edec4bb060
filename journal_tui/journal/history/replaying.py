"""Playing a record's move again, keeping its old answers wherever they still fit."""

from collections import Counter
from typing import Literal, NamedTuple

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.rules.interface.play import Play, roll
from journal_tui.rules.interface.questions import RANDOM, Dice, Question
from journal_tui.rules.interface.state import GameState
from journal_tui.story.records import BOOKKEEPING, Answer, Record
from journal_tui.story.world import World

Asked = tuple[str, int]
"""A question's id, and how many times the move had asked it before."""

DicePlan = Literal["keep", "roll", "ask"]


class Decision(NamedTuple):
    asked: Asked
    question: Question
    answer: Answer


def replayable(record: Record) -> bool:
    return not record.fixed and record.request.action not in BOOKKEEPING


class Replay:
    """Call `advance`, answer the question that it returns through `play`, and repeat until there is none."""

    def __init__(
        self,
        campaign: Campaign,
        world: World,
        record: Record,
        dice: DicePlan = "keep",
        reopen: Asked | None = None,
    ) -> None:
        self.record = record
        self.decisions: list[Decision] = []
        """The old answers that have been kept, dice aside."""
        self._dice = dice
        self._old = _by_question(record.answers)
        self._reopened = {reopen: self._old.pop(reopen, None)} if reopen else {}
        # Old answers stand in for the settings that gave them: no new random pick, no lost name.
        settings = {
            key: value
            for key, value in record.request.settings.items()
            if (key, 0) != reopen
            and not (
                (old := self._old.get((key, 0))) and (value.casefold() == RANDOM or str(old) in campaign.cast)
            )
        }
        state = GameState(world, campaign.cast, campaign.settings, campaign.row.uid)
        actions = campaign.referee.owner(record.request.action)
        self.play = Play(actions, state, replace(record.request, settings=settings))

    def advance(self) -> Question | None:
        """Raises a `Refusal` if the move can't be played here."""
        while (question := self.play.question) is not None:
            if not self._answer(question):
                return question
        return None

    def reopened_answer(self, question: Question) -> Answer:
        """What was answered before, if this is the question that is being asked again."""
        return self._reopened.get(_asked(self.play, question))

    def change_settings(self, settings: dict[str, str]) -> None:
        self.play = self.play.with_settings(settings)

    def _answer(self, question: Question) -> bool:
        play = self.play
        asked = _asked(play, question)
        if isinstance(question, Dice):
            if self._dice == "roll" or (question.quick and asked not in self._old):
                play.answer(roll(replace(question, seed=None)))
                return True
            if self._dice == "ask":
                return False
        if asked not in self._old:
            return False
        try:
            play.answer(self._old[asked])
        except Refusal:
            if play.question is None:
                raise
            return False
        if not isinstance(question, Dice):
            self.decisions.append(Decision(asked, question, self._old[asked]))
        return True


def overriding(record: Record) -> Record:
    """The same record, to be replayed whatever the "not now" rules say."""
    return replace(record, request=replace(record.request, override=True))


def decisions(campaign: Campaign, world: World, record: Record) -> list[Decision]:
    """What the writer decided in a move, as far as it can still be played."""
    answered = {question for question, _ in record.answers}
    settings = {key: value for key, value in record.request.settings.items() if key not in answered}
    bare = replace(record, request=replace(record.request, settings=settings, override=True))
    replay = Replay(campaign, world, bare)
    if (question := replay.advance()) is not None and not isinstance(question, Dice):
        return [*replay.decisions, Decision(_asked(replay.play, question), question, None)]
    return replay.decisions


def _asked(play: Play, question: Question) -> Asked:
    return question.id, sum(earlier == question.id for earlier, _ in play.answers)


def _by_question(answers: list[tuple[str, Answer]]) -> dict[Asked, Answer]:
    seen: Counter[str] = Counter()
    found = {}
    for question, answer in answers:
        found[question, seen[question]] = answer
        seen[question] += 1
    return found
