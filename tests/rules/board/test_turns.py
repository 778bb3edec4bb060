import pytest

from journal_tui.errors import Refusal
from journal_tui.rules.interface.play import Play
from journal_tui.story.records import Request
from journal_tui.story.world import GAME
from tests.support.arcane_academy import HIT, MISS, Academy

WIN_BY_TWO = [5, 6, 4, 1, 2, 3]
TIE = [5, 1, 1, 6, 2, 2]


@pytest.fixture
def game():
    return Academy.arranged()


@pytest.mark.parametrize(
    ("room", "doors"),
    [
        ("hall", {"potions", "bestiary", "elemental", "magic-101", "library", "theatre", "closet"}),
        ("potions", {"hall", "theatre", "bestiary"}),
        ("magic-101", {"hall", "elemental", "library"}),
        ("closet", {"hall"}),
        ("detention", {"hall"}),
    ],
)
def test_doors(game, room, doors):
    game.put(game.ann, room=room)
    offers = game.system.offers(game.table, game.ann, None)
    assert {offer.settings["room"] for offer in offers if offer.action == "move"} == doors


def test_four_weeks_make_a_turn_and_one_card(game):
    records = [game.act("move", game.ann, room=room) for room in ("Library", "hall", "Broom Closet")]
    assert (game.board.current, game.board.weeks_left) == (game.ann, 1)
    records.append(game.act("rest", game.ann))
    assert (game.board.current, game.board.weeks_left) == (game.bob, 4)
    assert game.sheet(game.ann)["room"] == "closet"
    assert len({record.group for record in records}) == 1
    assert game.act("rest", game.bob).group not in ("", records[0].group)


@pytest.mark.parametrize(
    ("action", "settings", "why"),
    [
        ("move", {"room": "bestiary"}, "No door leads from the Theatre to the Bestiary"),
        ("move", {"room": "closet"}, "stands beside the Humongous Hall"),
        ("move", {"room": "theatre"}, "already in the Theatre"),
        ("move", {"room": "detention"}, "No one walks into Detention"),
        ("move", {"room": "libary"}, "Did you mean “library”"),
        ("cast", {}, "no spell to cast"),
        ("cast", {"card": "fireball"}, "no card “fireball” in hand"),
        ("equip", {"card": "tracking"}, "counts for as long as it is held"),
        ("duel", {}, "no other student in the Theatre"),
        ("start", {}, "already under way"),
    ],
)
def test_an_illegal_action_says_why_and_costs_no_week(game, action, settings, why):
    game.put(game.bob, room="hall")
    game.hold(game.ann, "tracking")
    with pytest.raises(Refusal, match=why):
        game.act(action, game.ann, **settings)
    assert game.board.weeks_left == 4


def test_turn_order_and_distance_are_enforced(game):
    with pytest.raises(Refusal, match="It is Ann's turn, not Bob's"):
        game.act("study", game.bob)
    game.put(game.bob, room="hall")
    with pytest.raises(Refusal, match="not in the same room"):
        game.act("duel", game.ann, game.bob)


def test_an_override_bends_the_map_and_is_logged(game):
    request = Request("move", game.ann, settings={"room": "bestiary"}, override=True)
    game.drive(Play(game.system, game.table, request))
    assert game.sheet(game.ann)["room"] == "bestiary"
    assert "Played against the rules" in game.story()


def test_study_draws_the_top_card_in_secret_and_the_record_is_small(game):
    game.on_top("theatre", "trapdoor")
    record = game.act("study", game.ann)
    assert game.sheet(game.ann)["hand"] == ["trapdoor"]
    assert "Trapdoor" in game.story(secrets=True)
    assert "Trapdoor" not in game.story()
    assert not [change for change in record.changes if change.key.startswith("order/")]


def test_a_deck_stored_by_the_first_release_is_drawn_from_and_shuffled_into(game):
    stored = game.world.enter(GAME)
    del stored["order/board/theatre"], stored["cards-out/board/theatre"]
    stored |= {
        "deck/theatre": ["prop-sword", "trapdoor", "smoke-and-mirrors", "snatch-theatre"],
        "drawn/theatre": 1,
    }
    game.act("study", game.ann)
    assert game.board.deck("theatre") == ["smoke-and-mirrors", "snatch-theatre"]
    game.act("study", game.ann)
    game.act("study", game.ann)
    assert game.sheet(game.ann)["hand"] == ["trapdoor", "smoke-and-mirrors", "snatch-theatre"]
    game.act("cast", game.ann, card="snatch-theatre", dice=[HIT] * 3)
    assert game.board.deck("theatre") == ["snatch-theatre"]


