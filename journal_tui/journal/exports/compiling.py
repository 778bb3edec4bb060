"""Gathering a campaign's chapters into a manuscript."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec.structs import asdict, replace

from journal_tui.errors import Refusal
from journal_tui.formats.escaping import escape, escape_line_starts
from journal_tui.formats.manuscript import (
    BookChapter,
    Card,
    ChapterLink,
    Manuscript,
    Printed,
    Profile,
    ShownRecord,
    gather,
    published,
)
from journal_tui.formats.passages import cut_notes
from journal_tui.formats.wording import BookWording, wording_in
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.entries import PASSAGE_BREAK
from journal_tui.journal.exports.appendix import appendix_of
from journal_tui.journal.exports.dividing import choices_after, divide
from journal_tui.journal.exports.export_options import ExportOptions, publishing
from journal_tui.journal.exports.previously import previously_line
from journal_tui.journal.exports.stray_footnotes import with_strays_returned
from journal_tui.journal.folding import Spot
from journal_tui.journal.language import language_of
from journal_tui.journal.layout import one_enter
from journal_tui.journal.notebook.pages import text_of
from journal_tui.journal.notebook.plans import is_only_planned
from journal_tui.journal.play.sheets import state_at
from journal_tui.journal.progress import Progress
from journal_tui.prose.notes import without_notes
from journal_tui.prose.pictures import portrait_in
from journal_tui.prose.text import clean_line, clean_text
from journal_tui.story.records import fill_mentions
from journal_tui.story.rows import Chapter, Entry, Person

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
    campaign: Campaign,
    options: ExportOptions,
    chapters: dict[int, Chapter],
    progress: Progress | None = None,
    to_the_end: bool = True,
) -> Manuscript:
    pieces = divide(campaign, options, chapters)
    facts, language = publishing(campaign), language_of(campaign)
    wording = wording_in(language)
    followers = choices_after(campaign, pieces, wording) if options.scope == "all" else {}
    branching = any(len(choices) > 1 for choices in followers.values())
    printed, met, words = [], set[str](), 0
    for done, piece in enumerate(pieces, 1):
        chapter, choices, entries = piece.chapter, followers.get(piece.anchor, []), piece.entries(campaign)
        with_sheets = options.mechanics == "full" and not options.editable
        recalls = options.previously and not (options.editable or piece.index)
        opening = previously_line(campaign, chapter, wording) if recalls else ""
        printed.append(
            BookChapter(
                title=piece.title(wording),
                number=piece.number,
                piece=piece.index,
                part=piece.part,
                opens_part=piece.opens_part,
                uid=f"{chapter.uid}-{piece.index}" if piece.index else chapter.uid,
                pov=[campaign.name_of(who) for who in chapter.viewpoints],
                blocks=[*([opening] if opening else []), *_blocks(campaign, entries, options)],
                sheets=sheets_at(campaign, piece.end, options.secrets) if with_sheets else [],
                choices=choices if len(choices) > 1 else [],
                ending=branching and not choices,
            )
        )
        words += sum(entry.words for entry in entries)
        met.update(_met(chapter, entries, options) if options.cast else ())
        if progress:
            progress(done, len(pieces) + 1)
    if len(followers.get("", ())) > 1:
        printed.insert(0, BookChapter(title=wording.beginning, number=0, blocks=[], choices=followers[""]))
    cast = _cast(campaign, met, printed, options) if options.cast else []
    if not options.editable:
        printed = with_strays_returned(campaign, printed, [chapter.id for chapter in chapters.values()])
    whole = options.scope != "chapter" and not options.editable
    if to_the_end:
        after = _back_matter(campaign, options, facts.authors_note if whole else "", cast, wording)
        printed += [replace(each, number=number) for number, each in enumerate(after, max(chapters) + 1)]
    book = Manuscript(
        title=campaign.name,
        uid=campaign.row.uid,
        author=facts.author,
        subtitle=facts.subtitle,
        dedication=facts.dedication if whole else "",
        cover=facts.cover if whole else "",
        language=language,
        one_enter=one_enter(campaign),
        ruleset=str(campaign.settings.get(PACK, {}).get("title", "")),
        words=words,
        chapters=printed,
        cast=cast,
        excerpt=options.scope == "chapter" and len(printed) == 1,
    )
    cleaned: Manuscript = _without_controls(book)
    return cleaned


def _without_controls(part: Any) -> Any:
    """An archive's text is stored as it came, and XML can't hold a control character."""
    if isinstance(part, str):
        return clean_text(part)
    if isinstance(part, list):
        return [*map(_without_controls, part)]
    if isinstance(part, Manuscript | BookChapter | ChapterLink | Profile):  # a card's lines are clean
        return replace(part, **{name: _without_controls(value) for name, value in asdict(part).items()})
    return part


def _back_matter(
    campaign: Campaign, options: ExportOptions, note: str, cast: list[Profile], wording: BookWording
) -> Iterator[BookChapter]:
    if cut_notes(note).strip():
        yield BookChapter(title=wording.authors_note, uid="Author's note", blocks=[note], back_matter=True)
    if options.pages and (pages := appendix_of(campaign, options, {profile.name for profile in cast})):
        yield BookChapter(title=wording.appendix, uid="Appendix", blocks=[*pages], back_matter=True)


def runs(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Each record alone, and passages with nothing between them together."""
    for is_prose, run in groupby(entries, key=lambda entry: entry.kind == "prose"):
        together = list(run)
        yield from [together] if is_prose else ([entry] for entry in together)


