"""How much room a year of daily writing takes. Run: python -m benchmarks.year [DAYS] [FOLDER]

Each day has 1,000 words and ten rolls in a chapter that lasts a week, typed through the editor's own save
path, with three pauses, a Ctrl+S, a deleted paragraph and a few words changed. The clock is simulated.
"""

import random
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from benchmarks.campaigns import Players, Prose, bring_cast
from journal_tui.journal import chapters, entries
from journal_tui.journal.archives.archive import export_archive
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.draft import Draft
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal
from journal_tui.journal.writing.searching import Searcher
from journal_tui.storage import backups, revisions
from journal_tui.storage.thinning import DAY, HOUR, surplus

NAME = "Year"
_EVENING = 1_800_000_000 // DAY * DAY + 19 * HOUR


class Writer:
    def __init__(self, campaign: Campaign) -> None:
        self.now = float(_EVENING)
        self._campaign, self._chance = campaign, random.Random(1)
        self._prose = Prose(self._chance)
        self._players = Players(campaign, bring_cast(campaign, Spot(campaign.chapter().id), 30), self._chance)
        self._searcher = Searcher(campaign)

    def write_a_day(self, day: int) -> None:
        campaign = self._campaign
        self.now = _EVENING + day * DAY
        if day and day % 7 == 0:
            chapters.add(campaign, f"Week {day // 7 + 1}")
        draft = Draft(campaign, campaign.chapter().id)
        for scene in range(10):
            self.now += 400 if scene % 3 == 2 else 60
            if scene == 4:
                kept = draft.blocks()
                self._type(draft, self._prose.passage(40))
                self._save(draft, kept)
            self._type(draft, self._prose.passage(100))
            with campaign.edit("a move", draft.chapter) as edit:
                entries.add_record(edit, Spot(draft.chapter), self._players.next_record())
            draft.reload()
        self._change_a_word(draft)
        with campaign.store.writing():
            revisions.cut(campaign.read, draft.chapter, "saved by hand")
        self._change_a_word(draft)
        with campaign.store.writing():
            revisions.cut(campaign.read, draft.chapter, revisions.ON_LEAVING)

    def _type(self, draft: Draft, text: str) -> None:
        before = draft.blocks()
        for quarter in range(1, 5):
            self._save(draft, [*before, text[: len(text) * quarter // 4]])

    def _change_a_word(self, draft: Draft) -> None:
        blocks = draft.blocks()
        index = self._chance.choice([index for index, block in enumerate(blocks) if isinstance(block, str)])
        blocks[index] = str(blocks[index]).replace(" ", " quite ", 1)
        self._save(draft, blocks)

    def _save(self, draft: Draft, blocks: list[str | int]) -> None:
        self.now += 30
        draft.save(blocks)
        self._searcher.catch_up()


def lasting_backups(days: int) -> set[int]:
    """The days whose backup thinning would leave, so that the others needn't be made."""
    kept: list[float] = []
    for made in (_EVENING + day * DAY + half * HOUR / 2 for day in range(days) for half in (1, 2)):
        kept.insert(0, made)
        for index in reversed(surplus(kept, made, backups._LATEST, backups._TIERS)):
            del kept[index]
    return {int(made) for made in kept}


def build(path: Path, days: int) -> None:
    lasting, local_time = lasting_backups(days), time.strftime
    with Journal(path) as journal:
        journal.store.run("PRAGMA synchronous = off")
        writer = Writer(journal.create(NAME, "boarbristle"))
        with (
            mock.patch("time.time", lambda: writer.now),
            mock.patch(
                "time.strftime", lambda form, *at: local_time(form, *at or [time.localtime(writer.now)])
            ),
        ):
            for day in range(days):
                writer.write_a_day(day)
                for half in (1, 2):
                    writer.now = _EVENING + day * DAY + half * HOUR / 2
                    if writer.now in lasting:
                        backups.make_automatic(path)


def report(path: Path) -> None:
    print(f"journal: {path.stat().st_size / 1e6:.1f} MB")
    with Journal(path) as journal:
        campaign, store = journal.campaign(NAME), journal.store
        tables = "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name)"
        tables += " GROUP BY 1 ORDER BY 2 DESC"
        print("  " + ", ".join(f"{table} {size / 1e6:.1f}" for table, size in store.rows(tables)[:6]))
        print(f"revisions: {store.value('SELECT count(*) FROM revision'):,}")
        kept = [file.stat().st_size for file in backups.folder(path).rglob("*") if file.is_file()]
        print(f"automatic backups: {len(kept)}, {sum(kept) / 1e6:.0f} MB")
        print(f"a roll, all told: {_cost_of_a_roll(campaign):.0f} bytes")
        print(f"a one-word revision of a 7,000-word chapter: {_cost_of_a_revision(campaign):.0f} bytes")


def _used(campaign: Campaign) -> int:
    pages = "SELECT (page_count - freelist_count) * page_size"
    return int(
        campaign.store.value(f"{pages} FROM pragma_page_count, pragma_freelist_count, pragma_page_size")
    )


def _cost_of_a_roll(campaign: Campaign, count: int = 1000) -> float:
    """With its undo step, its indexes and its place in the search index."""
    from journal_tui.journal.play.sheets import state_at

    spot = Spot(chapters.add(campaign, "Rolls").id)
    players, before = Players(campaign, state_at(campaign, spot), random.Random(2)), _used(campaign)
    for _ in range(count):
        with campaign.edit("Tess's Magic Duel", spot.chapter) as edit:
            entries.add_record(edit, spot, players.next_record())
    Searcher(campaign).catch_up()
    return (_used(campaign) - before) / count


def _cost_of_a_revision(campaign: Campaign, count: int = 40) -> float:
    chapter = chapters.add(campaign, "Revised").id
    entry = entries.write(campaign, chapter, Prose(random.Random(3)).passage(7000))
    words = entry.body.split(" ")
    with campaign.edit() as edit:
        revisions.cut(campaign.read, chapter, "saved by hand")
        before = _used(campaign)
        for number in range(count):
            words[number * 150] = "changed"
            entries.set_prose(edit, entry, " ".join(words), undoable=False)
            revisions.cut(campaign.read, chapter, "saved by hand")
    return (_used(campaign) - before) / count


def main(days: int, folder: Path) -> None:
    path = folder / "year.db"
    build(path, days)
    with Journal(backups.make_at(path, folder / "copy.db")) as copy:
        (folder / "year.json").write_bytes(archive := export_archive(copy.campaign(NAME)))
    print(f"archive: {len(archive) / 1e6:.1f} MB")
    report(path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 365, Path(sys.argv[2] if sys.argv[2:] else scratch))
