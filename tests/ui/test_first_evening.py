"""A whole first evening, by keys, at 80x24."""

from tests.support.app import running


async def test_two_characters_prose_six_moves_and_an_export(journal, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(journal) as writer:
        await writer.press("enter")
        await writer.type("The Bell\nMorgan was asleep behind the atlases.\n")
        assert "6 words" in writer.screen

        await writer.press("ctrl+t")
        await writer.type("Tess")
        await writer.press("tab", "m", "enter")  # Minerval: ambition +0, cunning +2

        await writer.type("/favor Morgan\n\n55\n")  # someone new; a strong hit
        assert "Tess · Ask for a Favor · Morgan · strong hit" in writer.screen
        await writer.type("He owed her one now.\n/duel Morgan\n66\n1")  # +1 XP

        await writer.press("ctrl+r")
        await writer.type("honor")
        assert "83%" in writer.screen
        await writer.type("\n33\n")
        assert "+1 XP" in writer.screen  # a choice shows its effects first
        await writer.press("escape")
        await writer.type("She thought about it.\n")
        await writer.press("ctrl+r")
        await writer.type("3Fay\n")  # a bitter triumph: +1 XP, and an enemy

        await writer.command("New player character")
        await writer.type("Osric")
        await writer.press("tab", "l", "enter")  # Leontes: ambition +1, bravery +2
        await writer.press("ctrl+n")
        await writer.type("The Lake\nOsric went swimming.\n")
        await writer.type("/danger\n66\n/favor Tess\n11\n/encounter Morgan\n66\n")
        await writer.type("The end.")

        await writer.press("ctrl+t")
        assert "Tess ‹1/2›" in writer.screen
        await writer.press("f3")
        assert "1 favor" in writer.screen
        assert "enemy" in writer.screen
        await writer.press("escape", "f9", "enter")
        await writer.until(lambda: writer.app.shell.dialog is None)
        await writer.press("up", "ctrl+q")

    people = cli.show("The Bell")["characters"]
    assert (people["Tess"]["sheet"]["xp"], people["Osric"]["sheet"]["xp"]) == (2, 1)
    assert people["Osric"]["sheet"]["forward"] == 1
    assert people["Tess"]["ties"] == {
        "Morgan": {"friend": False, "enemy": False, "favors": 1},
        "Fay": {"friend": False, "enemy": True, "favors": 0},
    }
    [exported] = tmp_path.rglob("*.md")
    story = exported.read_text(encoding="utf-8")
    parts = [
        "atlases.",
        "Ask for a Favor",
        "He owed her one now.",
        "Magic Duel",
        "Honor",
        "She thought about it.",
    ]
    parts += [
        "The Lake",
        "swimming.",
        "Danger",
        "Osric · Ask for a Favor · Tess · miss",
        "Encounter",
        "The end.",
    ]
    assert sorted(parts, key=story.index) == parts
    assert "/duel" not in story

    async with running(journal) as writer:
        await writer.press("enter")
        assert "The Lake" in writer.screen
        assert writer.desk.text.card_at_cursor().record.request.action == "encounter"
