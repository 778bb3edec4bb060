from fractions import Fraction
from itertools import product

import pytest

from journal_tui.errors import Refusal
from tests.support.boarbristle import Boarbristle


def options(play):
    return {option.id: bool(option.blocked) for option in play.question.options}


def rolled(game, action, dice, other=None, **settings):
    play = game.start(action, game.tess, other, **settings)
    play.answer(dice)
    return play


@pytest.mark.parametrize("score", range(-3, 4))
def test_odds_are_those_of_counting_all_36_rolls(score):
    totals = [a + b + score for a, b in product(range(1, 7), repeat=2)]
    counts = [sum(t >= 10 for t in totals), sum(7 <= t <= 9 for t in totals), sum(t <= 6 for t in totals)]
    odds = Boarbristle(ambition=score).offer("ask-favor").odds
    assert odds == tuple(zip(("strong", "weak", "miss"), (Fraction(n, 36) for n in counts), strict=True))


def test_the_whole_sum_is_capped_and_forward_is_used_up():
    game = Boarbristle(forward=1, consequence="Singed", talent="Born on the Handle")
    settings = {"favor": "morgan", "talent": "born on the handle"}
    roll = game.move("encounter", "strong", "lose-consequence", other=game.pal, **settings).roll
    assert sorted(modifier.amount for modifier in roll.modifiers) == [-1, 1, 2, 2, 2, 2]
    assert roll.modifier == 4
    assert game.facts() == {"friend Pal", "enemy Foe"}


def test_there_is_no_floor():
    game = Boarbristle(consequence="Singed")
    assert game.move("escape-danger", "miss", "injured", bonus=-5).roll.modifier == -7


def test_an_encounter_rolls_your_score_in_their_house_trait():
    game = Boarbristle()
    modifiers = [game.offer("encounter", who).modifier for who in (game.morgan, game.foe, game.pal)]
    assert modifiers == ["+0", "-1", "+4"]


def test_a_favor_spent_for_help_is_gone_before_the_choice():
    game = Boarbristle()
    assert options(rolled(game, "encounter", [3, 3], game.morgan, favor="Morgan"))["spend-favor"]
    with pytest.raises(Refusal, match="no favor from Pal"):
        game.start("ask-favor", game.tess, game.morgan, favor="Pal")


def test_options_without_their_object_are_shown_but_blocked():
    game = Boarbristle(tied=False)
    blocked = options(rolled(game, "defend-honor", [3, 3]))
    assert {key for key in blocked if blocked[key]} == {"enemy-resents", "win-ungracefully"}
    assert "confront" not in options(rolled(game, "defend-honor", [1, 1]))
    assert game.move("make-amends", "strong").changes == []


def test_a_consequence_cant_be_picked_twice_in_the_infirmary():
    blocked = options(rolled(Boarbristle(consequence="Singed"), "leave-infirmary", [1, 1]))
    assert blocked == {"consequence": True, "spend-favor": False, "stay": False}


def test_a_consequence_takes_the_writers_words_or_the_options_name():
    for settings, expected in (({}, "Shaken"), ({"consequence": "Green hair"}, "Green hair")):
        game = Boarbristle()
        game.move("defend-honor", "miss", "shaken", **settings)
        assert game.sheet()["consequence"] == expected


def test_the_other_party_is_never_their_own_rival():
    game = Boarbristle()
    play = rolled(game, "ask-favor", [4, 4], game.morgan)
    play.answer("hinder-rival")
    assert play.question.default is None
    assert game.morgan not in play.question.candidates


def test_a_next_move_bars_others_until_it_is_played_or_waived():
    game = Boarbristle()
    game.move("defend-honor", "miss", "caught")
    assert game.system.offers(game.table, game.tess, None)[0].action == "escape-trouble"
    with pytest.raises(Refusal, match="must first play Get Out of Trouble"):
        game.start("magic-duel", game.tess)
    assert game.text(game.move("waive")) == ["Tess · Waived · Get Out of Trouble"]
    assert not game.offer("magic-duel").blocked


