import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from journal_tui.errors import Refusal
from journal_tui.journal import chapters, entries, undoing
from journal_tui.journal.archives.archive import export_archive, import_archive
from journal_tui.journal.journal import Journal
from journal_tui.journal.merging import conflicts
from journal_tui.journal.play import scripted
from journal_tui.storage import revisions, tallies
from journal_tui.story.rows import Shelf
from tests.support.copies import story
from tests.support.own_rules import save

VERSION_1 = Path(__file__).with_name("archive-version-1.json")


class Copy:
    def __init__(self, journal):
        self.journal = journal
        journal.store.run("PRAGMA synchronous = off")

    @property
    def campaign(self):
        return self.journal.campaign("Bell")

    def send(self):
        return export_archive(self.campaign)

    def take(self, data):
        return import_archive(self.journal, "Bell", data)

    def titles(self):
        campaign = self.campaign
        return [campaign.chapter(each).title for each in campaign.tree.line()]

    def entries(self, title="Chapter 1"):
        return self.campaign.read.entries(self.campaign.chapter(title).id)

    def texts(self, title="Chapter 1"):
        return [entry.body for entry in self.entries(title) if entry.kind == "prose"]

    def write(self, text, title="Chapter 1"):
        entries.write(self.campaign, self.campaign.chapter(title).id, text)

    def rewrite(self, text):
        with self.campaign.edit() as edit:
            entries.set_prose(edit, self.entries()[0], text)

    def change(self, row, **fields):
        with self.campaign.edit() as edit:
            edit.update(row, **fields)


@pytest.fixture
def copies(tmp_path):
    with ExitStack() as stack:
        laptop, desktop = (Copy(stack.enter_context(Journal(tmp_path / name))) for name in ("a.db", "b.db"))
        laptop.journal.create("Bell", "freeform")
        laptop.write("Rain fell.\n\nThe bell rang.\n\nTess woke.")
        desktop.take(laptop.send())
        yield laptop, desktop


def exchange(laptop, desktop):
    """Both send before either takes, as when a synced folder is slow; then each in turn."""
    one, two = laptop.send(), desktop.send()
    laptop.take(two)
    desktop.take(one)
    for _ in range(2):
        desktop.take(laptop.send())
        laptop.take(desktop.send())
    assert story(laptop.campaign) == story(desktop.campaign)


def test_a_new_name_restores_every_sample_exactly(cli, journal, tmp_path):
    cli("demo", "--no-open")
    for number, row in enumerate(journal.campaigns()):
        file, twin = tmp_path / f"{number}.json", f"Twin {number}"
        cli("export", row.name, "--format", "json", "--out", file)
        cli("import", twin, file)
        original, restored = (
            json.loads(file.read_text()),
            json.loads(cli("export", twin, "--format", "json").out),
        )
        assert json.dumps(restored) == json.dumps(original | {"name": twin})
        stories = [cli("export", name, "--all", "--mechanics", "full").out for name in (row.name, twin)]
        assert stories[0].replace(row.name, twin, 1) == stories[1]
        assert cli.show(twin)["characters"] == cli.show(row.name)["characters"]


def test_the_trash_revisions_and_tallies_are_restored_and_local_settings_are_not(copies):
    laptop, desktop = copies
    campaign = laptop.campaign
    with campaign.edit():
        revisions.cut(campaign.read, campaign.chapter().id, "at a pause")
    chapters.trash(campaign, chapters.add(campaign, "Cut"))
    campaign.set_setting("local/place", {"chapter": 1})
    import_archive(desktop.journal, "Other", laptop.send())
    other = desktop.journal.campaign("Other")
    (revision,) = revisions.listed(other.read, other.chapter("Chapter 1").id)
    assert revisions.passages(other.read, revision.id)[0][1].startswith("Rain fell.\n\n")
    assert [chapter.title for chapter in other.read.chapters(Shelf.TRASH)] == ["Cut"]
    assert tallies.today(other.read) == 7
    assert b"local/" not in laptop.send()


