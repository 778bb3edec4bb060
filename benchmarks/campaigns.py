"""Builds the campaigns that the benchmarks open: seeded prose, and moves played through the real rules."""

import random
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal import entries
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal
from journal_tui.journal.play import sheets
from journal_tui.paths import bundled
from journal_tui.rules.interface.play import Play, roll
from journal_tui.rules.interface.questions import Choose, Dice, Who
from journal_tui.rules.interface.state import GameState
from journal_tui.story.records import Record, Request
from journal_tui.story.rows import Chapter, Person

NAME = "Benchmark"
LAST_WORD = "THEEND"
"""Ends each timed chapter, so that the benchmark can tell when it is on screen."""
RARE_WORD = "quicksilver"

TIMED_CHAPTERS = {
    "Crowded": (25_000, 2_500),
    "Long": (100_000, 100),
    "Short": (500, 5),
    "Medium": (10_000, 100),
}
"""The words and records of each campaign's last chapters."""

_HOUSES = ("draconis", "leontes", "minerval", "beavertail")
_MOVES = ("encounter", "ask-favor", "magic-duel", "defend-honor", "make-amends", "escape-danger")


class Size(NamedTuple):
    words: int
    chapters: int
    records: int
    people: int


MILLION = Size(1_000_000, 2_000, 50_000, 300)
TEN_MILLION = Size(*(10 * figure for figure in MILLION))


class Prose:
    """The demo's vocabulary in random order, with common words common, and a little emphasis."""

    def __init__(self, chance: random.Random) -> None:
        sample = (bundled("data") / "samples" / "boarbristle.toml").read_text(encoding="utf-8")
        self._words = list(
            dict.fromkeys(word for word in sample.split() if word.isalpha() and word.islower())
        )
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self._words) + 1)))
        self._chance = chance

    def passage(self, count: int) -> str:
        words = self._chance.choices(self._words, cum_weights=self._weights, k=count)
        if self._chance.random() < 0.001:
            words[0] = RARE_WORD
        for index in range(150, count, 200):
            words[index] = f"*{words[index]}*"
        sentences = [" ".join(words[start : start + 12]).capitalize() + "." for start in range(0, count, 12)]
        return "\n\n".join(" ".join(sentences[start : start + 6]) for start in range(0, len(sentences), 6))


class Players:
    """Plays legal moves at random, on a world that it keeps in memory."""

    def __init__(self, campaign: Campaign, state: GameState, chance: random.Random) -> None:
        self._game, self._state, self._chance = campaign.referee.game, state, chance
        self._party, self._others = state.present("pc"), state.present("npc")

    def next_record(self) -> Record:
        chance, actor = self._chance, self._chance.choice(self._party)
        due = [item["move"] for item in self._state.world.items(actor, "next")]
        other = None if due else chance.choice(self._others[: chance.choice((12, 12, 12, 300))])
        request = Request(
            due[0] if due else chance.choice(_MOVES), actor, other, nonce=f"{chance.getrandbits(32):x}"
        )
        try:
            play = self._play(request)
        except Refusal:
            play = self._play(Request("waive", actor))
        record = play.output()[0]
        self._state.world.apply(record)
        return record

    def _play(self, request: Request) -> Play:
        play = Play(self._game, self._state, request)
        while (question := play.question) is not None:
            if isinstance(question, Dice):
                play.answer(roll(question, self._chance))
            elif isinstance(question, Choose):
                play.answer(self._chance.choice(question.open_options))
            else:
                play.answer(
                    self._chance.choice(question.candidates[:12]) if isinstance(question, Who) else None
                )
        return play


def build(path: Path, size: Size) -> None:
    chance = random.Random(1)
    prose = Prose(chance)
    ordinary = size.chapters - len(TIMED_CHAPTERS)
    words, records = (
        (total - sum(timed[index] for timed in TIMED_CHAPTERS.values())) / ordinary
        for index, total in enumerate((size.words, size.records))
    )
    plan = {
        f"Chapter {number + 1}": tuple(
            int(each * (number + 1)) - int(each * number) for each in (words, records)
        )
        for number in range(ordinary)
    }
    with Journal(path) as journal:
        campaign = journal.create(NAME, "boarbristle", first_chapter=None)
        with campaign.edit() as edit:
            parent = players = None
            for title, (word_count, record_count) in (plan | TIMED_CHAPTERS).items():
                parent = edit.insert(Chapter(title=title, parent=parent), undoable=False).id
                players = players or Players(
                    campaign, bring_cast(campaign, Spot(parent), size.people), chance
                )
                passages = record_count if title in TIMED_CHAPTERS else max(1, record_count // 5)
                for index in range(passages):
                    for _ in range(record_count * index // passages, record_count * (index + 1) // passages):
                        entries.add_record(edit, Spot(parent), players.next_record())
                    ending = f"\n\n{LAST_WORD} " if title in TIMED_CHAPTERS and index == passages - 1 else ""
                    entries.add_prose(edit, Spot(parent), prose.passage(word_count // passages) + ending)
                edit.log.clear()
            campaign.work_on(parent)
        campaign.folding.opening(parent)  # years of use would have left the checkpoints


def bring_cast(campaign: Campaign, spot: Spot, count: int) -> GameState:
    for name, house in zip(("Tess", "Fay", "Osric", "Wren"), _HOUSES, strict=True):
        sheets.add_person(campaign, spot, name, "pc", [("house", house)])
    with campaign.edit() as edit:
        for number in range(count - len(_HOUSES)):
            syllables = [
                ("ba", "del", "fi", "gor", "ha", "jun", "ka", "lo", "mir", "no")[int(digit)]
                for digit in f"{number:03}"
            ]
            sheets.bring_in(campaign, spot, edit.insert(Person(name="".join(syllables).title())).uid)
    return sheets.state_at(campaign, spot)
