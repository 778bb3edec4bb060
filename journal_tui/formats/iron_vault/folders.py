"""The campaigns of a vault. Each has the folder that its own note is in."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from journal_tui.formats.iron_vault.notes import KIND, split_note, without_links
from journal_tui.prose.text import clean_line

SKIPPED_FOLDER = re.compile(r"\..*|(?:\w*[ _-]?)?templates?|custom content|homebrew")
_CAMPAIGN = re.compile(rf"(?m)^{KIND}: *['\"]?campaign")


class CampaignFolder(NamedTuple):
    name: str
    folder: PurePosixPath


def path_of(given: str) -> PurePosixPath:
    return PurePosixPath(given.replace("\\", "/"))


def is_skipped(path: PurePosixPath) -> bool:
    return any(SKIPPED_FOLDER.fullmatch(part.casefold()) for part in path.parts[:-1])


def campaigns_in(files: Mapping[str, str]) -> list[CampaignFolder]:
    """Two of one name are told apart by their folders."""
    found: dict[PurePosixPath, str] = {}
    for given in sorted(files):
        if _CAMPAIGN.search(files[given]) and not is_skipped(path := path_of(given)):
            facts, _ = split_note(files[given])
            if facts.get(KIND) == "campaign":
                found.setdefault(path.parent, clean_line(without_links(str(facts.get("name") or path.stem))))
    names = [name.casefold() for name in found.values()]
    return [
        CampaignFolder(name if names.count(name.casefold()) == 1 else f"{name} ({folder})", folder)
        for folder, name in found.items()
    ]


def campaign_of(given: str, campaigns: list[CampaignFolder]) -> CampaignFolder | None:
    """None for a note that they all share."""
    around = (each for each in campaigns if path_of(given).is_relative_to(each.folder))
    return max(around, key=lambda each: len(each.folder.parts), default=None)
