"""An Obsidian vault: telling its story from its other notes, and reading a note as a page."""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from journal_tui.formats.iron_vault.notes import split_note
from journal_tui.formats.passages import trimmed
from journal_tui.formats.reading.chapter_names import read_name
from journal_tui.formats.reading.front_matter import read_front_matter
from journal_tui.formats.reading.intake import Intake
from journal_tui.formats.reading.tidying import tidy_note
from journal_tui.formats.sources import SourceFile
from journal_tui.prose.text import clean_line, name_key

_NUMBERING = r"[\d\W_]*"
_STORY_FOLDER = re.compile(
    rf"{_NUMBERING}(?:journals?|sessions?|chapters?|story|logs?|manuscript|drafts?|novel|scenes|episodes"
    r"|(?:book|part|act|volume|season)(?: \w+)?)"
)
_NOTES_FOLDER = re.compile(
    rf"{_NUMBERING}(?:notes?|lore|wiki|world\w*|research|references?|rules|plans?|planning|ideas|daily\b.*"
    r"|characters|cast|people|npcs?|places|locations|factions|items|things|bestiary|history|timeline)"
)
_TEMPLATES = re.compile(rf"{_NUMBERING}templates?")
_NUMBERED = re.compile(r"(?:scene[ _-]+)?\d{1,3}(?!\d)", re.I)
_TAGS_PROPERTY = re.compile(r"^tags?[ \t]*:.*\n(?:[ \t]*- .*\n|[ \t]+.*\n)*", re.MULTILINE)
_TAG_IN_TEXT = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)


class NotePage(NamedTuple):
    title: str
    tags: list[str]
    text: str
    source: SourceFile


def vault_around(path: Path) -> Path | None:
    """The vault that it is, or is in."""
    try:
        whole = path.resolve()
        return next((each for each in (whole, *whole.parents) if (each / ".obsidian").is_dir()), None)
    except OSError:
        return None


def is_template(name: str) -> bool:
    return any(map(_TEMPLATES.fullmatch, _folders(name)))


def story_among(notes: dict[str, SourceFile]) -> set[str]:
    """The names of those in a folder such as Chapters; or if there is none, of those named like chapters."""
    outside_notes = [name for name in notes if _filed_as(name) != "notes"]
    if filed := {name for name in outside_notes if _filed_as(name) == "story"}:
        return filed
    return {
        name
        for name in outside_notes
        if _is_named_like_a_chapter(PurePosixPath(name).stem)
        or "order" in read_front_matter(notes[name].text).facts
    }


def _is_named_like_a_chapter(stem: str) -> bool:
    name = read_name(stem)
    # A vault's “Glossary” or “Introduction” is as likely to be one of its notes.
    return (name is not None and (name.kind != "end" or abs(name.number) == 1)) or bool(_NUMBERED.match(stem))


def is_filed_with_notes(name: str) -> bool:
    return _filed_as(name) == "notes"


def _filed_as(name: str) -> str:
    """The innermost folder that says."""
    for folder in reversed(_folders(name)):
        if _STORY_FOLDER.fullmatch(folder) or _NOTES_FOLDER.fullmatch(folder):
            return "story" if _STORY_FOLDER.fullmatch(folder) else "notes"
    return ""


def _folders(name: str) -> list[str]:
    return [part.casefold() for part in PurePosixPath(name).parts[:-1]]


def read_pages(notes: list[SourceFile], intake: Intake) -> list[NotePage]:
    """Links go by a file's name, so that is the title. A second file of one name gets its folder's too."""
    pages, taken = [], set[str]()
    for source in sorted(notes, key=lambda source: len(source.path.parts)):
        stem = clean_line(source.path.stem) or "Untitled"
        titles = (stem, f"{stem} ({clean_line(source.path.parent.name)})", f"{stem} ({len(taken) + 1})")
        title = next((each for each in titles if name_key(each) not in taken), titles[-1])
        taken.add(name_key(title))
        tags, text = _read_note(source.text, stem)
        file = intake.files[source.path]
        pages.append(NotePage(title, tags, text if file.is_word else tidy_note(text, file), source))
    return pages


def _read_note(text: str, title: str) -> tuple[list[str], str]:
    """Its tags and its text. Every other property stays, as typed, at the top."""
    facts, body = split_note(text)
    given = facts.get("tags", facts.get("tag"))
    listed = given if isinstance(given, list) else re.split(r"[,\s]+", str(given or ""))
    tags = [str(tag) for tag in listed if isinstance(tag, str | int)]
    properties = "".join(text[: len(text) - len(body)].strip().splitlines(keepends=True)[1:-1])
    if len(tags) == len(listed) and not isinstance(given, dict):
        properties = _TAGS_PROPERTY.sub("", properties)
    tags += _TAG_IN_TEXT.findall(_CODE.sub("", body)) if "#" in body else []
    first, _, rest = trimmed(body).partition("\n")
    body = rest if first.startswith("# ") and name_key(first[2:]) == name_key(title) else body
    return tags, "\n\n".join(filter(None, map(trimmed, (properties, body))))