def test_a_version_1_archive_still_restores(cli):
    cli("import", "Saved", VERSION_1)
    assert "Rain on the slates." in cli("export", "Saved").out
    assert cli.show("Saved")["last"]["total"] == 9
    assert "Fog" in cli("table", "roll", "Saved", "weather", "--dice", "2").out


def test_newer_work_arrives_and_an_older_archive_never_undoes_it(copies):
    laptop, desktop = copies
    old = laptop.send()
    laptop.rewrite("Snow fell.")
    chapters.describe(laptop.campaign, laptop.campaign.chapter(), title="Snow")
    scripted.play(laptop.campaign, scripted.Script("2d6", dice=[4, 5]))
    desktop.take(laptop.send())
    version = desktop.campaign.row.version
    assert desktop.take(laptop.send()) == ["“Bell” is up to date already."]
    assert desktop.campaign.row.version == version
    desktop.take(old)
    assert desktop.texts("Snow") == ["Snow fell."]
    assert desktop.entries("Snow")[-1].record.roll.total == 9
    undoing.undo(laptop.campaign)
    desktop.take(laptop.send())
    assert [entry.kind for entry in desktop.entries("Snow")] == ["prose"]


def test_going_back_to_an_earlier_text_is_newer_work(copies):
    laptop, desktop = copies
    (first,) = laptop.texts()
    for text in ("Snow fell.", first):
        laptop.rewrite(text)
        desktop.take(laptop.send())
    assert desktop.texts() == [first]


def test_edits_of_different_paragraphs_both_apply(copies):
    laptop, desktop = copies
    for number in range(20):
        laptop.rewrite(f"Snow fell {number}.\n\nThe bell rang.\n\nTess woke.")
        laptop.send()
    desktop.rewrite("Rain fell.\n\nThe bell rang.\n\nTess slept.")
    exchange(laptop, desktop)
    assert laptop.texts() == ["Snow fell 19.\n\nThe bell rang.\n\nTess slept."]


def test_what_both_changed_is_kept_in_both_versions(copies):
    laptop, desktop = copies
    for copy, word in zip(copies, ("Snow", "Hail"), strict=True):
        copy.rewrite(f"{word} fell.")
        copy.campaign.set_setting("table/Sky", {"title": "Sky", "rows": [word]})
        chapters.describe(copy.campaign, copy.campaign.chapter(), title=word)
    assert "both versions" in laptop.take(desktop.send())[0]
    exchange(laptop, desktop)
    (text,) = desktop.texts(desktop.titles()[0])
    assert text.count("Snow fell.") == text.count("Hail fell.") == 1
    assert sorted(desktop.titles()[0].split(" / ")) == ["Hail", "Snow"]
    title, _, table = conflicts.find(desktop.campaign)
    assert sorted(choice.text for choice in title.choices) == ["Hail", "Snow"]
    assert sorted(choice.text for choice in table.choices) == ['rows: ["Hail"]', 'rows: ["Snow"]']


def test_a_roll_changed_in_both_counts_once_and_either_version_can_be_taken(copies):
    laptop, desktop = copies
    scripted.play(laptop.campaign, scripted.Script("2d6", dice=[4, 5]))
    desktop.take(laptop.send())
    for copy, total in zip(copies, (2, 12), strict=True):
        card = copy.entries()[-1]
        copy.change(card, body=card.body.replace('"total":9', f'"total":{total}'))
    exchange(laptop, desktop)
    (shown,), (conflict,) = laptop.campaign.read.entries_of_kind("record"), conflicts.find(laptop.campaign)
    conflicts.take(laptop.campaign, conflict, 1)
    exchange(laptop, desktop)
    (taken,) = desktop.campaign.read.entries_of_kind("record")
    assert {shown.record.roll.total, taken.record.roll.total} == {2, 12}
    assert not conflicts.find(desktop.campaign)


def test_what_each_added_to_a_chapter_stays_in_one_piece(copies):
    laptop, desktop = copies
    for copy, letter in zip(copies, "LD", strict=True):
        for number in "123":
            copy.write(letter + number)
    chapters.add(laptop.campaign, "Two")
    laptop.write("Two more.", "Two")
    exchange(laptop, desktop)
    assert "".join("".join(laptop.texts()).partition("woke.")[2].split()) in ("L1L2L3D1D2D3", "D1D2D3L1L2L3")
    assert tallies.today(laptop.campaign.read) == 7 + 3 + 3 + 2


