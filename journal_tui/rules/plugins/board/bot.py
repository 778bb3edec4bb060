"""The computer player. It weighs each legal move in exams that it expects to pass, from a `Sight`."""

from msgspec import Struct
from msgspec.structs import replace

from journal_tui.rules.interface.questions import Question
from journal_tui.rules.plugins.board.effects import COMEBACK
from journal_tui.rules.plugins.board.legal import FREE_ACTIONS, WEEK_ACTIONS, LegalMove, preview
from journal_tui.rules.plugins.board.pack import DETENTION, STATS, Effect, Exam
from journal_tui.rules.plugins.board.rulebook import BoardRules, plain_sum
from journal_tui.rules.plugins.board.state import Board, Student, holds_enough, roll_chance, subjects
from journal_tui.rules.plugins.board.throws import REROLL, Reroll
from journal_tui.story.records import Answer

DIE_A_MONTH = 0.03
"""What one more die in a stat adds to the chance in an exam that isn't known yet."""
CARD = 0.04
TOKEN = 0.1
SPITE = 0.3
"""How much of a rival's loss counts as a gain."""
KEEP_ITEM = 0.05
"""An item is saved for later unless it is worth this much now."""


class Sight(Struct, frozen=True):
    """All that one player may see. A computer player is given this and nothing else."""

    me: Student
    rivals: dict[str, Student]
    """With their hands face down."""
    supplies: dict[str, int]
    """How many cards each room has left."""
    professor: str
    closet: str
    exam: Exam
    weeks_left: int
    months_left: int


def sight_of(board: Board, who: str) -> Sight:
    others = [board.student(other) for other in board.playing() if other != who]
    rivals = {other.who: replace(other, hand=[""] * len(other.hand)) for other in others}
    supplies = {room: board.supply(room) for room in board.book.open_rooms}
    pieces = board.professor, board.closet, board.exam
    return Sight(board.student(who), rivals, supplies, *pieces, board.weeks_left, board.months_left)


