"""The pictures that a campaign keeps."""

from pathlib import Path
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.files import reason
from journal_tui.formats.pictures import LARGEST_PICTURE, Picture, read_picture, recognised
from journal_tui.journal import entries
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.notebook import pages
from journal_tui.prose.pictures import ADDRESS, DIGITS, FOLDER, find_pictures, portrait_in, spell_picture
from journal_tui.storage import pictures, steps

_DELETED = "deleted picture/"
"""Starts the key of each one deleted for good, so that a sync doesn't bring it back."""


class Unused(NamedTuple):
    """No text has this picture's line, so it waits in the trash."""

    digest: str
    size: int

    @property
    def title(self) -> str:
        return f"{FOLDER}/{self.digest[:DIGITS]} ({in_kilobytes(self.size)})"


def in_kilobytes(size: int) -> str:
    return f"{-(-size // 1024):,} KB"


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
        campaign.set_setting(_DELETED + pictures.add(campaign.read, picture.data), None)
    return picture.address


def find(campaign: Campaign, address: str) -> Picture | None:
    named = ADDRESS.fullmatch(address)
    data = named and pictures.starting_with(campaign.read, named[1])
    return recognised(data) if data else None


def unused(campaign: Campaign) -> list[Unused]:
    """The latest first. A passage or chapter in the trash still counts as using its pictures."""
    held = pictures.sizes(campaign.read)
    used = _in_use(campaign) if held else set()
    return [Unused(digest, size) for digest, size in held.items() if digest[:DIGITS] not in used]


def picture_of(campaign: Campaign, spare: Unused) -> Picture:
    if not (picture := recognised(pictures.get(campaign.read, spare.digest) or b"")):
        raise Refusal("That picture is damaged, or no longer in the journal.")
    return picture


def delete_for_good(campaign: Campaign, spare: Unused) -> None:
    with campaign.edit() as edit:
        if spare not in unused(campaign):
            raise Refusal("That picture is no longer in the trash.")
        steps.clear(edit)  # or an undo would bring its line back without it
        pictures.remove(campaign.read, spare.digest)
        campaign.set_setting(_DELETED + spare.digest, True)


def purge(campaign: Campaign) -> list[Unused]:
    """Deletes for good all that are unused, and returns them."""
    with campaign.edit():
        for each in (spare := unused(campaign)):
            delete_for_good(campaign, each)
    return spare


def follow_deletions(campaign: Campaign) -> set[str]:
    """Deletes what other copies have, unless some text here uses it. Returns the digests that are gone."""
    deleted = {key.removeprefix(_DELETED) for key in campaign.settings if key.startswith(_DELETED)}
    if not deleted:
        return deleted
    with campaign.edit():
        used = _in_use(campaign)
        gone = {digest for digest in deleted if digest[:DIGITS] not in used}
        for digest in deleted - gone:
            campaign.set_setting(_DELETED + digest, None)
        for digest in gone.intersection(pictures.digests(campaign.read)):
            pictures.remove(campaign.read, digest)
    return gone


def _in_use(campaign: Campaign) -> set[str]:
    texts = pictures.texts_with(campaign.read, f"{FOLDER}/")
    return {found[1] for text in texts for found in ADDRESS.finditer(text)}


def attach(
    campaign: Campaign,
    picture: Picture,
    caption: str = "",
    chapter: int | None = None,
    page: str | None = None,
) -> None:
    """At the end of a chapter, or of the page with that title."""
    with campaign.edit():
        text = spell_picture(caption, keep(campaign, picture))
        if page is None:
            entries.write(campaign, campaign.chapter(chapter).id, text)
        elif found := pages.titled(campaign, page):
            pages.write(campaign, found.key, text)
        else:
            raise pages.missing(campaign, page)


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
