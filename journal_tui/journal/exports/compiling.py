"""Gathering a campaign's chapters into a manuscript."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from journal_tui.errors import Refusal
from journal_tui.formats.manuscript import (
    Card,
    Choice,
    Manuscript,
    Part,
    Printed,
    Profile,
    ShownRecord,
    anchor,
    gather,
    published,
)
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.entries import PASSAGE_BREAK
from journal_tui.journal.exports.appendix import APPENDIX, appendix_of
from journal_tui.journal.exports.export_options import ExportOptions, publishing
from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook.pages import text_of
from journal_tui.journal.notebook.plans import is_only_planned
from journal_tui.journal.play.sheets import table_at
from journal_tui.prose.notes import without_notes
from journal_tui.prose.text import clean_line
from journal_tui.story.records import fill_mentions
from journal_tui.story.rows import Chapter, Entry, Person

Progress = Callable[[int, int], None]
"""Told how many steps are done, and how many there are."""

_LINK_TARGET = re.compile(r"\[\[[^\[\]|\n]+\|")


def chosen_chapters(campaign: Campaign, options: ExportOptions) -> dict[int, Chapter]:
    """By number, in reading order. A chapter keeps its number when others are left out."""
    tree = campaign.tree
    if options.scope in ("chapter", "through"):
        last = campaign.chapter(options.chapter)
        if last.id not in tree:
            raise Refusal(f"“{last.title}” has been deleted.")
        ids = tree.path(last.id)
    else:
        ids = tree.line() if options.scope == "main" else list(_every_line(campaign))
    if options.scope == "chapter":
        chosen = {len(ids): last}
    else:
        rows = {chapter.id: chapter for chapter in campaign.read.chapters()}
        chosen = {number: rows[chapter] for number, chapter in enumerate(ids, 1)}
        if not options.editable:
            begun = {number: each for number, each in chosen.items() if not is_only_planned(campaign, each)}
            chosen = begun or chosen
    if options.pov:
        chosen = {number: chapter for number, chapter in chosen.items() if options.pov in chapter.viewpoints}
        if not chosen:
            raise Refusal(f"No chapter there is told from {campaign.name_of(options.pov)}’s point of view.")
    if not chosen:
        raise Refusal(f"“{campaign.name}” has no chapters.")
    return chosen


def compile_manuscript(
    campaign: Campaign, options: ExportOptions, chapters: dict[int, Chapter], progress: Progress | None = None
) -> Manuscript:
    followers = _followers(campaign, chapters) if options.scope == "all" else {}
    branching = any(len(choices) > 1 for choices in followers.values())
    parts = []
    for done, (number, chapter) in enumerate(chapters.items(), 1):
        choices = followers.get(chapter.id, [])
        with_sheets = options.mechanics == "full" and not options.editable
        parts.append(
            Part(
                title=chapter.title,
                number=number,
                uid=chapter.uid,
                pov=[campaign.name_of(who) for who in chapter.viewpoints],
                blocks=_blocks(campaign, chapter, options),
                sheets=sheets_at(campaign, chapter, options.secrets) if with_sheets else [],
                choices=choices if len(choices) > 1 else [],
                ending=branching and not choices,
            )
        )
        if progress:
            progress(done, len(chapters) + 1)
    if len(followers.get(None, ())) > 1:
        parts.insert(0, Part(title="The Beginning", number=0, blocks=[], choices=followers[None]))
    cast = _cast(campaign, list(chapters.values()), parts, options) if options.cast else []
    if options.pages and (appendix := appendix_of(campaign, options, {profile.name for profile in cast})):
        parts.append(Part(title=APPENDIX, number=max(chapters) + 1, uid=APPENDIX, blocks=[*appendix]))
    facts = publishing(campaign)
    return Manuscript(
        title=campaign.name,
        uid=campaign.row.uid,
        author=facts.author,
        language=facts.language,
        ruleset=str(campaign.settings.get(PACK, {}).get("title", "")),
        words=sum(chapter.words for chapter in chapters.values()),
        parts=parts,
        cast=cast,
        excerpt=options.scope == "chapter" and len(parts) == 1,
    )


def runs(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Each record alone, and passages with nothing between them together."""
    for is_prose, run in groupby(entries, key=lambda entry: entry.kind == "prose"):
        together = list(run)
        yield from [together] if is_prose else ([entry] for entry in together)


