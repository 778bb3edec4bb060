"""The pictures that a campaign keeps."""

from pathlib import Path

from journal_tui.errors import Refusal
from journal_tui.files import reason
from journal_tui.formats.pictures import LARGEST_PICTURE, Picture, read_picture, recognised
from journal_tui.journal import entries
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.notebook import pages
from journal_tui.prose.pictures import ADDRESS, find_pictures, portrait_in, spell_picture
from journal_tui.storage import pictures


def from_file(path: Path) -> Picture:
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"“{path}” is not a picture's file.")
        with path.open("rb") as file:
            return read_picture(file.read(LARGEST_PICTURE + 1), path.name)
    except OSError as error:
        raise Refusal(f"Could not read “{path}”: {reason(error)}.") from error


def keep(campaign: Campaign, picture: Picture) -> str:
    """Returns its address."""
    with campaign.edit():
        pictures.add(campaign.read, picture.data)
    return picture.address


def find(campaign: Campaign, address: str) -> Picture | None:
    named = ADDRESS.fullmatch(address)
    data = named and pictures.starting_with(campaign.read, named[1])
    return recognised(data) if data else None


def copy_to(target: Campaign, source: Campaign, text: str) -> None:
    """Those that a text needs, when it goes to another campaign."""
    for picture in filter(None, (find(source, each.address) for each in find_pictures(text))):
        keep(target, picture)


def portrait_of(campaign: Campaign, who: str) -> str:
    found = portrait_in(pages.text_of(campaign, who))
    return found.address if found else ""


def set_portrait(campaign: Campaign, who: str, picture: Picture, caption: str = "") -> None:
    """It becomes the first line of their page, in place of any portrait there."""
    name = campaign.name_of(who)
    with campaign.edit(f"the portrait of {name}") as edit:
        line = spell_picture(caption or name, keep(campaign, picture))
        first = next(
            (each for each in campaign.read.entries(pages.row_for(campaign, who).id) if each.body), None
        )
        if first is None:
            pages.extend(campaign, who, line)
        else:
            old = portrait_in(first.body)
            entries.set_prose(edit, first, line + (first.body[old.end :] if old else f"\n\n{first.body}"))
