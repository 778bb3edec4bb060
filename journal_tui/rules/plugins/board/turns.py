"""What a student does on their turn: one action, and the week that it costs."""

from typing import Any

from journal_tui.errors import Refusal, suggestion
from journal_tui.prose.phrases import indefinite, percent
from journal_tui.rules.interface.arguments import read_choice, slug
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.plugins.board import legal
from journal_tui.rules.plugins.board.effects import apply_power, settle_deaths
from journal_tui.rules.plugins.board.legal import CARD_ACTIONS, NOTHING_TO, LegalMove
from journal_tui.rules.plugins.board.months import end_turn
from journal_tui.rules.plugins.board.offers import duel_odds_text, offer_of
from journal_tui.rules.plugins.board.pack import DETENTION, SLOTS, STATS
from journal_tui.rules.plugins.board.referee import BoardReferee
from journal_tui.rules.plugins.board.throws import Check
from journal_tui.rules.plugins.board.wording import card_text, power_text, with_article
from journal_tui.story.records import mention
from journal_tui.story.world import GAME, tie_key


def take_action(referee: BoardReferee, action: str) -> Asking[None]:
    scene = referee.scene
    who = scene.request.actor or referee.current or ""
    if reason := legal.turn_objection(referee, who):
        raise Refusal(scene.fill(reason))
    room = referee.student(who).room
    scene.involve(who)
    referee.group(referee.players.index(who))
    scene.rely(GAME, "turn", "is", f"it was {mention(who)}'s turn", who)
    scene.rely(who, "room", "is", f"{mention(who)} was in {referee.book.place(room)}", room)
    referee.caption(f"{mention(who)} · {action.title()}")
    move = yield from _read_move(referee, who, action)
    if move.card:
        scene.rely(who, "hand", "has", f"{mention(who)} held the card", move.card)
    yield from StudentTurn(referee, who, move).play()
    referee.set(GAME, {"did": f"{action}/{referee.players.index(move.rival)}" if move.rival else action})
    if action in legal.WEEK_ACTIONS:
        referee.add(GAME, "weeks-spent")
    if action == "pass" or not referee.weeks_left or who not in referee.playing():
        if referee.book.rulings.offer_ability and who in referee.playing() and not referee.is_computer(who):
            yield from _offer_ability(referee, who)
        yield from end_turn(referee)


def _offer_ability(referee: BoardReferee, who: str) -> Asking[None]:
    moves = [move for move in legal.legal_moves(referee, who) if move.action == "ability"]
    options = []
    for number, move in enumerate(moves, 1):
        offer = offer_of(referee, who, move)
        odds = "" if offer.chance is None else f"then the exam: {percent(offer.chance)}"
        options.append(Option(f"ability-{number}" if moves[1:] else "ability", offer.title, odds))
    does = power_text(referee.book, referee.student(who).character.ability)
    prompt = f"The turn is about to end. Use this month's ability first ({does})?"
    question = Choose(id="ability-now", prompt=prompt, player=who, optional=True, options=tuple(options))
    if moves and (picked := (yield question)):
        referee.new_card(str(referee.players.index(who)))
        yield from StudentTurn(referee, who, moves[question.open_options.index(picked)]).play()


def _read_move(referee: BoardReferee, who: str, action: str) -> Asking[LegalMove]:
    """Narrows the candidates to the one that the request means, asking for whatever it leaves out."""
    scene, book = referee.scene, referee.book
    move = LegalMove(action, (yield from _read_card(referee, who, action)) if action in NOTHING_TO else "")
    power = move.power(book, referee.student(who))
    open_ended = (power.needs_rival and not scene.other) or (
        power.needs_room and not scene.settings.get("room")
    )
    ways = [way for way in legal.candidates(referee, who) if way[:2] == move[:2]] if open_ended else []
    if power.needs_rival:
        prompt = f"Whom does {mention(who)} {'duel' if action == 'duel' else 'pick'}?"
        rivals = list(dict.fromkeys(way.rival for way in ways if way.rival))
        move = move._replace(rival=(yield from scene.other_party(prompt, rivals)))
    if power.needs_room and (given := scene.settings.get("room")):
        rooms = book.pack.rooms.items()
        named = [key for key, room in rooms if slug(given) in map(slug, (room.name, room.short, room.place))]
        move = move._replace(room=named[0] if named else read_choice("room", given, book.pack.rooms))
    elif power.needs_room:
        options = tuple(dict.fromkeys(Option(way.room, book.pack.rooms[way.room].name) for way in ways))
        move = move._replace(room=(yield Choose(id="room", prompt="Where to?", options=options)))
    if isinstance(reason := legal.objection(referee, who, move), legal.Bendable):
        scene.refuse(reason)
    elif reason:
        raise Refusal(scene.fill(reason))
    return move


