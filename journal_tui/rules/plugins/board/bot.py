"""The computer player. It weighs each legal move in exams that it expects to pass, from a `Sight`."""

from collections import Counter

from journal_tui.rules.interface.questions import Question
from journal_tui.rules.plugins.board.checks import REROLL, Reroll
from journal_tui.rules.plugins.board.effects import COMEBACK
from journal_tui.rules.plugins.board.legal import WEEK_ACTIONS, Move, power_of, preview
from journal_tui.rules.plugins.board.odds import check_chance, lead_chance
from journal_tui.rules.plugins.board.pack import DETENTION, STATS, Effect, Power, Stat
from journal_tui.rules.plugins.board.rulebook import Rulebook
from journal_tui.rules.plugins.board.sight import Rival, Sight
from journal_tui.rules.plugins.board.state import Student, holds_enough, pool
from journal_tui.story.records import Answer

DIE_A_MONTH = 0.03
"""What one more die in a stat adds to the chance in an exam that isn't known yet."""
CARD = 0.04
TOKEN = 0.1
SPITE = 0.3
"""How much of a rival's loss counts as a gain."""
KEEP_ITEM = 0.05
"""An item is saved for later unless it is worth this much now."""


class Bot:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.kinds: dict[str, dict[str, float]] = {}
        self.bonuses: dict[str, dict[Stat, float]] = {}
        for room, deck in book.pack.decks.items():
            share = 1 / max(1, len(deck))
            self.kinds[room] = {kind: n * share for kind, n in Counter(c.kind for c in deck.values()).items()}
            # Only one weapon and one familiar count, so a new one is often no gain.
            self.bonuses[room] = {
                stat: share
                * sum(c.bonus.get(stat, 0) * (1 if c.kind == "boost" else 0.4) for c in deck.values())
                for stat in STATS
            }

    def pick(self, sight: Sight, moves: list[Move]) -> Move:
        """The best free action that is worth anything, or else the best use of the week."""
        judge = Judge(self, sight)
        free = {move: judge.gain(move) for move in moves if move.action in ("equip", "use", "ability")}
        if free and max(free.values()) > 0.005:
            return max(free, key=free.__getitem__)
        weekly = {move: judge.week(move) for move in moves if move.action in WEEK_ACTIONS}
        best = max(weekly, key=weekly.__getitem__)
        idle = best.action == "rest" and sight.me.health == sight.me.character.health
        return Move("pass") if idle else best

    def answer(self, sight: Sight, question: Question) -> Answer:
        me = sight.me
        if isinstance(question, Reroll):
            deadly = question.purpose == "duel" and question.short > me.health
            spare = me.tokens > 2 and 0 < question.short <= 2
            return REROLL if question.purpose == "exam" or deadly or spare else None
        if question.id == COMEBACK:
            return "return"
        return "equip" if Judge(self, sight).gain(Move("equip", me.hand[-1])) > 0 else None