class Bot:
    def __init__(self, book: BoardRules, sight: Sight) -> None:
        self.book, self.sight, self.me = book, sight, sight.me
        me = sight.me
        self.later = min(sight.months_left - 1, 8)
        exam = sight.exam
        self.ready = holds_enough(book, me, exam)
        self.chance = self._roll_chance(me)
        self.worth = self._worth(me)
        per_die = {
            stat: DIE_A_MONTH * self.later if me.totals[stat] < book.rulings.most_dice else 0
            for stat in STATS
        }
        if exam.stat:
            per_die[exam.stat] += self._roll_chance(me, 1) - self.chance
        self.study: dict[str, float] = {}
        """What a week of study is worth, in each room that has cards."""
        for room in filter(sight.supplies.get, book.pack.decks):
            gain = plain_sum(per_die[stat] * bonus for stat, bonus in book.prospects[room].items())
            deck = book.pack.decks[room].values()
            wanted = 0 if self.ready else sum(card.kind == exam.holding for card in deck) / max(1, len(deck))
            # Boosts stay in hands, so a deck that has been picked over has few of them.
            fullness = min(1, 1.5 * sight.supplies[room] / max(1, len(deck)))
            self.study[room] = CARD + gain * fullness + self.chance * wanted
        self.card = CARD + DIE_A_MONTH * self.later * 0.3
        self._plans: dict[tuple[str, int], float] = {}

    def pick(self, moves: list[LegalMove]) -> LegalMove:
        """The best free action that is worth anything, or else the best use of the week."""
        free = {move: self.gain(move) for move in moves if move.action in FREE_ACTIONS}
        if free and max(free.values()) > 0.005:
            return max(free, key=free.__getitem__)
        best = max((move for move in moves if move.action in WEEK_ACTIONS), key=self.week)
        return (
            LegalMove("pass")
            if best.action == "rest" and self.me.health == self.me.character.health
            else best
        )

    def answer(self, question: Question) -> Answer:
        if isinstance(question, Reroll):
            deadly = question.purpose == "duel" and question.short > self.me.health
            spare = self.me.tokens > 2 and 0 < question.short <= 2
            graded = question.purpose in ("exam", "play-off") and question.short > 0
            return REROLL if graded or deadly or spare else None
        if question.id == "equip-now":
            return "equip" if self.gain(LegalMove("equip", self.me.hand[-1])) > 0 else None
        return "return" if question.id == COMEBACK else None

    def week(self, move: LegalMove) -> float:
        """What this week and the rest of the turn are worth, if it begins with this move."""
        here, weeks = self.me.room, self.sight.weeks_left - 1
        match move.action:
            case "move":
                return self.plan(move.room, weeks) - 0.002
            case "study":
                return self.study[here] + self.plan(here, weeks) + 0.002
            case "rest":
                return self._health(1) + self.plan(here, weeks)
            case "duel":
                return self._duel(self.sight.rivals[move.rival]) + self.plan(self._ends_in(move, here), weeks)
        dice, needs = self.book.pool(self.me.totals["magic"]), self.book.cards[move.card].needs
        works, failed = (
            float(self.book.check_chance(dice, needs)),
            self.plan(self._ends_in(move, here), weeks),
        )
        return works * (self._outcome(move, weeks) - 0.01) + (1 - works) * failed

    def gain(self, move: LegalMove) -> float:
        """What a free action adds."""
        weeks = self.sight.weeks_left
        cost = KEEP_ITEM if move.action == "use" and self.later else 0
        return self._outcome(move, weeks) - self.plan(self.me.room, weeks) - cost

    def plan(self, start: str, weeks: int) -> float:
        """The most to be had from walking to one room, studying there, and reaching the exam."""
        if (start, weeks) not in self._plans:
            sight, goal = self.sight, self.sight.exam.room
            away = self.book.distances(start, sight.closet)
            prize = self.chance * (1 if self.ready else 0.5)
            best = prize if goal in away and away[goal] <= weeks else 0.0
            for room, value in self.study.items():
                spare = weeks - away[room]
                if spare >= 0:
                    supply = sight.supplies[room] - (room == self.me.room and weeks < sight.weeks_left)
                    # Ending the turn in a good room is a start on next month.
                    best = max(best, value * min(spare + 0.5 if self.later else spare, supply))
                    way = self.book.distances(room, sight.closet).get(goal) if goal else None
                    if way is not None and spare >= way:
                        best = max(best, prize + value * min(spare - way, supply))
            self._plans[start, weeks] = best
        return self._plans[start, weeks]

    def _roll_chance(self, student: Student, extra: int = 0) -> float:
        return float(roll_chance(self.book, student, self.sight.exam, min(student.tokens, 3), extra))

    def _worth(self, student: Student) -> float:
        return self._roll_chance(student) * (1 if holds_enough(self.book, student, self.sight.exam) else 0.3)

    def _outcome(self, move: LegalMove, weeks: int) -> float:
        after = preview(self.book, self.me, move)
        value = self._worth(after) - self.worth
        if move.action == "equip":
            value += (
                DIE_A_MONTH * (self.later + 0.5) * (sum(after.totals.values()) - sum(self.me.totals.values()))
            )
        everyone, effects = [self.me, *self.sight.rivals.values()], 0.0
        for effect in move.power(self.book, self.me).effects:
            for each in subjects(effect, everyone, self.me.who, move.rival, self.sight.professor):
                effects += self._for_me(effect) if each is self.me else self._against(effect, each)
        return value + effects + self.plan(self._ends_in(move, after.room), weeks)

    def _ends_in(self, move: LegalMove, room: str) -> str:
        caught = self.me.room == self.sight.professor and move.power(self.book, self.me).steals
        return DETENTION if caught else room

    def _for_me(self, effect: Effect) -> float:
        amount = effect.amount
        match effect.do:
            case "heal":
                return self._health(amount)
            case "hurt":
                return self._health(-amount)
            case "tokens":
                return TOKEN * amount
            case "draw":
                room = effect.room or self.me.room
                return self.study.get(room, 0) * min(amount, self.sight.supplies.get(room, 0))
            case "discard":
                return -self.card * min(amount, len(self.me.hand))
            case "new-exam":
                return 0.4 - self.worth
        return 0

    def _against(self, effect: Effect, rival: Student) -> float:
        cards, exam = min(effect.amount, len(rival.hand)), self.sight.exam
        match effect.do:
            case "steal":
                return self.card * cards * (1 + SPITE)
            case "discard":
                return self.card * cards * SPITE
            case "hurt":
                # What a rival loses by dying matters only if they are a threat.
                telling = effect.amount >= rival.health and rival.a_plus > self.me.a_plus
                return SPITE * (0.06 * effect.amount + (self.card * len(rival.hand) if telling else 0))
            case "go":
                return SPITE * (0.6 if rival.room == exam.room else 0.2)
            case "boost":
                return -SPITE * 0.12 * effect.amount if effect.stat == exam.stat else 0
            case "tokens" | "draw":
                return -SPITE * self.card * effect.amount
        return 0

    def _health(self, change: int) -> float:
        """Each point matters more than the one above it."""
        me = self.me
        after = min(me.health + change, me.character.health)
        stake = (1.2 if me.health == 1 else 0.6) + self.card * len(me.cards)
        return stake * (0.65 ** max(me.health, 0) - 0.65 ** max(after, 0)) + 0.01 * (after - me.health)

    def _duel(self, rival: Student) -> float:
        mine, theirs = (self.book.pool(each.totals["strength"]) for each in (self.me, rival))
        win = float(self.book.duel_chance(mine, theirs))
        lose, die = (float(self.book.duel_chance(theirs, mine, lead)) for lead in (1, self.me.health))
        prize = TOKEN * 0.9**self.me.tokens + (self.card * (1 + SPITE) if rival.hand else 0)
        if rival.health <= 2 and rival.a_plus <= self.me.a_plus:
            prize /= 2  # it is reluctant to finish off someone who is no threat
        forfeit = (
            (self.card if self.me.hand else 0) + SPITE * TOKEN - self._health(-min(2, self.me.health - 1))
        )
        return win * prize - lose * forfeit + die * self._health(-self.me.health)