def test_follow_ups_queue_in_order_and_one_gained_in_a_follow_up_goes_first():
    game = Boarbristle(consequence="Singed", spell="pain")
    game.move("cast-spell", "weak", "force", "consequence", "detention", spell="pain", public=True)
    assert game.queue("next") == ["leave-detention", "escape-trouble"]
    game.move("leave-detention", "miss", "stay")
    assert game.queue("next") == ["leave-detention", "escape-trouble"]


def test_the_same_follow_up_is_not_queued_twice():
    game = Boarbristle(next="defend-honor; escape-trouble")
    game.move("defend-honor", "miss", "caught")
    assert game.queue("next") == ["escape-trouble"]


def test_a_confrontation_lapses_with_the_enemy_and_stays_lapsed():
    game = Boarbristle()
    game.move("ask-favor", "miss", "confront", other=game.morgan)
    game.adjust(game.tess, game.foe, enemy=False)
    game.adjust(game.tess, game.foe, enemy=True)
    assert game.queue("next") == []


def test_an_owed_rematch_waits_and_is_rolled_at_minus_one():
    game = Boarbristle()
    game.move("defend-honor", "weak", "rematch")
    game.move("escape-trouble", "strong")
    assert game.move("defend-honor", "weak", "lose-gracefully", follow_up=False).roll.modifier == 2
    assert game.offer("defend-honor").standing == "owed"
    assert game.move("defend-honor", "weak", "lose-gracefully").roll.modifier == 1
    assert game.queue("owed") == []


@pytest.mark.parametrize(
    ("trade", "move", "hit", "miss", "favors_on_a_miss"),
    [
        (["trounce-rival", "Foe"], "magic-duel", "lose-gracefully", "shaken", 1),
        (["carry-message", "Foe"], "encounter", "persuade", "refused", 1),
        (["stand-up"], "defend-honor", "lose-gracefully", "shaken", 2),
        (["help-first"], "practice-together", "steady-work", "interrupted", 1),
    ],
)
def test_a_trade_pays_its_favor_from_the_one_who_was_asked(trade, move, hit, miss, favors_on_a_miss):
    for result, answer, favors in (("weak", hit, 2), ("miss", miss, favors_on_a_miss)):
        game = Boarbristle()
        game.move("ask-favor", "weak", *trade, other=game.morgan)
        game.move(move, result, answer)
        assert game.json(game.tess)["ties"]["Morgan"]["favors"] == favors


def test_fetching_help_leads_to_trouble_if_it_misses():
    game = Boarbristle()
    game.move("escape-danger", "weak", "fetch-help", "Pal")
    game.move("encounter", "miss", "refused")
    assert game.queue("next") == ["escape-trouble"]


def test_the_threat_may_be_encountered_at_plus_one():
    game = Boarbristle()
    game.move("escape-danger", "strong", other=game.morgan)
    assert [game.offer("encounter", who).modifier for who in (game.morgan, game.foe)] == ["+1", "-1"]
    assert game.move("encounter", "strong", other=game.morgan).roll.modifier == 1


@pytest.mark.parametrize(("settings", "modifier"), [({}, 0), ({"threat": True}, 1)])
def test_a_threat_that_was_not_named_gives_its_one_only_when_it_is_claimed(settings, modifier):
    game = Boarbristle()
    game.move("escape-danger", "strong")
    assert form(game.start("encounter", game.tess, game.morgan))["threat"] == "false"
    assert game.move("encounter", "strong", other=game.morgan, **settings).roll.modifier == modifier
    assert "threat" not in form(game.start("encounter", game.tess, game.morgan))


def form(play):
    return {field.key: field.value for field in play.question.extras}


@pytest.mark.parametrize(
    ("first", "then", "with_it", "without"),
    [
        (("escape-danger", "strong"), "encounter", "+1", "+0"),
        (("defend-honor", "weak", "rematch"), "defend-honor", "+1", "+2"),
        (("magic-duel", "weak", "standoff", "again"), "magic-duel", "+1", "+2"),
    ],
)
def test_a_follow_ups_modifier_can_be_declined_in_the_form(first, then, with_it, without):
    game = Boarbristle()
    game.move(*first, other=game.morgan)
    play = game.start(then, game.tess)
    assert (play.question.prompt, form(play)["follow-up-modifier"]) == (f"Roll 2d6{with_it}", "true")
    play = play.with_settings({"follow-up-modifier": "false"})
    assert (play.question.prompt, form(play)["follow-up-modifier"]) == (f"Roll 2d6{without}", "false")