def prose_of(run: list[Entry]) -> str:
    return PASSAGE_BREAK.join(entry.body for entry in run)


def sheets_at(campaign: Campaign, chapter: Chapter, secrets: bool, who: str | None = None) -> list[Profile]:
    """One person's sheet at a chapter's end, or every player character's."""
    table, referee = table_at(campaign, Spot(chapter.id)), campaign.referee
    sheets = []
    for person in [who] if who else table.present("pc"):
        rows = [
            (row.label, row.value or (f"{row.meter[0]}/{row.meter[1]}" if row.meter else ""))
            for row in referee.sheet(table, person)
            if secrets or not row.secret
        ]
        rows += [
            (table.name(t.other), t.text) for t in referee.ties(table, person) if secrets or not t.secret
        ]
        filled = [(clean_line(table.fill(label)), _in_figures(table.fill(value))) for label, value in rows]
        sheets.append(Profile(table.name(person), [row for row in filled if any(row)]))
    return sheets


def _in_figures(value: str) -> str:
    """Pips are for the screen; not every reader's font or voice has them."""
    return f"{value.count('●')}/{len(value)}" if value and not value.strip("●○") else clean_line(value)


def _every_line(campaign: Campaign) -> Iterator[int]:
    """The main line first, and each branch whole, so that only a fork needs a link."""
    waiting = campaign.tree.children(None)[::-1]
    while waiting:
        chapter = waiting.pop()
        yield chapter
        waiting += campaign.tree.children(chapter)[::-1]


def _followers(campaign: Campaign, chapters: dict[int, Chapter]) -> dict[int | None, list[Choice]]:
    """What can be read next after each chapter, passing over those left out."""
    kept = {chapter.id for chapter in chapters.values()}
    followers: dict[int | None, list[Choice]] = {}
    for number, chapter in chapters.items():
        parent = campaign.tree.parents[chapter.id]
        while parent is not None and parent not in kept:
            parent = campaign.tree.parents[parent]
        followers.setdefault(parent, []).append(Choice(chapter.title, anchor(number)))
    return followers


def _blocks(campaign: Campaign, chapter: Chapter, options: ExportOptions) -> list[Printed]:
    def fill(text: str) -> str:
        return fill_mentions(text, campaign.name_of)

    items: list[str | tuple[ShownRecord, str]] = []
    for run in runs(campaign.read.entries(chapter.id)):
        entry = run[0]
        if entry.kind == "prose":
            items.append(prose_of(run))
        elif entry.kind == "record" and options.mechanics != "none":
            record = entry.record
            items.append(
                (published(record, entry.uid, options.mechanics, options.secrets, fill), record.group)
            )
        else:
            items.append((ShownRecord(entry.uid, "", "", []), ""))
    if options.editable:  # every roll needs its marker, shown or not
        return [item if isinstance(item, str) else Card([item[0]]) for item in items]
    return gather(items)


def _cast(
    campaign: Campaign, chapters: list[Chapter], parts: list[Part], options: ExportOptions
) -> list[Profile]:
    """Those whom the reader of these chapters has met. Aliases stay out: one may be a twist."""
    met = {who for chapter in chapters for who in chapter.viewpoints}
    for chapter in chapters:
        for placed in campaign.folding.records(chapter.id):
            if options.secrets or any(not line.secret for line in placed.record.lines):
                met.update(placed.record.people)
    prose = "\n".join(without_notes(b) for part in parts for b in part.blocks if isinstance(b, str))
    prose = _LINK_TARGET.sub("", prose)
    return [
        _entry(campaign, person, options)
        for person in campaign.cast.values()
        if not person.shelf and (person.uid in met or _is_named(person.name, prose))
    ]


def _is_named(name: str, prose: str) -> bool:
    found = re.finditer(rf"{re.escape(name)}(?![a-z])", prose)
    return any(not prose[match.start() - 1 : match.start()].islower() for match in found)


def _entry(campaign: Campaign, person: Person, options: ExportOptions) -> Profile:
    kind = "" if person.kind in ("pc", "npc") else person.kind
    rows = [("", fact) for fact in (kind, person.pronouns) if fact]
    rows += [(clean_line(key), clean_line(value)) for key, value in person.facts.items() if options.notes]
    about = [text_of(campaign, person.uid) if options.notes else "", person.secrets * options.secrets]
    return Profile(person.name, rows, PASSAGE_BREAK.join(filter(None, about)))
