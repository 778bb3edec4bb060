import re

import pytest

from journal_tui import api
from journal_tui.journal.merging.writers import set_writer
from journal_tui.journal.play import scripted
from journal_tui.journal.safety import trash
from tests.support.app import running
from tests.support.commands import CommandLine
from tests.support.copies import Copy, meet


@pytest.fixture
def ann(tmp_path):
    ann = Copy(tmp_path / "ann.db").begin("Ann", "Rain fell on the slates.\n\nThe bell rang nine.")
    bob = Copy(tmp_path / "bob.db").join(ann, "Bob")
    for copy, weather, hour in [(ann, "Snow", "ten"), (bob, "Hail", "two")]:
        copy.retype("Rain", weather)
        copy.retype("nine", hour)
    scripted.play(bob.campaign, scripted.Script("1d6", dice=[6]))
    meet(ann, bob)
    with ann.journal, bob.journal:
        yield ann


async def test_one_key_steps_through_conflicts_and_one_takes_a_side(ann):
    async with running(ann.journal, ann.campaign) as writer:
        await writer.until(lambda: "2 conflicts to settle: F8 shows each." in writer.screen)
        assert "New from Bob" in writer.screen and "· by Bob" in writer.screen
        await writer.press("f8", "f8")
        assert "2 conflicts to settle · number 2" in writer.screen
        await writer.press("2", "1")
        assert "to settle" not in writer.screen
        assert ann.told()["Chapter 1"] == ["Snow fell on the slates.", "The bell rang two.", ["roll"]]
        await writer.press("f5")
        await writer.until(lambda: "1 conflict to settle" in writer.screen)
        writer.desk.close()
    async with running(ann.journal, ann.campaign) as writer:
        assert "New from Bob" not in writer.screen


def test_check_lists_them_an_export_warns_and_a_command_settles_them(ann, tmp_path):
    cli = CommandLine(ann.journal.store.path)
    assert cli("check", code=1).out.splitlines() == [
        "Bell: A conflict in “Chapter 1”, over “Snow fell on the slates.” (Ann and Bob).",
        "Bell: A conflict in “Chapter 1”, over “The bell rang ten.” (Ann and Bob).",
    ]
    for out in [(), ("--out", tmp_path / "bell.epub")]:
        assert "2 unresolved conflicts in “Chapter 1”" in cli("export", "Bell", *out).err
    assert "   2) Bob: Hail fell on the slates." in cli("conflicts", "Bell").out
    assert "no conflict 3" in cli("conflicts", "Bell", "--take", "3", "1", code=1).err
    for _ in range(2):
        cli("conflicts", "Bell", "--take", "1", "2")
    exported = cli("export", "Bell", "--mechanics", "none")
    assert (exported.out.partition("1\n\n")[2], exported.err) == (
        "Hail fell on the slates.\n\nThe bell rang two.\n",
        "",
    )
    cli("check")


def test_so_do_the_api_and_a_folder_that_follows(ann, tmp_path):
    cli = CommandLine(ann.journal.store.path)
    with api.Journal(ann.journal.store.path) as journal, pytest.warns(UserWarning, match="^2 unresolved"):
        journal.campaign("Bell").export()
    cli("export", "Bell", "--out", f"{tmp_path / 'pages'}/", "--follow")
    assert "1 unresolved conflict in" in cli("conflicts", "Bell", "--take", "1", "2").err
    assert cli("conflicts", "Bell", "--take", "1", "2").err == ""


async def test_deleting_a_version_by_hand_brings_the_count_down(ann):
    async with running(ann.journal, ann.campaign) as writer:
        await writer.press("ctrl+home", "shift+down", "shift+down", "shift+down", "delete")
        await writer.until(lambda: "1 conflict to settle" in writer.screen)


async def test_on_opening_a_shared_board_game_says_whose_turn_it_is(journal, cli):
    cli("new", "Year", "--rules", "arcane-academy")
    for name, character in [("Wren", "half-giant"), ("Eel", "caretakers-kid")]:
        cli("character", "add", "Year", name, "--set", f"character={character}")
    cli("play", "Year", "start", "--set", "seed=1", "--dice", "6,1")
    set_writer(campaign := journal.campaign("Year"), "Ann")
    async with running(journal, campaign) as writer:
        await writer.until(lambda: "It is Wren's turn." in writer.screen)


