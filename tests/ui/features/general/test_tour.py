from journal_tui.journal.samples import add_missing
from tests.support.app import running


async def test_the_tour_moves_on_as_each_step_is_done_and_then_stays_away(journal):
    campaign = add_missing(journal)
    async with running(journal, campaign) as writer:
        assert "Tour 1/9" in writer.screen
        await writer.type(' "I was wrong," she said.')
        await writer.until(lambda: "Tour 2/9" in writer.screen)
        await writer.press("ctrl+r", "enter", "6", "6", "enter")
        for step, keys in enumerate(
            (["f2"], ["f5"], ["shift+f7"], ["ctrl+l"], ["ctrl+o"], ["f9"], ["ctrl+p"]), 3
        ):
            assert f"Tour {step}/9" in writer.screen
            await writer.press(*keys, "escape")
        assert "Tour" not in writer.screen
    async with running(journal, campaign) as writer:
        assert "Tour" not in writer.screen


async def test_the_heist_has_a_short_tour_of_its_own(journal):
    add_missing(journal)
    async with running(journal, journal.campaign("The Admiral's Teapot"), size=(120, 40)) as writer:
        assert "Tour 1/3" in writer.screen
        await writer.type("/action sway\n")
        await writer.type("66\n")
        await writer.until(lambda: "Tour 2/3" in writer.screen)
        await writer.press("shift+f4")
        await writer.type("museum\n")
        assert "Tour 3/3" in writer.screen and "The coal chute" in writer.screen
        await writer.press("ctrl+f7")
        assert "Tour" not in writer.screen
