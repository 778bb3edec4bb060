"""Copies of one campaign, each in a journal of its own, that exchange changes with no place between them."""

import re
from itertools import count

from journal_tui.journal import entries
from journal_tui.journal.draft import Draft
from journal_tui.journal.journal import Journal
from journal_tui.journal.merging import conflicts, replica
from journal_tui.journal.merging.replica import Replica
from journal_tui.journal.merging.writers import set_writer
from journal_tui.journal.notebook.pages import every_page, text_of
from journal_tui.storage import whole
from journal_tui.story.rows import Setting


class Copy:
    def __init__(self, path):
        self.journal = Journal(path)
        self.journal.store.run("PRAGMA synchronous = off")

    @property
    def campaign(self):
        return self.journal.campaign("Bell")

    def begin(self, writer, text="", rules="freeform"):
        set_writer(self.journal.create("Bell", rules), writer)
        if text:
            self.write(text)
        return self

    def join(self, other, writer):
        replica.join(self.journal, "Bell", other.campaign.row.uid, [other.changes()], writer)
        return self

    def changes(self, since=None):
        (own := Replica(self.campaign)).record()
        return own.changes_since(since or {})

    def take(self, *chunks):
        return Replica(self.campaign).take_in(filter(None, chunks))

    def write(self, text, chapter=None):
        entries.write(self.campaign, self.campaign.chapter(chapter).id, text)

    def retype(self, old, new):
        """In whichever chapter has it."""
        campaign = self.campaign
        drafts = [Draft(campaign, chapter) for chapter in campaign.tree.parents]
        (draft,) = [draft for draft in drafts if old in "\0".join(map(str, draft.blocks()))]
        draft.save([b.replace(old, new) if isinstance(b, str) else b for b in draft.blocks()])

    def told(self):
        """The main line as {title: paragraphs}, where a card is its action in a list."""
        campaign = self.campaign
        return {campaign.chapter(each).title: _told(campaign, each) for each in campaign.tree.line()}

    def conflicts(self):
        return conflicts.find(self.campaign)


def meet(*copies):
    """All send before any takes, as when a folder is slow; and again, until taking gives rise to no more."""
    for rounds in count():
        sent = [copy.changes() for copy in copies]
        if all(Replica(copy.campaign).version == Replica(copies[0].campaign).version for copy in copies):
            break
        assert rounds < 5, "they answer each other for ever"
        for copy in copies:
            copy.take(*sent)
    for copy in copies[1:]:
        assert story(copy.campaign) == story(copies[0].campaign)


def story(campaign):
    """All that copies must agree on, read from the rows without the merge's help."""
    campaign.refresh()
    walked = [(campaign.chapter(each), depth) for each, depth in campaign.tree.walk()]
    chapters = [
        (
            row.uid,
            depth,
            row.title,
            row.status,
            row.synopsis,
            row.pov,
            row.part,
            row.notes,
            row.as_of and campaign.chapter(row.as_of).uid,
            row.words,
            _told(campaign, row.id, True),
        )
        for row, depth in walked
    ]
    cast = sorted(
        (p.uid, p.name, text_of(campaign, p.uid).strip(), p.secrets, p.aliases, p.facts, p.sheet)
        for p in campaign.live_cast
    )
    notebook = sorted(
        (page.key, page.title, text_of(campaign, page.key).strip()) for page in every_page(campaign)
    )
    keys = [row.key for row in whole.rows(campaign.read, Setting) if not row.key.startswith("local/")]
    settings = {key: campaign.settings[key] for key in keys if key in campaign.settings}
    found = sorted(
        (each.about.partition(", over “")[0], sorted(choice[:2] for choice in each.choices))
        for each in conflicts.find(campaign)
    )
    return chapters, cast, notebook, settings, found


def _one_writers_sides_sorted(text):
    """When one of them is edited, each copy may have them in its own order."""

    def sort(run):
        lines = run[0].split("\n")
        lines[1::3] = sorted(lines[1::3])
        return "\n".join(lines)

    return re.sub(
        r"%%Conflict \d+ of \d+: (.*)%%\n.*(?:\n\n%%Conflict (?!1 )\d+ of \d+: \1%%\n.*)+", sort, text
    )


def _told(campaign, chapter, exactly=False):
    parts = []
    for entry in campaign.read.entries(chapter):
        if entry.kind == "prose":
            text = _one_writers_sides_sorted(entry.body) if exactly else entry.body
            parts += filter(str.strip, text.split("\n"))
        elif entry.kind == "record":
            parts.append(entry.record if exactly else [entry.record.request.action])
    return parts