def test_an_empty_deck_takes_back_its_discards_or_cannot_be_studied(game):
    game.stack("theatre", [])
    game.world.enter(GAME)["discards/theatre"] = [{"id": "trapdoor"}]
    game.act("study", game.ann)
    assert game.sheet(game.ann)["hand"] == ["trapdoor"]
    with pytest.raises(Refusal, match="empty"):
        game.act("study", game.ann)
    game.put(game.ann, room="detention")
    with pytest.raises(Refusal, match="no deck"):
        game.act("study", game.ann)


def test_gear_drawn_in_the_last_week_can_still_be_equipped(game):
    game.put(GAME, weeks_spent=3)
    game.on_top("theatre", "prop-sword")
    game.act("study", game.ann, choose=["equip"])
    assert (game.sheet(game.ann)["weapon"], game.board.current) == ("prop-sword", game.bob)


def test_rest_heals_one_up_to_the_maximum(game):
    most = game.sheet(game.ann)["max-health"]
    game.put(game.ann, health=most - 1)
    for _ in range(2):
        game.act("rest", game.ann)
        assert game.sheet(game.ann)["health"] == most


def test_equipping_is_free_and_each_slot_switches_once_a_month(game):
    game.hold(game.ann, "prop-sword", "founders-mop", "bookworm", "salamander")
    for card in ("Prop Sword", "founders-mop", "bookworm", "salamander"):
        game.act("equip", game.ann, card=card)
    sheet = game.sheet(game.ann)
    assert (sheet["strength"], sheet["wits"], sheet["magic"], game.board.weeks_left) == (6, 3, 5, 4)
    assert sorted(sheet["hand"]) == ["bookworm", "prop-sword"]
    with pytest.raises(Refusal, match="already switched weapons"):
        game.act("equip", game.ann, card="prop-sword")
    game.end_month()
    game.act("pass", game.bob)
    game.act("equip", game.ann, card="prop-sword")
    assert game.sheet(game.ann)["weapon"] == "prop-sword"


def test_an_ability_works_once_a_month_and_an_item_once_a_week(game):
    game.hold(game.ann, "gold-star", "lucky-spoon")
    game.act("ability", game.ann)
    game.act("use", game.ann, card="gold-star")
    for action, why in (("ability", "this month"), ("use", "this week")):
        with pytest.raises(Refusal, match=why):
            game.act(action, game.ann)
    game.act("rest", game.ann)
    game.act("use", game.ann)
    assert (game.sheet(game.ann)["duel-tokens"], game.board.weeks_left) == (2, 3)


@pytest.mark.parametrize("attacker_wins", [True, False])
def test_the_winner_of_a_duel_takes_a_card_and_a_token_and_deals_the_margin(game, attacker_wins):
    winner, loser = (game.ann, game.bob) if attacker_wins else (game.bob, game.ann)
    game.hold(loser, "tracking")
    game.put(loser, health=5, familiar="bookworm")
    game.act("duel", game.ann, game.bob, dice=WIN_BY_TWO if attacker_wins else WIN_BY_TWO[::-1])
    won, lost = game.sheet(winner), game.sheet(loser)
    assert (won["hand"], won["wits"], won["duel-tokens"]) == (["tracking"], 4, 1)
    assert (lost["hand"], lost["health"], lost["familiar"]) == ([], 3, "bookworm")
    assert [row.text for row in game.system.ties(game.table, winner)] == ["duels: won 1; took 1 card"]
    assert [row.text for row in game.system.ties(game.table, loser)] == ["duels: lost 1; robbed of 1 card"]


def test_a_tie_does_nothing_but_cost_the_week(game):
    before = [game.sheet(who) for who in game.players]
    record = game.act("duel", game.ann, dice=TIE)
    assert [game.sheet(who) for who in game.players] == before
    assert (record.roll.dice, record.roll.result, game.board.weeks_left) == ([5, 1, 1], "tie", 3)


def test_both_roll_and_then_reroll_the_attacker_first(game):
    for who in game.players:
        game.put(who, duel_tokens=1, health=5)
    game.act("duel", game.ann, dice=[*TIE, HIT, MISS], choose=["reroll", "reroll"])
    ann, bob = game.players
    assert [question.player for question in game.asked] == [ann, bob, ann, ann, bob, bob]
    assert [game.sheet(who)["duel-tokens"] for who in game.players] == [1, 0]
    assert game.sheet(bob)["health"] == 4


@pytest.mark.parametrize(("faces", "offered"), [([5, 1, 1], True), ([5, 5, 1], False), ([1, 1, 1], False)])
def test_a_reroll_is_offered_only_when_it_could_turn_a_check(game, faces, offered):
    game.hold(game.ann, "fireball")
    game.put(game.ann, duel_tokens=1)
    game.act("cast", game.ann, dice=faces)
    assert ("reroll" in [question.id for question in game.asked]) == offered


