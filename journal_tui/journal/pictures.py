"""The pictures that a campaign keeps."""

from pathlib import Path

from journal_tui.errors import Refusal
from journal_tui.files import reason
from journal_tui.formats.pictures import LARGEST_PICTURE, Picture, read_picture, recognised
from journal_tui.journal.campaign import Campaign
from journal_tui.prose.pictures import ADDRESS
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
