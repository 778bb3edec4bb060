"""Whatever a writer does, in either of two windows, the journal agrees with a model made of plain lists.

For a long run: JOURNAL_TUI_LONG_RUN=1000 pytest tests/safety/test_any_sequence.py
"""

import os
import tempfile
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from journal_tui.errors import StorageError
from journal_tui.journal import chapters, entries, undoing
from journal_tui.journal.draft import Draft
from journal_tui.journal.folding import Spot
from journal_tui.journal.journal import Journal
from journal_tui.journal.play.playing import Move
from journal_tui.journal.play.sheets import add_person
from journal_tui.journal.safety import checking, trash
from journal_tui.journal.safety.comparing import Comparison
from journal_tui.storage import backups, restoring, revisions
from journal_tui.story.records import Request
from journal_tui.story.rows import Shelf
from tests.support.failures import unwritable

picks = st.integers(0, 99)


@dataclass
class Model:
    text: dict = field(default_factory=lambda: {1: []})
    """Each chapter's paragraphs and card ids, whether or not they are in sight."""
    order: list = field(default_factory=lambda: [1])
    hidden: set = field(default_factory=set)
    """Cards and chapters that are undone or in the trash, as ("card", id) or ("chapter", id)."""
    undos: list = field(default_factory=list)
    redos: list = field(default_factory=list)
    """What each step touches, and whether doing it hides that."""
    revisions: dict = field(default_factory=dict)

    def line(self):
        return [chapter for chapter in self.order if ("chapter", chapter) not in self.hidden]

    def items(self, chapter):
        return [item for item in self.text[chapter] if ("card", item) not in self.hidden]

    def paragraphs(self, chapter):
        return [item for item in self.text[chapter] if isinstance(item, str)]

    def hide(self, thing, hidden):
        (self.hidden.add if hidden else self.hidden.discard)(thing)

    def do(self, thing, hides):
        self.hide(thing, hides)
        self.undos.append((thing, hides))
        self.redos.clear()


def items_of(blocks):
    return [
        item
        for block in blocks
        for item in ([block] if isinstance(block, int) else filter(None, block.split("\n")))
    ]


def blocks_of(items):
    blocks = []
    for item in items:
        joins = isinstance(item, str) and blocks and isinstance(blocks[-1], str)
        blocks.append(f"{blocks.pop()}\n\n{item}" if joins else item)
    return blocks