def test_someone_new_can_be_given_the_house_that_decides_the_roll():
    game = Boarbristle()
    play = game.start("encounter", game.tess)
    play.answer("Wick")
    assert play.question.prompt == "Roll 2d6+2"
    play = play.with_settings({"their-house": "leontes"})
    assert play.question.prompt == "Roll 2d6-1"
    play.answer([6, 6])
    assert "Wick is in Leontes" in game.text(game.finish(play))
    wick = game.table.find("Wick")
    assert game.json(wick)["sheet"]["house"] == "leontes"
    assert "their-house" not in form(game.start("encounter", game.tess, wick))


def test_psychometry_keeps_its_object_on_a_strong_hit():
    game = Boarbristle(spell="psychometry")
    record = game.move("cast-spell", "strong", "two-answers", spell="psychometry", object="the brass key")
    assert game.text(record)[0] == "Tess · Cast a Spell · Psychometry · the brass key · strong hit"


def test_a_follow_up_that_version_1_stored_pays_off_under_todays_pack():
    game = Boarbristle()
    pay_off = {"works": [{"like": "go-along"}, {"gain": "favors", "who": "other", "when": "strong"}]}
    old = {"id": "cast-spell", "move": "cast-spell", "other": game.foe, "asker": game.foe, "on": pay_off}
    game.world.entities[game.tess]["next"] = [old | {"spells": ["charm"], "flags": {"duel": True}}]
    game.move("cast-spell", "strong")
    assert {"xp 1", "friend Foe", "favor 1 Foe"} <= game.facts()
    assert "ask-favor" in game.queue("may")


def test_the_rules_of_a_move_list_the_gifts_and_spells_that_it_brings_in():
    text = Boarbristle().system.rules_text
    assert "The gift of Leontes: Winning Ways" in text("practice-together")
    assert "Psychometry, miss: Nothing comes" in text("cast-spell")
    assert "Leontes" not in text("cast-spell")


def test_going_along_suggests_amends_only_with_an_enemy():
    game = Boarbristle()
    game.move("encounter", "strong", other=game.foe)
    assert {"make-amends", "ask-favor", "practice-together"} <= set(game.queue("may"))
    game.move("encounter", "strong", other=game.morgan)
    assert "make-amends" not in game.queue("may")


def test_practice_is_free_only_when_suggested_with_that_partner():
    game = Boarbristle(tied=False)
    game.move("encounter", "strong", other=game.morgan)
    assert game.offer("practice-together", game.pal).blocked
    game.move("practice-together", "weak", "steady-work")
    with pytest.raises(Refusal, match="a favor from Morgan"):
        game.start("practice-together", game.tess, game.morgan)


@pytest.mark.parametrize(
    ("house", "answers", "gained", "lost"),
    [
        ("draconis", ["steady-work", "lose-enemy"], set(), {"enemy Foe"}),
        ("leontes", ["steady-work", "gain-friend"], {"friend Foe"}, set()),
        ("leontes", ["steady-work", "gain-favor"], {"favor 1 Foe"}, set()),
        ("beavertail", ["exhausted", "shrug-off"], {"xp 1"}, set()),
        ("beavertail", ["exhausted", "keep-going"], {"xp 1", "consequence"}, set()),
    ],
)
def test_house_gifts(house, answers, gained, lost):
    game = Boarbristle(house)
    before = game.facts()
    game.adjust(game.tess, game.foe, favors=1)
    game.move("practice-together", "weak", *answers, other=game.foe)
    assert (game.facts() - before, before - game.facts()) == (gained, lost)


def test_mending_sheds_a_consequence():
    game = Boarbristle("draconis", consequence="Singed")
    game.move("practice-together", "weak", "steady-work", other=game.morgan)
    assert game.sheet()["consequence"] is None