async def test_copying_a_post_warns_of_the_post(ann):
    async with running(ann.journal, ann.campaign, size=(120, 40)) as writer:
        await writer.press("shift+f9")
        assert "This chapter has conflicts" in writer.screen
        assert "this post." in writer.screen and "export" not in writer.screen


@pytest.mark.parametrize(
    "command", ["Split the chapter at the cursor", "Begin a chapter at this scene", "Move the scene earlier"]
)
async def test_parting_the_sides_is_refused_before_anything_is_asked(ann, command):
    ann.retype("Snow fell on the slates.", "Snow fell on the slates.\n\n* * *\n\nA gull laughed.")
    before = ann.told()
    async with running(ann.journal, ann.campaign) as writer:
        await writer.press("ctrl+home", *["down"] * 5)
        await writer.command(command)
        shell = writer.app.shell
        assert not shell.dialogs
        assert shell.footer.message == ("That would part the sides of a conflict. Settle it first.", "bad")
    assert ann.told() == before and not trash.contents(ann.journal, ann.campaign)


async def test_a_card_played_inside_one_lands_below_it_and_so_does_the_cursor(ann):
    async with running(ann.journal, ann.campaign) as writer:
        await writer.press("ctrl+home", "down", "right", "right", "ctrl+r")
        await writer.type("1d8\n\nShe slipped.")
        await writer.press("f8", "2", "2")
    assert ann.told()["Chapter 1"] == [
        "Hail fell on the slates.",
        ["roll"],
        "She slipped.",
        "The bell rang two.",
        ["roll"],
    ]


def padding(start, end):
    return " ".join(f"Wave {number} broke on the long grey shore." for number in range(start, end))


@pytest.fixture
def disagree(tmp_path):
    def disagree(text, old, mine, theirs, other="Bob"):
        ann.begin("Ann", text)
        bob.join(ann, other)
        ann.retype(old, mine)
        bob.retype(old, theirs)
        meet(ann, bob)
        return ann

    ann, bob = Copy(tmp_path / "ann.db"), Copy(tmp_path / "bob.db")
    with ann.journal, bob.journal:
        yield disagree


def dialog(writer):
    """Without the text around it, which has both sides too."""
    lines = writer.screen.splitlines()
    top = next(at for at, line in enumerate(lines) if "A conflict" in line)
    return " ".join(" ".join(line.strip("│ ") for line in lines[top:]).split())


@pytest.mark.parametrize("before", [0, 30, 600])
async def test_what_differs_in_a_long_paragraph_is_in_sight_on_every_side(disagree, before):
    ann = disagree(f"{padding(0, before)} Rain fell. {padding(700, 730)}".strip(), "Rain", "Snow", "Hail")
    async with running(ann.journal, ann.campaign) as writer:
        await writer.press("f8")
        assert re.search("1 Ann .*Snow fell.*… 2 Bob .*Hail fell.*… 3 Keep all.*in full", dialog(writer))
        assert "more lines" not in writer.screen
        await writer.press("tab")
        assert "more lines" in writer.screen and "differences only" in writer.screen
        await writer.press("2")
    assert ann.told()["Chapter 1"] == [f"{padding(0, before)} Hail fell. {padding(700, 730)}".strip()]


async def test_so_is_the_start_of_each_when_they_differ_all_through(disagree):
    mine, theirs = (" ".join(f"{word}{n}" for n in range(400)) for word in ("snow", "hail"))
    ann = disagree("Then rain fell on the slates.", "rain", mine, theirs)
    async with running(ann.journal, ann.campaign) as writer:
        await writer.press("f8")
        assert re.search("1 Ann Then snow0.*… 2 Bob Then hail0.*… 3 Keep all", dialog(writer))


async def test_one_writers_sides_are_told_apart_by_their_words(disagree):
    ann = disagree("Rain fell on the slates.", "Rain", "Snow", "Hail", other="Ann")
    async with running(ann.journal, ann.campaign) as writer:
        await writer.press("f8")
        assert re.search("1 “Hail” +2 “Snow” +3 all", writer.screen.splitlines()[-1])
