"""Changes as bytes, devices and damage."""

import json

import pytest

from journal_tui.errors import Damaged, Refusal
from journal_tui.journal import chapters
from journal_tui.journal.archives.archive import export_archive, import_archive
from journal_tui.journal.draft import Draft
from journal_tui.journal.journal import Journal
from journal_tui.journal.merging import keeping, logbook, outgoing
from journal_tui.journal.merging.replica import Replica
from journal_tui.journal.safety import checking
from journal_tui.storage import backups, replicas, restoring
from tests.support.copies import meet

TEXT = ["Rain fell on the slates.", "The bell rang nine times.", "Tess woke in the dark."]


@pytest.fixture
def ann(new_copy):
    return new_copy().begin("Ann", "\n\n".join(TEXT))


def test_a_campaign_that_is_never_shared_has_no_replica(ann):
    assert not checking.check(ann.journal)
    assert ann.journal.store.value("SELECT count(*) FROM replica") == 0


def test_nor_does_the_journal_of_one_that_is_only_archived_or_restored(new_copy, ann):
    export_archive(ann.campaign)
    ann.write("More.")
    import_archive((bob := new_copy()).journal, "Bell", file := export_archive(ann.campaign))
    import_archive(ann.journal, "Bell", file)
    for copy in (ann, bob):
        assert copy.journal.store.rows("SELECT kind FROM replica") == [("note",)]


@pytest.mark.parametrize("journal", ["the same", "a copy", "an earlier backup"])
def test_yet_edits_of_one_paragraph_merge_by_archive(new_copy, ann, journal):
    import_archive((bob := new_copy()).journal, "Bell", export_archive(ann.campaign))
    backup = backups.make(ann.journal.store.path)
    if journal == "a copy":
        ann = new_copy(backup)
    elif journal == "an earlier backup":
        ann.write("Never sent.")
        export_archive(ann.campaign)
        restoring.restore(ann.journal.store.path, backup)
    ann.retype("Rain", "Snow")
    bob.retype("slates", "roofs")
    for giver, taker in [(bob, ann), (ann, bob)]:
        import_archive(taker.journal, "Bell", export_archive(giver.campaign))
    assert ann.told() == bob.told() == {"Chapter 1": ["Snow fell on the roofs.", *TEXT[1:]]}


def test_without_the_file_that_was_kept_aside_an_archive_begins_afresh(new_copy, ann):
    import_archive((bob := new_copy()).journal, "Bell", export_archive(ann.campaign))
    replicas.drop_aside(ann.campaign.read, ann.campaign.row.uid)
    assert not checking.check(ann.journal)
    ann.write("More.")
    import_archive(bob.journal, "Bell", export_archive(ann.campaign))
    assert bob.told() == {"Chapter 1": [*TEXT, "More."]}


def test_a_long_campaigns_changes_are_compressed(new_copy, ann):
    ann.write(text := "\n\n".join(f"Paragraph {number} of a long chapter." for number in range(1000)))
    assert len(ann.changes()) < len(Replica(ann.campaign, for_archive=True).changes_since({})) / 2
    assert new_copy().join(ann, "Bob").told()["Chapter 1"][3:] == text.split("\n\n")


def test_one_new_paragraph_is_a_small_change_and_nothing_new_is_none(ann):
    ann.write("\n\n".join(f"Paragraph {number} of a long chapter." for number in range(500)))
    ann.changes()
    version = Replica(ann.campaign).version
    ann.campaign.set_setting("local/place", {"chapter": 1})
    assert ann.changes(version) == b""
    ann.write("One more.")
    assert 0 < len(ann.changes(version)) < 500


def test_changes_that_come_early_wait_and_those_of_another_campaign_are_refused(new_copy, ann):
    bob, sent = new_copy().join(ann, "Bob"), []
    for text in ("First.", "Second."):
        version = Replica(ann.campaign).version
        ann.write(text)
        sent.append(ann.changes(version))
    taken = bob.take(new_copy().begin("Cy", "Another story.").changes(), sent[1])
    assert (bool(taken.changes), taken.refused, taken.waiting) == (False, [0], [1])
    assert bob.take(sent[1], sent[0]).waiting == []
    assert bob.told() == {"Chapter 1": [*TEXT, "First.", "Second."]}


def test_joining_without_the_beginning_leaves_no_campaign(new_copy, ann, monkeypatch):
    ann.changes()
    version = Replica(ann.campaign).version
    ann.write("More.")
    later = ann.changes(version)
    monkeypatch.setattr(ann, "changes", lambda: later)
    with pytest.raises(Refusal, match="beginning"):
        (bob := new_copy()).join(ann, "Bob")
    assert bob.journal.campaigns() == []


@pytest.mark.parametrize("how", ["copied", "restored"])
def test_a_journal_that_was_copied_or_restored_goes_on_as_a_new_device(new_copy, ann, how):
    bob, path = new_copy().join(ann, "Bob"), ann.journal.store.path
    backup, device = backups.make(path), Replica(ann.campaign).device
    ann.write("Written after the backup.")
    bob.take(ann.changes())
    assert Replica(ann.campaign).device == device
    twin = new_copy(backup) if how == "copied" else ann
    if how == "restored":
        restoring.restore(path, backup)
    twin.write("Written on the backup.")
    meet(ann, bob, twin)
    assert Replica(twin.campaign).device != device
    assert sorted(bob.told()["Chapter 1"][3:]) == ["Written after the backup.", "Written on the backup."]


