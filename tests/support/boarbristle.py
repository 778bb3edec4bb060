"""Tess, at Boarbristle, with a friend, an enemy and one favor owed to her."""

from journal_tui.rules.interface.questions import Dice, Text, Who
from journal_tui.storage.packs import read_pack
from tests.support.games import Game

PACK = read_pack("boarbristle")
TOTALS = {"strong": 10, "weak": 8, "miss": 6}


class Boarbristle(Game):
    def __init__(self, house="minerval", tied=True, **sheet):
        super().__init__(PACK)
        self.tess = self.add("Tess", house=house)
        self.morgan = self.add("Morgan", kind="npc", house="draconis", spells="blending, pain")
        self.pal, self.foe = self.add("Pal", kind="npc"), self.add("Foe", kind="npc", house="leontes")
        if tied:
            self.adjust(self.tess, self.morgan, favors=1)
            self.adjust(self.tess, self.pal, friend=True)
            self.adjust(self.tess, self.foe, enemy=True)
        if sheet:
            self.adjust(self.tess, **sheet)

    def move(self, action, result=None, *answers, other=None, **settings):
        """Plays for Tess, with dice that give `result`. Text is left at its default."""
        play, waiting = self.start(action, self.tess, other, **settings), list(answers)
        while (question := play.question) is not None:
            if isinstance(question, Dice):
                pips = max(2, min(12, TOTALS[result] - int(question.prompt.removeprefix("Roll 2d6"))))
                play.answer([pips // 2, pips - pips // 2])
            elif isinstance(question, Text) or (question.optional and not waiting):
                play.answer(None)
            elif isinstance(question, Who) and not waiting:
                play.answer(question.default)
            else:
                sole = [answer for _, answer in play.passed]
                while waiting[0] in sole and waiting[0] not in getattr(question, "open_options", ()):
                    waiting.pop(0)
                play.answer(waiting.pop(0))
        assert set(waiting) <= {answer for _, answer in play.passed}, f"never asked for {waiting}"
        record = self.finish(play)
        assert (record.roll.result if record.roll else None) == result
        return record

    def facts(self):
        """The sheet and ties as short phrases, so that a test can compare before and after."""
        data = self.json(self.tess)
        sheet = data["sheet"]
        facts = {f"{key} {sheet[key]}" for key in ("xp", "forward") if sheet[key]}
        facts |= {"consequence"} if sheet["consequence"] else set()
        for queue in ("next", "owed"):
            for item in self.world.items(self.tess, queue):
                facts.add(f"{queue} {item['move']}" + (f" at {item['at']}" if "at" in item else ""))
        for name, tie in data["ties"].items():
            facts |= {f"{key} {name}" for key in ("friend", "enemy") if tie[key]}
            facts |= {f"favor {count} {name}" for count in range(1, tie["favors"] + 1)}
        return facts

    def sheet(self):
        return self.json(self.tess)["sheet"]

    def queue(self, name):
        return self.json(self.tess)[name]

    def offer(self, action, other=None):
        return next(o for o in self.system.offers(self.table, self.tess, other) if o.action == action)
