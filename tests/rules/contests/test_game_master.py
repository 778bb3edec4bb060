"""What the shipped pack has for whoever runs the game, beyond what a pack of format 1 can say."""

from fractions import Fraction

import pytest

from journal_tui.errors import Refusal
from journal_tui.journal.refereeing.referee import Referee
from journal_tui.storage.packs import read_pack
from journal_tui.story.upshots import briefly
from tests.support.boogie_knights import Boogie


@pytest.fixture
def game():
    game = Boogie()
    game.foxy = game.add("Foxy Starr", music_quality="Disco Diva d6")
    return game


def said(game, record, **kind):
    lines = [line for line in record.lines if all(getattr(line, key) == kind[key] for key in kind)]
    return " ".join(game.table.fill(line.text) for line in lines)


def test_the_apps_roll_takes_three_prompts_with_the_difficulty_in_its_form(game):
    play, asked = game.start("unopposed", game.beau, **game.offer("unopposed", game.beau).in_app), []
    for answer in ("Change the tire.", "Cool + Rodeo Clown"):
        asked.append(play.question.id)
        play.answer(answer)
    assert [*asked, play.question.id] == ["describe", "pair", "dice"]
    assert [field.key for field in play.question.extras] == ["dn", "hurt", "bonus"]
    play = play.with_settings(play.request.settings | {"dn": "hard", "bonus": "2"})
    assert "(3 in 16)" in play.question.notes[-1]  # d8+d4 reaches 10 in 6 ways of 32
    play.answer([7, 3])
    assert play.scene.prose == ["Change the tire."]
    assert said(game, game.finish(play), level="brief") == "Beau · Unopposed Action · DN 12 · success"


def test_the_other_sides_picks_are_in_the_form_and_the_next_round_is_described_too(game):
    play = game.start("extended", game.beau, game.cop, describe="", short="true")
    play.answer("Cool alone")
    assert play.question.sides == (8, 4, 6)
    play = play.with_settings(play.request.settings | {"their-ability": "kung-fu", "their-quality": "none"})
    play.answer([5, 4])
    game.finish(play)
    again = game.start("extended", game.beau, again="true")
    assert again.question.id == "describe"
    again.answer("Once more.")
    assert (again.question.quick, again.question.sides) == (True, (8, 8))


def test_a_round_lasts_until_everyone_has_acted(game):
    goon = game.add("Goon", kind="npc", cool="d6")
    game.punch(game.beau, game.cop, 1, 1)
    game.play("join", game.foxy, side="Beau")
    game.play("join", goon, side="Cop")
    assert game.system.status(game.table).startswith("Round 1 (Foxy Starr, Goon to act)")
    rounds = []
    for who, foe in (game.foxy, game.cop), (goon, game.beau), (game.cop, game.beau), (game.cop, game.foxy):
        game.punch(who, foe, 1, 1)
        rounds.append(game.contest()["round"])
    assert rounds == [1, 1, 2, 3]


def test_several_join_at_once_by_short_names_or_by_questions(game):
    ann, bo = (game.add(name, kind="npc", cool="d6") for name in ("Ann", "Bo"))
    game.punch(game.beau, game.cop, 1, 1)
    game.play("join", game.beau, joining="Foxy, Lou", side="Beau")
    game.play("join", ann, answers=[game.cop, bo])
    assert game.contest()["sides"] == [["Beau", "Foxy Starr", "Lou"], ["Cop", "Ann", "Bo"]]


def test_whoever_puts_someone_out_tells_their_fate_while_the_fight_goes_on(game):
    goon = game.add("Goon", kind="npc", cool="d6")
    game.punch(game.beau, goon, 1, 1)
    game.adjust(game.cop, hp_kung_fu=1)
    record = game.punch(game.foxy, game.cop, 6, 1)
    assert said(game, record, role="prompt") == "The telling goes to Foxy Starr: what becomes of Cop."
    assert "Cop takes 3 damage to kung-fu, Out of It" in said(game, briefly(record))
    assert game.contest()


def test_xp_goes_to_those_who_were_there(game):
    game.play("end-adventure", answers=[2, "foxy"])
    game.play("end-adventure", answers=[1, None])
    assert [game.sheet(who)["xp"] for who in (game.beau, game.foxy)] == [1, 3]
    with pytest.raises(Refusal, match="“Cop” is not one of the heroes"):
        game.play("end-adventure", xp=1, heroes="Beau, Cop")


def test_a_short_name_finds_its_person_unless_two_have_it(game):
    game.play("club", name="Rollers", members="Beau, Foxy")
    assert game.system.game_json(game.table)["clubs"]["Rollers"]["members"] == ["Beau", "Foxy Starr"]
    game.add("Ringo Starr", kind="npc")
    with pytest.raises(Refusal, match="could be Foxy Starr or Ringo Starr"):
        game.play("club", name="Rollers", members="Starr")


def test_the_primer_is_offered_first_and_each_ready_made_agent_comes_once():
    game = Boogie()
    del game.world.entities[game.cop]
    assert game.system.offers(game.table, game.beau, None)[0].action == "primer"
    agents = read_pack("boogie-knights")["catalogs"]["agents"]
    for key, agent in agents.items():
        game.play("ready-agent", agent=key)
        assert game.sheet(game.table.require(agent["name"]))["qualities"]
    assert game.offer("ready-agent", game.beau).blocked
    assert game.offer("primer", game.beau).standing == "more"


@pytest.mark.parametrize("secret", [{}, {"mole": "Lou"}, {"infiltrated": "true"}])
def test_a_club_gives_news_and_shelter_unless_it_is_spoiled(game, secret):
    game.play("club", name="Rollers", members="Beau, Lou", **secret)
    game.adjust(game.beau, hp_cool=3, hp_brains=7)
    news, night = game.play("news", game.beau, answers=[[10]]), game.play("shelter", game.beau)
    assert ("bait" in said(game, news, secret=True)) == bool(secret)
    assert "Lou" not in said(game, night, secret=False)
    hit_points = game.sheet(game.beau)["hp"]
    assert (hit_points["cool"], hit_points["brains"]) == ((3, 7) if secret else (5, 8))


def test_champions_settle_a_quarrel_with_their_clubs_allies_behind_them(game):
    game.play("club", name="Rollers", rivals="Polkas", allies="The Avalon")
    picks = {"ability": "kung-fu", "quality": "", "their_ability": "brains", "their_quality": ""}
    play = game.start(
        "showdown", game.beau, game.cop, club="Rollers", their_club="Polkas", describe="", **picks
    )
    chance = Fraction(21, 31)  # d6+1 against d6: 21 wins, 5 ties and 10 losses
    assert f"({chance.numerator} in {chance.denominator})" in play.question.notes[-1]
    play.answer([3, 3])
    play.answer("allies")
    assert "Beau wins it for Rollers" in game.text(game.finish(play))[0]
    polkas = game.system.game_json(game.table)["clubs"]["Polkas"]
    assert (polkas["allies"], polkas["rivals"]) == (["Rollers"], [])


def test_as_a_companion_it_brings_only_its_tables():
    assert Referee(read_pack("boarbristle"), [read_pack("boogie-knights")]).companions == []
