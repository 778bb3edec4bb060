import pytest

from journal_tui.errors import Refusal
from journal_tui.rules.interface.play import Play
from journal_tui.story.world import GAME
from tests.support.arcane_academy import HIT, MISS, Academy, pack


def test_set_up():
    game = Academy(3, characters=["The Pickpocket"])
    game.act("start", None, dice=[4, 6, 6, 2, 5], months=2)
    board = game.board
    assert (board.current, board.professor, board.closet, board.months_left) == (game.cy, "hall", "hall", 2)
    assert game.sheet(game.ann)["character"] == "pickpocket"
    for who in game.players:
        character = pack()["characters"][game.sheet(who)["character"]]
        student = board.student(who)
        assert (student.room, student.health) == (character["room"], character["health"])
        assert student.cards == character["items"]
        assert not [deck for deck in pack()["decks"] if set(student.cards) & set(board.deck(deck))]
    assert game.chapters == [f"September: {board.exam.name}"]


@pytest.mark.parametrize(("players", "months"), [(2, 12), (3, 12), (4, 9), (5, 9), (6, 6), (8, 6)])
def test_suggested_months(players, months):
    assert Academy(players).start("start").question.default == months


def test_two_to_eight_players_and_the_offer_of_computers():
    game = Academy(1)
    assert game.system.offers(game.table, game.ann, None)[0].standing == "next"
    with pytest.raises(Refusal, match="2 to 8 players, not 1"):
        game.act("start", None)
    with pytest.raises(Refusal, match="2 to 8 players, not 9"):
        game.act("start", None, bots=8)
    game.act("start", None, choose=["3"])
    assert [game.sheet(who)["bot"] for who in game.board.players] == [False, True, True, True]


def test_a_character_can_be_picked_only_once():
    with pytest.raises(Refusal, match="Ann has already picked"):
        Academy(2, characters=["pickpocket", "pickpocket"])


def test_the_closet_and_then_the_professor_move_and_the_last_player_starts():
    game = Academy.arranged(3)
    game.put(game.ann, room="closet")
    game.end_month(dice=[2, 5])
    board = game.board
    assert (board.month, board.closet, board.professor) == (2, "bestiary", "library")
    assert game.chapters[-1] == f"October: {board.exam.name}"
    assert board.current == game.cy
    game.act("pass", game.cy)
    game.act("move", game.ann, room="bestiary")
    game.act("pass", game.ann)
    assert game.board.current == game.bob


def test_a_token_can_save_an_exam():
    game = Academy.arranged()
    game.put(GAME, exam="levitation")
    game.put(game.ann, duel_tokens=2)
    game.end_month(dice=[HIT, HIT, MISS, MISS, HIT, HIT, HIT, MISS], choose=["reroll", "reroll"])
    assert [game.sheet(who)["a-plus"] for who in game.players] == [1, 0]
    assert game.sheet(game.ann)["duel-tokens"] == 0


def level_at_the_end():
    game = Academy.arranged(3)
    game.put(GAME, months=1)
    game.stack("exams", ["levitation", "show-and-tell"])
    for who in (game.ann, game.cy):
        game.put(who, a_plus=1)
    return game


def test_those_who_tie_sit_a_play_off_for_no_token_until_one_does_best():
    game = level_at_the_end()
    # With the month's boosts over, Ann has Magic 3 and Wits 3, and Cy 2 and 3. Show and Tell has no stat.
    game.end_month(dice=[HIT, MISS, MISS, MISS, HIT, HIT, MISS, MISS, HIT, HIT, MISS])
    assert [(each.player, len(each.sides)) for each in game.asked if each.id == "play-off-dice"] == [
        (game.ann, 3),
        (game.cy, 2),
        (game.ann, 3),
        (game.cy, 3),
    ]
    assert game.system.game_json(game.table)["game"]["winners"] == ["Cy"]
    assert [(each.who, each.a_plus) for each in game.board.standings()[:2]] == [(game.cy, 1), (game.ann, 1)]
    game.act("start", None, months=1)
    assert game.board.leaders() == game.players


def test_a_token_can_win_a_play_off_and_a_retired_player_sits_it():
    game = level_at_the_end()
    game.put(game.ann, duel_tokens=1)
    game.put(game.cy, status="retired", room=None)
    game.end_month(dice=[HIT, MISS, MISS, MISS, HIT, HIT], choose=["reroll"])
    assert (game.board.leaders(), game.sheet(game.ann)["duel-tokens"]) == ([game.ann], 0)


def test_without_that_ruling_the_game_ends_at_zero_and_a_tie_is_shared():
    game = Academy.arranged(3, data=pack() | {"rulings": pack()["rulings"] | {"play-off": False}})
    game.put(GAME, months=1)
    for who in (game.ann, game.cy):
        game.put(who, a_plus=1)
    game.end_month()
    state = game.system.game_json(game.table)["game"]
    assert (state["month"], state["over"], state["winners"]) == (1, True, ["Ann", "Cy"])
    with pytest.raises(Refusal, match="game is over"):
        game.act("rest", game.ann)
    game.act("start", None, months=1)
    assert [game.sheet(who)["a-plus"] for who in game.players] == [0, 0, 0]


def test_the_exam_and_month_decks_are_reshuffled_in_a_long_game():
    game = Academy(2)
    game.act("start", None, months=16, seed=4)
    while game.board.running:
        game.end_month()
    assert len({title.split(": ")[1] for title in game.chapters[:14]}) == 14
    assert game.chapters[15].startswith("December of year 2: ")


def test_the_same_seed_gives_the_same_game_whatever_the_ids():
    stories = []
    for seed in (5, 5, 6):
        game = Academy(3, bots=range(3))
        game.act("start", None, months=3, seed=seed)
        game.auto()
        stories.append(game.story(secrets=True))
    assert stories[0] == stories[1] != stories[2]


def test_an_action_can_be_left_at_every_question_and_resumed():
    game = Academy.arranged()
    game.put(GAME, exam="levitation", weeks_spent=3, first=game.bob)
    game.put(game.ann, duel_tokens=1)
    game.put(game.bob, health=1)
    play = game.start("duel", game.ann)
    answers = [[HIT, MISS, MISS], [HIT, MISS, MISS], "reroll", [HIT], "retire", None, [HIT] * 3, [1], [2]]
    for answer in answers:
        resumed = Play(game.system, game.table, play.request, play.snapshot())
        assert resumed.question == play.question
        play = resumed
        play.answer(answer)
    game.finish(play)
    assert (game.board.month, game.sheet(game.ann)["a-plus"]) == (2, 1)
