"""Playing a pack as a script would, on a real journal."""

import tomllib
from fractions import Fraction

import icepool

from journal_tui.journal.folding import Spot
from journal_tui.journal.history import continuity
from journal_tui.journal.journal import Journal
from journal_tui.journal.play import scripted, sheets
from journal_tui.journal.play.playing import Move
from journal_tui.journal.play.state import state
from journal_tui.journal.refereeing.referee import shipped_supplies
from journal_tui.rules.checking.packs import find_problems
from journal_tui.rules.engine.attempts import BEFORE_A_ROLL, Attempt
from journal_tui.rules.engine.defaults import move_scope, preset
from journal_tui.rules.interface.arguments import as_settings, read_pairs
from journal_tui.story.records import Request, fill_mentions

HEADING = 'format = 2\nid = "trial"\ntitle = "Trial"\n'


def pack_of(text):
    pack = tomllib.loads(HEADING + text)
    assert find_problems(pack, shipped_supplies()) == []
    return pack


def chances(die, **tests):
    """By icepool: each result's chance, where the first test that holds decides."""
    named = die.map(lambda outcome: next(key for key, test in tests.items() if test(outcome)), star=False)
    return {key: Fraction(named.quantity(key), named.denominator()) for key in tests}


def sorted_faces(*sides):
    return icepool.Pool([icepool.d(count) for count in sides]).expand()


class Evening:
    def __init__(self, folder, rules):
        self.campaign = Journal(folder / "journal.db").create("Evening", rules)

    @property
    def spot(self):
        return Spot(self.campaign.chapter().id)

    def add(self, name, *settings, npc=False):
        sheets.add_person(self.campaign, self.spot, name, "npc" if npc else "pc", read_pairs(settings))

    def adjust(self, name, *settings):
        sheets.adjust(
            self.campaign, self.spot, sheets.find_person(self.campaign, name), None, read_pairs(settings)
        )

    def play(self, action, *settings, dice=(), choose=(), people=(), actor=None, other=None):
        """Returns the card's lines. The move must end, and must leave the story without a problem."""
        script = scripted.Script(
            action, actor, other, None, [*dice], [*choose], [*people], as_settings(read_pairs(settings))
        )
        played = scripted.play(self.campaign, script)
        assert played.waiting is None, played.waiting.question
        assert continuity.report(self.campaign) == []
        self.card = played.cards[-1]
        return [fill_mentions(line.text, self.campaign.name_of) for line in self.card.record.lines]

    def question(self, action, *settings, dice=(), answers=(), other=None):
        """What the first player character is asked after these dice and answers. Nothing is saved."""
        now = sheets.state_at(self.campaign, self.spot)
        actor = next(who for who in now.present() if now.cast[who].kind == "pc")
        request = Request(action, actor, other and now.require(other), as_settings(read_pairs(settings)))
        play = Move.start(self.campaign, self.spot, request).play
        for answer in [[*dice], *answers] if dice else answers:
            play.answer(answer)
        return play.question

    @property
    def state(self):
        return state(self.campaign, self.campaign.chapter())

    @property
    def last(self):
        return self.state["last"]["result"], self.state["last"]["total"]

    def sheet(self, name, *keys):
        sheet = self.state["characters"][name]["sheet"]
        return tuple(sheet[key] for key in keys) if len(keys) > 1 else sheet[keys[0]]

    def odds(self, move, actor=None, other=None, **answers):
        """With these answers, which are expressions."""
        game, now = self.campaign.referee.game, sheets.state_at(self.campaign, self.spot)
        me = game.sheet_of(now, actor and now.require(actor))
        scope = move_scope(me, move, {"other": other and me.reading.sheet(now.require(other))})
        for key, value in answers.items():
            key = key.replace("_", "-")
            scope.names[key] = preset(scope, game.rules.asks_of(move)[key], value)
        return Attempt(scope, move).odds(BEFORE_A_ROLL)
