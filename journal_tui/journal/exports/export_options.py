"""What to export and how, and the choices that a campaign remembers."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from journal_tui.errors import Refusal
from journal_tui.formats.manuscript import Mechanics, RollPlace, Style
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.fields import merged
from journal_tui.journal.language import set_language
from journal_tui.prose.text import clean_line, clean_text

Scope = Literal["main", "chapter", "through", "all"]

_PUBLISHING = "publishing"
BOOK_SETTINGS = {
    "subtitle": "book/subtitle",
    "dedication": "book/dedication",
    "authors_note": "book/author's note",
    "cover": "book/cover",
}
"""Each is a setting of its own, so that two writers can change one each and both be kept."""
_SMALLEST_POST = 200


class ExportOptions(Struct, frozen=True, kw_only=True, omit_defaults=True):
    scope: Scope = "main"
    chapter: int | None = None
    """For the scopes "chapter" and "through". By default the one last worked on."""
    pov: str | None = None
    """A person's id, to keep only their chapters."""
    format: str = "md"
    mechanics: Mechanics = "brief"
    out: str | None = None
    """A file; or a folder, if it is one or ends in a slash."""
    sheets: bool = False
    """The player characters' sheets at the end of the scope, in place of the story."""
    portable: bool = False
    editable: bool = False
    front_matter: bool = False
    contents: bool = False
    cast: bool = False
    pages: bool = False
    """The notebook, as an appendix."""
    keep_links: bool = False
    """In Markdown as typed, `[[links]]` keep their brackets even though the campaign has a notebook."""
    secrets: bool = False
    notes: bool = False
    rolls: RollPlace = "inline"
    typography: bool = True
    """Quotes and dashes as the campaign's language prints them, in HTML, EPUB and Word."""
    pictures: bool = True
    for_posting: bool = False
    """Markdown's footnotes are plain numbers, as a post may be cut between a mark and its text."""
    previously: bool = False
    """Each chapter begins with a line about the one before."""
    follow: bool = False
    """Keep the folder up to date from now on."""
    force: bool = False

    @property
    def style(self) -> Style:
        return Style(**{name: getattr(self, name) for name in Style.__struct_fields__})

    @property
    def path(self) -> Path:
        try:
            return Path(self.out or "").expanduser()
        except RuntimeError:  # "~draft" names no user
            return Path(self.out or "")

    @property
    def to_folder(self) -> bool:
        return self.out is not None and (self.follow or self.out.endswith(("/", "\\")) or self.path.is_dir())


class Publishing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Kept with the campaign: what its books say of it, and how its chapters are posted."""

    author: str = ""
    subtitle: str = ""
    dedication: str = ""
    authors_note: str = ""
    cover: str = ""
    """A picture's address."""
    language: str = ""
    """Only as 1.0.0 left it: see `journal/language.py`."""
    format: str = "bbcode"
    mechanics: Mechanics = "brief"
    rolls: RollPlace = "inline"
    limit: int = 20_000
    """The most characters in one post."""
    previously: bool = False


def publishing(campaign: Campaign) -> Publishing:
    stored = {name: campaign.settings.get(key) for name, key in BOOK_SETTINGS.items()}
    own = {name: text for name, text in stored.items() if isinstance(text, str)}
    try:
        return replace(msgspec.convert(campaign.settings.get(_PUBLISHING, {}), Publishing), **own)
    except msgspec.ValidationError:
        return replace(Publishing(), **own)


def set_publishing(campaign: Campaign, **fields: object) -> None:
    language = fields.pop("language", None)
    wanted = msgspec.convert(asdict(publishing(campaign)) | fields, Publishing)
    if wanted.limit < _SMALLEST_POST:
        raise Refusal(f"A post needs room for at least {_SMALLEST_POST} characters.")
    wanted = replace(wanted, author=clean_line(wanted.author), subtitle=clean_line(wanted.subtitle))
    with campaign.edit():
        if language is not None:
            set_language(campaign, str(language))
        for name, key in BOOK_SETTINGS.items():
            campaign.set_setting(key, clean_text(getattr(wanted, name)) or None)
        campaign.set_setting(_PUBLISHING, replace(wanted, **dict.fromkeys(BOOK_SETTINGS, "")))


def type_authors_note(campaign: Campaign, before: str, text: str) -> str:
    """Stores typing that began from `before`, keeping what another window wrote. Returns what is stored."""
    with campaign.edit():
        stored = publishing(campaign).authors_note
        set_publishing(campaign, authors_note=merged(campaign, before, text, stored))
    return publishing(campaign).authors_note
