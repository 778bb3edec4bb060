"""The random tables that a writer adds to a campaign."""

from collections.abc import Sequence

import msgspec

from journal_tui.dice.tables import LINK, RandomTable, TableSet
from journal_tui.journal.campaign import Campaign
from journal_tui.prose.phrases import counted, listed
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.supplies import TABLE_PREFIX


def own_tables(campaign: Campaign) -> TableSet:
    keys = [key for key in campaign.settings if key.startswith(TABLE_PREFIX)]
    return TableSet({key.removeprefix(TABLE_PREFIX): campaign.settings[key] for key in keys})


def shape(table: RandomTable) -> str:
    return f"{table.expression()}, {counted(len(table.rows), 'row')}"


def add(campaign: Campaign, tables: Sequence[RandomTable]) -> list[str]:
    """Each replaces the campaign's table of that name, if there is one. Says what was done."""
    label = f"the table “{tables[0].title}”" if len(tables) == 1 else counted(len(tables), "table")
    told = []
    with campaign.edit(f"adding {label}"):
        before = {slug(name): name for name in own_tables(campaign)}
        for table in tables:
            if replaced := before.get(slug(table.title)):
                campaign.set_setting(TABLE_PREFIX + replaced, None)
            campaign.set_setting(TABLE_PREFIX + table.title, msgspec.to_builtins(table))
            told.append(f"{'Replaced' if replaced else 'Added'} the table “{table.title}” ({shape(table)}).")
    links = (link[1] for table in tables for row in table.ranged_rows() for link in LINK.finditer(row.text))
    known = own_tables(campaign)
    if missing := sorted({f"“{name}”" for name in links if "^" in name and not known.find(name)}):
        told.append(f"Some rows roll on {listed(missing[:5])}, which the campaign doesn't have yet.")
    return told


def example(tables: Sequence[RandomTable], other: Sequence[RandomTable]) -> str:
    """A roll that shows how this reading of a file differs from another."""
    table = next((one for one, two in zip(tables, other, strict=False) if one != two), tables[0])
    row = table.ranged_rows()[:2][-1]
    return f"a roll of {row.low} gives “{row.text}”"


def remove(campaign: Campaign, name: str) -> str:
    """Returns the table's full name."""
    found = own_tables(campaign).require(name)
    with campaign.edit(f"removing the table “{found}”"):
        campaign.set_setting(TABLE_PREFIX + found, None)
    return found
