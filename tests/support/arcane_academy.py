"""An Arcane Academy game that a test can arrange: cards in hands, students in rooms, the dice to come."""

from functools import cache

from journal_tui.rules.interface.play import Play, roll
from journal_tui.rules.interface.questions import Dice
from journal_tui.storage.packs import read_pack
from journal_tui.story.world import GAME
from tests.support.games import Game

NAMES = ["Ann", "Bob", "Cy", "Di", "Eve", "Fay", "Gus", "Hal"]
HIT, MISS = 6, 1


@cache
def pack():
    return read_pack("arcane-academy")


class Academy(Game):
    def __init__(self, players=2, bots=(), characters=(), data=None):
        super().__init__(data or pack())
        picks = dict(enumerate(characters))
        self.players = [
            self.add(name, bot=seat in bots, character=picks.get(seat, "random"))
            for seat, name in enumerate(NAMES[:players])
        ]
        self.ann, self.bob, self.cy = [*self.players, None, None, None][:3]
        self.asked = []
        self.chapters = []

    @classmethod
    def arranged(cls, players=2, characters=("time-traveller", "beast-whisperer", "pickpocket"), **more):
        """Ann to play. All are in the Theatre with no cards and 3 in each stat; no event will do harm."""
        game = cls(players, characters=characters, **more)
        game.act("start", None, dice=[6] + [1] * (players - 1), months=3, seed=1)
        for who in game.players:
            for card in game.board.student(who).cards:
                game.remove(card)
            base = game.board.student(who).character
            extras = {f"extra/{stat}": 3 - getattr(base, stat) for stat in ("strength", "wits", "magic")}
            game.put(who, room="theatre", **extras)
        game.put(GAME, exam="show-and-tell")
        game.on_top("events", "great-feast")
        return game

    @property
    def board(self):
        return self.system.board(self.table)

    def sheet(self, who):
        return self.json(who)["sheet"]

    def put(self, who, **fields):
        self.world.enter(who).update({key.replace("_", "-"): value for key, value in fields.items()})

    def stack(self, deck, cards):
        self.world.enter(GAME).update({f"order/board/{deck}": list(cards), f"cards-out/board/{deck}": []})

    def on_top(self, deck, card):
        self.stack(deck, [card, *(other for other in self.board.deck(deck) if other != card)])

    def remove(self, card):
        for who in self.players:
            student = self.board.student(who)
            self.put(who, hand=[{"id": held} for held in student.hand if held != card])
            self.put(who, **{slot: None for slot, held in student.gear.items() if held == card})
        for deck in pack()["decks"]:
            self.stack(deck, [other for other in self.board.deck(deck) if other != card])

    def hold(self, who, *cards):
        for card in cards:
            self.remove(card)
            self.put(who, hand=[*self.world.items(who, "hand"), {"id": card}])

    def act(self, action, actor, other=None, dice=(), choose=(), **settings):
        return self.drive(self.start(action, actor, other, **settings), dice, choose)

    def drive(self, play, dice=(), choose=()):
        """As the command line does: faces and choices are used in order, and other offers declined."""
        dice, choose, self.asked = list(dice), list(choose), []
        while question := play.question:
            self.asked.append(question)
            if isinstance(question, Dice):
                faces, dice = dice[: len(question.sides)], dice[len(question.sides) :]
                play.answer(faces or roll(question))
            else:
                offered = choose and choose[0] in getattr(question, "open_options", ())
                play.answer(choose.pop(0) if offered else None)
        assert (dice, choose) == ([], [])
        self.chapters += [part for part in play.output() if isinstance(part, str)]
        return self.finish(play)

    def auto(self):
        while request := self.system.automatic(self.table):
            self.drive(Play(self.system, self.table, request))

    def end_month(self, **answers):
        """Everyone passes. The answers go to the last pass, which brings on the event and the exam."""
        board = self.board
        seat = board.players.index(board.game["first"])
        order = board.players[seat:] + board.players[:seat]
        *others, last = [who for who in order[order.index(board.current) :] if who in board.playing()]
        for who in others:
            self.act("pass", who)
        self.act("pass", last, **answers)

    def story(self, secrets=False):
        lines = [line for record in self.records for line in record.lines if secrets or not line.secret]
        return self.table.fill("\n".join(line.text for line in lines))
