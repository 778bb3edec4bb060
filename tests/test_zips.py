import zipfile

import pytest

from journal_tui.errors import Refusal
from journal_tui.zips import DamagedZip, Zip, is_zip
from tests.support.zips import memory_under, stating_size, zipped

MB = 10**6


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_parts_are_read_whole_and_folders_are_not_parts(method):
    data = zipped({"a/": "", "a/é.txt": "x" * 200_000, "a\\b.txt": "from Windows", "empty": ""}, method)
    archive = Zip(data, "game.zip", MB)
    assert is_zip(data) and not is_zip(b"PKWARE")
    assert {name: archive.read(name) for name in archive.names} == {
        "a/é.txt": b"x" * 200_000,
        "a/b.txt": b"from Windows",
        "empty": b"",
    }


def test_the_limit_is_for_all_that_is_read_and_nothing_else():
    archive = Zip(
        zipped({"film": bytes(5 * MB), "a": bytes(MB), "b": bytes(MB), "c": "!"}), "game.zip", 2 * MB
    )
    assert len(archive.read("a") + archive.read("b")) == 2 * MB
    with pytest.raises(Refusal, match="zip” unpacks to more than the limit of 2 MB"):
        archive.read("c")


def test_a_part_that_understates_its_size_is_not_unpacked():
    data = stating_size(zipped({"a": bytes(30 * MB)}), 10)
    with memory_under(1), pytest.raises(DamagedZip, match="“a” in it can't be read"):
        Zip(data, "game.zip", MB).read("a")


def test_a_flood_of_parts_is_refused_before_it_is_listed():
    data = zipped({str(number): "" for number in range(20_001)}, zipfile.ZIP_STORED)
    with memory_under(1), pytest.raises(Refusal, match="too many files: the limit is 20,000"):
        Zip(data, "game.zip", MB)


def test_packing_that_cannot_be_bounded_is_refused():
    with pytest.raises(Refusal, match="zip it again"):
        Zip(zipped({"a": "text"}, zipfile.ZIP_BZIP2), "game.zip", MB).read("a")


def test_any_damaged_byte_gives_the_right_part_or_a_refusal():
    whole = zipped({"a": "words " * 20})
    cut = [whole[:at] for at in range(len(whole))]
    flipped = [
        whole[:at] + bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :]
        for at in range(len(whole))
        for bit in range(8)
    ]
    for data in cut + flipped:
        try:
            part = Zip(data, "game.zip", MB).read("a")
        except Refusal:
            continue
        assert part == b"words " * 20
