"""The sample campaigns. Each is a script played through the real rules, so its rolls are real records."""

import tomllib
from pathlib import Path

import msgspec

from journal_tui.errors import Refusal
from journal_tui.journal import chapters, entries
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import scripted, sheets
from journal_tui.journal.sample_marks import SAMPLE, TOUR_STEP
from journal_tui.paths import bundled
from journal_tui.rules.interface.arguments import read_pairs
from journal_tui.storage import tallies
from journal_tui.story.records import ADJUST
from journal_tui.story.rows import PersonKind

FIRST = "boarbristle"


class _Step(msgspec.Struct, forbid_unknown_fields=True, rename={"actor": "as", "other": "with"}):
    chapter: str = ""
    pov: list[str] = []
    synopsis: str = ""
    beats: str = ""
    plan: str = ""
    character: str = ""
    npc: bool = False
    notes: str = ""
    pronouns: str = ""
    write: str = ""
    play: str = ""
    actor: str | None = None
    other: str | None = None
    dice: list[int] = []
    choose: list[str] = []
    who: list[str] = []
    set: list[str] = []


class _Page(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    text: str
    tags: list[str] = []


class _Sample(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    rules: str
    steps: list[_Step]
    settings: dict[str, object] = {}
    pages: list[_Page] = []
    toured: bool = False


def add_missing(journal: Journal) -> Campaign:
    """Adds each sample that the journal lacks, and returns the one to start with."""
    campaigns = map(journal.open, journal.campaigns())
    present = {campaign.settings.get(SAMPLE): campaign for campaign in campaigns}
    for path in sorted((bundled("data") / "samples").glob("*.toml"), key=lambda path: path.stem == FIRST):
        if path.stem not in present:
            present[path.stem] = add(journal, path)
    return present[FIRST]


def add(journal: Journal, path: Path) -> Campaign:
    sample = msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), _Sample)
    with journal.store.writing():
        campaign = journal.create(journal.unused_name(sample.name), sample.rules)
        with campaign.edit() as edit:
            for key, value in (sample.settings | {SAMPLE: path.stem}).items():
                campaign.set_setting(key, value)
            campaign.set_setting(TOUR_STEP, 0 if sample.toured else None)
            points_of_view: dict[int, list[str]] = {}
            for step in sample.steps:
                if step.chapter:
                    chapter = chapters.add(campaign, step.chapter) if points_of_view else campaign.chapter()
                    edit.update(
                        chapter, title=step.chapter, synopsis=step.synopsis, beats=step.beats, notes=step.plan
                    )
                    points_of_view[chapter.id] = step.pov
                else:
                    _take(campaign, step)
            for chapter_id, names in points_of_view.items():
                pov = tuple(sheets.find_person(campaign, name) for name in names)
                edit.update(campaign.chapter(chapter_id), pov=pov, pov_follows=not pov)
            _fill_notebook(campaign, sample)  # last, so that the chapters' ids run on without gaps
            # They are our words, not the writer's.
            tallies.add(campaign.read, -tallies.today(campaign.read))
    return campaign


def _fill_notebook(campaign: Campaign, sample: _Sample) -> None:
    for step in sample.steps:
        if step.character and step.notes:
            pages.write(campaign, sheets.find_person(campaign, step.character), step.notes)
    for page in sample.pages:
        pages.write(campaign, pages.add(campaign, page.title, page.tags).key, page.text)


def _take(campaign: Campaign, step: _Step) -> None:
    spot, given = Spot(campaign.chapter().id), read_pairs(step.set)
    if step.character:
        kind: PersonKind = "npc" if step.npc else "pc"
        sheets.add_person(campaign, spot, step.character, kind, given, pronouns=step.pronouns)
    elif step.write:
        entries.write(campaign, spot.chapter, step.write)
    elif step.play == ADJUST:
        other = sheets.find_person(campaign, step.other) if step.other else None
        sheets.adjust(campaign, spot, sheets.find_person(campaign, step.actor or ""), other, given)
    else:
        script = scripted.Script(
            step.play or None, step.actor, step.other, None, step.dice, step.choose, step.who, dict(given)
        )
        waiting = scripted.play(campaign, script).waiting
        if waiting and waiting.question and step.play != scripted.AUTO:
            raise Refusal(f"The sample's “{step.play}” leaves unanswered: {waiting.question.prompt}")