@pytest.mark.parametrize(("extra", "dice"), [(-9, 1), (20, 10)])
def test_a_check_has_one_to_ten_dice(game, extra, dice):
    game.world.enter(game.ann)["extra/strength"] = extra
    assert len(game.start("duel", game.ann).question.sides) == dice


def test_a_failed_spell_stays_in_hand_and_costs_the_week(game):
    game.hold(game.ann, "warm-up-charm")
    game.act("cast", game.ann, dice=[4, 4, 4])
    sheet = game.sheet(game.ann)
    assert (sheet["hand"], sheet["magic"], game.board.weeks_left) == (["warm-up-charm"], 3, 3)


@pytest.mark.parametrize(
    ("action", "dice", "robbed"),
    [
        ("duel", WIN_BY_TWO, True),
        ("duel", TIE, False),
        ("cast", [HIT] * 3, True),
        ("cast", [MISS] * 3, False),
    ],
)
def test_the_professor_sends_whoever_started_it_to_detention(game, action, dice, robbed):
    game.put(GAME, professor="theatre")
    game.hold(game.ann, "snatch")
    game.hold(game.bob, "tracking")
    game.act(action, game.ann, game.bob, dice=dice)
    assert [game.sheet(who)["room"] for who in game.players] == ["detention", "theatre"]
    assert ("tracking" in game.sheet(game.ann)["hand"]) == robbed


def test_the_closet_is_never_the_professors_room(game):
    for who in game.players:
        game.put(who, room="closet")
    game.act("duel", game.ann, dice=TIE)
    assert (game.board.professor, game.board.closet, game.sheet(game.ann)["room"]) == (
        "hall",
        "hall",
        "closet",
    )


@pytest.mark.parametrize(("room", "deck"), [("theatre", "theatre"), ("detention", "hall")])
def test_death_scatters_cards_ends_the_turn_and_a_new_character_sits_the_exam(game, room, deck):
    game.remove("salamander")
    game.put(game.ann, room=room, health=2, a_plus=2, duel_tokens=1, familiar="salamander")
    game.put(game.bob, room=room)
    game.put(GAME, exam="levitation")
    game.act("duel", game.ann, dice=WIN_BY_TWO[::-1], choose=["return"])
    assert "salamander" in game.board.deck(deck)
    assert (game.board.current, game.sheet(game.ann)["room"]) == (game.bob, None)
    game.on_top("exams", "show-and-tell")
    game.act("pass", game.bob, dice=[])
    new = game.board.student(game.ann)
    assert game.sheet(game.ann)["character"] not in ("time-traveller", "beast-whisperer")
    assert (new.room, new.health, new.tokens, new.cards) == (new.character.room, new.character.health, 0, [])
    assert new.a_plus >= 2
    assert game.asked[1].player == game.ann
    assert len(game.asked[1].sides) == new.character.magic
    assert "time-traveller" not in game.board.deck("characters")


@pytest.mark.parametrize("characters_left", [True, False])
def test_a_retired_players_tokens_still_count(game, characters_left):
    game.put(game.bob, health=1, a_plus=9)
    if not characters_left:
        game.stack("characters", [])
    game.act("duel", game.ann, dice=WIN_BY_TWO, choose=["retire"] * characters_left)
    for _ in range(3):
        game.act("pass", game.ann)
    assert game.system.game_json(game.table)["game"]["winners"] == ["Bob"]


def test_a_returning_player_may_pick_any_character_that_is_left(game):
    game.put(game.bob, health=1)
    game.act("duel", game.ann, dice=WIN_BY_TWO, choose=["return", "sleepwalker"])
    assert len(game.asked[-1].options) == 10
    assert not {"time-traveller", "beast-whisperer"} & set(game.asked[-1].open_options)
    game.act("pass", game.ann)
    assert (game.sheet(game.bob)["character"], game.sheet(game.bob)["room"]) == ("sleepwalker", "magic-101")
    assert len(game.board.deck("characters")) == 9
    assert "sleepwalker" not in game.board.deck("characters")


@pytest.mark.parametrize("action", ["rest", "pass"])
def test_an_unused_ability_is_offered_before_the_turn_ends(action):
    game = Academy.arranged(characters=["pickpocket"])
    game.put(GAME, weeks_spent=3)
    game.hold(game.bob, "tracking")
    game.act(action, game.ann, choose=["ability"])
    assert (game.sheet(game.ann)["hand"], game.board.current) == (["tracking"], game.bob)


def test_an_ability_is_not_offered_if_it_is_used_or_has_no_target():
    for settled in ({"spent/ability": 1}, {"room": "library"}):
        game = Academy.arranged(characters=["pickpocket"])
        game.put(game.ann, **settled)
        game.act("pass", game.ann)
        assert game.asked == []
