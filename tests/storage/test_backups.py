import os
import shutil
import time
from pathlib import Path

import pytest

from journal_tui.errors import StorageError
from journal_tui.journal import entries, upkeep
from journal_tui.journal.safety import synced_folders
from journal_tui.storage import backups, restoring, revisions
from journal_tui.storage.thinning import DAY, HOUR, surplus
from tests.support.failures import dump, locked, scribble
from tests.support.stories import contents
from tests.support.systems import WINDOWS, on_windows


@pytest.fixture
def bell(cli):
    cli("new", "Bell", "--rules", "freeform")
    cli("write", "Bell", stdin="One.")
    return cli


def test_restore_brings_a_backup_back_and_keeps_what_it_replaces(bell):
    backup = bell("backup").out.strip()
    bell("write", "Bell", stdin="Two.")
    replaced = bell("restore", backup).out.split()[-1]
    assert "One." in bell("export", "Bell").out and "Two." not in bell("export", "Bell").out
    bell("restore", replaced)
    assert "Two." in bell("export", "Bell").out
    bell.path.unlink()
    bell("restore", backup)
    bell("check")
    assert backup in bell("backup", "--list").out
    for path in (bell.path, backups.folder(bell.path), *backups.folder(bell.path).iterdir()):
        assert path.stat().st_mode & 0o077 == 0 or WINDOWS


@on_windows
def test_a_damaged_file_that_is_held_open_stays_with_its_log(bell):
    backup = Path(bell("backup").out.strip())
    bell.path.write_bytes(b"No journal at all." * 500)
    (log := Path(f"{bell.path}-shm")).write_bytes(bytes(32768))
    with bell.path.open("rb"), pytest.raises(StorageError, match="open in another program"):
        restoring.restore(bell.path, backup)
    assert log.exists() and not list(backup.parent.glob("*damaged*"))


def test_an_open_campaign_notices_a_restore_and_no_id_comes_twice(journal, cli):
    campaign = journal.create("Bell", "freeform")
    backup = backups.make(cli.path)
    later = entries.write(campaign, 1, "Later.")
    cli("restore", backup)
    assert campaign.refresh()
    assert entries.write(campaign, 1, "After.").id > later.id
    assert contents(campaign) == [("Chapter 1", ["After."])]


def test_a_bad_backup_or_a_held_lock_changes_nothing(bell, tmp_path, monkeypatch):
    good, bad = (Path(bell("backup").out.strip()) for _ in range(2))
    scribble(bad)
    (tmp_path / "empty").touch()
    before = dump(bell.path)
    for file in (bad, tmp_path / "empty", tmp_path / "missing", tmp_path, bell.path):
        bell("restore", file, code=1)
    monkeypatch.setattr(restoring, "PATIENCE", 0)
    with locked(bell.path):
        assert "locked" in bell("restore", good, code=1).err
    assert dump(bell.path) == before
    assert not list(tmp_path.glob(".*"))


def test_a_backup_replaces_only_a_backup_unless_forced(bell, tmp_path):
    novel, other = tmp_path / "novel.txt", type(bell)(tmp_path / "other.db")
    novel.write_text("Mine.")
    other("new", "Other", "--rules", "freeform")
    for file in (novel, other.path):
        assert "--force" in bell("backup", "--out", file, code=1).err
    bell("backup", "--out", bell.path, "--force", code=1)
    assert novel.read_text() == "Mine."
    bell("backup", "--out", novel, "--force")
    bell("write", "Bell", stdin="Two.")
    bell("backup", "--out", novel)
    assert dump(novel) == dump(bell.path)


def test_a_name_that_ends_in_a_slash_is_a_folder_where_backups_mount_up(bell, tmp_path):
    for _ in range(2):
        bell("backup", "--out", f"{tmp_path / 'stick'}/")
    assert [dump(path) for path in (tmp_path / "stick").iterdir()] == [dump(bell.path)] * 2


def test_a_backup_that_runs_out_of_room_leaves_the_last_one_whole(bell, tmp_path):
    target = backups.make_at(bell.path, tmp_path / "out" / "b.db")
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size to set")
    before, limits = target.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) // 2, limits[1]))
    try:
        with pytest.raises(StorageError, match="full"):
            backups.make_at(bell.path, target)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(target.parent.iterdir()) == [target] and target.read_bytes() == before


def age(path, seconds):
    stamp = time.strftime("%Y-%m-%d_%H%M%S", time.localtime(time.time() - seconds))
    return path.replace(path.with_name(f"{stamp}_{path.name.split('_')[-1]}"))


