"""The public Python API: this module and nothing else. docs/python-api.md describes it."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

import msgspec

from journal_tui.errors import JournalError, Refusal
from journal_tui.journal import chapters, entries, undoing
from journal_tui.journal.campaign import Campaign as _Campaign
from journal_tui.journal.exports import exporting
from journal_tui.journal.exports.export_options import ExportOptions
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal as _Journal
from journal_tui.journal.play import scripted, sheets
from journal_tui.journal.play.state import state
from journal_tui.rules.interface.arguments import Pairs, as_settings, read_pairs
from journal_tui.rules.interface.questions import Choose
from journal_tui.story.records import fill_mentions

__all__ = ["Campaign", "Chapter", "Journal", "JournalError", "Outcome"]

Settings = Mapping[str, object] | Iterable[tuple[str, object]]
"""What `--set KEY=VALUE` would say. Give pairs where a key repeats."""


@dataclass(frozen=True)
class Chapter:
    id: int
    title: str
    words: int


@dataclass(frozen=True)
class Outcome:
    lines: tuple[str, ...]
    """What the cards say."""
    question: str | None
    """What the move is waiting for, if it was left open."""
    options: tuple[str, ...]
    """The ids that can answer it, if it is a choice."""


class Journal:
    """A journal file, made if it is missing. Without a path, the one that the app uses."""

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        self._journal = _Journal(None if path is None else Path(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._journal.store.close()

    def campaigns(self) -> list[str]:
        return sorted(row.name for row in self._journal.campaigns())

    def campaign(self, name: str) -> "Campaign":
        return Campaign(self._journal.campaign(name))

    def new_campaign(self, name: str, rules: str = "freeform", also: Sequence[str] = ()) -> "Campaign":
        """`also` has the ids of its companions."""
        return Campaign(self._journal.create(name, rules, also=[also] if isinstance(also, str) else also))


class Campaign:
    """From `Journal.campaign` or `Journal.new_campaign`. A chapter is given by its id or its title."""

    def __init__(self, campaign: _Campaign) -> None:
        self._campaign = campaign

    @property
    def name(self) -> str:
        return self._current.name

    def chapters(self) -> list[Chapter]:
        """The main line, in reading order."""
        campaign = self._current
        by_id = {row.id: Chapter(row.id, row.title, row.words) for row in campaign.read.chapters()}
        return [by_id[chapter] for chapter in campaign.tree.line()]

    def add_chapter(
        self, title: str, *, after: int | str | None = None, branch: bool = False, pov: Sequence[str] = ()
    ) -> Chapter:
        people = [sheets.find_person(self._current, name) for name in pov]
        added = chapters.add(self._current, title, None if after is None else self._id(after), branch, people)
        return Chapter(added.id, added.title, 0)

    def add_character(self, name: str, settings: Settings = (), *, npc: bool = False) -> None:
        sheets.add_person(self._current, Spot(self._id(None)), name, "npc" if npc else "pc", _pairs(settings))

    def write(self, text: str, *, chapter: int | str | None = None) -> None:
        entries.write(self._current, self._id(chapter), text)

    def play(
        self,
        action: str | None = None,
        *,
        actor: str | None = None,
        other: str | None = None,
        chapter: int | str | None = None,
        dice: Sequence[int] = (),
        choose: Sequence[str] = (),
        who: Sequence[str] = (),
        settings: Settings = (),
    ) -> Outcome:
        """As the `play` command. Without an action, goes on with the open move."""
        place = None if chapter is None else self._id(chapter)
        script = scripted.Script(
            action, actor, other, place, [*dice], [*choose], [*who], as_settings(_pairs(settings))
        )
        played = scripted.play(self._current, script)
        lines = [line.text for card in played.cards for line in card.record.lines]
        filled = tuple(fill_mentions(line, self._campaign.name_of) for line in lines)
        waiting = played.waiting
        if waiting is None or (question := waiting.question) is None:
            return Outcome(filled, None, ())
        so_far = tuple(waiting.scene.fill(line.text) for line in waiting.snapshot().lines)
        options = tuple(question.open_options) if isinstance(question, Choose) else ()
        return Outcome(filled + so_far, waiting.scene.fill(question.prompt), options)

    def adjust(
        self, actor: str, settings: Settings, *, other: str | None = None, chapter: int | str | None = None
    ) -> None:
        campaign = self._current
        whom = None if other is None else sheets.find_person(campaign, other)
        sheets.adjust(
            campaign, Spot(self._id(chapter)), sheets.find_person(campaign, actor), whom, _pairs(settings)
        )

    def undo(self) -> str:
        """Returns a sentence that says what was undone."""
        return undoing.undo(self._current).message

    def redo(self) -> str:
        return undoing.redo(self._current).message

    def state(self, chapter: int | str | None = None) -> dict[str, Any]:
        """What `show --json` prints."""
        plain: dict[str, Any] = msgspec.to_builtins(
            state(self._current, self._campaign.chapter(self._id(chapter)))
        )
        return plain

    def export(
        self, format: str = "md", *, mechanics: str = "brief", chapter: int | str | None = None
    ) -> bytes:
        """The main line, or one chapter, as the contents of a file. Conflicts in it give a `UserWarning`."""
        wanted: dict[str, object] = {"format": format, "mechanics": mechanics}
        if chapter is not None:
            wanted |= {"scope": "chapter", "chapter": self._id(chapter)}
        try:
            options = msgspec.convert(wanted, ExportOptions)
        except msgspec.ValidationError as mistake:
            raise Refusal(f"That export can't be made: {mistake}.") from None
        data = exporting.render(self._current, options)
        for warning in exporting.conflict_warnings(self._campaign, options):
            warnings.warn(warning.removeprefix("Warning: "), stacklevel=2)
        return data

    @property
    def _current(self) -> _Campaign:
        self._campaign.refresh()
        return self._campaign

    def _id(self, chapter: int | str | None) -> int:
        return self._current.chapter(None if chapter is None else str(chapter)).id


def _pairs(settings: Settings) -> Pairs:
    given = settings.items() if isinstance(settings, Mapping) else settings
    return read_pairs(
        f"{key}={str(value).lower() if isinstance(value, bool) else value}" for key, value in given
    )
