"""Archives as each version wrote them. The later one of version 1 is the same campaign after more work."""

from pathlib import Path

import pytest

from journal_tui.journal.archives.archive import export_archive, import_archive
from journal_tui.journal.merging import conflicts
from journal_tui.storage import tallies
from tests.support.copies import Copy, meet, story

FIRST, LATER, SECOND = (
    Path(__file__).with_name(f"archive-version-{name}.json").read_bytes() for name in ("1", "1-later", "2")
)


@pytest.fixture
def copy(tmp_path):
    with (copy := Copy(tmp_path / "a.db")).journal:
        yield copy


@pytest.mark.parametrize("remembers", [True, False])
@pytest.mark.parametrize("shared", [True, False])
def test_version_1_brings_a_copy_up_to_date_and_an_older_one_undoes_nothing(copy, remembers, shared):
    import_archive(copy.journal, "Bell", FIRST)
    if not remembers:  # as a journal that was copied, not restored
        copy.campaign.set_setting("local/archive", {})
    if shared:
        export_archive(copy.campaign)
    copy.write("Written here meanwhile.", "Chapter 1")
    for archive in (LATER, FIRST, LATER):
        said = import_archive(copy.journal, "Bell", archive)
        assert copy.told() == {
            "Chapter 1": [["enter"], "Rain on the old slates.", "Written here meanwhile."],
            "Dawn": [["roll"], "The sun came up.", ["roll"]],
            "Noon": ["Lunch was late."],
        }
    assert said == ["“Bell” is up to date already."]
    assert sum(tallies.by_day(copy.campaign.read).values()) >= 4 + 4 + 3


def test_version_1_is_merged_word_by_word_with_what_was_done_here(copy):
    import_archive(copy.journal, "Bell", FIRST)
    copy.retype("Rain", "Sleet")
    import_archive(copy.journal, "Bell", LATER)
    assert copy.told()["Chapter 1"][1:] == ["Sleet on the old slates."]


def test_two_synced_copies_may_both_take_the_same_version_1_archive(copy, tmp_path):
    import_archive(copy.journal, "Bell", FIRST)
    with (other := Copy(tmp_path / "b.db")).journal:
        other.join(copy, "Bob")
        for each in (copy, other):
            import_archive(each.journal, "Bell", LATER)
        before = story(copy.campaign)
        meet(copy, other)
        assert story(other.campaign) == before


def test_version_2_restores_with_its_conflict_and_its_replica_still_merges(copy, tmp_path):
    assert [line.split()[0] for line in import_archive(copy.journal, "Bell", SECOND)] == ["Restored"]
    with (other := Copy(tmp_path / "b.db")).journal:
        other.join(copy, "Cy")
        conflicts.take(other.campaign, other.conflicts()[0], 1)
        meet(copy, other)
    assert copy.told()["Chapter 1"] == [["enter"], "Hail on the old slates."]