def test_shared_notes_teach_one_spell_per_person():
    game = Boarbristle()
    game.move(
        "practice-together", "strong", "keep-going", "breakthrough", "learn-spell", "pain", other=game.morgan
    )
    game.move("practice-together", "strong", "keep-going", "breakthrough", "learn-secret")
    assert {"pain", "blending"} & set(game.sheet()["spells"]) == {"pain"}


@pytest.mark.parametrize(
    "ending",
    [
        lambda game: game.move("ask-favor", "miss", "refused", other=game.foe),
        lambda game: game.move("escape-danger", "weak", "worn-out"),
        lambda game: game.move("visit-infirmary"),
        lambda game: game.move("cast-spell", "strong", spell="dismiss", other=game.foe),
    ],
)
def test_a_charm_makes_a_friend_until_it_ends(ending):
    game = Boarbristle()
    game.move("cast-spell", "strong", spell="charm", other=game.pal)
    game.move("cast-spell", "strong", spell="charm", other=game.foe)
    assert {"friend Foe", "enemy Foe"} <= game.facts()
    assert game.offer("encounter", game.foe).modifier == "+1"
    ending(game)
    assert "friend Foe" not in game.facts()
    assert "friend Pal" in game.facts()


def test_a_charm_survives_its_own_consequence_and_cant_be_lost_as_a_friend():
    game = Boarbristle(tied=False)
    game.move("cast-spell", "weak", "force", "consequence", spell="charm", other=game.foe)
    assert game.facts() == {"friend Foe", "consequence"}
    assert options(rolled(game, "defend-honor", [3, 4]))["win-ungracefully"]


def test_bewitching_takes_charm_or_command_and_they_go_along_if_it_works():
    game = Boarbristle()
    game.move("encounter", "weak", "bewitch", other=game.morgan)
    with pytest.raises(Refusal, match="takes Charm"):
        game.start("cast-spell", game.tess, spell="stun")
    game.move("cast-spell", "strong")
    assert "friend Morgan" in game.facts()
    assert "ask-favor" in game.queue("may")


def test_a_spell_at_an_enemy_is_no_duel_and_brings_the_miss_list_if_it_fails():
    game = Boarbristle()
    game.move("confront-enemy", "weak", "spell")
    game.move("cast-spell", "strong", spell="stun", duel=True)
    assert game.sheet()["xp"] == 0
    game.move("confront-enemy", "weak", "spell")
    game.move("cast-spell", "weak", "deflected", "house-shamed", spell="stun")
    assert "next defend-honor at -1" in game.facts()


def test_a_standoff_is_settled_by_a_spell_as_a_duel():
    game = Boarbristle()
    game.move("magic-duel", "weak", "standoff", "spell", other=game.foe)
    game.move("cast-spell", "strong", spell="disarm")
    assert game.sheet()["xp"] == 1


@pytest.mark.parametrize(
    ("spell", "result", "answers", "forward"),
    [
        ("blending", "strong", ["discover"], 0),
        ("blending", "strong", ["forgotten"], 0),
        ("blending", "strong", ["forward"], 1),
        ("blending", "weak", ["force", "faint"], 0),
        ("psychometry", "strong", ["two-answers"], 0),
        ("psychometry", "strong", ["answer-and-forward"], 1),
        ("psychometry", "weak", ["hint"], 0),
        ("psychometry", "weak", ["answer-then-muddled"], 0),
    ],
)
def test_advanced_spells(spell, result, answers, forward):
    game = Boarbristle(tied=False, spell=spell)
    game.move("cast-spell", result, *answers, spell=spell)
    assert game.facts() == ({"forward 1"} if forward else set())


def test_a_missed_object_cant_be_read_again():
    game = Boarbristle(spell="psychometry")
    game.move("cast-spell", "miss", spell="psychometry", object="the Key")
    with pytest.raises(Refusal, match="can't read the key again"):
        game.start("cast-spell", game.tess, spell="psychometry", object="the key")


