"""`sync`, `join` and `inbox`, against real folders and real bare repositories."""

import random
import re
import shutil
import time
from collections import Counter

import pytest

from journal_tui import api
from journal_tui.files import remove_folder
from journal_tui.journal.syncing import exchanging
from journal_tui.storage.places.folder import Folder
from tests.support.commands import CommandLine
from tests.support.places import bare_repository, git
from tests.support.saved_journal import saved


class Device(CommandLine):
    def write(self, text):
        self("write", "Bell", stdin=text)

    def sync(self, *options, code=0):
        return self("sync", "Bell", *options, code=code)

    @property
    def story(self):
        return self("export", "Bell", "--all", "--mechanics", "full").out


@pytest.fixture
def device(tmp_path):
    return lambda name: Device(tmp_path / name / "journal.db")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "place"


@pytest.fixture(params=["folder", "git"])
def place(request, tmp_path, folder):
    return folder if request.param == "folder" else bare_repository(tmp_path / "place.git")


def start(device, place):
    ann, ben = device("ann"), device("ben")
    ann("new", "Bell", "--rules", "freeform")
    ann.write("Rain fell.")
    ann.sync("--with", place, "--name", "Ann")
    ben("join", place, "--name", "Ben")
    return ann, ben


def settle(*devices):
    for each in (*devices, *devices):
        each.sync()
    assert len({each.story for each in devices}) == 1
    return devices[0].story


def parcels(folder):
    return {path: path.read_bytes() for path in folder.glob("campaign-*/*")}


def test_two_devices_exchange_words_and_rolls(device, place):
    ann, ben = start(device, place)
    ann.write("The bell rang.")
    ben("chapter", "add", "Bell", "Two")
    ben("play", "Bell", "roll", "--set", "dice=2d6", "--dice", "4,5")
    story = settle(ann, ben)
    assert [story.count(part) for part in ("Rain fell.", "The bell rang.", "## Two", "[4][5]")] == [1] * 4
    assert "up to date" in ann.sync().out
    ben("check")


def test_a_file_is_never_changed_and_a_sync_with_nothing_new_writes_none(device, folder):
    ann, ben = start(device, folder)
    settle(ann, ben)
    before = parcels(folder)
    settle(ann, ben)
    assert parcels(folder) == before
    ann.write("One more paragraph.")
    ann.sync()
    (new,) = parcels(folder).items() - before.items()
    assert len(new[1]) < 4000 and before.items() < parcels(folder).items()


def test_offline_changes_nothing_and_catches_up_later(device, place, tmp_path):
    ann, ben = start(device, place)
    place.rename(tmp_path / "unplugged")
    ann.write("Written on a train.")
    assert "can't be reached" in ann.sync(code=1).err and not place.exists()
    (tmp_path / "unplugged").rename(place)
    assert "Written on a train." in settle(ann, ben)


def test_without_a_place_nothing_leaves_and_one_that_fails_is_not_remembered(device, tmp_path):
    ann = device("ann")
    ann("new", "Bell", "--rules", "freeform")
    (tmp_path / "file").touch()
    for bad in (tmp_path / "missing.git", tmp_path / "file", "", "-x@y:z"):
        ann.sync(f"--with={bad}", code=1)
    assert "no place" in ann.sync(code=1).err
    ann.sync("--with", tmp_path / "place")
    ann.sync("--stop")
    assert "no place" in ann.sync(code=1).err and parcels(tmp_path / "place")


@pytest.mark.parametrize(("name", "inside"), [("g.git", "Ann"), ("g.git", "refs/x/y"), ("bare", "")])
def test_a_folder_among_gits_own_files_is_refused_for_an_address_that_works(device, tmp_path, name, inside):
    ann, repository = device("ann"), bare_repository(tmp_path / name)
    ann("new", "Bell", "--rules", "freeform")
    before = set(repository.rglob("*"))
    refusal = ann.sync("--with", repository / inside, code=1).err
    assert "a bare git repository" in refusal and set(repository.rglob("*")) == before
    ann.sync("--with", re.search("name “(.*)”", refusal)[1])
    assert "Joined" in device("ben")("join", repository.as_uri()).out


def test_join_asks_which_when_there_are_several(device, place):
    ann, ben = device("ann"), device("ben")
    assert re.search("no campaign|can't be reached", ben("join", place, code=1).err)
    for name in ("Bell", "Tower"):
        ann("new", name, "--rules", "freeform")
        ann("sync", name, "--with", place)
    assert re.search("several.*Tower", ben("join", place, code=1).err)
    assert "Did you mean “Tower”" in ben("join", place, "Towr", code=1).err
    ben("new", "Tower", "--rules", "freeform")
    for _ in range(2):
        assert "“Tower 2”" in ben("join", place, "tower").out
    assert len(ben("list").out.splitlines()) == 2


