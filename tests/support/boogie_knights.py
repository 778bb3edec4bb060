"""Boogie Knights in memory, with the published hero and an agent of the Man."""

from journal_tui.nested import merged
from journal_tui.paths import bundled
from journal_tui.storage.packs import read_folder
from tests.support.games import Game

BEAU = [
    ("brains", "d8"),
    ("cool", "d8"),
    ("music-quality", "Ex-Con Banjo Player:d6"),
    ("quality", "Rodeo Clown:d4"),
    ("quality", "Full of Homespun Wisdom:d6"),
]
FISTS = {"describe": "", "ability": "kung-fu", "quality": "", "their_ability": "kung-fu", "their_quality": ""}


def format_1(**changes):
    return merged(read_folder(bundled("data") / "format-1" / "boogie-knights"), changes)


class Boogie(Game):
    def __init__(self, pack="boogie-knights"):
        super().__init__(pack)
        self.beau = self.add("Beau", *BEAU)
        self.cop = self.add("Cop", kind="npc", line="kung-fu d8, cool d4, Crooked Cop d6")

    def sheet(self, who):
        return self.json(who)["sheet"]

    def punch(self, actor, other, *faces, action="extended", **settings):
        """Kung-fu alone on both sides, unless the settings say otherwise."""
        return self.play(action, actor, other, [list(faces)], **(FISTS | settings))

    def offer(self, action, actor, other=None):
        return next(offer for offer in self.system.offers(self.table, actor, other) if offer.action == action)

    def contest(self):
        return self.system.game_json(self.table)["contest"]
