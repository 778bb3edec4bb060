"""What a chapter remembers of the file that it came from, so that the next import can compare."""

import os
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from journal_tui.formats.reading.drafts import FileChapter
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.imports.arranging import Arrangement
from journal_tui.story.rows import Chapter

ORIGIN = "imported"
"""The key in its `meta`."""


def origin_of(chapter: Chapter) -> dict[str, str]:
    origin = chapter.meta.get(ORIGIN)
    return origin if isinstance(origin, dict) else {}


def digest(texts: list[str]) -> str:
    return sha256("\n".join(texts).encode()).hexdigest()[:24]


def provenance(draft: FileChapter, answers: Mapping[str, bool]) -> dict[str, str]:
    return {
        "source": _source(draft),
        "file": _file(draft.source.path),
        "answers": " ".join(kind if answer else f"no-{kind}" for kind, answer in answers.items()),
        "joined": " ".join(map(_source, draft.joined)),
    }


class EarlierImports:
    """A file is read again as the writer had it read before, or merging it would undo their choices."""

    def __init__(self, campaign: Campaign | None) -> None:
        self._origins = [origin_of(chapter) for chapter in campaign.read.chapters()] if campaign else []
        self._answers = {origin.get("file"): origin.get("answers", "") for origin in self._origins}

    def answers(self, file: Path) -> dict[str, bool]:
        flags = self._answers.get(_file(file), "").split()
        return {flag.removeprefix("no-"): not flag.startswith("no-") for flag in flags}

    def arrangement(self, drafts: list[FileChapter]) -> Arrangement:
        joins = [[each["source"], *each["joined"].split()] for each in self._origins if each.get("joined")]
        places: dict[str, list[int]] = {}
        for place, draft in enumerate(drafts if joins else ()):
            places.setdefault(_source(draft), []).append(place)
        groups = [[places[key].pop(0) for key in keys if places.get(key)] for keys in joins]
        return Arrangement(join=[group for group in groups if group])


def _file(path: Path) -> str:
    return digest([os.fsencode(path).hex()])[:8]


def _source(draft: FileChapter) -> str:
    return digest([os.fsencode(draft.source.path).hex(), draft.title])
