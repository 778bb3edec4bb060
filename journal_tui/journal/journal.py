"""A journal file, and the campaigns in it."""

import time
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, NamedTuple, Self

from journal_tui.errors import Refusal, suggestion
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.names import numbered, read_name, same_name
from journal_tui.paths import default_journal
from journal_tui.storage import reader
from journal_tui.storage.mapping import CAMPAIGNS
from journal_tui.storage.store import Store
from journal_tui.story.rows import CampaignRow, Chapter, Shelf, new_uid

if TYPE_CHECKING:
    from journal_tui.rules.interface.system import Pack

FIRST_TITLE = "Chapter 1"


class Summary(NamedTuple):
    row: CampaignRow
    chapters: int
    words: int


class Journal:
    def __init__(self, path: Path | None = None) -> None:
        self.store = Store(path or default_journal())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.store.close()

    def campaigns(self, shelf: Shelf = Shelf.LIVE) -> list[CampaignRow]:
        """The one opened last comes first."""
        return sorted(reader.campaigns(self.store, shelf), key=lambda row: -row.opened)

    def summaries(self) -> list[Summary]:
        return [Summary(row, *reader.Reader(self.store, row.id).totals()) for row in self.campaigns()]

    def find(self, name: str) -> Campaign | None:
        rows = [row for row in self.campaigns() if same_name(row.name, name)]
        return self.open(rows[0]) if rows else None

    def campaign(self, name: str) -> Campaign:
        if found := self.find(name):
            return found
        names = [row.name for row in self.campaigns()]
        raise Refusal(f"There is no campaign called “{name}”.{suggestion(name, names)}")

    def open(self, row: CampaignRow) -> Campaign:
        return Campaign(self.store, row.id)

    def create(
        self,
        name: str,
        rules: "str | Pack",
        first_chapter: str | None = FIRST_TITLE,
        uid: str | None = None,
        also: Sequence[str] = (),
    ) -> Campaign:
        """A campaign with its own copy of a pack, and of each companion.

        Without a first chapter, the caller must add one.
        """
        from journal_tui.journal import companions
        from journal_tui.storage.packs import read_pack

        pack = read_pack(rules) if isinstance(rules, str) else rules
        with self.store.writing():
            row = CampaignRow(
                uid=uid or new_uid(), name=self._free_name(name), rules=pack["id"], opened=time.time()
            )
            campaign = self.open(CAMPAIGNS.insert(self.store, row))
            with campaign.edit() as edit:
                campaign.set_setting(PACK, pack)
                for pack_id in also:
                    companions.add(campaign, pack_id)
                if first_chapter is not None:
                    campaign.work_on(edit.insert(Chapter(title=first_chapter, pov_follows=True)).id)
        return campaign

    def rename(self, campaign: Campaign, name: str) -> None:
        with campaign.edit() as edit:
            edit.update(campaign.row, name=self._free_name(name, campaign.id))

    def trash(self, campaign: Campaign) -> None:
        with campaign.edit() as edit:
            edit.update(campaign.row, shelf=Shelf.TRASH)

    def restore(self, campaign: Campaign) -> None:
        """Out of the trash, with a number after its name if another has taken that."""
        with campaign.edit() as edit:
            edit.update(campaign.row, shelf=Shelf.LIVE, name=self.unused_name(campaign.name))

    def unused_name(self, wanted: str) -> str:
        return numbered(wanted, self.find)

    def _free_name(self, name: str, own: int | None = None) -> str:
        name = read_name(name, "A campaign")
        if (taken := self.find(name)) and taken.id != own:
            raise Refusal(f"There is a campaign called “{taken.name}” already.")
        return name
