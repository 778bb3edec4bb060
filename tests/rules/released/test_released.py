"""Every game plays as it did in 1.0.0. replay.py explains the layers, and runs one game or layer by hand."""

import random

import pytest

from journal_tui.journal.history import rewriting
from tests.rules.released import games, old_cards
from tests.rules.released.corrections import is_corrected
from tests.rules.released.replay import differing, replay, report
from tests.rules.released.session import LAYERS, SavedAnswers, Session, plain

GAMES = games.game_names()


def test_every_game_has_its_recording():
    assert len(GAMES) == 11


@pytest.mark.parametrize("game", GAMES)
def test_a_game_plays_as_it_did(game):
    recording = games.load(game)
    packs = {"held": recording["pack"], "present": games.present_pack(recording["source"])}
    if packs["present"] == packs["held"]:
        del packs["present"]
    found = [one for rules, pack in packs.items() for one in replay(game, recording, rules, pack)]
    layers = [[one for one in found if one.layer == layer] for layer in LAYERS]
    if found:
        pytest.fail("\n\n".join(map(report, filter(None, layers))), pytrace=False)


def test_a_changed_rule_is_reported_in_its_layer_and_spoils_no_later_step():
    recording = games.load("night-ferry")
    pack = plain(recording["pack"])
    pack["moves"]["dry-off"]["name"] = "Sit by the Stove"
    assert {one.layer for one in replay("night-ferry", recording, "held", pack)} == {"wording"}
    pack["moves"]["take-a-passenger"]["on"]["weak"]["effects"][0]["amount"] = 2
    found = [one for one in replay("night-ferry", recording, "held", pack) if one.layer == "state"]
    assert found
    assert all("passenger" in one.inputs.lower() and "fares" in one.lines[0] for one in found)


@pytest.mark.parametrize("game", GAMES)
def test_an_old_journals_open_move_resumes_and_its_cards_can_be_rerolled(game):
    recorded = games.load(game)["journal"]
    random.seed(1)
    with games.scratch_journal(games.RECORDINGS / f"{game}.db.xz") as journal:
        campaign = journal.campaign("Old")
        session = Session(campaign)
        old_cards.resume(session, SavedAnswers(recorded["answers"]))
        for layer in ("state", "records"):
            lines = differing(recorded["seen"][layer], plain(session.seen[layer]))
            assert not [line for line in lines if not is_corrected(game, layer, "resume", line, "held")]

        cards = old_cards.old_cards(campaign)
        assert [str(entry.id) for entry in cards] == [*recorded["cards"]]
        for entry in cards:
            what = str(entry.record.request)
            changes = plain(old_cards.changes_if_replayed(campaign, entry))
            lines = differing(recorded["cards"][str(entry.id)], changes)
            assert not [line for line in lines if not is_corrected(game, "records", what, line, "held")], what
            rerolled = old_cards.play_again(campaign, entry, "roll")
            assert rerolled, what
            rewriting.commit(campaign, rewriting.replaying(campaign, entry, rerolled, "rerolling"))
