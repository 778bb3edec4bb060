import pytest

from journal_tui.journal import chapters, entries
from journal_tui.journal.draft import Draft
from journal_tui.journal.journal import Journal
from journal_tui.journal.syncing import exchanging, joining, status
from journal_tui.ui.features.syncing import syncer
from tests.support.app import running
from tests.support.commands import CommandLine
from tests.support.places import bare_repository
from tests.support.systems import needs_git

PATIENCE = 60


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    for name, seconds in {"PAUSE": 0, "GLANCE_EVERY": 0.05, "TICK": 0.05}.items():
        monkeypatch.setattr(syncer, name, seconds)


@pytest.fixture
def campaign(journal):
    campaign = journal.create("Bell", "freeform")
    entries.write(campaign, 1, "Rain fell.")
    return campaign


def header(writer):
    return writer.screen.splitlines()[0]


async def test_a_place_is_named_once_and_the_rest_happens_by_itself(journal, campaign, tmp_path):
    place, ben = tmp_path / "place", CommandLine(tmp_path / "ben.db")
    async with running(journal, campaign) as writer:
        assert "sync" not in writer.screen
        await writer.command("Sync")
        assert "read the whole campaign" in writer.screen
        await writer.type(f"{place}\n")
        await writer.until(lambda: "synced" in header(writer), PATIENCE)
        ben("join", place, "--name", "Ben")
        ben("write", "Bell", stdin="Ben wrote this.")
        ben("sync", "Bell")
        (place / "inbox" / "Idea.txt").write_text("The bell is cracked.")
        await writer.until(lambda: "Ben wrote this." in writer.screen and "1 note" in writer.screen, PATIENCE)
        await writer.command("Inbox")
        await writer.press("enter")
        await writer.type(" Badly.")
        assert "1 note" not in writer.screen
        await writer.until(lambda: "syncing" in header(writer))
        await writer.until(lambda: "synced · saved" in header(writer), PATIENCE)
        ben("sync", "Bell")
        assert "The bell is cracked. Badly." in ben("export", "Bell").out
        place.rename(tmp_path / "unplugged")
        await writer.until(lambda: "offline" in header(writer), PATIENCE)
        await writer.command("Sync: place")
        await writer.press("ctrl+t")
        await writer.until(lambda: "offline" not in header(writer))


async def test_a_conflict_is_remarked_on_once_however_much_more_arrives(journal, campaign, tmp_path):
    ben = CommandLine(tmp_path / "ben.db")
    exchanging.start_syncing(campaign, str(tmp_path / "place"), "Ann")
    ben("join", tmp_path / "place", "--name", "Ben")
    with type(journal)(tmp_path / "ben.db") as bens:
        Draft(bens.campaign("Bell"), 1).save(["Hail fell."])
    Draft(campaign, 1).save(["Snow fell."])
    ben("sync", "Bell")
    async with running(journal, campaign, size=(160, 30)) as writer:
        await writer.until(lambda: "both versions are kept" in writer.screen, PATIENCE)
        await writer.command("Sync")
        await writer.until(lambda: "is up to date" in writer.screen, PATIENCE)
        ben("write", "Bell", stdin="Ben wrote on.")
        ben("sync", "Bell")
        await writer.until(lambda: "Ben wrote on." in writer.screen and "synced" in header(writer), PATIENCE)
        assert "both versions are kept" not in writer.screen


@needs_git
async def test_a_place_that_can_not_be_used_says_why(journal, campaign, tmp_path):
    (tmp_path / "x.git").mkdir()
    async with running(journal, campaign, size=(160, 30)) as writer:
        await writer.command("Sync")
        await writer.type(f"{tmp_path}/x.git\n")
        await writer.until(lambda: "Not synced: Could not use" in writer.screen, PATIENCE)
        assert "sync" not in header(writer).lower()


async def test_joining_from_the_start_screen(journal, campaign, tmp_path):
    exchanging.start_syncing(campaign, str(tmp_path / "place"), "Ann")
    with type(journal)(tmp_path / "ben.db") as empty:
        async with running(empty, size=(160, 30)) as writer:
            await writer.type("join\nJoin a campaign\n")
            await writer.type(f"{tmp_path}/plac\n")
            await writer.until(lambda: "no such" in writer.screen)
            await writer.type("e\n")
            await writer.until(lambda: "Rain fell." in writer.screen and "synced" in header(writer), PATIENCE)