class Judge:
    """One look at the table."""

    def __init__(self, bot: Bot, sight: Sight) -> None:
        self.book = book = bot.book
        self.sight = sight
        self.me = me = sight.me
        self.later = min(sight.months_left - 1, 8)
        exam = sight.exam
        self.ready = holds_enough(book, me, exam)
        self.chance = self._roll_chance(me)
        self.worth = self._worth(me)
        per_die = {
            stat: DIE_A_MONTH * self.later * (me.totals[stat] < book.rulings.most_dice) for stat in STATS
        }
        if exam.stat:
            per_die[exam.stat] += self._roll_chance(me, 1) - self.chance
        self.study = {
            room: CARD
            # Boosts stay in hands, so a deck that has been picked over has few of them.
            + sum(per_die[stat] * bonus for stat, bonus in bonuses.items())
            * min(1, 1.5 * sight.supplies[room] / max(1, len(book.pack.decks[room])))
            + (0 if self.ready else self.chance * bot.kinds[room].get(exam.holding or "", 0))
            for room, bonuses in bot.bonuses.items()
            if sight.supplies[room]
        }
        self.card = CARD + DIE_A_MONTH * self.later * 0.3
        self._plans: dict[tuple[str, int], float] = {}

    def week(self, move: Move) -> float:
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
                return self._duel(self.sight.rivals[move.rival]) + self.plan(self._after_fight(), weeks)
        card = self.book.cards[move.card]
        dice = pool(self.book, self.me.totals["magic"])
        works = float(check_chance(dice, card.needs, self.book.rulings.success))
        failed = self.plan(self._after_fight() if card.steals else here, weeks)
        return works * (self._outcome(move, weeks) - 0.01) + (1 - works) * failed

    def gain(self, move: Move) -> float:
        """What a free action adds."""
        weeks = self.sight.weeks_left
        cost = KEEP_ITEM if move.action == "use" and self.later else 0
        return self._outcome(move, weeks) - self.plan(self.me.room, weeks) - cost

    def plan(self, start: str, weeks: int) -> float:
        """The most to be had from walking to one room, studying there, and reaching the exam."""
        if (start, weeks) not in self._plans:
            sight, goal = self.sight, self.sight.exam.room
            routes = self.book.routes(start, sight.closet)
            prize = self.chance * (1 if self.ready else 0.5)
            best = prize if goal in routes and routes[goal][0] <= weeks else 0.0
            for room, value in self.study.items():
                spare = weeks - routes[room][0]
                supply = sight.supplies[room] - (room == self.me.room and weeks < sight.weeks_left)
                if spare >= 0:
                    # Ending the turn in a good room is a start on next month.
                    best = max(best, value * min(spare + 0.5 * bool(self.later), supply))
                    way = self.book.routes(room, sight.closet).get(goal)
                    if way and spare >= way[0]:
                        best = max(best, prize + value * min(spare - way[0], supply))
            self._plans[start, weeks] = best
        return self._plans[start, weeks]

    def _roll_chance(self, student: Student, extra: int = 0) -> float:
        exam = self.sight.exam
        if exam.stat is None:
            return 1.0
        dice = pool(self.book, student.totals[exam.stat] + extra)
        return float(check_chance(dice, exam.needs, self.book.rulings.success, min(student.tokens, 3)))

    def _worth(self, student: Student) -> float:
        return self._roll_chance(student) * (1 if holds_enough(self.book, student, self.sight.exam) else 0.3)

    def _outcome(self, move: Move, weeks: int) -> float:
        after = preview(self.book, self.me, move)
        value = self._worth(after) - self.worth
        power = power_of(self.book, self.me, move)
        if power is None:
            value += (
                DIE_A_MONTH * (self.later + 0.5) * sum(after.totals[s] - self.me.totals[s] for s in STATS)
            )
            return value + self.plan(after.room, weeks)
        caught = power.steals and self.me.room == self.sight.professor
        return value + self._power(power, move) + self.plan(DETENTION if caught else after.room, weeks)

    def _power(self, power: Power, move: Move) -> float:
        value, rivals = 0.0, self.sight.rivals
        for effect in power.effects:
            if effect.who in ("self", "everyone"):
                value += self._for_me(effect)
            match effect.who:
                case "self" | "trailers":
                    continue
                case "rival":
                    hit = [rivals[move.rival]]
                case "roommates":
                    hit = [rival for rival in rivals.values() if rival.room == self.me.room]
                case "leaders":
                    top = max([self.me.a_plus, *(rival.a_plus for rival in rivals.values())])
                    hit = [rival for rival in rivals.values() if rival.a_plus == top]
                    value += self._for_me(effect) if self.me.a_plus == top else 0
                case "everyone":
                    hit = list(rivals.values())
            value += sum(self._against(effect, rival) for rival in hit)
        return value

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

    def _against(self, effect: Effect, rival: Rival) -> float:
        cards, exam = min(effect.amount, rival.hand_size), self.sight.exam
        match effect.do:
            case "steal":
                return self.card * cards * (1 + SPITE)
            case "discard":
                return self.card * cards * SPITE
            case "hurt":
                return SPITE * (0.06 * effect.amount + (effect.amount >= rival.health) * self._stake(rival))
            case "go":
                return SPITE * (0.6 if rival.room == exam.room else 0.2)
            case "boost":
                return -SPITE * 0.12 * effect.amount * (effect.stat == exam.stat)
            case "tokens" | "draw":
                return -SPITE * self.card * effect.amount
        return 0

    def _stake(self, rival: Rival) -> float:
        """What a rival would lose by dying, which matters only if they are a threat."""
        return self.card * rival.hand_size * (rival.a_plus > self.me.a_plus)

    def _health(self, change: int) -> float:
        """Each point matters more than the one above it."""
        me = self.me
        after = min(me.health + change, me.character.health)
        stake = (1.2 if me.health == 1 else 0.6) + self.card * len(me.cards)
        return stake * (0.65 ** max(me.health, 0) - 0.65 ** max(after, 0)) + 0.01 * (after - me.health)

    def _after_fight(self) -> str:
        return DETENTION if self.me.room == self.sight.professor else self.me.room

    def _duel(self, rival: Rival) -> float:
        mine, success = pool(self.book, self.me.totals["strength"]), self.book.rulings.success
        win = float(lead_chance(mine, rival.strength, success))
        lose = float(lead_chance(rival.strength, mine, success))
        die = float(lead_chance(rival.strength, mine, success, self.me.health))
        prize = TOKEN * 0.9**self.me.tokens + self.card * (1 + SPITE) * bool(rival.hand_size)
        if rival.health <= 2 and rival.a_plus <= self.me.a_plus:
            prize /= 2  # it is reluctant to finish off someone who is no threat
        forfeit = self.card * bool(self.me.hand) + SPITE * TOKEN - self._health(-min(2, self.me.health - 1))
        return win * prize - lose * forfeit + die * self._health(-self.me.health)
