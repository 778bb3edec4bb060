"""What stands above the text where there is no room for the side panes."""

from tests.support.app import running


def above_the_text(writer):
    lines = writer.screen.splitlines()[1:]
    return lines[: next(at for at, line in enumerate(lines) if line.startswith("╭"))]


async def test_ties_take_a_line_once_there_are_any_and_keep_it(cli, journal):
    cli("new", "Bell", "--rules", "boarbristle")
    cli("character", "add", "Bell", "Tess", "--set", "house=minerval")
    cli("character", "add", "Bell", "Morgan", "--npc")
    async with running(journal, journal.campaign("Bell")) as writer:
        assert len(above_the_text(writer)) == 1
        await writer.type("/favor Morgan\n66\n")
        assert "Morgan" in above_the_text(writer)[1]
        await writer.press("ctrl+home")
        await writer.until(lambda: "as of the cursor" in writer.screen)
        assert len(above_the_text(writer)) == 2


async def test_a_figure_of_the_campaign_stands_once(cli, journal):
    cli("new", "Bell", "--rules", "freeform", "--also", "loom")
    cli("character", "add", "Bell", "Tess")
    async with running(journal, journal.campaign("Bell")) as writer:
        assert " ".join(above_the_text(writer)).count("Tension") == 1
