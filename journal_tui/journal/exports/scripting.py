"""An export as the command line and the Python API ask for one: by names, and by the name of its file."""

from pathlib import Path
from typing import Any

import msgspec

from journal_tui.errors import Refusal
from journal_tui.formats.registry import FORMAT_TITLES
from journal_tui.journal import pictures
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.exports.export_options import ExportOptions, set_publishing
from journal_tui.journal.layout import set_one_enter
from journal_tui.journal.play.sheets import find_person

_NOT_WRITTEN = {"pdf": "html or docx", "doc": "docx", "odt": "docx", "rtf": "docx", "mobi": "epub"}
"""Extensions that promise something other than Markdown, and the nearest formats."""


def options_from(
    campaign: Campaign,
    chapter: int | str | None = None,
    through: int | str | None = None,
    every: bool = False,
    pov: str | None = None,
    **given: Any,
) -> ExportOptions:
    if (chapter is not None) + (through is not None) + every > 1:
        raise Refusal("Give only one of chapter, through and all.")
    given["format"] = given.get("format") or _format_of(given.get("out"))
    if pov is not None:
        given["pov"] = find_person(campaign, pov)
    if (named := through if chapter is None else chapter) is not None:
        given["scope"] = "through" if chapter is None else "chapter"
        given["chapter"] = campaign.chapter(str(named)).id
    elif every:
        given["scope"] = "all"
    try:
        return msgspec.convert(given, ExportOptions)
    except msgspec.ValidationError as mistake:
        raise Refusal(f"That export can't be made: {mistake}.") from None


def remember(campaign: Campaign, one_enter: bool | None = None, **facts: str) -> None:
    """What the campaign's books are to say. A cover is given as its file."""
    with campaign.edit():
        if one_enter is not None:
            set_one_enter(campaign, one_enter)
        if cover := facts.get("cover"):
            facts["cover"] = pictures.keep(campaign, pictures.from_file(ExportOptions(out=cover).path))
        set_publishing(campaign, **facts)


def _format_of(out: str | None) -> str:
    extension = Path(out or "").suffix.lower().removeprefix(".")
    if extension in _NOT_WRITTEN and not ExportOptions(out=out).to_folder:
        raise Refusal(
            f"There is no {extension} format; export {_NOT_WRITTEN[extension]}, and save that as one."
        )
    return "html" if extension == "htm" else extension if extension in FORMAT_TITLES else "md"