@pytest.mark.parametrize(("operations", "tail"), [(1, 1), (10**9, 1), (1, 10**9)])
def test_every_way_of_storing_the_document_reads_back(new_copy, ann, monkeypatch, operations, tail):
    monkeypatch.setattr(logbook, "SNAPSHOT_FROM", operations)
    monkeypatch.setattr(keeping, "_LONGEST_TAIL", tail)
    bob = new_copy().join(ann, "Bob")
    for number in range(3):
        ann.retype("Rain" if not number else f"Snow{number - 1}", f"Snow{number}")
        bob.write(f"Line {number}.")
        meet(ann, bob)
    assert ann.told() == {
        "Chapter 1": ["Snow2 fell on the slates.", *TEXT[1:], "Line 0.", "Line 1.", "Line 2."]
    }


@pytest.mark.parametrize("in_step", [True, False])
def test_a_tail_that_crosses_the_base_is_kept_only_while_it_is_short(new_copy, ann, monkeypatch, in_step):
    bob = new_copy().join(ann, "Bob")
    with monkeypatch.context() as patch:
        patch.setattr(keeping, "_LONGEST_TAIL", 1)
        ann.write("In a new base.")
        changes = ann.changes()
    if in_step:
        bob.take(changes)
    bob.write("In the tail.")
    ann.take(bob.changes())
    assert replicas.load(ann.campaign.read, "tail")
    ann.write("\n\n".join(f"Paragraph {number} of a long chapter." for number in range(100)))
    ann.changes()
    assert bool(replicas.load(ann.campaign.read, "tail")) == in_step
    meet(ann, bob)
    assert len(bob.told()["Chapter 1"]) == len(TEXT) + 102


def test_a_damaged_replica_is_named_and_after_a_repair_nothing_is_doubled(new_copy, ann):
    bob = new_copy().join(ann, "Bob")
    base = bytearray(replicas.load(ann.campaign.read, "base"))
    base[len(base) // 2] ^= 1
    replicas.save(ann.campaign.read, "base", bytes(base))
    ann.write("Ann wrote meanwhile.")
    bob.write("So did Bob.")
    with pytest.raises(Damaged, match="check --repair"):
        ann.changes()
    assert b"Ann wrote meanwhile." in export_archive(ann.campaign)
    assert [finding.mendable for finding in checking.check(ann.journal)] == [True]
    checking.repair(ann.campaign)
    meet(ann, bob)
    assert sorted(bob.told()["Chapter 1"]) == sorted([*TEXT, "Ann wrote meanwhile.", "So did Bob."])


@pytest.mark.parametrize("meanwhile", ["nothing", "Bob edits it", "Ann edits it"])
def test_nor_is_a_paragraph_that_was_on_its_way_at_the_repair(new_copy, ann, meanwhile):
    bob, text = new_copy().join(ann, "Bob"), "It was the first frost."
    early = bob.changes()
    bob.write("It was")
    bob.changes()
    bob.retype("It was", f"{text}\n\nYes.")
    ann.take(bob.changes())
    replicas.save(ann.campaign.read, "base", b"damaged")
    checking.repair(ann.campaign)
    ann.take(early)
    if meanwhile != "nothing":
        (bob if meanwhile == "Bob edits it" else ann).retype("first", "last")
    meet(ann, bob)
    assert bob.told()["Chapter 1"] == [
        *TEXT,
        text if meanwhile == "nothing" else "It was the last frost.",
        "Yes.",
    ]


def test_a_paragraph_parted_just_before_a_repair_keeps_both_halves(new_copy, ann):
    bob = new_copy().join(ann, "Bob")
    early = bob.changes()
    ann.retype("rang nine", "rang\n\nnine")
    bob.take(ann.changes())
    replicas.save(ann.campaign.read, "base", b"damaged")
    checking.repair(ann.campaign)
    ann.take(early)
    meet(ann, bob)
    assert bob.told()["Chapter 1"] == [TEXT[0], "The bell rang", "nine times.", TEXT[2]]


def test_a_paragraph_pasted_back_just_before_a_repair_stays(new_copy, ann):
    bob = new_copy().join(ann, "Bob")
    ann.retype(f"{TEXT[1]}\n\n", "")
    bob.take(ann.changes())
    ann.retype(TEXT[2], f"{TEXT[1]}\n\n{TEXT[2]}")
    replicas.save(ann.campaign.read, "base", b"damaged")
    checking.repair(ann.campaign)
    ann.take(bob.changes())
    meet(ann, bob)
    assert bob.told() == {"Chapter 1": TEXT}


def test_what_is_typed_while_the_replica_begins_is_saved_at_once_and_sent(new_copy, ann, monkeypatch):
    begin = outgoing.begin

    def begin_slowly(*arguments):
        begin(*arguments)
        with Journal(ann.journal.store.path) as journal:
            Draft(journal.campaign("Bell"), 1).save(["\n\n".join([*TEXT[1:], "Typed."])], patience=0)

    monkeypatch.setattr(outgoing, "begin", begin_slowly)
    assert new_copy().join(ann, "Bob").told() == {"Chapter 1": [*TEXT[1:], "Typed."]}


def test_joining_opens_the_last_chapter_with_anything_in_it(new_copy, ann):
    chapters.add(ann.campaign, "Only planned")
    assert new_copy().join(ann, "Bob").campaign.chapter().title == "Chapter 1"


def test_an_archive_whose_replica_is_damaged_still_restores(new_copy, ann):
    file = json.loads(export_archive(ann.campaign))
    file["replica"] = file["replica"][:-40]
    remarks = import_archive((bob := new_copy()).journal, "Bell", json.dumps(file).encode())
    assert "replica is damaged" in remarks[0]
    bob.write("More.")
    meet(ann, bob)
    assert ann.told() == {"Chapter 1": [*TEXT, "More."]}