FERRY = "The ferry left at dawn with nobody aboard."


@pytest.fixture
def ben(campaign, tmp_path):
    Draft(campaign, 1).save([f"{FERRY}\n\nRain fell.\n\nThe bell rang."])
    exchanging.start_syncing(campaign, str(tmp_path / "place"), "Ann")
    with Journal(tmp_path / "ben.db") as journal:
        place = str(tmp_path / "place")
        yield joining.join(journal, place, joining.offers(journal, place)[0], "Ben")


def story(campaign, chapter=1):
    campaign.refresh()
    return [line for line in "".join(Draft(campaign, chapter).blocks()).splitlines() if line]


async def cut_the_ferry(writer):
    await writer.until(lambda: "synced" in header(writer), PATIENCE)
    await writer.press("ctrl+home", "shift+down", "shift+down", "ctrl+x")
    await writer.until(lambda: FERRY not in story(writer.desk.campaign))


async def test_a_cut_waits_for_its_paste_so_that_a_friends_edit_follows_the_paragraph(journal, campaign, ben):
    async with running(journal, campaign) as writer:
        await cut_the_ferry(writer)
        last_sync = status.last_report(campaign)
        Draft(ben, 1).save([f"{FERRY.replace('dawn', 'dusk')}\n\nRain fell.\n\nThe bell rang."])
        exchanging.sync(ben)
        await writer.pilot.pause(3)
        assert status.last_report(campaign) == last_sync
        await writer.press("ctrl+end", "enter", "enter", "ctrl+v")
        await writer.until(lambda: "dusk" in writer.screen and "synced" in header(writer), PATIENCE)
    exchanging.sync(ben)
    assert story(ben) == story(campaign) == ["Rain fell.", "The bell rang.", FERRY.replace("dawn", "dusk")]


async def test_even_into_another_chapter(journal, campaign, ben):
    two = chapters.add(campaign, "Two", 1)
    async with running(journal, campaign, 1) as writer:
        await cut_the_ferry(writer)
        Draft(ben, 1).save([f"{FERRY.replace('dawn', 'dusk')}\n\nRain fell.\n\nThe bell rang."])
        exchanging.sync(ben)
        await writer.command("Next chapter")
        await writer.pilot.pause(2)
        await writer.press("ctrl+v")
        await writer.until(lambda: "dusk" in writer.screen, PATIENCE)
    assert story(campaign) == ["Rain fell.", "The bell rang."]
    assert story(campaign, two.id) == [FERRY.replace("dawn", "dusk")]


@pytest.mark.parametrize("ending", ["a minute", "the command", "undo", "a copy"])
async def test_a_cut_that_is_never_pasted_does_not_stop_syncing(journal, campaign, ben, monkeypatch, ending):
    monkeypatch.setattr(syncer, "LONGEST_HOLD", 10 * PATIENCE)
    async with running(journal, campaign) as writer:
        await cut_the_ferry(writer)
        entries.write(ben, 1, "Ben wrote on.")
        exchanging.sync(ben)
        if ending == "a minute":
            monkeypatch.setattr(syncer, "LONGEST_HOLD", 0)
        elif ending == "the command":
            await writer.command("Sync")
        else:
            await writer.press(*(["ctrl+z"] if ending == "undo" else ["shift+end", "ctrl+c"]))
        await writer.until(lambda: "Ben wrote on." in writer.screen, PATIENCE)
        assert (FERRY in story(campaign)) == (ending == "undo")


@needs_git
@pytest.mark.parametrize("typed", ["g.git\t", "g.git/\t", "g.g\t\t"])
async def test_tab_goes_from_a_whole_place_to_the_name(journal, campaign, tmp_path, typed):
    place = bare_repository(tmp_path / "g.git")
    async with running(journal, campaign) as writer:
        await writer.command("Sync")
        await writer.type(f"{tmp_path}/{typed}Ann\n")
        await writer.until(lambda: "synced" in header(writer), PATIENCE)
    assert (status.place_of(campaign), campaign.writer) == (str(place), "Ann")


@needs_git
async def test_the_form_refuses_a_folder_inside_a_repository(journal, campaign, tmp_path):
    place = bare_repository(tmp_path / "g.git")
    async with running(journal, campaign) as writer:
        await writer.command("Sync")
        await writer.type(f"{place}/Ann\n")
        assert "That folder is inside a bare git repository." in writer.screen and writer.app.shell.dialogs
