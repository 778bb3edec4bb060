from journal_tui.journal.samples import add_missing
from tests.support.app import running


async def test_the_tour_moves_on_as_each_step_is_done_and_then_stays_away(journal):
    campaign = add_missing(journal)
    async with running(journal, campaign) as writer:
        assert "Tour 1/7" in writer.screen
        await writer.type(' "I was wrong," she said.')
        await writer.until(lambda: "Tour 2/7" in writer.screen)
        await writer.press("ctrl+r", "enter", "6", "6", "enter")
        for step, keys in enumerate((["f2"], ["f5"], ["ctrl+o"], ["f9"], ["ctrl+p"]), 3):
            assert f"Tour {step}/7" in writer.screen
            await writer.press(*keys, "escape")
        assert "Tour" not in writer.screen
    async with running(journal, campaign) as writer:
        assert "Tour" not in writer.screen
