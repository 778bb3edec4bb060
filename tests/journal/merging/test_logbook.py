"""Long values go wherever their operations go, and nowhere else."""

import pytest

from journal_tui.journal.merging import logbook, long_values
from journal_tui.journal.merging.logbook import Logbook

ANN, BOB = f"{1:016x}", f"{2:016x}"


def begun(device):
    book = Logbook()
    book.loro.peer_id = int(device, 16)
    return book


def write(book, *words):
    for word in words:
        book.loro.get_map("words").insert(word, book.ticket_for(long(word)))


def long(word):
    return f"<{word}>".encode() * 9


def words_in(book):
    tickets = book.loro.get_map("words").get_value()
    assert {word: book.value(ticket) for word, ticket in tickets.items()} == {w: long(w) for w in tickets}
    return sorted(tickets)


@pytest.fixture(params=[1, 2, 1024])
def ann(request, monkeypatch):
    monkeypatch.setattr(long_values, "_PAGE", request.param)
    write(book := begun(ANN), "one", "two", "three")
    return book


@pytest.mark.parametrize("snapshot_from", [1, 10**9])
def test_the_whole_reads_back_with_every_devices_values(ann, monkeypatch, snapshot_from):
    monkeypatch.setattr(logbook, "SNAPSHOT_FROM", snapshot_from)
    write(bob := begun(BOB), "four")
    ann.take(bob.export({}))
    assert (copy := Logbook()).take(ann.export({})) == {}
    assert words_in(copy) == ["four", "one", "three", "two"]


@pytest.mark.parametrize("known", [0, 1, 2, 3])
def test_changes_from_any_version_hold_just_the_values_written_since(ann, known):
    changes, copy = ann.export({ANN: known}), ann.as_it_was({ANN: known}) if known else Logbook()
    assert [long(word) in changes for word in ("one", "two", "three")] == [at >= known for at in range(3)]
    assert len(words_in(copy)) == known
    copy.take(changes)
    assert words_in(copy) == ["one", "three", "two"]


def test_the_values_of_changes_that_wait_are_kept_for_them_and_not_passed_on(ann):
    copy = Logbook()
    assert copy.take(ann.export({ANN: 2})) == {ANN: 3}
    copy.take(ann.as_it_was({ANN: 1}).export({}))
    assert long("three") not in copy.export({})
    copy.take(ann.as_it_was({ANN: 2}).export({ANN: 1}))
    assert words_in(copy) == ["one", "three", "two"]


def test_a_known_value_is_never_replaced(ann):
    write(impostor := begun(ANN), "other")
    ann.take(impostor.export({}))
    assert words_in(ann) == ["one", "three", "two"]


def test_forks_merge_with_their_values(ann):
    write(fork := ann.fork(), "four")
    write(ann, "five")
    ann.merge(fork)
    assert words_in(fork) == ["four", "one", "three", "two"]
    assert words_in(ann) == ["five", "four", "one", "three", "two"]


def test_changes_cut_short_or_with_any_byte_spoiled_are_refused_whole(ann):
    changes, copy = ann.export({}), Logbook()
    for at in range(len(changes)):
        assert copy.take(changes[:at]) is None
        assert copy.take(changes[:at] + bytes([changes[at] ^ 4]) + changes[at + 1 :]) is None
    assert copy.version == {}