@pytest.mark.parametrize("ending", [[], ["End"]])
def test_chapters_added_at_one_place_in_both_are_all_on_the_main_line(copies, ending):
    laptop, desktop = copies
    for title in ending:
        chapters.add(laptop.campaign, title)
    desktop.take(laptop.send())
    for copy, letter in zip(copies, "LD", strict=True):
        first = chapters.add(copy.campaign, f"{letter}1", after=copy.campaign.chapter("Chapter 1").id)
        chapters.add(copy.campaign, f"{letter}2", after=first.id)
    exchange(laptop, desktop)
    middles = (["L1", "L2", "D1", "D2"], ["D1", "D2", "L1", "L2"])
    assert laptop.titles() == desktop.titles()
    assert laptop.titles() in [["Chapter 1", *middle, *ending] for middle in middles]


def test_a_deletion_arrives_unless_the_other_copy_wrote_there(copies):
    laptop, desktop = copies
    for title in ("Dropped", "Wanted"):
        chapters.add(laptop.campaign, title)
    desktop.take(laptop.send())
    for title in ("Dropped", "Wanted"):
        chapters.trash(laptop.campaign, laptop.campaign.chapter(title))
    desktop.write("More.", "Wanted")
    exchange(laptop, desktop)
    assert laptop.titles() == ["Chapter 1", "Wanted"]


def test_moves_added_in_both_copies_are_all_there(copies):
    laptop, desktop = copies
    laptop.journal.trash(laptop.campaign)
    desktop.journal.trash(desktop.campaign)
    laptop.journal.create("Bell", "boarbristle")
    desktop.take(laptop.send())
    for copy, name in zip(copies, ("Ring", "Toll"), strict=True):
        save(copy.campaign, "moves", name)
    exchange(laptop, desktop)
    assert {"ring", "toll", "encounter"} <= set(desktop.campaign.referee.game.pack["moves"])
    assert not [key for key in desktop.campaign.settings if "other version" in key]


def test_two_edits_of_one_roll_are_a_conflict_and_never_a_mixture(copies):
    laptop, desktop = copies
    save(laptop.campaign, "moves", "Ring")
    exchange(laptop, desktop)
    save(laptop.campaign, "moves", "Ring", {"dice": "d20"}, old="ring")
    save(desktop.campaign, "moves", "Ring", {"1": "Peal"}, old="ring")
    exchange(laptop, desktop)
    roll = laptop.campaign.own_rules["moves"]["ring"]["roll"]
    assert (roll["dice"], next(iter(roll["results"]))) in (("d20", "strong-hit"), ("2d6", "peal"))
    assert laptop.campaign.own_rules == desktop.campaign.own_rules
    assert len(conflicts.find(laptop.campaign)) == 1


def test_an_archive_edited_by_hand_is_newer(copies):
    laptop, _ = copies
    laptop.take(laptop.send().replace(b"Tess woke", b"Tess ran").replace(b"\n", b"\r\n"))
    assert laptop.texts()[0].endswith("Tess ran.")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data.replace(b'"version": 2', b'"version": 3'), "newer version"),
        (lambda data: data.replace(b'"position": "a0"', b'"position": "a"'), "damaged"),
        (lambda data: data.replace(b'"kind": "prose"', b'"kind": "record"'), "damaged"),
        (lambda data: data.replace(b'"parent": null', b'"parent": "' + b"0" * 32 + b'"'), "damaged"),
        (lambda data: re.sub(rb'"uid": "\w+"', b'"uid": "' + b"0" * 32 + b'"', data), "not a copy"),
        (lambda data: b'{"rows": []}', "not a campaign archive"),
        (lambda data: b"[" * 100_000, "not a campaign archive"),
    ],
)
def test_a_bad_archive_is_refused_and_changes_nothing(copies, spoil, cause):
    laptop, desktop = copies
    laptop.write("New.")
    before = desktop.send()
    with pytest.raises(Refusal, match=cause):
        desktop.take(spoil(laptop.send()))
    assert desktop.send() == before