def prose_of(run: list[Entry]) -> str:
    return PASSAGE_BREAK.join(entry.body for entry in run)


def sheets_at(campaign: Campaign, spot: Spot, secrets: bool, who: str | None = None) -> list[Profile]:
    """One person's sheet, or every player character's."""
    state, referee = state_at(campaign, spot), campaign.referee
    pack, sheets = campaign.settings[PACK], []
    notices = tuple(clean_line(pack[key]) for key in ("credit", "licence") if pack.get(key))
    for person in [who] if who else state.present("pc"):
        rows = [
            (row.label, row.value or (f"{row.meter[0]}/{row.meter[1]}" if row.meter else ""))
            for row in referee.sheet(state, person, openly=True)
            if secrets or not row.secret
        ]
        rows += [
            (state.name(t.other), t.text)
            for t in referee.ties(state, person, openly=True)
            if secrets or not t.secret
        ]
        filled = [(clean_line(state.fill(label)), _in_figures(state.fill(value))) for label, value in rows]
        credits = [value for label, value in filled if not label and value.startswith(notices)]
        sheets.append(Profile(state.name(person), [row for row in filled if any(row)], credits=credits))
    return sheets


def _in_figures(value: str) -> str:
    """Pips are for the screen; not every reader's font or voice has them."""
    return f"{value.count('●')}/{len(value)}" if value and not value.strip("●○") else clean_line(value)


def _every_line(campaign: Campaign) -> Iterator[int]:
    """The main line first, and each branch whole, so that only a fork needs a link."""
    tree = campaign.tree
    waiting = [*tree.children(None), *tree.forks(None)][::-1]
    while waiting:
        chapter = waiting.pop()
        yield chapter
        waiting += [*tree.children(chapter), *tree.forks(chapter)][::-1]


def _blocks(campaign: Campaign, entries: list[Entry], options: ExportOptions) -> list[Printed]:
    def fill(text: str) -> str:
        return fill_mentions(text, campaign.name_of)

    items: list[str | tuple[ShownRecord, str]] = []
    for run in runs(entries):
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
    blocks = gather(items)
    return blocks if options.format == "lonelog" else [part for block in blocks for part in _as_told(block)]


def _as_told(block: Printed) -> list[Printed]:
    """A group's sentences are a chronicle, so they are printed as prose, and only its detail as a card."""
    if isinstance(block, str) or not block.group or block.lines[0].level != "brief":
        return [block]
    plays = [
        replace(play, lines=[line for line in play.lines if line.level == "full"]) for play in block.plays
    ]
    detail: list[Printed] = [Card(plays, block.group)] if block.lines[1:] else []
    return [escape_line_starts(escape(block.lines[0].text)), *detail]


def _met(chapter: Chapter, entries: list[Entry], options: ExportOptions) -> Iterator[str]:
    yield from chapter.viewpoints
    for record in (entry.record for entry in entries if entry.kind == "record"):
        if options.secrets or any(not line.secret for line in record.lines):
            yield from record.people


def _cast(
    campaign: Campaign, met: set[str], chapters: list[BookChapter], options: ExportOptions
) -> list[Profile]:
    """Those whom the reader of these chapters has met. Aliases stay out: one may be a twist."""
    prose = "\n".join(without_notes(text) for chapter in chapters for text in chapter.passages)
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
    page = text_of(campaign, person.uid)
    portrait = portrait_in(page)
    text = page[portrait.end :] if portrait else page
    about = [text if options.notes else "", person.secrets if options.secrets else ""]
    return Profile(
        person.name, rows, PASSAGE_BREAK.join(filter(None, about)), portrait.address if portrait else ""
    )
