"""What a student does on their turn: one action, and the week that it costs."""

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import listed, percent
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.plugins.board.asking import read_move
from journal_tui.rules.plugins.board.checks import Throw, check
from journal_tui.rules.plugins.board.effects import apply_power, settle_deaths
from journal_tui.rules.plugins.board.legal import WEEK_ACTIONS, Move, objection, turn_objection
from journal_tui.rules.plugins.board.months import end_turn
from journal_tui.rules.plugins.board.odds import lead_chance
from journal_tui.rules.plugins.board.pack import DETENTION, SLOTS, STATS
from journal_tui.rules.plugins.board.referee import Referee
from journal_tui.rules.plugins.board.state import PLAYING, Board
from journal_tui.rules.plugins.board.wording import card_text, power_text, with_article
from journal_tui.story.records import mention
from journal_tui.story.world import GAME

EQUIP_NOW = "equip-now"


def take_action(referee: Referee, action: str) -> Asking[None]:
    scene = referee.scene
    who = scene.request.actor or referee.current or ""
    if reason := turn_objection(referee, who):
        raise Refusal(scene.fill(reason))
    student = referee.student(who)
    scene.involve(who)
    referee.group(referee.players.index(who))
    scene.rely(GAME, "turn", "is", f"it was {mention(who)}'s turn", who)
    scene.rely(who, "room", "is", f"{mention(who)} was in {referee.book.place(student.room)}", student.room)
    with referee.captioned(f"{mention(who)} · {action.title()}"):
        move = yield from read_move(referee, who, action)
        if move.card:
            scene.rely(who, "hand", "has", f"{mention(who)} held the card", move.card)
        yield from Turn(referee, who, move).play()
    aimed = f"{action}/{referee.players.index(move.rival)}" if move.rival else action
    referee.set(GAME, "did", aimed)
    if action in WEEK_ACTIONS:
        referee.add(GAME, "weeks-spent", 1)
    if action == "pass" or not referee.weeks_left or referee.student(who).status != PLAYING:
        yield from end_turn(referee)


def duel_odds_text(board: Board, who: str, rival: str) -> str:
    mine, theirs = board.dice(who, "strength"), board.dice(rival, "strength")
    win = lead_chance(mine, theirs, board.book.rulings.success)
    lose = lead_chance(theirs, mine, board.book.rulings.success)
    odds = f"win {percent(win)}, tie {percent(1 - win - lose)}, lose {percent(lose)}"
    return f"Strength {mine} against {theirs}: {odds}."


