"""The public Python API: this module and nothing else. docs/python-api.md describes it."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, Unpack

import msgspec

from journal_tui.chronology.calendars import calendar_of
from journal_tui.errors import JournalError, Refusal, suggestion
from journal_tui.journal import chapters, companions, dates, entries, layout, listings, pictures, undoing
from journal_tui.journal.campaign import Campaign as _Campaign
from journal_tui.journal.exports import exporting, scripting
from journal_tui.journal.exports.export_options import ExportOptions, publishing
from journal_tui.journal.exports.illustrating import pictures_in_use
from journal_tui.journal.folding import Spot
from journal_tui.journal.history import reshaping
from journal_tui.journal.journal import Journal as _Journal
from journal_tui.journal.language import language_of, set_language
from journal_tui.journal.merging import conflicts
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import scripted, sheets
from journal_tui.journal.play.state import state
from journal_tui.journal.syncing import inbox
from journal_tui.journal.syncing.inbox import Note as _Note
from journal_tui.rules.interface.arguments import Pairs, as_settings, read_pairs
from journal_tui.rules.interface.questions import Choose
from journal_tui.story.records import fill_mentions
from journal_tui.story.world import GAME

__all__ = ["Campaign", "Chapter", "Journal", "JournalError", "Outcome"]

Settings = Mapping[str, object] | Iterable[tuple[str, object]]
"""What `--set KEY=VALUE` would say. Give pairs where a key repeats."""

_Path = str | PathLike[str]
_Data = dict[str, Any]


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


class _Export(TypedDict, total=False):
    """Each is the flag of that name."""

    mechanics: str
    chapter: int | str | None
    through: int | str | None
    all: bool
    pov: str | None
    portable: bool
    editable: bool
    front_matter: bool
    contents: bool
    cast: bool
    pages: bool
    keep_links: bool
    secrets: bool
    notes: bool
    rolls: str
    sheets: bool
    previously: bool
    typography: bool
    pictures: bool


class Journal:
    """A journal file, made if it is missing. Without a path, the one that the app uses."""

    def __init__(self, path: _Path | None = None) -> None:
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
        return Campaign(self._journal.create(name, rules, also=_several(also)))

    def join(self, place: _Path, name: str | None = None, *, writer: str = "") -> "Campaign":
        """Fetches a campaign from a folder or a git remote, and remembers the place."""
        from journal_tui.journal.syncing import joining

        offer = joining.choose(joining.offers(self._journal, fspath(place)), name)
        return Campaign(joining.join(self._journal, fspath(place), offer, writer))

    def import_files(
        self,
        name: str,
        *paths: _Path,
        dry_run: bool = False,
        pages: bool = False,
        order: str = "",
        join: Sequence[str] = (),
        encoding: str | None = None,
        campaign: str = "",
        guesses: Mapping[str, bool] | None = None,
    ) -> _Data:
        """Into the campaign of that name, or a new one. `guesses` settles those that it names."""
        from journal_tui.formats.reading.guesses import KINDS
        from journal_tui.journal.imports.arranging import Arrangement
        from journal_tui.journal.imports.importing import ImportOptions, import_files

        answers = dict(guesses or {})
        if unknown := sorted(answers.keys() - KINDS.keys()):
            raise Refusal(f"An import makes no guess called “{unknown[0]}”.{suggestion(unknown[0], KINDS)}")
        options = ImportOptions(
            encoding=encoding,
            answers=answers,
            arrangement=Arrangement([order] if order else [], _several(join)) if order or join else None,
            pages=pages,
            campaign=campaign,
            dry_run=dry_run,
        )
        report = import_files(self._journal, name, [Path(path) for path in paths], options)
        return {
            "chapters": [each._asdict() for each in report.chapters],
            "pages": [each._asdict() for each in report.pages],
            "guesses": [{"kind": g.kind, "taken": g.taken, "files": g.files} for g in report.guesses],
            "report": report.lines,
        }

    def add_rules(self, place: _Path, *, id: str | None = None) -> str:
        """From a file, a folder, a zip or a git URL, for every journal on this computer. Returns its id."""
        from journal_tui.journal.pack_sharing import fetching, keeping

        arrival = fetching.fetch_sound(fspath(place), id)
        _warn(keeping.add(arrival))
        return str(arrival.pack["id"])

    def export_rules(self, id: str, path: _Path, *, campaign: str | None = None) -> Path:
        """Returns the zip. With a `campaign`, it is that one's rules and all that was added to them."""
        from journal_tui.journal.pack_sharing.exporting import export_campaign, export_pack, write_export

        made = export_pack(id) if campaign is None else export_campaign(self._journal.campaign(campaign), id)
        written = write_export(made, Path(path))
        _warn(made.remarks)
        return written

    def remove_rules(self, id: str) -> Path:
        """Campaigns keep their copies. Returns a spare copy, which `add_rules` reads."""
        from journal_tui.journal.pack_sharing import keeping

        keeping.users_of(self._journal, id.casefold())  # it refuses a pack that can't be removed
        return keeping.remove(id.casefold())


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
        people = [sheets.find_person(self._current, name) for name in _several(pov)]
        added = chapters.add(self._current, title, None if after is None else self._id(after), branch, people)
        return Chapter(added.id, added.title, 0)

    def split_chapter(self, title: str, *, before: str, chapter: int | str | None = None) -> Chapter:
        """The paragraph that starts with `before` begins the new chapter."""
        campaign = self._current
        spot = reshaping.paragraph_starting(campaign, campaign.chapter(self._id(chapter)), before)
        added = campaign.chapter(reshaping.split(campaign, spot, title).id)
        return Chapter(added.id, added.title, added.words)

    def trash_chapter(self, chapter: int | str) -> None:
        chapters.trash(self._current, self._campaign.chapter(self._id(chapter)))

    def outline(self) -> list[_Data]:
        return listings.outline(self._current)

    def timeline(self, chapter: int | str | None = None) -> list[_Data]:
        """Of the main line, or of the line through a chapter."""
        return listings.timeline(self._current, None if chapter is None else self._id(chapter))

    def add_companion(self, pack: str) -> None:
        companions.add(self._current, pack)

    def drop_companion(self, pack: str) -> None:
        companions.drop(self._current, pack)

    def add_tables(
        self, path: _Path, *, encoding: str | None = None, numbers: Literal["rolls", "text"] | None = None
    ) -> list[str]:
        """Returns their titles. `numbers` is "rolls" or "text": what the 2 of “2 geese” is."""
        from journal_tui.formats.tables.reader import read_tables
        from journal_tui.journal.play import tables

        if numbers not in (None, "rolls", "text"):
            raise Refusal("A list's numbers are “rolls” or “text”.")
        read = read_tables(Path(path), encoding, numbers)
        tables.add(self._current, read.tables)
        return [table.title for table in read.tables]

    def add_character(
        self, name: str, settings: Settings = (), *, npc: bool = False, chapter: int | str | None = None
    ) -> None:
        sheets.add_person(
            self._current, Spot(self._id(chapter)), name, "npc" if npc else "pc", _pairs(settings)
        )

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
        override: bool = False,
    ) -> Outcome:
        """As the `play` command. Without an action, goes on with the open move."""
        place = None if chapter is None else self._id(chapter)
        script = scripted.Script(
            action,
            actor,
            other,
            place,
            [*dice],
            [*_several(choose)],
            [*_several(who)],
            as_settings(_pairs(settings)),
            override,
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
        self,
        actor: str | None,
        settings: Settings,
        *,
        other: str | None = None,
        chapter: int | str | None = None,
    ) -> None:
        """Without an actor, the campaign's own fields."""
        campaign = self._current
        who = GAME if actor is None else sheets.find_person(campaign, actor)
        whom = None if other is None else sheets.find_person(campaign, other)
        sheets.adjust(campaign, Spot(self._id(chapter)), who, whom, _pairs(settings))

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

    def pages(self, tag: str | None = None) -> list[_Data]:
        return listings.pages(self._current, tag)

    def page(self, title: str) -> _Data:
        return listings.page(self._current, title)

    def add_page(self, title: str, text: str = "", *, tags: Sequence[str] = (), append: bool = False) -> None:
        pages.add_with_text(self._current, title, text, _several(tags), append)

    def pictures(self) -> list[_Data]:
        """Each place where one is used."""
        return [use._asdict() for use in pictures_in_use(self._current)]

    def add_picture(
        self,
        file: _Path,
        *,
        caption: str = "",
        chapter: int | str | None = None,
        page: str | None = None,
        portrait: str | None = None,
    ) -> None:
        if sum(each is not None for each in (chapter, page, portrait)) > 1:
            raise Refusal("Give only one of chapter, page and portrait.")
        campaign, picture = self._current, pictures.from_file(Path(file))
        if portrait is None:
            pictures.attach(campaign, picture, caption, self._id(chapter), page)
        else:
            pictures.set_portrait(campaign, sheets.find_person(campaign, portrait), picture, caption)

    def purge_pictures(self) -> int:
        """Deletes for good those that no text uses, and returns how many."""
        return len(pictures.purge(self._current))

    def language(self, code: str | None = None) -> str:
        if code is not None:
            set_language(self._current, code)
        return language_of(self._current)

    def calendar(
        self,
        *,
        months: str | None = None,
        leap: str | None = None,
        weekdays: str | None = None,
        era: str | None = None,
    ) -> _Data:
        _warn(dates.change_calendar(self._current, months, leap, weekdays, era))
        held = calendar_of(self._campaign.settings)
        return {
            "months": held.typed_months,
            "leap": held.typed_leap,
            "weekdays": held.typed_weekdays,
            "era": held.era,
        }

    def book(
        self,
        *,
        author: str | None = None,
        subtitle: str | None = None,
        dedication: str | None = None,
        authors_note: str | None = None,
        cover: _Path | None = None,
        one_enter: bool | None = None,
    ) -> _Data:
        """What the campaign remembers for its exports. A cover goes in as a file."""
        given = {
            "author": author,
            "subtitle": subtitle,
            "dedication": dedication,
            "authors_note": authors_note,
        }
        given["cover"] = None if cover is None else fspath(cover)
        facts = {key: value for key, value in given.items() if value is not None}
        if facts or one_enter is not None:
            scripting.remember(self._current, one_enter, **facts)
        held = publishing(self._current)
        return {key: getattr(held, key) for key in given} | {"one_enter": layout.one_enter(self._campaign)}

    def export(self, format: str = "md", **options: Unpack[_Export]) -> bytes:
        """As the contents of one file."""
        wanted = self._options(options, format=format)
        data = exporting.render(self._campaign, wanted)
        _warn(exporting.conflict_warnings(self._campaign, wanted))
        return data

    def export_to(
        self, path: _Path, format: str | None = None, *, force: bool = False, **options: Unpack[_Export]
    ) -> list[Path]:
        """To a file or a folder, with any pictures beside it. Returns the files that had to be written."""
        done = exporting.export(
            self._current, self._options(options, format=format, out=fspath(path), force=force)
        )
        _warn(done.warnings)
        return done.written

    def sync(self, place: _Path | None = None, *, writer: str = "") -> str:
        """Returns what it did, in words. A place is remembered."""
        from journal_tui.journal.syncing import exchanging

        if place is None:
            report = exchanging.sync(self._current, writer)
        else:
            report = exchanging.start_syncing(self._current, fspath(place), writer)
        _warn(report.remarks)
        return report.summary

    def stop_syncing(self) -> None:
        from journal_tui.journal.syncing import exchanging

        exchanging.stop_syncing(self._current)

    def conflicts(self) -> list[_Data]:
        return list(map(_conflict, conflicts.find(self._current)))

    def settle(self, conflict: _Data, side: _Data) -> None:
        """Takes one of `conflicts()`, and one of its sides."""
        found = next((each for each in conflicts.find(self._current) if _conflict(each) == conflict), None)
        if found is None:
            raise Refusal("That conflict has changed, or been settled, in the meantime.")
        if side not in conflict["sides"]:
            raise Refusal("That is not one of the conflict's sides.")
        conflicts.take(self._campaign, found, conflict["sides"].index(side))

    def inbox(self) -> list[_Data]:
        return list(map(_note, inbox.waiting(self._current)))

    def file_note(self, note: _Data, *, chapter: int | str | None = None) -> None:
        inbox.file(self._current, self._waiting(note), Spot(self._id(chapter)))

    def discard_note(self, note: _Data) -> None:
        inbox.discard(self._current, self._waiting(note))

    @property
    def _current(self) -> _Campaign:
        self._campaign.refresh()
        return self._campaign

    def _id(self, chapter: int | str | None) -> int:
        return self._current.chapter(None if chapter is None else str(chapter)).id

    def _options(self, options: Mapping[str, Any], **more: Any) -> ExportOptions:
        if unknown := sorted(options.keys() - _Export.__optional_keys__):
            raise TypeError(f"An export has no option {unknown[0]!r}.")
        named = {"every" if key == "all" else key: value for key, value in options.items()}
        return scripting.options_from(self._current, **named, **more)

    def _waiting(self, note: _Data) -> _Note:
        found = next((each for each in inbox.waiting(self._current) if _note(each) == note), None)
        if found is None:
            raise Refusal("That note is no longer in the inbox.")
        return found


def _conflict(conflict: conflicts.Conflict) -> _Data:
    sides = [{"writer": choice.writer, "text": choice.text} for choice in conflict.choices]
    return {"about": conflict.about, "sides": sides}


def _note(note: _Note) -> _Data:
    return {"title": note.title, "text": note.text}


def _warn(remarks: Iterable[str]) -> None:
    for remark in remarks:
        warnings.warn(remark.removeprefix("Warning: "), stacklevel=3)


def _several(given: Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def _pairs(settings: Settings) -> Pairs:
    given = settings.items() if isinstance(settings, Mapping) else settings
    return read_pairs(
        f"{key}={str(value).lower() if isinstance(value, bool) else value}" for key, value in given
    )