def test_a_dream_warns_about_favors_and_an_unknown_spell_is_refused():
    game = Boarbristle(spell="dream-sending")
    game.move("cast-spell", "strong", spell="dream-sending")
    assert "favor" in game.start("encounter", game.tess, game.foe).question.notes[-1]
    with pytest.raises(Refusal, match="doesn't know Pain"):
        game.start("cast-spell", game.tess, spell="pain")


@pytest.mark.parametrize("cost", ["spend-favor", "lose-friend", "consequence"])
def test_a_talent_can_be_given_up_to_cancel_a_cost(cost):
    game = Boarbristle(talent="Lucky Quill")
    before = game.facts()
    game.move("escape-trouble", "miss", cost, "give-up-talent")
    assert (game.facts(), game.sheet()["talents"]) == (before, [])


@pytest.mark.parametrize(
    ("answers", "settings", "key", "expected"),
    [
        (["character-move", "born-on-the-handle"], {}, "talents", "Born on the Handle"),
        (["character-move"], {"talent": "Owl Eyes", "tied": False}, "talents", "Owl Eyes"),
        (["spell", "blending"], {}, "spells", "blending"),
        (["spell"], {"spell": "Inkwell Storm"}, "spells", "inkwell-storm"),
        (["forbidden-spell", "command"], {}, "spells", "command"),
    ],
)
def test_an_advance_teaches(answers, settings, key, expected):
    game = Boarbristle(xp=6)
    record = game.move("advance", None, *answers, **settings)
    assert expected in game.sheet()[key]
    assert game.sheet()["xp"] == 1
    assert record.lines[-1].role == "prompt"


def test_an_advance_needs_five_xp_and_stops_at_plus_three():
    game = Boarbristle(xp=10)
    game.move("advance", None, "trait", trait="cunning")
    assert game.sheet()["cunning"] == 3
    with pytest.raises(Refusal, match=r"already \+3"):
        game.move("advance", None, "trait", trait="cunning")
    with pytest.raises(Refusal, match="forbidden"):
        game.move("advance", None, "spell", spell="pain")
    game.move("advance", None, "flourish")
    with pytest.raises(Refusal, match="5 XP"):
        game.move("advance", None, "flourish")


@pytest.mark.parametrize("option", ["protect-academy", "personal-goal"])
def test_a_plot_turn_brings_a_friend_and_their_favor(option):
    game = Boarbristle(tied=False, xp=5)
    game.move("advance", None, option, "Dean")
    assert game.facts() == {"friend Dean", "favor 1 Dean"}


@pytest.mark.parametrize(
    ("result", "friend", "answers", "kept"),
    [
        ("strong", True, [], {"friend Morgan", "favor 1 Morgan"}),
        ("weak", True, [], {"friend Morgan"}),
        ("miss", True, [], set()),
        ("miss", False, ["Head"], {"enemy Head"}),
    ],
)
def test_changing_house(result, friend, answers, kept):
    game = Boarbristle("draconis", xp=5)
    game.adjust(game.tess, game.morgan, friend=friend)
    game.adjust(game.tess, game.foe, favors=1)
    record = game.move("advance", result, "change-house", *answers, house="beavertail", keep_gift=friend)
    assert record.roll.modifier == 2
    assert game.facts() == kept | {"friend Pal", "enemy Foe", "favor 1 Foe"}
    assert game.sheet()["gifts"] == ["beavertail", "draconis"][: 1 + friend]
    assert game.offer("defend-honor").modifier == "-1"


def test_a_hit_may_complete_a_goal():
    game = Boarbristle()
    game.move("new-goal", goal="Ring the bell")
    assert game.sheet()["goals"] == ["Ring the bell"]
    game.move("pursue-goal", "weak", "bravery", "Ring the bell")
    assert game.sheet()["goals"] == []


def test_a_record_notices_when_its_past_changes():
    game = Boarbristle()
    before = game.world.fork()
    record = game.move("encounter", "weak", "spend-favor", other=game.morgan)
    before.enter(game.tess).update({f"tie/{game.morgan}/favors": 0, "consequence": "Singed"})
    broken = {(game.table.fill(need.why), need.modifier) for need in before.broken(record)}
    assert broken == {("Tess had a favor from Morgan", False), ("Tess didn't have a consequence", True)}