@pytest.mark.parametrize(
    "spoil",
    [lambda data: data[: len(data) // 2], lambda data: data[:-40] + b"x" + data[-39:], lambda data: b""],
)
def test_a_damaged_file_is_passed_over_and_sent_again(device, folder, spoil):
    ann, ben = start(device, folder)
    before = parcels(folder)
    ann.write("First.")
    ann.sync()
    ((path, data),) = parcels(folder).items() - before.items()
    ann.write("Second.")
    ann.sync()
    path.write_bytes(spoil(data))
    assert "damaged" in ben.sync().out and "Second." not in ben.story
    assert "First.\n\nSecond." in settle(ann, ben)
    assert "damaged" not in ben.sync().out


@pytest.mark.parametrize("size", [0, 10, 60, -1])
def test_a_file_of_which_only_the_start_has_come_is_awaited_for_a_day(device, folder, monkeypatch, size):
    ann, ben = start(device, folder)
    before = parcels(folder)
    ann.write("First.")
    ann.sync()
    ((path, data),) = parcels(folder).items() - before.items()
    path.write_bytes(data[:size])
    assert all("More is on its way" in ben.sync().out for _ in range(2))
    tomorrow = time.time() + 25 * 60 * 60
    monkeypatch.setattr("time.time", lambda: tomorrow)
    for told in (ben.sync().out, ben.sync().out):
        assert (
            "More is on its way" not in told and f"{path.name} is still damaged, and can be deleted" in told
        )


@pytest.mark.parametrize("size", [0, 100, -1])
@pytest.mark.parametrize("twin_comes_late", [False, True])
def test_a_broken_copy_of_a_whole_file_is_not_awaited(device, folder, size, twin_comes_late):
    ann, ben = start(device, folder)
    before = parcels(folder)
    ann.write("First.")
    ann.sync()
    ((path, data),) = parcels(folder).items() - before.items()
    (copy := path.with_stem(f"{path.stem} (conflicted copy)")).write_bytes(data[:size])
    if twin_comes_late:
        path.unlink()
        assert "More is on its way" in ben.sync().out
        path.write_bytes(data)
    for _ in ("with its twin", "once that has been gathered up"):
        told = ben.sync().out
        assert "More is on its way" not in told and f"{copy.name}. It can be deleted." in told
        path.unlink(missing_ok=True)
    assert "First." in ben.story
    assert not re.search("More is on|damaged", ann.sync().out) and not copy.exists()


def test_an_emptied_place_is_filled_again_and_one_half_there_is_not_joined(device, folder):
    ann, ben = start(device, folder)
    for path, data in parcels(folder).items():
        path.write_bytes(data[:-1])
    assert "not all" in device("cat")("join", folder, code=1).err
    shutil.rmtree(folder)
    folder.mkdir()
    ben.sync()
    device("cat")("join", folder)
    assert "Rain fell." in settle(ann, ben, device("cat"))


def test_a_copied_journal_and_a_restored_one_carry_on(device, place, tmp_path):
    ann, ben = start(device, place)
    backup = ann("backup").out.strip()
    shutil.copytree(tmp_path / "ann", tmp_path / "twin")
    ann.write("Before the restore.")
    ann.sync()
    ann("restore", backup)
    ann.write("After the restore.")
    device("twin").write("On the copy.")
    story = settle(ann, device("twin"), ben)
    assert [story.count(part) for part in ("Before the", "After the", "On the copy")] == [1, 1, 1]


def test_the_files_stay_few_and_the_first_large_one_is_not_written_again(device, folder, monkeypatch):
    monkeypatch.setattr(exchanging, "MOST_PARCELS", 6)
    ann, chance = device("ann"), random.Random(1)
    ann("new", "Bell", "--rules", "freeform")
    ann.write(chance.randbytes(30_000).hex(" "))
    ann.sync("--with", folder)
    (first,) = parcels(folder)
    for number in range(30):
        ann.write(f"Day {number}.")
        ann.sync()
        assert len(parcels(folder)) <= 6
    device("ben")("join", folder)
    assert first.exists() and device("ben").story == ann.story


def test_a_sync_that_dies_between_writing_and_clearing_up_loses_nothing(device, folder, monkeypatch):
    monkeypatch.setattr(exchanging, "MOST_PARCELS", 4)
    ann, ben = start(device, folder)
    change = Folder.change
    with monkeypatch.context() as patch:
        patch.setattr(Folder, "change", lambda self, added, removed: change(self, added, []))
        for number in range(6):
            ann.write(f"Day {number}.")
            ann.sync()
    ann.write("Last.")
    assert settle(ann, ben).count("Day") == 6 and len(parcels(folder)) <= 5


def deliver_badly(chance, source, target):
    """As a sync service might: late, twice, in part, under another name, or deletions first."""
    there = {path.relative_to(source): data for path, data in parcels(source).items()}
    for name, data in there.items():
        (path := target / name).parent.mkdir(exist_ok=True)
        fate = chance.random()
        if fate < 0.5:
            path.write_bytes(data)
        elif fate < 0.6:
            path.write_bytes(data[: chance.randrange(len(data) + 1)])
        elif fate < 0.65 and "conflicted" not in path.name:
            path.with_stem(f"{path.stem} (conflicted copy)").write_bytes(data)
    for path in parcels(target):
        if path.relative_to(target) not in there and chance.random() < 0.2:
            path.unlink()


@pytest.mark.parametrize("seed", range(4))
def test_devices_converge_however_badly_their_folders_are_carried(device, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(exchanging, "MOST_PARCELS", 4)
    chance = random.Random(seed)
    devices = {device(f"d{number}"): tmp_path / f"f{number}" for number in range(2 + seed % 4)}
    first, *others = devices
    first("new", "Bell", "--rules", "freeform")
    first.sync("--with", devices[first])
    for each in others:
        each("join", shutil.copytree(devices[first], devices[each]))
    for step in range(30):
        one, other = chance.sample(list(devices), 2)
        one.write(f"w{step}")
        if chance.random() < 0.8:
            one.sync()
        deliver_badly(chance, devices[one], devices[other])
    for each in (*devices, *devices):
        each.sync()
        for other in devices.keys() - {each}:
            shutil.copytree(devices[each], devices[other], dirs_exist_ok=True)
    assert len({each.story for each in devices}) == 1
    assert Counter(re.findall(r"w\d+", first.story)) == {f"w{step}": 1 for step in range(30)}


def drop(place, name, data):
    if place.suffix != ".git":
        (place / "inbox" / name).parent.mkdir(exist_ok=True)
        (place / "inbox" / name).write_bytes(data)
        return
    remove_folder(clone := place.with_name("phone"))
    git("clone", place, clone)
    drop(clone, name, data)
    for command in (["add", "."], ["commit", "-m", "A note"], ["push"]):
        git("-C", clone, *command)


def test_a_note_arrives_once_and_is_filed_once(device, place):
    ann, ben = start(device, place)
    drop(place, "Idea.txt", "The bell is cracked.\r\n".encode("utf-16"))
    drop(place, "Idea (conflicted copy).txt", b"The bell is cracked.")
    drop(place, "Tower/Other.txt", b"For another campaign.")
    drop(place, "photo.jpg", b"\xff\xd8\xff")
    assert "photo.jpg” is not a text file" in ann.sync().out
    assert "cracked" not in settle(ann, ben)
    assert ben("inbox", "Bell").out == "1. Idea\nThe bell is cracked.\n"
    ben("inbox", "Bell", "--file", "1")
    assert settle(ben, ann).count("The bell is cracked.") == 1
    assert "No notes" in ann("inbox", "Bell").out


def test_a_note_that_grows_brings_only_what_is_new(device, folder):
    ann, _ = start(device, folder)
    for text in (b"The bell is cra", b"The bell is cracked."):
        drop(folder, "Idea.md", text)
        ann.sync()
    assert ann("inbox", "Bell").out == "1. Idea\nThe bell is cracked.\n"
    ann("inbox", "Bell", "--file", "1")
    drop(folder, "Idea.md", b"The bell is cracked.\n\nTess knows.")
    ann.sync()
    assert ann("inbox", "Bell").out == "1. Idea\nTess knows.\n"
    ann("inbox", "Bell", "--discard", "1")
    ann("undo", "Bell")
    assert "Tess knows." in ann("inbox", "Bell").out


def test_two_copies_of_a_format_1_journal_are_upgraded_apart_and_nothing_is_doubled(device, place):
    ann, ben = device("ann"), device("ben")
    for each, words in ((ann, "Ann went on."), (ben, "So did Ben.")):
        each.path.parent.mkdir()
        shutil.copyfile(saved(1), each.path)
        each.write(words)
        each.sync("--with", place)
    story = settle(ann, ben)
    parts = ("The bell rang nine.", "## The Duel", "the story", "Ann went on.", "So did Ben.")
    assert [story.count(part) for part in parts] == [1] * 5


def test_a_hand_edit_from_before_a_copy_joined_has_its_writers_name(device, folder):
    ann, ben = device("ann"), device("ben")
    for each, xp in ((ann, 1), (ben, 4)):
        each.path.parent.mkdir()
        shutil.copyfile(saved(1), each.path)
        with api.Journal(each.path) as journal:
            journal.campaign("Bell").adjust("Tess", {"xp": xp}, chapter="The Duel")
    ann.sync("--with", folder, "--name", "Ann")
    ben("join", folder, "--name", "Ben")
    settle(ann, ben)
    for each in (ann, ben):
        assert sorted(re.findall(r"\d\) (.*)", each("conflicts", "Bell").out)) == ["Ann: 1", "Ben: 4"]


def test_a_sync_calls_notes_notes_and_tells_nobody_their_own_name(device, folder):
    ann, _ = start(device, folder)
    (desktop := device("desktop"))("join", folder, "--name", "Ann")
    for name in ("One", "Two"):
        drop(folder, f"{name}.txt", name.encode())
    ann.sync()
    ann("inbox", "Bell", "--discard", "1")
    ann.sync()
    assert "Took changes from another device: 2 notes, 1 filed note." in desktop.sync().out
