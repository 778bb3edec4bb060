"""The cursor can rest between any two cards, also between those of one action, and the panes describe it."""

import pytest

from journal_tui.journal import samples
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.sheets import state_at
from journal_tui.paths import bundled
from journal_tui.ui.features.board.picture import draw_board


@pytest.mark.parametrize(
    "path", sorted((bundled("data") / "samples").glob("*.toml")), ids=lambda path: path.stem
)
def test_a_game_can_describe_every_moment_of_its_sample(journal, path):
    campaign = samples.add(journal, path)
    referee, game = campaign.referee, campaign.referee.game
    for chapter in campaign.tree.line():
        for before in [*(placed.entry for placed in campaign.folding.records(chapter)), None]:
            table = state_at(campaign, Spot(chapter, before))
            view = game.view(table, 76, 20)
            texts = [game.status(table), *(end.text for end in referee.loose_ends(table))]
            texts += [text for row in view.rows for text, _ in row] if view else []
            if game.view_name == "Board" and game.board(table).month:
                texts += [text for row in draw_board(game.board(table), 76, 20) for text, _ in row]
            for who in campaign.cast:
                texts += [row.text for row in referee.sheet(table, who)]
                texts += [tie.text for tie in referee.ties(table, who)]
                texts += [offer.title for offer in referee.offers(table, who)]
                assert "sheet" in game.character_json(table, who)
            game.game_json(table)
            game.automatic(table)
            assert "{@" not in table.fill(" ".join(texts))
