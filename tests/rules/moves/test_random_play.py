import random

from journal_tui.rules.interface.play import Play, roll
from journal_tui.rules.interface.questions import Choose, Dice, Who
from tests.support.boarbristle import PACK
from tests.support.games import Game

HOUSES = ("draconis", "leontes", "minerval", "beavertail")


def answer(question, chance, serial):
    if isinstance(question, Dice):
        return roll(question, chance)
    if question.optional and chance.random() < 0.5:
        return None
    if isinstance(question, Choose):
        return chance.choice(question.open_options)
    return chance.choice(question.candidates) if isinstance(question, Who) else f"Thing {serial}"


def play_one(game, actor, people, chance, serial):
    waiting = game.world.items(actor, "next")
    if waiting and chance.random() < 0.9:
        play = game.start(waiting[0]["move"], actor)
    else:
        other = chance.choice([None, *(who for who in people if who != actor)])
        offers = game.system.offers(game.table, actor, other)
        offer = chance.choice([offer for offer in offers if not offer.blocked])
        play = game.start(offer.action, actor, offer.other)
    while play.question is not None:
        play.answer(answer(play.question, chance, serial))
    if serial % 50 == 0:
        again = Play(game.system, game.table, play.request, play.snapshot())
        assert again.output() == play.output()
    return game.finish(play)


def test_ten_thousand_moves_never_raise_dead_end_or_break_a_limit():
    chance, played = random.Random(7), set()
    for _ in range(40):
        game = Game(PACK)
        players = [game.add(house.title(), house=house) for house in chance.sample(HOUSES, 2)]
        people = [
            *players,
            game.add("Pal", kind="npc"),
            game.add("Morgan", kind="npc", house="draconis", spells="pain"),
        ]
        for serial in range(250):
            actor = chance.choice(players)
            record = play_one(game, actor, people, chance, serial)
            played.add(record.request.action)
            data = game.json(actor)
            sheet = data["sheet"]
            assert sheet["xp"] >= 0
            assert sheet["forward"] in (0, 1)
            assert max(sheet[key] for key in ("ambition", "bravery", "cunning", "diligence")) <= 3
            assert all(tie["favors"] >= 0 for tie in data["ties"].values())
            assert len(set(data["next"])) == len(data["next"])
            assert record.roll is None or record.roll.modifier <= 4
            assert {change.who for change in record.changes} <= {actor}
    assert played == {*PACK["moves"], "waive"}