class Writer(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "journal.db"
        with Journal(self.path) as journal:
            journal.create("Bell", "freeform")
        self.windows = [self.open(), self.open()]
        self.model, self.backups, self.numbers = Model(), [], count()

    def teardown(self):
        try:
            assert not checking.check(self.journal)
        finally:
            for journal, _ in self.windows:
                journal.store.close()
            self.folder.cleanup()

    def open(self):
        journal = Journal(self.path)
        return journal, journal.campaign("Bell")

    @property
    def journal(self):
        return self.windows[0][0]

    @property
    def campaign(self):
        return self.windows[0][1]

    def chapter(self, pick):
        line = self.model.line()
        return line[pick % len(line)]

    def paragraph(self):
        return f"[b]Paragraph[/] {next(self.numbers)} 字 'é%"

    def retype(self, chapter, items):
        Draft(self.campaign, chapter).save(blocks_of(items))

    def forget_hidden_places(self, chapter, items):
        """Typing around an undone card may put it on either side of the new words when it returns."""
        undone = [item for item in self.model.text[chapter] if ("card", item) in self.model.hidden]
        self.model.text[chapter] = [*items, *undone]

    def place_card(self, card):
        chapter = next(chapter for chapter, items in self.model.text.items() if card in items)
        found = items_of(Draft(self.campaign, chapter).blocks())
        assert [item for item in found if item != card] == [
            item for item in self.model.items(chapter) if item != card
        ]
        assert (card in found) == (("card", card) not in self.model.hidden)
        self.forget_hidden_places(chapter, found)

    @rule()
    def switch_window(self):
        self.windows.reverse()
        self.campaign.refresh()

    @rule()
    def restart(self):
        self.journal.store.close()
        self.windows[0] = self.open()

    @rule(where=picks)
    def write(self, where):
        entries.write(self.campaign, chapter := self.chapter(where), text := self.paragraph())
        self.model.text[chapter].append(text)

    @rule(where=picks, at=picks, removed=st.integers(0, 2), added=st.integers(0, 2), fails=st.booleans())
    def type(self, where, at, removed, added, fails):
        items = self.model.items(chapter := self.chapter(where))
        at %= len(items) + 1
        gone = items[at : at + removed]
        items[at : at + removed] = [self.paragraph() for _ in range(added)]
        draft = Draft(self.campaign, chapter)
        if fails and (gone or added):
            with unwritable(self.journal.store), pytest.raises(StorageError):
                draft.save(blocks_of(items))
        draft.save(blocks_of(items))
        self.model.hidden |= {("card", item) for item in gone if isinstance(item, int)}
        self.forget_hidden_places(chapter, items)

    @rule(where=picks, mine=picks, theirs=picks)
    def type_in_both_windows(self, where, mine, theirs):
        items = self.model.items(chapter := self.chapter(where))
        self.windows[1][1].refresh()
        drafts, added = [Draft(campaign, chapter) for _, campaign in self.windows], []
        for draft, at in zip(drafts, (mine % (len(items) + 1), theirs % (len(items) + 1)), strict=True):
            added.append(self.paragraph())
            draft.save(blocks_of([*items[:at], added[-1], *items[at:]]))
        self.campaign.refresh()
        found = items_of(Draft(self.campaign, chapter).blocks())
        assert set(found) >= {*items, *added}
        tidy = list(dict.fromkeys(item for item in found if item in (*items, *added)))
        assert [item for item in tidy if isinstance(item, int)] == [
            item for item in items if isinstance(item, int)
        ]
        self.retype(chapter, tidy)
        self.forget_hidden_places(chapter, tidy)

    @rule(where=picks, at=picks)
    def roll(self, where, at):
        items = self.model.items(chapter := self.chapter(where))
        at %= len(items) + 1
        draft, spot = Draft(self.campaign, chapter), Spot(chapter)
        for index, block in enumerate(draft.blocks() if at < len(items) else ()):
            if items[at] in items_of([block]):
                spot = draft.spot(index, 0 if isinstance(block, int) else block.index(items[at]))
        move = Move.start(self.campaign, spot, Request("roll", settings={"dice": "1d6"}))
        move.play.answer([3])
        move.save()
        self.forget_hidden_places(chapter, [*items[:at], move.cards[0].id, *items[at:]])
        self.model.do(("card", move.cards[0].id), hides=False)

    @rule(where=picks)
    def add_person(self, where):
        add_person(self.campaign, Spot(chapter := self.chapter(where)), f"Fay {next(self.numbers)}", "npc")
        card = self.campaign.read.entries(chapter)[-1].id
        self.model.text[chapter].append(card)
        self.model.do(("card", card), hides=False)

    @rule(where=picks)
    def add_chapter(self, where):
        chapter = chapters.add(self.campaign, "Next", after=(after := self.chapter(where))).id
        self.model.order.insert(self.model.order.index(after) + 1, chapter)
        self.model.text[chapter] = []
        self.model.do(("new chapter", chapter), hides=False)

    @precondition(lambda self: len(self.model.line()) > 1)
    @rule(where=picks)
    def trash_chapter(self, where):
        chapters.trash(self.campaign, self.campaign.chapter(chapter := self.chapter(where)))
        self.model.do(("chapter", chapter), hides=True)

    @precondition(lambda self: self.model.undos and self.model.undos[-1][0][0] != "new chapter")
    @rule()
    def undo(self):
        undoing.undo(self.campaign)
        self.step(self.model.undos, self.model.redos, backwards=True)

    @precondition(lambda self: self.model.redos)
    @rule()
    def redo(self):
        undoing.redo(self.campaign)
        self.step(self.model.redos, self.model.undos, backwards=False)

    def step(self, source, target, backwards):
        target.append(source.pop())
        thing, hides = target[-1]
        self.model.hide(thing, hides != backwards)
        if thing[0] == "card":
            self.place_card(thing[1])

    @rule(pick=picks, for_good=st.booleans())
    def visit_trash(self, pick, for_good):
        items = [item for item in trash.contents(self.journal, self.campaign) if item.kind != "passage"]
        items = [item for item in items if item.kind == "chapter" or item.row.chapter in self.model.line()]
        for item in items[pick % max(1, len(items)) :][:1]:
            if for_good:
                trash.purge(item)
                self.model.undos, self.model.redos = [], []
            else:
                trash.restore(self.journal, item)
                self.model.do((item.kind, item.row.id), hides=False)
                if item.kind == "card":
                    self.place_card(item.row.id)

    @rule()
    def trash_campaign_and_restore_it(self):
        self.journal.trash(self.campaign)
        assert self.journal.campaigns(Shelf.LIVE) == []
        trash.restore(self.journal, trash.contents(self.journal)[0])
        self.campaign.refresh()

    @rule(where=picks)
    def keep_revision(self, where):
        if paragraphs := self.model.paragraphs(chapter := self.chapter(where)):
            revisions.cut(self.campaign.read, chapter, "saved by hand")
            self.model.revisions[chapter] = revisions.listed(self.campaign.read, chapter)[0].id, paragraphs

    @precondition(lambda self: self.model.revisions)
    @rule(where=picks)
    def restore_revision(self, where):
        if (chapter := self.chapter(where)) not in self.model.revisions:
            return
        revision, paragraphs = self.model.revisions[chapter]
        comparison = Comparison(self.campaign, chapter, revision)
        if comparison.differences:
            comparison.restore(comparison.differences)
            self.model.undos, self.model.redos = [], []  # the model can't undo this
        found = items_of(Draft(self.campaign, chapter).blocks())
        cards = [item for item in self.model.items(chapter) if isinstance(item, int)]
        assert sorted(found, key=lambda item: isinstance(item, int)) == paragraphs + cards
        self.forget_hidden_places(chapter, found)

    @rule()
    def back_up(self):
        self.backups.append((backups.make(self.path), deepcopy(self.model)))

    @precondition(lambda self: self.backups)
    @rule(pick=picks)
    def restore_backup(self, pick):
        backup, model = self.backups[pick % len(self.backups)]
        self.backups.append((restoring.restore(self.path, backup), self.model))
        self.model = deepcopy(model)
        assert self.campaign.refresh()

    @invariant()
    def agrees_with_the_model(self):
        assert self.campaign.tree.line() == self.model.line()
        for chapter in self.model.line():
            assert items_of(Draft(self.campaign, chapter).blocks()) == self.model.items(chapter)


TestWriter = Writer.TestCase
TestWriter.settings = settings(
    max_examples=int(os.environ.get("JOURNAL_TUI_LONG_RUN", 15)), stateful_step_count=40
)