@pytest.mark.parametrize("at_once", [True, False])
def test_commands_back_up_now_and_then(bell, monkeypatch, at_once):
    monkeypatch.setattr(upkeep, "BACKED_UP_AT_ONCE", 10**9 * at_once)
    bell("write", "Bell", stdin="Two.")
    (first,) = backups.listed(bell.path)
    age(first.path, HOUR)
    bell("write", "Bell", stdin="Three.")
    deadline = time.monotonic() + 60
    while len(backups.listed(bell.path)) < 2 and time.monotonic() < deadline:
        time.sleep(0.05)
    assert "Three." in "".join(dump(backups.listed(bell.path)[0].path))


def test_trouble_with_a_follower_is_only_a_warning(cli, tmp_path):
    cli("new", "Bell", "--rules", "freeform")
    backups.folder(cli.path).write_text("in the way")
    (tmp_path / "out").mkdir()
    cli("export", "Bell", "--out", tmp_path / "out", "--follow")
    assert "automatic backup failed" in cli("write", "Bell", stdin="Followed.").err
    assert any("Followed." in path.read_text() for path in (tmp_path / "out").glob("*.md"))


def test_thinning_keeps_the_latest_and_the_last_of_each_stretch():
    tiers = ((10, 5), (0, 20))
    times = [99, 98, 97, 96, 94, 91, 85, 81, 79, 61, 5]
    assert [times[index] for index in surplus(times, 100, 2, tiers)] == [97, 96, 91, 81, 61]


def test_only_automatic_backups_are_thinned(bell):
    for index in range(12):
        age(
            backups.make(bell.path, backups.BY_HAND if index < 2 else backups.AUTOMATIC),
            400 * DAY + 60 * index,
        )
    backups.make_automatic(bell.path)
    reasons = [backup.reason for backup in backups.listed(bell.path)]
    assert (reasons.count(backups.BY_HAND), reasons.count(backups.AUTOMATIC)) == (2, 4)


def a_year_of_backups(journal):
    return [age(backups.make(journal, backups.AUTOMATIC), month * 31 * DAY) for month in range(1, 12)]


def test_copying_the_data_folder_costs_no_backup(bell, tmp_path):
    names = {path.name for path in a_year_of_backups(bell.path)}
    copy = shutil.copytree(tmp_path, tmp_path / "copy", copy_function=shutil.copy) / bell.path.name
    backups.make_automatic(copy)
    assert names <= {backup.path.name for backup in backups.listed(copy)}


def test_a_backup_whose_date_is_in_doubt_stays_and_holds_up_no_other(bell):
    for made in backups.listed(bell.path):
        made.path.unlink()
    real = [age(backups.make(bell.path, backups.AUTOMATIC), HOUR + 60 * minute) for minute in range(3)]
    ahead = [age(backups.make(bell.path, backups.AUTOMATIC), -900 * DAY - 60 * minute) for minute in range(6)]
    no_date = shutil.copy(real[0], real[0].with_name("2026-13-45_000000_automatic.db"))
    assert backups.due(bell.path)
    backups.make_automatic(bell.path)
    assert all(map(os.path.exists, [*real, *ahead, no_date]))


def test_a_backup_that_has_rotted_does_not_stand_in_for_a_good_one(bell):
    for minute in range(4):
        age(backups.make(bell.path, backups.AUTOMATIC), HOUR + 60 * minute)
    noon = time.time() % DAY + 2.5 * DAY
    rotten, good, older = (age(backups.make(bell.path, backups.AUTOMATIC), noon + 60 * n) for n in range(3))
    rotten.write_bytes(rotten.read_bytes().replace(b"One.", b"Ome."))
    backups.make_automatic(bell.path)
    assert good.exists() and not older.exists()


def test_a_year_of_revisions_stays_small_and_reaches_back(journal, monkeypatch):
    campaign = journal.create("Bell", "freeform")
    entry = entries.write(campaign, 1, "0")
    with campaign.edit() as edit:
        for half_day in range(730):
            monkeypatch.setattr(time, "time", lambda now=half_day * DAY / 2: now)
            entries.set_prose(edit, entry, str(half_day))
            revisions.cut(campaign.read, 1, revisions.AT_A_PAUSE)
    days = [revision.made / DAY for revision in revisions.listed(campaign.read, 1)]
    assert len(days) < 70 and days[-1] < 31
    assert {int(day) for day in days} >= set(range(336, 365))


@pytest.mark.parametrize(
    ("folder", "marker", "service"),
    [
        ("Dropbox (Home)/tales", "", "Dropbox"),
        ("Library/CloudStorage/OneDrive-Personal", "", "OneDrive"),
        ("shared/tales", "shared/.stfolder", "Syncthing"),
        ("home/tales", "home/.dropbox", ""),
        ("dropbox-stories", "", ""),
    ],
)
def test_a_synced_folder_gets_a_warning(cli, tmp_path, folder, marker, service):
    (tmp_path / marker).mkdir(parents=True, exist_ok=True)
    cli.path = tmp_path / folder / "journal.db"
    assert synced_folders.service(cli.path) == service
    assert ("sync a backup" in cli("check").err) == bool(service)
