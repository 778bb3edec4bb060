from fractions import Fraction
from itertools import product

import pytest
from rich.cells import cell_len

from journal_tui.errors import Refusal
from journal_tui.story.world import GAME
from journal_tui.ui.drawing.board_rows import holder
from journal_tui.ui.features.board.picture import draw_board
from tests.support.arcane_academy import NAMES, Academy, pack


def picture(game, width=76, height=20):
    return [
        "".join(text for text, _ in row) for row in draw_board(game.board, width, height, holder(game.board))
    ]


def offers(game, who):
    return {game.table.fill(offer.title): offer for offer in game.system.offers(game.table, who, None)}


def share(dice, passes):
    """By counting every throw of dice with one good face in three."""
    throws = list(product((0, 0, 1), repeat=dice))
    return Fraction(sum(map(passes, throws)), len(throws))


def test_offers_give_exact_chances():
    game = Academy.arranged()
    game.put(GAME, exam="antidotes-practical")
    game.hold(game.ann, "fireball", "hay-hauling", "hall-pass")
    rows = offers(game, game.ann)
    assert rows["Duel Bob"].chance == share(7, lambda throw: sum(throw[:4]) > sum(throw[4:]))
    two_of_three = share(3, lambda throw: sum(throw) >= 2)
    assert rows["Cast Fireball on Bob"].chance == two_of_three
    assert rows["Move to Potions"].chance == rows["Use Hall Pass"].chance == two_of_three
    assert rows["Rest"].chance is None
    assert (rows["Move to Library"].chance, rows["Move to Library"].modifier) == (None, "Wit")
    assert "no weapon or familiar" in rows["Equip"].blocked


def test_study_gives_the_chance_of_a_useful_card_among_those_that_the_player_has_not_seen():
    game = Academy.arranged()
    game.put(GAME, exam="school-play")
    theatre = pack()["decks"]["theatre"]
    items = [key for key, card in theatre.items() if card["kind"] == "item"]
    game.hold(game.ann, items[0])
    before = offers(game, game.ann)["Study"]
    assert before.chance == Fraction(len(items) - 1, len(theatre) - 1)
    assert f"{len(items) - 1} item" in before.summary
    game.hold(game.bob, items[1])
    assert offers(game, game.ann)["Study"].chance == before.chance


def test_the_board_shows_the_hand_the_stats_and_what_rooms_are_good_for():
    game = Academy.arranged()
    game.hold(game.ann, "fireball", "tracking")
    rows = picture(game)
    assert rows[16].split()[:7] == ["Ann", "Strength", "3", "Wits", "4", "Magic", "3"]
    assert "Second Draft: replace this month's exam" in rows[17]
    assert "Fireball (" in rows[18]
    assert "1 boost" in rows[18]
    assert ("Library" in rows[12][18:35], rows[15][18:35].strip("└─┘")) == (True, "Wits")


def test_the_chance_with_tokens_is_shown():
    game = Academy.arranged()
    game.put(GAME, exam="levitation")
    game.put(game.ann, duel_tokens=1)
    # Three hits, or two and then the reroll: 1/27 + 6/27 * 1/3 = 1/9.
    assert "with your tokens: 11%" in offers(game, game.ann)["Rest"].summary


@pytest.mark.parametrize(("bots", "shown"), [((), [True, False]), ((0,), [False, True])])
def test_a_hand_is_shown_only_to_its_owner(bots, shown):
    game = Academy.arranged(bots=bots)
    for who, card, visible in zip(game.players, ("fireball", "trapdoor"), shown, strict=True):
        game.hold(who, card)
        seen = str([game.system.sheet(game.table, who), offers(game, who), picture(game)])
        assert (card.title() in seen) == visible


def test_a_computers_draw_is_not_written_down():
    game = Academy.arranged(bots=[0])
    game.on_top("theatre", "trapdoor")
    game.act("study", game.ann)
    assert "Trapdoor" not in game.story(secrets=True)


def test_the_board_shows_who_is_where():
    game = Academy.arranged()
    game.put(GAME, closet="bestiary", professor="potions")
    game.put(game.bob, room="closet", a_plus=2)
    rows = picture(game)
    assert "Month 1 of 3 (3 left) · Exam: Show and Tell" in rows[0]
    assert "PROFESSOR" in rows[3][:17]
    assert "Closet" in rows[3][18:35]
    assert "Bob]" in rows[4][18:35]
    assert "▸Ann" in rows[13][:17]
    assert "★Humongous Hall" in rows[7]
    assert rows[3][56:].split() == ["Bob", "2"]


@pytest.mark.parametrize("size", [(76, 20), (77, 21), (96, 26), (116, 36), (300, 90)])
@pytest.mark.parametrize("room", ["library", "closet", "detention"])
def test_a_crowded_board_fits_and_loses_no_one(size, room):
    game = Academy.arranged(8)
    game.put(GAME, closet="library", professor="library")
    for who in game.players:
        game.put(who, room=room)
    rows = picture(game, *size)
    assert len(rows) <= size[1]
    assert len({cell_len(row) for row in rows}) == 1
    assert cell_len(rows[0]) <= size[0]
    panel = rows[2].index("Standings")
    below = next(index for index, row in enumerate(rows) if row.startswith("Ann  Strength"))
    words = "".join(row[:panel] for row in rows[2:below]).translate(str.maketrans("│╞╡▸]", "     ")).split()
    assert all(any(name.startswith(word) for word in words) for name in NAMES)


def test_people_outside_the_game_are_tolerated():
    game = Academy.arranged()
    ghost, late = game.add("Ghost", kind="npc"), game.add("Late")
    assert game.system.sheet(game.table, ghost) == game.system.ties(game.table, ghost) == []
    assert game.sheet(late)["a-plus"] == 0
    assert all("not a player" in game.table.fill(offer.blocked) for offer in offers(game, late).values())
    with pytest.raises(Refusal, match="not a student on the board"):
        game.act("duel", game.ann, ghost)


def test_editing_by_hand():
    game = Academy.arranged()
    record = game.adjust(game.bob, health=2, room="Library", duel_tokens=3, bot="true")
    sheet = game.sheet(game.bob)
    assert (sheet["health"], sheet["room"], sheet["duel-tokens"], sheet["bot"]) == (2, "library", 3, True)
    assert "Room: Theatre → Library" in game.text(record)
    for settings, why in (
        ({"health": 0}, "at least 1"),
        ({"health": 99}, "at most"),
        ({"xp": 1}, "no setting"),
    ):
        with pytest.raises(Refusal, match=why):
            game.adjust(game.bob, **settings)
