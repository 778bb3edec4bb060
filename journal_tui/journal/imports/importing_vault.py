"""The part of an Iron Vault campaign that isn't chapters: its characters, pages, tracks and clocks."""

from journal_tui.formats.iron_vault.campaign import is_vault, read_campaign
from journal_tui.formats.sources import Source, left_out
from journal_tui.journal import chapters
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.entries import add_record
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import FIRST_TITLE
from journal_tui.journal.names import same_name
from journal_tui.journal.notebook import pages
from journal_tui.journal.play.sheets import bring_in
from journal_tui.prose.phrases import counted
from journal_tui.prose.text import name_key
from journal_tui.storage.packs import pack_paths
from journal_tui.story.records import Record
from journal_tui.story.rows import decode_record, encode

_TRACKS_TAKEN = "vaults"
"""The names of the vaults whose tracks and clocks have been imported."""


class Vault:
    def __init__(self, sources: dict[str, Source]) -> None:
        self._files = {name: source.text for name, source in sources.items()}
        self._survey = read_campaign(self._files, None)
        self.journals = [sources[name] for name in self._survey.journals]
        self.lore = [sources[name] for name in self._survey.lore]
        self.rules = self._survey.ruleset if self._survey.ruleset in pack_paths() else "freeform"
        """For a new campaign: its own, if they have been added."""

    @classmethod
    def find(cls, sources: list[Source]) -> "Vault | None":
        named = {source.name: source for source in sources}
        if len(named) < len(sources):
            named = {source.path.as_posix(): source for source in sources}
        return cls(named) if is_vault({name: source.text for name, source in named.items()}) else None

    def settle(self, campaign: Campaign, first_chapter: int | None) -> list[str]:
        """Adds what the campaign lacks, once the chapters are in, and says what that was."""
        pack = campaign.settings[PACK]
        vault = read_campaign(self._files, pack)
        remarks = [*vault.warnings, *left_out(vault.skipped, "not part of the campaign")]
        with campaign.edit() as edit:
            if not len(campaign.tree):
                chapters.add(campaign, FIRST_TITLE)
            start = first_chapter or campaign.chapter().id
            top = next(iter(campaign.read.entries(start)), None) if first_chapter else None
            cast = campaign.live_cast
            twins = {
                new.uid: old.uid for new in vault.people for old in cast if same_name(old.name, new.name)
            }
            titles = {name_key(page.title): page.key for page in pages.every_page(campaign)}
            things = (person for person in vault.people if person.kind == "thing")
            twins |= {new.uid: titles[key] for new in things if (key := name_key(new.name)) in titles}
            added = [edit.insert(person) for person in vault.people if person.uid not in twins]
            for person in added:
                pages.extend(campaign, person.uid, vault.texts[person.uid])
                if person.kind == "pc":
                    bring_in(campaign, Spot(start, top.id if top else None), person.uid)
            taken = campaign.settings.get(_TRACKS_TAKEN, [])
            if vault.opening and vault.name not in taken:
                add_record(edit, Spot(campaign.chapter().id), _about(vault.opening, twins))
                campaign.set_setting(_TRACKS_TAKEN, [*taken, vault.name])
                remarks.append(f"Tracks and clocks brought in: {len(vault.opening.lines) - 1}.")
        heroes = sum(person.kind == "pc" for person in added)
        if added:
            remarks.append(
                f"Added {counted(heroes, 'character')} and {counted(len(added) - heroes, 'cast page')}."
            )
        if twins:
            remarks.append(f"Already in the cast, and left unchanged: {len(twins)}.")
        if heroes and pack.get("system") != "action-roll":
            remarks.append(
                "Sheets are only facts on the characters’ pages. To play on with them, add the game’s"
                " Datasworn file with `rules add`, and import into a new name."
            )
        return remarks


def _about(record: Record, twins: dict[str, str]) -> Record:
    """The record, about the people whom the campaign already had."""
    body = encode(record)
    for new, old in twins.items():
        body = body.replace(new, old)
    return decode_record(body)