class Turn:
    def __init__(self, referee: Referee, who: str, move: Move) -> None:
        self.referee = referee
        self.book = referee.book
        self.phrases = referee.book.pack.phrases
        self.who = who
        self.move = move
        self.student = referee.student(who)
        self.did: str = referee.game["did"]
        self.follows = self.did in ("move", "study", "rest")
        """The sentence before was about this student alone, so the next can do without the name."""

    def play(self) -> Asking[None]:
        match self.move.action:
            case "move":
                self._walk()
            case "study":
                yield from self._study()
            case "duel":
                yield from self._duel()
            case "rest":
                self._rest()
            case "equip":
                self._equip(self.move.card)
            case "pass":
                self.referee.tell(self._phrase(self.phrases.idle_on if self.follows else self.phrases.idle))
            case _:
                yield from self._play_power()

    def _phrase(self, variants: list[str], **slots: object) -> str:
        room = self.book.place(self.move.room or self.student.room)
        return self.referee.phrase(variants, who=mention(self.who), room=room, **slots)

    def _walk(self) -> None:
        variants = self.phrases.move_on if self.follows else self.phrases.move
        self.referee.tell(self._phrase(self.phrases.release if self.student.room == DETENTION else variants))
        self.referee.set(self.who, "room", self.move.room)

    def _rest(self) -> None:
        healed = self.referee.change_health(self.who, 1)
        sentence = self._phrase(self.phrases.rest_on if self.follows else self.phrases.rest)
        self.referee.tell(_aside(sentence, f"health now {self.student.health + 1}" if healed else ""))

    def _study(self) -> Asking[None]:
        referee, room = self.referee, self.book.pack.rooms[self.student.room]
        if self.did == "study":
            variants = self.phrases.study_on
        elif self.follows and room.study_on:
            variants = room.study_on
        else:
            variants = [*room.study, *self.phrases.study]
        before = {stat: referee.dice(self.who, stat) for stat in STATS}
        card_id = referee.draw_for(self.who, self.student.room) or ""
        card = self.book.cards[card_id]
        # Everyone's stats are public, though the cards behind them are not.
        after = {stat: referee.dice(self.who, stat) for stat in STATS}
        gains = ", ".join(
            f"{stat.title()} now {after[stat]}" for stat in STATS if after[stat] != before[stat]
        )
        referee.lead_with(_aside(self._phrase(variants), gains))
        last_chance = referee.weeks_left == 1 and card.kind in SLOTS
        if last_chance and not objection(referee, self.who, Move("equip", card_id)):
            option = Option("equip", f"Equip {card.name}", card_text(self.book, card))
            question = Choose(
                id=EQUIP_NOW,
                prompt="That was the last week. Equip the new card before the turn ends?",
                player=self.who,
                optional=True,
                default="equip",
                options=(option,),
            )
            if (yield from referee.scene.choose(question)):
                self._equip(card_id)

    def _equip(self, card_id: str) -> None:
        referee, card = self.referee, self.book.cards[card_id]
        old = self.student.gear.get(card.kind)
        referee.take(self.who, card_id)
        referee.set(self.who, card.kind, card_id)
        named = f"{with_article(card.name)} ({power_text(self.book, card)})"
        variants = self.phrases.weapon if card.kind == "weapon" else self.phrases.familiar
        if old:
            referee.give(self.who, old)
            referee.set(self.who, f"spent/{card.kind}", referee.month)
            sentence = self._phrase(
                self.phrases.switch, card=named, old=with_article(self.book.cards[old].name)
            )
        else:
            sentence = self._phrase(variants, card=named)
        referee.tell(f"{sentence} {referee.flavor(card)}")

    def _duel(self) -> Asking[None]:
        referee, who, rival = self.referee, self.who, self.move.rival
        again = self.did == f"duel/{referee.players.index(rival)}"
        opening = self.phrases.rematch if again else self.phrases.challenge
        referee.tell(self._phrase(opening, rival=mention(rival)))
        attack, defence = Throw(referee, who, "strength", "duel"), Throw(referee, rival, "strength", "duel")
        yield from attack.roll(f"{mention(who)} duels {mention(rival)}", duel_odds_text(referee, who, rival))
        prompt = f"{mention(rival)} defends against {mention(who)}"
        yield from defence.roll(prompt, duel_odds_text(referee, rival, who), attack.text)
        yield from attack.reroll(defence.successes + 1, defence.text)
        yield from defence.reroll(attack.successes + 1, attack.text)
        margin = attack.successes - defence.successes
        referee.scene.record.roll = attack.as_roll("win" if margin > 0 else "loss" if margin else "tie")
        if margin:
            winner, loser = (attack, defence) if margin > 0 else (defence, attack)
            self._award(winner, loser)
            yield from settle_deaths(referee, winner.who)
        else:
            referee.tally(who, rival, "tied")
            referee.tell(self._phrase(self.phrases.tie))
        self._face_professor()

    def _award(self, winner: Throw, loser: Throw) -> None:
        referee, margin = self.referee, winner.successes - loser.successes
        referee.tally(winner.who, loser.who, "beat")
        referee.add(winner.who, "duel-tokens", 1)
        referee.change_health(loser.who, -margin)
        prizes = ["a card", "a duel token"] if referee.rob(winner.who, loser.who) else ["a duel token"]
        sentence = self._phrase(
            self.phrases.win,
            winner=mention(winner.who),
            loser=mention(loser.who),
            score=f"{winner.successes}–{loser.successes}",
            prizes=listed(prizes),
            damage=f"{margin} health",
        )
        referee.tell(sentence)

    def _play_power(self) -> Asking[None]:
        """A spell, an item or the character's ability."""
        referee, who, move = self.referee, self.who, self.move
        card = self.book.cards.get(move.card)
        power = card or self.student.character.ability
        named = with_article(card.name) if card and card.kind == "item" else power.name
        named += f" on {mention(move.rival)}" if move.rival else ""
        works = True
        if card and card.kind == "spell":
            works = yield from check(referee, who, "magic", card.needs, "spell", card.name)
            sentence = self._phrase(self.phrases.cast if works else self.phrases.fizzle, spell=named)
        elif card:
            referee.set(who, "spent/item", [referee.month, referee.weeks_left])
            sentence = self._phrase(self.phrases.use, item=named)
        else:
            referee.set(who, "spent/ability", referee.month)
            sentence = self._phrase(self.phrases.ability, ability=named)
        if works:
            if card:
                referee.take(who, move.card)
            apply_power(referee, power, sentence, who, move.rival, move.room)
            if card:
                referee.shuffle_in(self.book.homes[move.card], [move.card])
            yield from settle_deaths(referee, who)
        else:
            referee.lead_with(sentence)
        if power.steals:
            self._face_professor()

    def _face_professor(self) -> None:
        referee = self.referee
        if self.student.room == referee.professor and referee.student(self.who).status == PLAYING:
            referee.set(self.who, "room", DETENTION)
            referee.tell(self._phrase(self.phrases.caught))


def _aside(sentence: str, aside: str) -> str:
    return f"{sentence.removesuffix('.')} ({aside})." if aside else sentence
