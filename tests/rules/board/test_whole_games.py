import random
import re
from collections import Counter

import pytest

from journal_tui.rules.interface.play import Play, roll
from journal_tui.rules.interface.questions import Dice
from journal_tui.rules.plugins.board.bot import sight_of
from journal_tui.story.records import Request
from journal_tui.story.world import GAME
from tests.support.arcane_academy import Academy, pack

ALL_CARDS = Counter(card for deck in pack()["decks"].values() for card in deck)


def steps(game, chance, fondness=lambda offer: 1):
    """Plays to the end, people taking any legal offer and any answer at random."""
    while who := game.board.current:
        request = game.system.automatic(game.table)
        if request is None:
            offers = [offer for offer in game.system.offers(game.table, who, None) if not offer.blocked]
            [offer] = chance.choices(offers, [fondness(offer) for offer in offers])
            request = Request(offer.action, who, offer.other, offer.settings)
        play = Play(game.system, game.table, request)
        while question := play.question:
            if isinstance(question, Dice):
                play.answer(roll(question))
            else:
                play.answer(chance.choice(question.open_options + [None] * question.optional))
        game.finish(play)
        yield


def check_invariants(game):
    board = game.board
    students = [board.student(who) for who in game.players]
    piles = [board.deck(room) + board.discards(room) for room in pack()["decks"]]
    assert (
        Counter(card for pile in piles + [student.cards for student in students] for card in pile)
        == ALL_CARDS
    )
    assert sorted([*board.deck("exams"), *board.discards("exams"), board.game["exam"]]) == sorted(
        pack()["exams"]
    )
    assert sorted(board.deck("events") + board.discards("events")) == sorted(pack()["events"])
    in_use = [
        game.world.get(who, "next-character") or game.world.get(who, "character") for who in game.players
    ]
    assert len({*in_use, *board.deck("characters")}) == len(in_use) + len(board.deck("characters"))
    assert 1 <= board.month <= board.game["months"]
    assert board.over or (1 <= board.weeks_left <= 4 and board.current in board.playing())
    for student in students:
        alive = student.status == "playing"
        assert (1 <= student.health <= student.character.health) if alive else not student.cards
        assert (student.room in pack()["rooms"]) == alive == (student.health > 0)
        assert student.tokens >= 0
        assert 0 <= student.a_plus <= board.month
        assert all(1 <= board.dice(student.who, stat) <= 10 for stat in student.totals)


@pytest.mark.parametrize("seed", range(14))
def test_every_card_is_in_one_place_every_number_in_range_and_the_game_ends(seed):
    players, chance = 2 + seed % 7, random.Random(seed)
    game = Academy(players, bots=range(seed % 3))
    game.act("start", None, months=30 // players, seed=seed)
    fondness = {"duel": 12 if seed % 2 else 1, "study": 6, "pass": 0.2}
    for count, _ in enumerate(steps(game, chance, lambda offer: fondness.get(offer.action, 1))):
        check_invariants(game)
        assert count < 1000
    assert game.system.game_json(game.table)["game"]["winners"]


@pytest.mark.parametrize("players", [2, 4, 5, 8])
def test_no_sentence_of_the_pack_comes_more_than_twice_in_a_year(players):
    game = Academy(players, bots=range(players))
    game.act("start", None, months=9, seed=players)
    game.auto()
    told = " ".join(line.text for record in game.records for line in record.lines if line.level == "brief")
    lists = [variants for key, variants in pack()["phrases"].items() if not key.startswith("did-")]
    lists += [room.get(key, []) for room in pack()["rooms"].values() for key in ("study", "study-on")]
    wordings = [max(re.split(r"{\w+}", variant), key=len) for variants in lists for variant in variants]
    assert max(told.count(words) for words in wordings if len(words.split()) > 3) == 2


def test_a_computer_player_beats_random_play():
    wins = 0
    for seed in range(20):
        game = Academy(2, bots=[seed % 2])
        game.act("start", None, months=6, seed=seed)
        for _ in steps(game, random.Random(seed)):
            pass
        wins += game.board.leaders() == [game.players[seed % 2]]
    assert wins >= 14


def test_what_is_hidden_from_a_computer_player_cannot_change_its_move():
    game = Academy.arranged(bots=[0])
    game.hold(game.ann, "snatch")
    game.hold(game.bob, "fireball")
    seen, move = sight_of(game.board, game.ann), game.system.automatic(game.table)
    game.put(game.bob, hand=[{"id": "founders-mop"}])
    game.put(GAME, seed=99)
    for deck in (*pack()["decks"], "exams", "events"):
        game.stack(deck, game.board.deck(deck)[::-1])
    assert (sight_of(game.board, game.ann), game.system.automatic(game.table)) == (seen, move)


def next_move(game):
    request = game.system.automatic(game.table)
    return request.action, request.settings


@pytest.fixture
def game():
    game = Academy.arranged(bots=[0])
    game.world.enter(game.ann)["spent/ability"] = 1
    return game


def test_a_computer_player_equips(game):
    game.hold(game.ann, "prop-sword")
    assert next_move(game) == ("equip", {"card": "prop-sword"})


def test_a_computer_player_heads_for_the_exam(game):
    game.put(GAME, exam="antidotes-practical", weeks_spent=3)
    assert next_move(game) == ("move", {"room": "potions"})


def test_a_computer_player_studies_the_exams_stat(game):
    game.put(GAME, exam="levitation", months=1)
    game.put(game.ann, room="hall")
    game.put(GAME, closet="library")
    assert next_move(game)[1]["room"] in ("magic-101", "elemental")


def test_a_computer_player_rests_when_near_death(game):
    game.put(game.ann, health=1)
    assert next_move(game)[0] == "rest"


@pytest.mark.parametrize(("stronger", "duels"), [(0, True), (1, False)])
def test_a_computer_player_duels_when_it_pays(game, stronger, duels):
    game.hold(game.bob, "tracking")
    game.world.enter(game.players[stronger])["extra/strength"] = 7
    game.put(GAME, exam="history-of-hexes")
    assert (next_move(game)[0] == "duel") == duels


def test_a_computer_player_spends_tokens_on_an_exam(game):
    game.put(GAME, exam="levitation", months=1)
    game.put(game.ann, duel_tokens=60)
    game.end_month()
    assert game.sheet(game.ann)["a-plus"] == 1
    assert game.sheet(game.ann)["duel-tokens"] < 60