def _read_card(referee: BoardReferee, who: str, action: str) -> Asking[str]:
    book, name = referee.book, referee.state.name(who)
    hand = {key: book.cards[key] for key in referee.student(who).hand}
    fitting = [key for key, card in hand.items() if CARD_ACTIONS.get(card.kind) == action]
    if not (given := referee.scene.settings.get("card")):
        if not fitting:
            raise Refusal(f"{name} has no {NOTHING_TO[action]}.")
        options = tuple(Option(key, hand[key].name, card_text(book, hand[key])) for key in fitting)
        return str((yield Choose(id="card", prompt="Which card?", options=options)))
    named = [key for key in hand if slug(given) == slug(key)]
    named += [key for key in hand if slug(given) == slug(hand[key].name)]
    if not named:
        hint = suggestion(given, fitting if referee.shows_hand(who) else ())
        raise Refusal(f"{name} has no card “{given}” in hand.{hint}")
    if named[0] not in fitting:
        card, right = hand[named[0]], CARD_ACTIONS.get(hand[named[0]].kind)
        advice = f"play it with “{right}”" if right else "it counts for as long as it is held"
        raise Refusal(f"{card.name} is {indefinite(card.kind)}: {advice}.")
    return named[0]


class StudentTurn:
    def __init__(self, referee: BoardReferee, who: str, move: LegalMove) -> None:
        self.referee, self.book, self.who, self.move = referee, referee.book, who, move
        self.student = referee.student(who)
        """As they were before the move."""
        self.power = move.power(self.book, self.student)
        self.did: str = referee.game["did"]
        self.on = "-on" if self.did in ("move", "study", "rest") else ""
        """The sentence before was about this student alone, so the next can do without the name."""

    def play(self) -> Asking[None]:
        referee, who = self.referee, self.who
        match self.move.action:
            case "move":
                referee.say(self._phrase("release" if self.student.room == DETENTION else f"move{self.on}"))
                referee.set(who, {"room": self.move.room})
            case "rest":
                referee.say(self._phrase(f"rest{self.on}"))
                if referee.change_health(who, 1):
                    referee.scene.say(f"Health now {self.student.health + 1}")
            case "pass":
                referee.say(self._phrase(f"idle{self.on}"))
            case "equip":
                self._equip(self.move.card)
            case "study":
                yield from self._study()
            case "duel":
                yield from self._duel()
            case _:
                yield from self._play_power()
        if self.power.steals and self.student.room == referee.professor and who in referee.playing():
            referee.set(who, {"room": DETENTION})
            referee.say(self._phrase("caught"))

    def _phrase(self, *keys: str, **slots: Any) -> str:
        room = self.book.place(self.move.room or self.student.room)
        return self.referee.phrase(*keys, who=mention(self.who), room=room, **slots)

    def _study(self) -> Asking[None]:
        referee, who, room = self.referee, self.who, self.student.room
        card = self.book.cards[key := referee.draw_for(who, room)]
        # Everyone's stats are public, though the cards behind them are not.
        gains = [
            stat for stat in STATS if referee.dice(who, stat) > self.book.pool(self.student.totals[stat])
        ]
        told = [self._phrase(f"study{self.on}/{room}", "study")] if self.did != "study" else []
        told += [self._phrase(f"gain-{stat}") for stat in gains[:1]]
        if told or referee.weeks_left == 1:
            referee.say(*told or [self._phrase("study-on")], first=True)
        else:  # the chronicle passes over a week in which nothing was seen to happen
            referee.say(f"{mention(who)} studied on.", first=True, level="full")
        for stat in gains:
            referee.scene.say(f"{stat.title()} now {referee.dice(who, stat)}")
        if (
            referee.weeks_left == 1
            and card.kind in SLOTS
            and not legal.objection(referee, who, LegalMove("equip", key))
        ):
            prompt = "That was the last week. Equip the new card before the turn ends?"
            options = (Option("equip", f"Equip {card.name}", card_text(self.book, card)),)
            if (
                yield Choose(
                    id="equip-now", prompt=prompt, player=who, optional=True, default="equip", options=options
                )
            ):
                self._equip(key)

    def _equip(self, key: str) -> None:
        referee, card = self.referee, self.book.cards[key]
        referee.take(self.who, key)
        referee.set(self.who, {card.kind: key})
        if old := self.student.gear.get(card.kind, ""):
            referee.give(self.who, old)
            referee.set(self.who, {f"spent/{card.kind}": referee.month})
        cards = {"card": with_article(card.name), "old": with_article(self.book.cards[old].name)}
        referee.say(self._phrase("switch" if old else card.kind, **cards), referee.flavor(card))
        referee.scene.say(f"{card.name}: {power_text(self.book, card)}")

    def _duel(self) -> Asking[None]:
        referee, who, rival = self.referee, self.who, self.move.rival
        again = self.did == f"duel/{referee.players.index(rival)}"
        referee.say(self._phrase("rematch" if again else "challenge", rival=mention(rival)))
        attack, defence = Check(referee, who, "strength", "duel"), Check(referee, rival, "strength", "duel")
        yield from attack.roll(f"{mention(who)} duels {mention(rival)}", duel_odds_text(referee, who, rival))
        prompt = f"{mention(rival)} defends against {mention(who)}"
        yield from defence.roll(prompt, duel_odds_text(referee, rival, who), attack.text)
        yield from attack.reroll(defence.successes + 1, defence.text)
        yield from defence.reroll(attack.successes + 1, attack.text)
        margin = attack.successes - defence.successes
        attack.record("win" if margin > 0 else "loss" if margin else "tie")
        if not margin:
            referee.add(who, tie_key(rival, "tied"))
            referee.say(self._phrase("tie"))
            return
        winner, loser = (attack, defence) if margin > 0 else (defence, attack)
        referee.add(winner.who, tie_key(loser.who, "beat"))
        referee.add(winner.who, "duel-tokens")
        referee.change_health(loser.who, -abs(margin))
        sentence = self._phrase(
            "win",
            winner=mention(winner.who),
            loser=mention(loser.who),
            score=f"{winner.successes}–{loser.successes}",
            prizes="a card and a duel token" if referee.rob(winner.who, loser.who) else "a duel token",
            damage=f"{abs(margin)} health",
        )
        referee.say(sentence)
        yield from settle_deaths(referee, winner.who)

    def _play_power(self) -> Asking[None]:
        """A spell, an item or the character's ability."""
        referee, who, move, power = self.referee, self.who, self.move, self.power
        named = with_article(power.name) if move.action == "use" else power.name
        named += f" on {mention(move.rival)}" if move.rival else ""
        if move.action == "ability":
            referee.set(who, {"spent/ability": referee.month})
        elif move.action == "use":
            referee.set(who, {"spent/item": [referee.month, referee.weeks_left]})
        elif not (
            yield from Check(referee, who, "magic", "spell").check(
                self.book.cards[move.card].needs, power.name
            )
        ):
            referee.say(self._phrase("fizzle", spell=named), first=True)
            return
        if move.card:
            referee.take(who, move.card)
        opening = self._phrase(move.action, spell=named, item=named, ability=named)
        apply_power(referee, power, opening, who, move.rival, move.room)
        if move.card:
            referee.shuffle_in(self.book.homes[move.card], [move.card])
        yield from settle_deaths(referee, who)
