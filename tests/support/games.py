"""A game in memory, with no store: enough to test a rule system."""

import msgspec

from journal_tui.rules.catalog import load_system
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.play import Play
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.storage.packs import read_pack
from journal_tui.story.records import Record, Request
from journal_tui.story.rows import Person, decode_record, encode, new_uid
from journal_tui.story.world import World


def as_pairs(settings):
    return [(key.replace("_", "-"), str(value)) for key, value in settings.items()]


class Game:
    def __init__(self, pack):
        """A shipped pack's id, a pack, or a system that is already loaded."""
        pack = read_pack(pack) if isinstance(pack, str) else pack
        self.system = pack if isinstance(pack, Engine) else load_system(pack)
        self.table = GameState(World({}), {}, {})
        self.world = self.table.world
        self.records = []

    def add(self, name, *pairs, kind="pc", **settings):
        sheet = self.system.new_sheet(self.table, kind, [*pairs, *as_pairs(settings)])
        return self._admit(Person(name=name, kind=kind, sheet=sheet))

    def start(self, action, actor=None, other=None, actions=None, **settings):
        request = Request(action, actor, other, dict(as_pairs(settings)), nonce=new_uid()[:8])
        return Play(actions or self.system, self.table, request)

    def play(self, action, actor=None, other=None, answers=(), actions=None, **settings):
        """Plays to the end. `answers` are given in order, and then optional questions are declined."""
        play = self.start(action, actor, other, actions, **settings)
        for answer in answers:
            assert play.question is not None, f"nothing asked for {answer!r}"
            play.answer(answer)
        while play.question is not None:
            assert play.question.optional, f"unanswered: {play.question}"
            play.answer(None)
        return self.finish(play)

    def finish(self, play):
        """Folds the action's records, as they come back from storage, and returns the last."""
        for person in play.scene.newcomers:
            self._admit(person)
        return self._fold(play.output())

    def adjust(self, who, other=None, **settings):
        scene = Scene(
            self.table, Request("adjust", who, other, dict(as_pairs(settings)), nonce=new_uid()[:8])
        )
        self.system.adjust(scene)
        return self._fold(scene.output)

    def json(self, who):
        return msgspec.to_builtins(self.system.character_json(self.table, who))

    def text(self, record):
        return [self.table.fill(line.text) for line in record.lines]

    def _admit(self, person):
        self.table.cast[person.uid] = person
        self.world.starts[person.uid] = person.sheet
        self.world.enter(person.uid)
        return person.uid

    def _fold(self, output):
        for part in output:
            if isinstance(part, Record):
                record = decode_record(encode(part))
                assert not list(self.world.broken(record))
                self.world.apply(record)
                self.records.append(record)
        return self.records[-1]
