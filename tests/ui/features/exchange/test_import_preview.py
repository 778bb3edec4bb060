from tests.support.app import running
from tests.support.stories import contents


async def previewing(writer, folder, files):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    await writer.type("3Import\n")
    await writer.type(f"{folder}\n")
    await writer.until(lambda: "If you import" in writer.screen)


async def imported(writer, journal):
    assert journal.campaigns() == []
    await writer.press("enter")
    await writer.until(lambda: writer.desk is not None)
    return contents(journal.campaign("Novel"))


async def test_a_guess_is_turned_round_and_back(journal, tmp_path):
    async with running(journal) as writer:
        await previewing(writer, tmp_path / "Novel", {"1.md": "- Tu viens ?"})
        for then in ("Yours: Lines that start with a dash are lists", "Guess: Lines", "Yours: Lines"):
            await writer.press("space")
            await writer.until(lambda then=then: then in writer.screen)
        assert await imported(writer, journal) == [("1", ["* Tu viens ?"])]


async def test_chapters_are_moved_and_joined_and_stay_so_as_a_guess_is_turned(journal, tmp_path):
    async with running(journal) as writer:
        await previewing(
            writer, tmp_path / "Novel", {"Ash.md": "a\n\n~", "Elm.md": "b", "Oak.md": "c", "Yew.md": "d"}
        )
        await writer.press("end", "shift+up", "shift+up", "shift+up", "shift+up", "down", "space", "space")
        assert "4 chapters" in writer.screen
        await writer.press("end", "space")
        assert "3 chapters" in writer.screen and "+ Oak" in writer.screen
        await writer.press("home", "space")
        await writer.until(lambda: "Ornaments are text" in writer.screen.partition("Yours")[2][:30])
        assert await imported(writer, journal) == [
            ("Yew", ["d"]),
            ("Ash", ["a\n\n~"]),
            ("Elm", ["b\n\n## Oak\n\nc"]),
        ]


async def test_an_encoding_is_picked_by_how_it_reads(journal, tmp_path):
    async with running(journal) as writer:
        await previewing(writer, tmp_path / "Novel", {"1.txt": "Erdő".encode("cp1250")})
        await writer.press("space")
        await writer.until(lambda: "Erdő" in writer.screen and "Erdõ" in writer.screen)
        await writer.type("1250\n")
        await writer.until(lambda: "Yours: The letters are in windows-1250" in writer.screen)
        assert await imported(writer, journal) == [("1", ["Erdő"])]


async def test_a_click_looks_and_a_second_joins_but_neither_imports(journal, tmp_path):
    async with running(journal) as writer:
        await previewing(writer, tmp_path / "Novel", {"Ash.md": "a", "Elm.md": "Its first words."})
        row = next(y for y, line in enumerate(writer.screen.split("\n")) if "2 Elm" in line)
        await writer.pilot.click(offset=(10, row))
        assert "Its first words." in writer.screen
        await writer.pilot.click(offset=(10, row))
        assert "+ Elm" in writer.screen and journal.campaigns() == []
