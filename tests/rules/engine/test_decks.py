import pytest

from journal_tui.errors import Refusal
from journal_tui.journal import chapters, undoing
from journal_tui.journal.history import continuity, rewriting
from tests.support.evenings import Evening


@pytest.fixture
def game(tmp_path):
    return Evening(tmp_path, "freeform")


def drawn(game, deck="playing-cards"):
    return game.state["decks"][deck]["drawn"]


@pytest.mark.parametrize(("deck", "size"), [("playing-cards", 52), ("tarot", 78)])
def test_a_deck_is_drawn_without_replacement(game, deck, size):
    assert "decks" not in game.state
    game.play("draw", f"deck={deck}", f"count={size - 1}")
    game.play("draw", f"deck={deck}")
    assert (len(set(drawn(game, deck))), game.state["decks"][deck]["left"]) == (size, 0)
    with pytest.raises(Refusal, match="0 cards left"):
        game.play("draw", f"deck={deck}")
    first = drawn(game, deck)
    game.play("shuffle", f"deck={deck}")
    assert game.state["decks"][deck] == {"left": size, "drawn": []}
    game.play("draw", f"deck={deck}", f"count={size}")
    assert sorted(drawn(game, deck)) == sorted(first)
    assert drawn(game, deck) != first


def test_an_undo_does_not_reshuffle(game):
    for shuffled in (False, True):
        seen = []
        for _ in range(2):
            if shuffled:
                game.play("shuffle", "deck=playing-cards")
            game.play("draw", "count=5")
            seen.append(drawn(game))
            for _ in range(1 + shuffled):
                undoing.undo(game.campaign)
        assert seen[0] == seen[1]


def test_two_campaigns_have_different_orders(tmp_path):
    hands = []
    for name in ("one", "two"):
        (tmp_path / name).mkdir()
        game = Evening(tmp_path / name, "freeform")
        game.play("draw", "count=10")
        hands.append(drawn(game))
    assert hands[0] != hands[1]


def test_each_branch_has_its_own_true_deck(game):
    game.play("draw", "card=AS")
    first = game.campaign.chapter().id
    chapters.add(game.campaign, "One way")
    game.play("draw", "card=2S")
    chapters.add(game.campaign, "Another", first, branch=True)
    game.play("draw", "card=2S, 3S")
    assert drawn(game) == ["ace-of-spades", "2-of-spades", "3-of-spades"]


@pytest.mark.parametrize("typed", ["queen-of-hearts", "Queen of Hearts", "QH", "q♥", "queen hearts"])
def test_a_real_card_is_typed_in_once(game, typed):
    game.play("draw", f"card={typed}")
    assert game.state["decks"]["playing-cards"] == {"left": 51, "drawn": ["queen-of-hearts"]}
    with pytest.raises(Refusal, match="already been drawn"):
        game.play("draw", "card=QH")
    with pytest.raises(Refusal, match="no card"):
        game.play("draw", "card=eleven of cups")


def test_a_card_drawn_twice_after_an_edit_is_a_problem(game):
    game.play("draw", "card=QH")
    game.play("shuffle")
    shuffle = game.card
    game.play("draw", "card=QH")
    rewriting.commit(game.campaign, rewriting.deleting(game.campaign, shuffle))
    (problem,) = continuity.report(game.campaign)
    assert "Queen of Hearts was still in the deck" in problem
